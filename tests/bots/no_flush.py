"""Plays legally from one stone, and never flushes."""
import sys

for line in sys.stdin:
    if line.startswith("READY"):
        print("OK")
    elif line.startswith("TURN"):
        print("REMOVE 1 1")
    elif line.startswith("FINISH"):
        break
