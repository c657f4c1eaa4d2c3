#!/usr/bin/env python3
"""The nimbench command. make puts it in one folder with the package and the C tools."""
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # an installed copy stays as it was installed
    from nimbench.cli import main
    main(Path(__file__).resolve().parent)
