"""Logs a great deal, and then dies on its first turn with a chained traceback."""
import sys

print("the very first line", file=sys.stderr)
print("a debugging line\n" * 5000, file=sys.stderr)
print("OK", flush=True)
for line in sys.stdin:
    if line.startswith("TURN"):
        try:
            {}["root cause"]
        except KeyError as error:
            raise ValueError("last \\n words") from error
