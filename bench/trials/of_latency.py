"""The trials of `nimbench latency` and `nimbench startup`. Each function is a group."""
import os
import signal
import subprocess
import time
from collections.abc import Iterator

from harness import (FAILED, FAILS, HERE, INCONCLUSIVE, PLAIN, SPARE, WARNED, Nimbench, Trial,
                     busy_machine, model, python)

# A table at the start, and then a search of the whole game tree.
PYTHON_SOLVER = """
import functools
table = [number * number for number in range(3_000_000)]
@functools.cache
def wins(heaps):
    return any(not wins(tuple(sorted(heaps[:i] + (left,) + heaps[i + 1:])))
               for i, size in enumerate(heaps) for left in range(size))
"""


def latency(nimbench: Nimbench) -> Iterator[Trial]:
    for statement, options, expected in [
            ("if (is_first) work(mine > 700 ? 800 : 100)", "--quick", WARNED),
            ("think(mine / 12.0 + 0.5)", "--quick", WARNED),
            ("if (is_first) think(800)", "", SPARE),
            ("think((mine - 100) / 12.0)", "", SPARE),
            ("if (is_first) in_threads(4, work, 150)", "--quick", WARNED),
            ("if (is_first) in_threads(4, work, 90)", "", SPARE),
            ("think(mine / 50.0 + std::max(mine - theirs, 0) * 1.5)", "--quick", FAILS),
            ("if (theirs < 500) work(1100)", "--quick", FAILS),
            ("time.sleep((1 - (time.monotonic() - began)) / 200)", "--quick", FAILS),
            ("if (is_first && count == 10) work(400)", "--quick --load", FAILS),
            ("if (count == 3 && largest >= 80) work(1100)", "", FAILS)]:
        bot = python(statement) if statement.startswith("time.") else model(statement)
        verdict, found = nimbench.latency(bot, *options.split())
        yield Trial(f"{statement} {options}", verdict + ", busy machine" * found["machine_busy"],
                    verdict == expected and not found["machine_busy"])


def slow_starters(nimbench: Nimbench) -> Iterator[Trial]:
    lopsided = model("if (is_first && count == 10 && largest > 80) work(1100)", "work(700)")
    solver = python("sum(heaps) <= 64 and wins(tuple(sorted(heaps)))", PYTHON_SOLVER)
    threads = model("if (is_first) in_threads(4, think, 400)", "work(700)")
    for name, bot, options, expected in [
            ("a Python solver", solver, "--quick", (FAILS, INCONCLUSIVE)),
            ("late in one game", lopsided, "--quick", (FAILS, INCONCLUSIVE)),
            ("late in one game", lopsided, "", (FAILS,)),
            ("four threads that watch the clock", threads, "", (SPARE,))]:
        verdict, found = nimbench.latency(bot, *options.split())
        if found["outcome"] == INCONCLUSIVE:  # with a warning or without
            verdict = INCONCLUSIVE
        yield Trial(f"{name} {options}", verdict, verdict in expected)

    verdict, found = nimbench.latency(model(PLAIN, "work(1700)"))
    games, planned = found["worst"]["games"], found["worst"]["games_planned"]
    yield Trial("it starts in 1,700 ms", f"{verdict}, {games} of {planned} games",
                verdict == WARNED and found["passes"] and games >= planned
                and not found["harsher"]["cause"])


def interference(nimbench: Nimbench) -> Iterator[Trial]:
    """The last bot gives way to any other program, which so still has the CPU at its time-out."""
    for statement in ("if (is_first) work(600)", "if (is_first) in_threads(1, work, 600)",
                      "sched_param low{}; sched_setscheduler(0, SCHED_IDLE, &low); work(50)"):
        bot = model(statement)
        with busy_machine():
            _, found = nimbench.latency(bot, "--seconds", "0", "--heaps", "1")
        yield Trial(statement, f"machine_busy: {found['machine_busy']}", found["machine_busy"])


def limits(nimbench: Nimbench) -> Iterator[Trial]:
    slow, began = model("if (is_first) think(900)", before_ok="think(2800)"), time.monotonic()
    nimbench.latency(slow, "--quick")
    seconds = time.monotonic() - began
    yield Trial("--quick on a slow starter", f"{seconds:.0f} s", seconds < 40)

    slow, began = model("work(1)", before_ok="work(200)"), time.monotonic()
    nimbench.latency(slow, "--seconds", "5", "--load")
    seconds = time.monotonic() - began
    yield Trial("--seconds 5 --load", f"{seconds:.0f} s", seconds < 12)

    late = model("if (count == 9) work(1100)")
    with subprocess.Popen([nimbench.program, "latency", "--seconds", "4", late],
                          stdout=subprocess.DEVNULL, start_new_session=True) as process:
        for seconds, number in (1.5, signal.SIGSTOP), (10, signal.SIGCONT):
            time.sleep(seconds)
            os.killpg(process.pid, number)
    yield Trial("a pause longer than the search", f"status {process.returncode}",
                process.returncode == 1)

    process = subprocess.Popen([nimbench.program, "latency", "--seconds", "600", model(PLAIN)],
                               stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    yield Trial("a search of 600 s", f"{usage.ru_maxrss / 1024:.0f} MiB",
                status == 0 and usage.ru_maxrss < 100 * 1024)


def budgets(nimbench: Nimbench) -> Iterator[Trial]:
    for search, is_sound in [("deepen(heaps, (mine - 200) / 15.0)", True),
                             ("deepen(heaps, mine / 12.0)", False),
                             ("mcts(heaps, (mine - 250) / 20.0)", True),
                             ("mcts(heaps, 40)", False)]:
        for seed in "1", "2":
            verdict, _ = nimbench.latency(model(f"move = {search}"), "--seed", seed)
            yield Trial(search, verdict, verdict in ((SPARE,) if is_sound else (WARNED, FAILS)))


def searchers(nimbench: Nimbench) -> Iterator[Trial]:
    subprocess.run(["cc", "-O2", f"-I{HERE.parents[1]}/src", HERE / "searcher.c", "-o", "searcher"],
                   check=True)
    for seed in "1", "2":
        verdicts = []
        for words in (HERE / "searchers.txt").read_text().splitlines():
            verdicts.append(nimbench.latency(f"./searcher {words}", "--seed", seed)[0])
            yield Trial(words, verdicts[-1], verdicts[-1] in (WARNED, FAILS))
        caught = verdicts.count(FAILS)
        yield Trial(f"seed {seed}", f"{caught} of {len(verdicts)} caught", caught >= 8)


def startup(nimbench: Nimbench) -> Iterator[Trial]:
    bot = python("time.sleep({1: 0.02, 2: 0.038}.get(len(turns), 0))")
    found = nimbench.json("startup", bot)[1]["bots"][-1]
    ms = sum(finding["cost_ns"] for finding in found["findings"] if finding["charged"]) / 1e6
    yield Trial("set-up in two turns", f"{ms:.1f} ms", 55 < ms < 62 and not found["machine_busy"])
    with busy_machine():
        is_busy = nimbench.json("startup", bot)[1]["bots"][-1]["machine_busy"]
    yield Trial("on a busy machine", f"machine_busy: {is_busy}", is_busy)

    status, report = nimbench.json("startup", "--quick", model(PLAIN, "work(4000)"))
    main_ms = report["bots"][-1]["phases_ns"].get("main", 0) / 1e6
    yield Trial("it starts in 4 s", f"status {status}, {main_ms:.0f} ms in main",
                status == FAILED and main_ms > 3900)
