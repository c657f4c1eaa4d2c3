"""The textbook XOR bot: it wins when it can, else takes one from the largest heap."""
import sys


def choose(heaps: list[int]) -> tuple[int, int]:
    total = 0
    for size in heaps:
        total ^= size
    if total:
        for heap, size in enumerate(heaps):
            if size ^ total < size:
                return heap, size - (size ^ total)
    return heaps.index(max(heaps)), 1


def main() -> None:
    write, flush = sys.stdout.write, sys.stdout.flush
    sys.stdin.readline()
    heaps = list(map(int, sys.stdin.readline().split()))
    for line in sys.stdin:
        words = line.split()
        if words[0] == "TURN":
            heap, take = choose(heaps)
            heaps[heap] -= take
            write(f"REMOVE {heap + 1} {take}\n")
            flush()
        elif words[0] == "REMOVE":
            heaps[int(words[1]) - 1] -= int(words[2])
        elif words[0] == "READY":
            write("OK\n")
            flush()
        elif words[0] == "FINISH":
            break


main()
