"""What the trials share: model bots, and a way to run nimbench on them."""
import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
TEXTBOOK = HERE.parent / "peers/textbook.py"
PASSED, FAILED, ERROR, UNDECIDED = range(4)  # nimbench's exit statuses
SPARE, WARNED, FAILS, INCONCLUSIVE = "time to spare", "warned", "FAILS", "inconclusive"
PLAIN = ";"

Json = dict[str, Any]


class Trial(NamedTuple):
    name: str
    found: str
    is_right: bool


class Nimbench(NamedTuple):
    program: Path

    def text(self, *words: str) -> tuple[int, str]:
        """Returns the exit status and the report."""
        done = subprocess.run([self.program, *words], capture_output=True, text=True)
        if done.returncode not in (PASSED, FAILED, UNDECIDED):
            raise SystemExit(f"nimbench {' '.join(words)}\n{done.stderr}")
        return done.returncode, done.stdout

    def json(self, *words: str) -> tuple[int, Json]:
        status, report = self.text(*words, "--json")
        return status, json.loads(report)

    def latency(self, bot: str, *options: str) -> tuple[str, Json]:
        """Returns the verdict and the bot's fields. A warning counts in a short run too."""
        status, report = self.json("latency", *options, bot)
        found = report["bots"][-1]
        verdict = {PASSED: SPARE, FAILED: FAILS, UNDECIDED: INCONCLUSIVE}[status]
        return WARNED if found["warning"] else verdict, found

    def compare(self, old: str, new: str, *options: str) -> tuple[int, str, Json]:
        """Returns the exit status, a summary, and the rows by name."""
        status, found = self.json("compare", *options, old, new)
        rows = {row["name"]: row for row in found["measures"]}
        summary = f"status {status}"
        if mean := rows.get("clock used in a game"):
            summary += ", clock used {value:.3g} [{low:.3g}, {high:.3g}]".format(**mean["ratio"])
        slower = [name for name, row in rows.items() if row["verdict"] == "slower"]
        return status, "; ".join([f"{summary}, slower in {slower}", *found["missing"]]), rows


def model(each_turn: str, before_ok: str = PLAIN) -> str:
    """Returns the path of model.cpp, built in the current folder with those statements."""
    program = Path(f"model-{abs(hash((each_turn, before_ok)))}").resolve()
    if not program.exists():
        subprocess.run(["g++", "-std=c++20", "-O2", f"-DEACH_TURN={each_turn}",
                        f"-DBEFORE_OK={before_ok}", HERE / "model.cpp", "-o", program], check=True)
    return str(program)


def python(each_turn: str, at_start: str = "") -> str:
    """Returns the path of the textbook bot, with one more statement in each turn."""
    path = Path(f"bot-{abs(hash((each_turn, at_start)))}.py")
    choice = "heap, take = choose(heaps)"
    path.write_text(f"import time\nbegan, turns = time.monotonic(), []\n{at_start}\n" +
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
