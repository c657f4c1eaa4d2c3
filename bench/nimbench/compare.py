"""nimbench compare: whether a new bot is faster or slower than an old one, or only noise apart."""
import random
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from nimbench import callgrind, stats
from nimbench.rounds import Effort, Samples, first_turn, interleave, later_turns
from nimbench.stats import Estimate, Rounds
from nimbench.table import INTERVALS, duration, render, times
from nimbench.timer import LONGEST_GAME, WON_GAME, Forfeit, Game, Timer, timer_for
from nimbench.tools import Dirs, Failure, has_tool, machine, printable, say, to_json

OLD, NEW = "OLD", "NEW"
FULL = Effort(most_rounds=160, seconds=6)
QUICK = Effort(most_rounds=8, seconds=1, fewest_rounds=5)
SEARCH_SECONDS = 2  # for starts that both play alike
VALGRIND_EXIT_MS = 10_000

# What is taken from a game, and the noise threshold: a smaller change is no change.
TIMED: dict[str, tuple[Callable[[Game], Iterable[float]], float]] = {
    "median turn": (later_turns, 0.02),
    "first turn": (first_turn, 0.05),
    "start-up": (lambda game: [game.startup_ns], 0.05),
}
INSTRUCTIONS_THRESHOLD = 0.02


@dataclass(frozen=True)
class Comparison:
    name: str
    unit: str
    old: float
    new: float
    ratio: Estimate  # of new to old
    threshold: float
    verdict: str


def verdict(ratio: Estimate, threshold: float) -> str:
    least, most = 1 / (1 + threshold), 1 + threshold
    if ratio.low > most:
        return "slower"
    if ratio.high < least:
        return "faster"
    return "the same" if least <= ratio.low and ratio.high <= most else "unclear"


def compared(name: str, old: Rounds, new: Rounds, threshold: float, unit: str = "ns") -> Comparison:
    ratio = stats.ratio(new, old)
    return Comparison(name, unit, stats.median(old), stats.median(new), ratio, threshold,
                      verdict(ratio, threshold))


def candidate_starts() -> list[str]:
    """The longest game, then pairs of equal heaps, which are lost, and won starts beside them."""
    rng, starts = random.Random(1), [LONGEST_GAME]
    for pairs in (1, 2, 3, 4, 5):
        sizes = [rng.randint(25 // pairs, 49 // pairs) for _ in range(pairs)] * 2
        starts += [" ".join(map(str, heaps)) for heaps in (sizes, [sizes[0] + 1, *sizes[1:]])]
    return starts


def starts_played_alike(timer: Timer) -> list[str]:
    """A bot that plays other moves meets other positions, and its times differ for that alone."""
    alike, deadline = [], time.monotonic() + SEARCH_SECONDS
    for start in candidate_starts():
        moves = []
        for bot in OLD, NEW:
            try:
                moves.append(timer.play(bot, start).positions)
            except Forfeit as forfeit:
                raise Failure(f"{bot} forfeited a game from {start}: {forfeit}") from None
        if moves[0] == moves[1] and len(moves[0]) > 1:
            alike.append(start)
        if time.monotonic() > deadline:
            break
    return alike


def timed_rows(played: dict[str, Samples[Game]]) -> list[Comparison]:
    for bot, own in played.items():
        if own.forfeit:
            raise Failure(f"{bot} forfeited a game: {own.forfeit}")
    return [compared(name, played[OLD].of(values), played[NEW].of(values), threshold)
            for name, (values, threshold) in TIMED.items()
            if all(any(own.of(values)) for own in played.values())]  # one turn has no later one


def is_precise(played: dict[str, Samples[Game]]) -> bool:
    return all(row.ratio.relative_width < row.threshold / 3 + abs(row.ratio.value - 1) / 5
               for row in timed_rows(played))


def count_instructions(dirs: Dirs, timer: Timer, bot: str, start: str,
                       most_turns: int) -> tuple[int, int]:
    """Of a whole run of the bot and its children, and the turns that it played."""
    timer.greet(bot, start, limit_ms=30_000, environment={"PYTHONHASHSEED": "0"}, tool=(
        callgrind.command("%q{TMPDIR}/instructions.%p", "--quiet", "--trace-children=yes")))
    turns, total = len(timer.finish(most_turns, VALGRIND_EXIT_MS).turns_ns), 0
    for path in dirs.scratch.glob("instructions.*"):
        total += sum(dump.instructions for dump in callgrind.read_dumps(path))
        path.unlink()
    return total, turns


def instructions_a_turn(dirs: Dirs, timer: Timer, bot: str, start: str) -> float:
    """The mean over a game's later turns: its whole run, less a run that ends after one turn."""
    whole, turns = count_instructions(dirs, timer, bot, start, most_turns=100)
    opening, _ = count_instructions(dirs, timer, bot, start, most_turns=1)
    if turns < 2 or not 0 < opening < whole:
        raise Forfeit("its game gave no count")
    return (whole - opening) / (turns - 1)


def instruction_rows(dirs: Dirs, timer: Timer, start: str) -> list[Comparison]:
    if not has_tool("valgrind", "instruction counts"):
        return []
    counts = []
    for bot in OLD, NEW:
        try:
            counts.append(instructions_a_turn(dirs, timer, bot, start))
        except Forfeit as forfeit:
            say(f"note: no instruction counts, since valgrind could not run {bot}: {forfeit}")
            return []
    return [compared("instructions a turn", [counts[:1]], [counts[1:]], INSTRUCTIONS_THRESHOLD,
                     "instructions")]


def compare_bots(dirs: Dirs, old: str, new: str, quick: bool) -> tuple[list[Comparison], list[str]]:
    """Also returns the starts that they played alike."""
    with timer_for(dirs, {OLD: old, NEW: new}) as timer:
        alike = starts_played_alike(timer)
        starts = alike or [WON_GAME]

        def game(bot: str, number: int) -> Game:
            return timer.play(bot, starts[number % len(starts)])

        with timer.on_cpus(1):
            played = interleave({bot: partial(game, bot) for bot in (OLD, NEW)},
                                QUICK if quick else FULL, is_precise, evenly=True)
        return timed_rows(played) + instruction_rows(dirs, timer, starts[0]), alike


def report(old: str, new: str, rows: Sequence[Comparison], alike: Sequence[str],
           as_json: bool) -> int:
    """Returns the exit status."""
    def amount(value: float, unit: str) -> str:
        return duration(value) if unit == "ns" else f"{value:,.0f}"

    old, new = printable(old), printable(new)
    if as_json:
        print(to_json({"machine": machine(), "old": old, "new": new, "starts_played_alike": alike,
                       "measures": rows}))
    else:
        starts = (f"Starts that both play alike: {len(alike)}." if alike else
                  f"They play no start alike, so these are different games from {WON_GAME}.")
        table = render([["Measure", OLD, NEW, f"{NEW} ÷ {OLD}", "Threshold", "Verdict"]] + [
            [row.name, amount(row.old, row.unit), amount(row.new, row.unit), times(row.ratio),
             f"{row.threshold:.0%}", row.verdict] for row in rows])
        print(f"{machine()}\n{OLD}: {old}\n{NEW}: {new}", table, f"{INTERVALS} {starts}",
              sep="\n\n")
    return 1 if any(row.verdict == "slower" for row in rows) else 0


def command(dirs: Dirs, old: str, new: str, quick: bool, as_json: bool) -> int:
    rows, alike = compare_bots(dirs, old, new, quick)
    return report(old, new, rows, alike, as_json)
