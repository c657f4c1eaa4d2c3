"""What `latency` found, as text and as JSON."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nimbench.commands import Commands
from nimbench.latency.conclusion import conclusion, deciding_command
from nimbench.latency.evidence import LOADS
from nimbench.latency.overhead import Latency, Summary, latency
from nimbench.latency.verdict import Verdict
from nimbench.outcome import Outcome, combined
from nimbench.play import LONGEST_GAME, in_words
from nimbench.text import (duration, duration_or_dash, intervals, paragraph, printable, render,
                           times, to_json)
from nimbench.worst import Worst, is_outlier
from nimbench.worst_report import (discarded_in_words, forfeit_in_words, incident_fields,
                                   worst_fields)

FORFEITS_SHOWN = 3
WORST_CASE = "The worst case. A bot gets one CPU here, and plays @perfect unless noted."
UNEQUAL_SEARCHES = ("A worst game is the highest of all the samples, so it grows with their "
                    "number, and nimbot gets a shorter search than your bots. To compare speeds, "
                    "use the median turn, for which all play the same games.")
OVERHEAD = f"The overhead of a turn, from the one start {in_words(LONGEST_GAME.start)}:"


@dataclass(frozen=True)
class Results:
    machine: str
    bots: Mapping[str, str]  # each one's command line, by its label
    judged: Sequence[str]  # the bots that decide the outcome; the others are baselines
    verdicts: Mapping[str, Verdict]  # the floor has none
    summary: Summary
    commands: Commands
    charts: Sequence[Path]
    record: Path | None
    quick: bool

    @property
    def outcome(self) -> Outcome:
        return combined(self.verdicts[bot].outcome for bot in self.judged)


def details(worst: Worst) -> Iterator[str]:
    if worst.costliest.turns_ns:
        yield f"worst game: from {worst.costliest.game}"
    if worst.again and is_outlier(worst.costliest.clock_ns, worst.again.clock_ns):
        yield "that play is an outlier: the same game took far less when played again"
    if worst.slowest.slowest_position:
        yield f"slowest turn: at {in_words(worst.slowest.slowest_position)}"
    for forfeit in worst.forfeits[:FORFEITS_SHOWN]:
        yield f"forfeit: {forfeit_in_words(forfeit)}"
    if worst.discarded:
        yield f"discarded: {discarded_in_words(worst)}"


def worst_table(by_bot: Mapping[str, Worst]) -> str:
    return render([["Bot", "Games", "Worst game", "Played again", "Slowest turn", "Memory"]] + [
        [bot, str(worst.games), duration_or_dash(worst.costliest.clock_ns),
         duration_or_dash(worst.again.clock_ns if worst.again else None),
         duration_or_dash(worst.slowest.slowest_turn_ns),
         f"{worst.peak_kib / 1024:,.1f} MiB" if worst.peak_kib else "-"]
        for bot, worst in by_bot.items()])


def worst_details(by_bot: Mapping[str, Worst]) -> str:
    lines = []
    for bot, worst in by_bot.items():
        lines += [bot, *(paragraph(detail, indent=2) for detail in dict.fromkeys(details(worst)))]
    return "\n".join(lines)


def worst_section(by_bot: Mapping[str, Worst]) -> list[str]:
    caution = [paragraph(UNEQUAL_SEARCHES)] if len(by_bot) > 1 else []
    return [WORST_CASE, worst_table(by_bot), worst_details(by_bot), *caution]


def overhead_section(summary: Summary, rough: bool = False) -> list[str]:
    """Returns a table for each kind of judge, with the words around them; or nothing."""
    def cells(figures: Latency) -> list[str]:
        median, *others = (duration_or_dash(figures.ns.get(measure))
                           for measure in ("p50", "p99", "first turn p50"))
        ratio = figures.ratio_to_floor.get("p50")
        return ["forfeit" if figures.forfeit else median, times(ratio) if ratio else "", *others]

    tables = [render([[name, "Median", "Ratio to the floor", "99th pct", "First turn"]]
                     + [[bot, *cells(figures)] for bot, figures in bots.items()])
              for name, bots in summary.items() if name not in LOADS]
    legend = paragraph(f"The floor only reads and writes. {intervals(rough)}")
    return [OVERHEAD, *tables, legend] if tables else []


def load_section(summary: Summary) -> list[str]:
    """Returns the table of the worst game with each load, or nothing if there was no load."""
    def cell(figures: Latency) -> str:
        return "forfeit" if figures.forfeit else duration(figures.ns["most clock"])

    loads = {name: bots for name, bots in summary.items() if name in LOADS}
    if not loads:
        return []
    plays = min(max(figures.games for figures in bots.values()) for bots in loads.values())
    rows = [[bot, *(cell(bots[bot]) for bots in loads.values())]
            for bot in next(iter(loads.values()))]
    return [render([[f"Worst of {plays} plays", *loads], *rows])]


def files_section(results: Results) -> list[str]:
    lines = []
    if results.charts:
        names = ", ".join(chart.name for chart in results.charts)
        lines.append(f"Charts are in {results.charts[0].parent.absolute()}: {names}")
    if results.record:
        lines.append(f"The record is in {results.record}")
    return ["\n".join(map(printable, lines))] if lines else []


def as_text(results: Results) -> str:
    return "\n\n".join([
        results.machine,
        *worst_section({bot: verdict.worst for bot, verdict in results.verdicts.items()}),
        *overhead_section(results.summary, results.quick),
        *load_section(results.summary),
        *files_section(results),
        *(conclusion(bot, results.bots[bot], results.verdicts[bot], results.commands)
          for bot in results.judged)])


def verdict_fields(command_line: str, verdict: Verdict | None,
                   commands: Commands) -> dict[str, object]:
    if verdict is None:
        return {"outcome": Outcome.PASSES, "passes": True, "warning": False, "machine_busy": False,
                "missing": [], "deciding_command": None, "worst": None, "harsher": None}
    deciding = deciding_command(command_line, verdict, commands)
    return {"outcome": verdict.outcome,
            "passes": verdict.outcome == Outcome.PASSES,
            "warning": verdict.grade.warns,
            "machine_busy": verdict.is_machine_busy,
            "missing": [f"played only {games}" for games in verdict.missing] if deciding else [],
            "deciding_command": deciding,
            "worst": worst_fields(verdict.worst)
            | {"command": commands.replay(command_line, verdict.play.game)},
            "harsher": verdict.harsher and incident_fields(verdict.harsher)}


def as_json(results: Results) -> str:
    def fields(bot: str) -> dict[str, object]:
        judges = {name: bots.get(bot) or latency([], []) for name, bots in results.summary.items()}
        verdict = verdict_fields(results.bots[bot], results.verdicts.get(bot), results.commands)
        return {"name": bot, **verdict, "judges": judges}

    return to_json({"machine": results.machine, "quick": results.quick, "outcome": results.outcome,
                    "charts": list(map(str, results.charts)),
                    "bots": list(map(fields, results.bots))})
