"""The results of `make bench`: for the terminal, as a Markdown page, and as results.json."""
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from nimbench.commands import Commands
from nimbench.latency.conclusion import conclusion
from nimbench.latency.evidence import ONE_CPU
from nimbench.latency.report import load_section, overhead_section, worst_section
from nimbench.outcome import Outcome, combined
from nimbench.play import GAME_NS, MS, NIMBOT, clock_ns
from nimbench.suite.results import Results, Stamp, Times, safety_targets
from nimbench.suite.targets import Target, targets_in_words, targets_table
from nimbench.text import duration, paragraph, printable, share, times, to_json
from nimbench.worst_report import worst_fields

CHART_TITLES = {"latency.png": "The time of a turn, by percentile",
                "load.png": "The worst game, by the number of busy processes"}


def stamp_in_words(stamp: Stamp) -> str:
    commit = f", commit {stamp.commit}" if stamp.commit else ""
    return f"nimbot {stamp.version}{commit}, {stamp.date}; {stamp.processor}; {stamp.compiler}"


def clock_in_words(results: Results) -> str:
    """Returns what the run proved: nimbot's worst times, alone and under load, and its ratio."""
    worst, loaded = results.verdicts[NIMBOT].worst, results.nimbot_under_load
    alone_ns, loaded_ns = worst.costliest.clock_ns, max(map(clock_ns, loaded))
    sentences = [
        f"Alone, nimbot's slowest turn took {duration(worst.slowest.slowest_turn_ns)} and its "
        f"costliest game {duration(alone_ns)}, {share(alone_ns / GAME_NS)} of the "
        f"{GAME_NS // MS:,} ms clock.",
        f"Beside up to {max(play.game.busy for play in loaded)} busy processes they took "
        f"{duration(max(play.slowest_turn_ns for play in loaded))} and {duration(loaded_ns)}, "
        f"{share(loaded_ns / GAME_NS)} of it."]
    if ratio := results.beside_the_floor[ONE_CPU][NIMBOT].ratio_to_floor.get("p50"):
        sentences.append(f"Its median turn takes {times(ratio)} as long as that of the floor, a "
                         "program that only reads and writes.")
    return " ".join(sentences)


def bearing_on_the_judge(results: Results, targets: Sequence[Target]) -> str:
    """Returns whether the targets that did not pass matter on the judge; empty if all passed."""
    if combined(target.verdict for target in targets) == Outcome.PASSES:
        return ""
    if results.verdicts[NIMBOT].worst.forfeits:
        return "That matters on the judge, where a forfeit loses the game."
    if any(target.is_missed for target in safety_targets(results)):
        return "That matters on the judge, which charges that time to the bot's clock."
    return "That does not matter on the judge: the clock used is far within its limit."


def answer(results: Results, targets: Sequence[Target]) -> list[str]:
    outcome = f"{targets_in_words(targets)} {bearing_on_the_judge(results, targets)}"
    return [paragraph(clock_in_words(results)), paragraph(outcome)]


def users_verdicts(results: Results, commands: Commands) -> list[str]:
    return [conclusion(bot, command_line, results.verdicts[bot], commands)
            for bot, command_line in results.users.items()]


def tables(results: Results, targets: Sequence[Target]) -> dict[str, list[str]]:
    """Returns the parts of each section, by its heading."""
    worst = {bot: verdict.worst for bot, verdict in results.verdicts.items()}
    return {"The worst game": worst_section(worst),
            "A turn": overhead_section(results.turns),
            "Under load": load_section(results.loaded),
            "Targets": [targets_table(targets)]}


def as_text(results: Results, targets: Sequence[Target], commands: Commands, page: str) -> str:
    """Returns the report with its verdicts last, where a terminal leaves them in view."""
    return "\n\n".join([
        stamp_in_words(results.stamp),
        *(part for parts in tables(results, targets).values() for part in parts),
        f"This report is in {printable(page)}, beside its charts and results.json.",
        *users_verdicts(results, commands), *answer(results, targets)])


def markdown(part: str) -> str:
    """Returns a part of the text report as Markdown, in which a bot's name stays plain text.

    A part with indented lines keeps its layout, as a code block. Any other is a table or a
    paragraph, in which all that could begin a link, a tag or emphasis is escaped.
    """
    if "\n  " in part:
        return textwrap.indent(part, "    ")
    return re.sub(r"\\(?!\|)|[`*_<&~]|(?<=\])[(\[]", r"\\\g<0>", part)


def as_markdown(results: Results, targets: Sequence[Target], commands: Commands,
                charts: Sequence[Path]) -> str:
    """Returns the report with its verdicts first. The charts must lie in the page's folder."""
    sections = {"Your bots": users_verdicts(results, commands), "nimbot": answer(results, targets),
                **tables(results, targets)}
    parts = ["# How much of the clock is used", markdown(stamp_in_words(results.stamp))]
    for heading, section in sections.items():
        if section:
            parts += [f"## {heading}", *map(markdown, section)]
    if charts:
        parts.append("## Charts")
        parts += [f"![{CHART_TITLES[chart.name]}]({chart.name})" for chart in charts]
    return "\n\n".join(parts)


def medians(times: Times) -> dict[str, float]:
    return {name: median(ns) for name, ns in times.items()}


def as_json(results: Results, targets: Sequence[Target]) -> str:
    return to_json({
        "stamp": results.stamp,
        "machine": f"{results.stamp.processor}, {results.stamp.compiler}",
        "outcome": combined(target.verdict for target in targets),
        "targets": [vars(target) | {"verdict": target.verdict} for target in targets],
        "worst": {bot: worst_fields(verdict.worst) for bot, verdict in results.verdicts.items()},
        "turns": results.turns,
        "turns_beside_the_floor": results.beside_the_floor,
        "under_load": results.loaded,
        "spawn_to_ok": medians(results.spawn_to_ok),
        "games_a_second": {name: 1e9 / ns for name, ns in medians(results.arena_game).items()},
        "in_process": medians(results.in_process),
        "instructions": results.choice_counts,
        "proof": results.proof,
    })
