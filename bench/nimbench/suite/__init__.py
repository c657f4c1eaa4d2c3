"""The project's own suite: the bodies of its make targets and scripts. It is not installed."""
import argparse
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    return parser
