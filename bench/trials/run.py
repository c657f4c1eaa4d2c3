"""The body of `make bench-trials`: real runs of nimbench, on bots whose right verdict is known."""
import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
TEXTBOOK = HERE.parent / "peers/textbook.py"
SPARE, WARNED, FAILS = "time to spare", "warned", "FAILS"
PLAIN = ";"

Json = dict[str, Any]


class Trial(NamedTuple):
    name: str
    found: str
    is_right: bool


class Nimbench(NamedTuple):
    """Makes bots in the current folder, and runs the command on them."""
    program: Path

    def __call__(self, *words: str) -> tuple[int, Json]:
        done = subprocess.run([self.program, *words, "--json"], capture_output=True, text=True)
        if done.returncode > 1:
            raise SystemExit(f"nimbench {' '.join(words)}\n{done.stderr}")
        return done.returncode, json.loads(done.stdout)

    def latency(self, bot: str, *options: str) -> tuple[str, Json]:
        found = self("latency", *options, bot)[1]["bots"][-1]
        return FAILS if not found["passes"] else WARNED if found["warning"] else SPARE, found

    def compare(self, old: str, new: str, *options: str) -> tuple[int, str, Json]:
        """The status, a summary, and the rows by name."""
        status, found = self("compare", *options, old, new)
        rows = {row["name"]: row for row in found["measures"]}
        mean = rows["mean"] = rows["clock used in a game"]
        slower = [row["name"] for row in found["measures"] if row["verdict"] == "slower"]
        ratio = "{value:.3g} [{low:.3g}, {high:.3g}]".format(**mean["ratio"])
        return status, f"status {status}, clock used {ratio}, slower in {slower}", rows


def model(each_turn: str, before_ok: str = PLAIN) -> str:
    program = Path(f"model-{abs(hash((each_turn, before_ok)))}").resolve()
    if not program.exists():
        subprocess.run(["g++", "-std=c++20", "-O2", f"-DEACH_TURN={each_turn}",
                        f"-DBEFORE_OK={before_ok}", HERE / "model.cpp", "-o", program], check=True)
    return str(program)


def python(each_turn: str) -> str:
    """The textbook bot, with one more statement in each turn."""
    path, choice = Path(f"bot-{abs(hash(each_turn))}.py"), "heap, take = choose(heaps)"
    path.write_text("import time\nbegan, turns = time.monotonic(), []\n" +
                    TEXTBOOK.read_text().replace(choice, f"turns.append(0); {each_turn}; {choice}"))
    return str(path)


@contextmanager
def busy_machine() -> Iterator[None]:
    cpu = str(max(os.sched_getaffinity(0)))  # the one that nimbench gives its bots
    with subprocess.Popen(["taskset", "-c", cpu, "yes"], stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def latency(nimbench: Nimbench) -> Iterator[Trial]:
    for statement, options, expected in [
            ("if (is_first) work(mine > 700 ? 800 : 100)", "--quick", WARNED),
            ("think(mine / 12.0 + 0.5)", "--quick", WARNED),
            ("if (is_first) think(800)", "--quick", SPARE),
            ("think((mine - 100) / 12.0)", "--quick", SPARE),
            ("if (is_first) work_in_threads(4, 150)", "--quick", WARNED),
            ("if (is_first) work_in_threads(4, 90)", "--quick", SPARE),
            ("think(mine / 50.0 + std::max(mine - theirs, 0) * 1.5)", "--quick", FAILS),
            ("if (theirs < 500) work(1100)", "--quick", FAILS),
            ("time.sleep((1 - (time.monotonic() - began)) / 200)", "--quick", FAILS),
            ("if (is_first && count == 10) work(400)", "--quick --load", FAILS),
            ("if (count == 3 && largest >= 80) work(1100)", "", FAILS)]:
        bot = python(statement) if statement.startswith("time.") else model(statement)
        verdict, found = nimbench.latency(bot, *options.split())
        yield Trial(f"{statement} {options}", verdict + ", busy machine" * found["machine_busy"],
                    verdict == expected and not found["machine_busy"])


def excuses(nimbench: Nimbench) -> Iterator[Trial]:
    """The last bot gives way to any other program, which so still has the CPU at its time-out."""
    for statement in ("if (is_first) work(600)", "if (is_first) work_in_threads(1, 600)",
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
        for seed, *options in ("1", "--quick"), ("2", "--quick"), ("3", "--quick"), ("4",):
            verdict, _ = nimbench.latency(model(f"move = {search}"), "--seed", seed, *options)
            yield Trial(" ".join([search, *options]), verdict, (verdict == SPARE) == is_sound)


def searchers(nimbench: Nimbench) -> Iterator[Trial]:
    subprocess.run(["cc", "-O2", f"-I{HERE.parents[1]}/src", HERE / "searcher.c", "-o", "searcher"],
                   check=True)
    for seed in "1", "2":
        verdicts = []
        for words in (HERE / "searchers.txt").read_text().splitlines():
            verdicts.append(nimbench.latency(f"./searcher {words}", "--seed", seed)[0])
            yield Trial(words, verdicts[-1], verdicts[-1] != SPARE)
        caught = verdicts.count(FAILS)
        yield Trial(f"seed {seed}", f"{caught} of {len(verdicts)} caught", caught >= 8)


def regressions(nimbench: Nimbench) -> Iterator[Trial]:
    pairs = "if (is_first && count == 2) work(400);"
    large = "if (count > 7 && stones > 90) work({})"
    for old, new, before_ok in [(pairs, f"{pairs} if (is_first && count == 9) work(300)", PLAIN),
                                (PLAIN, "if (is_first && draw() < 0.05) work(600)", PLAIN),
                                (large.format(0.5), large.format(12), "work(400)"),
                                (PLAIN, "think(0.003)", PLAIN)]:
        bots = model(old, before_ok), model(new, before_ok)
        status, summary, _ = nimbench.compare(*bots)
        yield Trial(new, summary, status == 1)
        caught = sum(nimbench.compare(*bots, "--quick")[0] for _ in range(5))
        yield Trial(f"{new} --quick", f"{caught} of 5 caught", caught >= 4)


def changes(nimbench: Nimbench) -> Iterator[Trial]:
    """Those that are no regression."""
    spike = model("if (is_first && stones == 100 && count == 1) work(900)")
    _, summary, rows = nimbench.compare(spike, model("if (is_first) work(5)"), "--quick")
    yield Trial("one slow game, then all a little slow", summary,
                0.45 < rows["mean"]["ratio"]["value"] < 0.6)

    late, early = model("if (is_first) work(100)"), model(PLAIN, before_ok="work(100)")
    status, summary, rows = nimbench.compare(late, early, "--quick")
    yield Trial("set-up moved before OK", summary,
                status == 0 and rows["mean"]["verdict"] == "faster")

    # With the hashes of CPython 3.11 and a seed of 0, "a" comes later in the second set.
    loop = "sum(range(500 * list({'a', 'b', 'NAME'}).index('a')))"
    old, new = (f"{sys.executable} -S {python(loop.replace('NAME', name))}" for name in "ic")
    _, _, rows = nimbench.compare(old, new, "--heaps", "9 9")
    row = rows["instructions a turn"]
    yield Trial("a string in a set renamed",
                f"instructions {row['ratio']['value']:.3f}, {row['verdict']}",
                row["verdict"] != "slower")

    cache = 'if (is_first && is_first_to_make("table")) work(700)'
    for old, new, words in [("think(5)", "think(5); draw()", "nimarena tournament"),
                            (PLAIN, cache, "a judge keeps none")]:
        text = subprocess.run([nimbench.program, "compare", "--quick", model(old), model(new)],
                              capture_output=True, text=True).stdout
        yield Trial(new, f"looked for {words!r}", words in " ".join(text.split()))


def equals(nimbench: Nimbench) -> Iterator[Trial]:
    bots = {"constant": model("work(0.05)"), "random work": model("work(0.4 * draw() * draw())"),
            "rare pauses": model("if (draw() < 0.001) work(100)"), "Python": str(TEXTBOOK)}
    alarms = 0
    for run in range(30):
        name, is_busy = list(bots)[run // 2 % len(bots)], run % 2 == 1
        with busy_machine() if is_busy else nullcontext():
            status, summary, rows = nimbench.compare(bots[name], bots[name], "--quick")
        alarms += status
        yield Trial(name + ", on a busy machine" * is_busy, summary,
                    all(rows["worst game"][bot] >= rows["mean"][bot] for bot in ("old", "new")))
    yield Trial("equal bots", f"{alarms} false alarms in 30", alarms <= 1)


def startup(nimbench: Nimbench) -> Iterator[Trial]:
    bot = python("time.sleep({1: 0.02, 2: 0.038}.get(len(turns), 0))")
    found = nimbench("startup", bot)[1]["bots"][-1]
    ms = sum(finding["cost_ns"] for finding in found["findings"] if finding["charged"]) / 1e6
    yield Trial("set-up in two turns", f"{ms:.1f} ms", 55 < ms < 62 and not found["machine_busy"])
    with busy_machine():
        is_busy = nimbench("startup", bot)[1]["bots"][-1]["machine_busy"]
    yield Trial("on a busy machine", f"machine_busy: {is_busy}", is_busy)


GROUPS: dict[str, Callable[[Nimbench], Iterator[Trial]]] = {
    group.__name__: group for group in (latency, excuses, limits, budgets, searchers, regressions,
                                        changes, equals, startup)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nimbench", type=Path)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; by default all")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}; there are {', '.join(GROUPS)}")
    nimbench, wrong = Nimbench(options.nimbench.absolute()), 0
    with tempfile.TemporaryDirectory(prefix="nimbench-trials-") as folder:
        os.chdir(folder)
        for group in options.groups or GROUPS:
            began = time.monotonic()
            for trial in GROUPS[group](nimbench):
                print(f"{'right' if trial.is_right else 'WRONG'}  {group}: {trial.name}: "
                      f"{trial.found} ({time.monotonic() - began:.0f} s)", flush=True)
                began, wrong = time.monotonic(), wrong + (not trial.is_right)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
