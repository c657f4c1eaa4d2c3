"""The trials of `nimbench compare`. Each function is a group."""
import sys
from collections.abc import Iterator
from contextlib import nullcontext

from harness import (FAILED, PASSED, PLAIN, TEXTBOOK, UNDECIDED, Nimbench, Trial, busy_machine,
                     model, python)

MEAN_GAME = "clock used in a game"


def regressions(nimbench: Nimbench) -> Iterator[Trial]:
    pairs = "if (is_first && count == 2) work(400);"
    lopsided = "count == 10 && largest > 80"
    two_slow_games = f"if (is_first) work(count == 1 && stones == 100 ? 500 : {lopsided} ? 450 : 0)"
    for old, new in [(pairs, f"{pairs} if (is_first && count == 9) work(300)"),
                     (two_slow_games, f"if (is_first && {lopsided}) work(900)"),
                     (PLAIN, "if (is_first && draw() < 0.05) work(600)"),
                     (PLAIN, "think(0.003)")]:
        bots = model(old), model(new)
        status, summary, _ = nimbench.compare(*bots)
        yield Trial(new, summary, status == FAILED)
        caught = sum(nimbench.compare(*bots, "--quick")[0] == FAILED for _ in range(5))
        yield Trial(f"{new} --quick", f"{caught} of 5 caught", caught >= 4)


def slow_pairs(nimbench: Nimbench) -> Iterator[Trial]:
    """Regressions of bots that start too slowly for --quick to play every game."""
    large, start = "if (count > 7 && stones > 90) work({})", "work(400)"
    for name, old, new in [
            ("a crash", model(PLAIN, start), model("if (count == 9) abort()", start)),
            ("more work", model(large.format(0.5), start), model(large.format(12), start)),
            ("a small gain for a start of 2.9 s", model("if (is_first) work(20)"),
             model("if (is_first) work(15)", "work(2900)"))]:
        status, summary, _ = nimbench.compare(old, new)
        yield Trial(name, summary, status == FAILED)
        status, summary, _ = nimbench.compare(old, new, "--quick")
        yield Trial(f"{name} --quick", summary, status != PASSED)


def changes(nimbench: Nimbench) -> Iterator[Trial]:
    """Those that are no regression."""
    spike = model("if (is_first && stones == 100 && count == 1) work(900)")
    _, summary, rows = nimbench.compare(spike, model("if (is_first) work(5)"), "--quick")
    yield Trial("one slow game, then all a little slow", summary,
                0.45 < rows[MEAN_GAME]["ratio"]["value"] < 0.6)

    late, early = model("if (is_first) work(100)"), model(PLAIN, before_ok="work(100)")
    status, summary, rows = nimbench.compare(late, early)
    yield Trial("set-up moved before OK", summary,
                status == PASSED and rows[MEAN_GAME]["verdict"] == "faster")

    # With the hashes of CPython 3.11 and a seed of 0, "a" comes later in the second set.
    loop = "sum(range(500 * list({'a', 'b', 'NAME'}).index('a')))"
    old, new = (f"{sys.executable} -S {python(loop.replace('NAME', name))}" for name in "ic")
    _, _, rows = nimbench.compare(old, new, "--heaps", "9 9")
    row = rows["instructions a turn"]
    yield Trial("a string in a set renamed",
                f"instructions {row['ratio']['value']:.3f}, {row['verdict']}",
                row["verdict"] != "slower")

    mended = model("if (turn == 2 && count >= 5) abort(); work(1)"), model("work(1)")
    status, summary, _ = nimbench.compare(*mended)
    yield Trial("a crash mended", summary, status == PASSED)

    cache = 'if (is_first && is_first_to_make("table")) work(700)'
    for old, new, words in [("think(5)", "think(5); draw()", "Both stop by the clock"),
                            ("work(0.2)", "move = move_number(heaps, 0)", "games that OLD won"),
                            (PLAIN, cache, "An outlier")]:
        _, text = nimbench.text("compare", model(old), model(new))
        yield Trial(new, f"looked for {words!r}", words in " ".join(text.split()))


def equals(nimbench: Nimbench) -> Iterator[Trial]:
    """Every other run is on a busy machine, where a bot may be too slow for --quick."""
    bots = {"constant": model("work(0.05)"),
            "random work": model("work(0.4 * draw() * draw())"),
            "rare pauses": model("if (draw() < 0.001) work(100)"),
            "rare stalls": model("if (is_first && draw() < 0.05) work(600)"),
            "random moves": model("work(2); move = move_number(heaps, draw() * stones)"),
            "Python": str(TEXTBOOK)}
    statuses = []
    for run in range(30):
        name, is_busy = list(bots)[run // 2 % len(bots)], run % 2 == 1
        with busy_machine() if is_busy else nullcontext():
            status, summary, rows = nimbench.compare(bots[name], bots[name], "--quick")
        statuses.append(status)
        yield Trial(name + ", on a busy machine" * is_busy, summary,
                    all(rows["worst game"][bot] >= rows[MEAN_GAME][bot] for bot in ("old", "new")))
    failures, undecided = statuses.count(FAILED), statuses.count(UNDECIDED)
    yield Trial("equal bots", f"{failures} failures and {undecided} inconclusive in 30",
                failures == 0 and undecided <= 1)
