"""Pebbles by the same rule as ours, as it is plainly written in Python."""
import sys


def main() -> None:
    read = sys.stdin.readline
    for _ in range(int(read())):
        count = int(read())
        piles = [0] + list(map(int, read().split()))
        total = 0
        for right in range(count, 0, -2):
            total ^= piles[right] - piles[right - 1]
        print("TAK" if total else "NIE")


main()
