#!/usr/bin/env python3
"""Proves that the work of the bot's turn is constant."""
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))
    from nimbench.suite.proof import main
    sys.exit(main())
