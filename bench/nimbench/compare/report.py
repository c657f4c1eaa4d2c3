"""What `compare` found, as text and as JSON."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from nimbench.commands import Commands
from nimbench.compare.evidence import NEW, OLD
from nimbench.compare.rows import (FASTER, FEWEST_PAIRS, FORFEITS, SAME, SIGNIFICANCE, SLOWER,
                                   START_UP, Row, classify)
from nimbench.compare.suspects import SUSPECT_GAP_NS, mean_ns
from nimbench.compare.verdict import Verdict
from nimbench.outcome import Outcome
from nimbench.play import MS, in_words
from nimbench.text import duration, games_in_words, intervals, paragraph, render, times, to_json
from nimbench.worst import is_outlier
from nimbench.worst_report import (BUSY, discarded_in_words, forfeit_in_words,
                                   slowest_startup_in_words, worst_fields)


@dataclass(frozen=True)
class Results:
    machine: str
    bots: Mapping[str, str]  # the command line of OLD and of NEW
    names: Mapping[str, str]  # for people
    verdict: Verdict
    commands: Commands
    quick: bool


def verdict_in_words(row: Row) -> str:
    """Returns the row's verdict, or "under 2 ms" for a change that is real but too small."""
    if row.verdict == SAME and row.ratio and classify(row.ratio, row.threshold) != SAME:
        return f"under {row.least_change / MS:g} ms"
    return row.verdict


def table(rows: Sequence[Row]) -> str:
    def cells(row: Row) -> list[str]:
        figures = [duration(x) if row.unit == "ns" else f"{x:,.0f}" for x in (row.old, row.new)]
        ratio = times(row.ratio, "") if row.ratio else ""
        return [row.name, *figures, ratio, verdict_in_words(row)]

    return render([["Measure", OLD, NEW, f"{NEW} ÷ {OLD}", "Verdict"], *map(cells, rows)])


def method(verdict: Verdict) -> str:
    turns = "The bots made different moves in every game, so their turns met different positions."
    if verdict.alike:
        alike = games_in_words(len(verdict.alike))
        turns = f"Turns are from the {alike} in which both make the same moves."
    return paragraph(f"{intervals(confidence=1 - 2 * SIGNIFICANCE)} "
                     f"Each played {verdict.screened}. {turns}")


def changes(rows: Sequence[Row]) -> str:
    """Returns sentences that name every row that is not the same, a change in forfeits first."""
    sentences = []
    names: dict[str, list[str]] = {}
    for row in rows:
        if row.name == FORFEITS and row.verdict in (SLOWER, FASTER):
            way = "more" if row.verdict == SLOWER else "less"
            counts = f"{OLD} {row.old}, {NEW} {row.new}"
            sentences.append(f"{NEW} forfeits {way} often (games: {counts}).")
        elif (words := verdict_in_words(row)) != SAME:
            names.setdefault(words, []).append(row.name)
    for way in SLOWER, FASTER:
        if way in names:
            sentences.append(f"{NEW} is {way} in {', '.join(names.pop(way))}.")
    if not sentences:
        sentences.append(f"{NEW} is not shown to be slower or faster." if names
                         else f"{NEW} is the same as {OLD}.")
    sentences += [f"The change is {words} in {', '.join(named)}." for words, named in names.items()]
    return " ".join(sentences)


def missing(verdict: Verdict) -> list[str]:
    """Returns each thing that an inconclusive run lacks; nothing for any other run."""
    if verdict.outcome != Outcome.INCONCLUSIVE:
        return []
    lacks = [] if verdict.screened.is_complete else [f"played only {verdict.screened}"]
    if count := len(verdict.undecided):
        lacks.append(f"did not confirm or clear {games_in_words(count)} in which {NEW} "
                     f"forfeited, or was slower by {duration(SUSPECT_GAP_NS)} or more")
    if lacks:
        return lacks
    if verdict.has_too_few_pairs:
        has = verdict.finished_by_new
        return [f"needs {FEWEST_PAIRS} plays that {NEW} finished, and has only {has}"]
    return [f"has too few samples to decide the row '{row.name}'" for row in verdict.undecided_rows]


def outcome_in_words(verdict: Verdict) -> str:
    if verdict.outcome == Outcome.INCONCLUSIVE:
        return (f"The run is inconclusive. No regression is shown so far, but it "
                f"{', and '.join(missing(verdict))}. To decide it:")
    if verdict.outcome == Outcome.PASSES:
        is_forgiven = any(row.verdict == SLOWER for row in verdict.rows)
        return f"{NEW} passes{', because its games use less clock' if is_forgiven else ''}."
    failing = [row.name for row in verdict.regressions]
    failure = f"{NEW} FAILS on {', '.join(failing)}."
    if START_UP in failing and verdict.has_slow_start:
        return f"{failure} Its {slowest_startup_in_words(verdict.worst[NEW])}."
    return failure


def deciding_command(results: Results) -> str | None:
    if results.verdict.outcome != Outcome.INCONCLUSIVE:
        return None
    return results.commands.whole_run("compare", list(results.bots.values()),
                                      results.verdict.seconds_needed)


def notes_on_strength(results: Results) -> Iterator[str]:
    """Yields the notes on what time cannot tell, with the command that can."""
    verdict, wins = results.verdict, results.verdict.only_won_by
    notes = []
    if wins[OLD] > wins[NEW]:
        notes.append(f"{NEW} lost {wins[OLD]} of the games that {OLD} won, and won {wins[NEW]} "
                     f"that {OLD} lost.")
    if verdict.both_watch_the_clock:
        notes.append("Both stop by the clock, so time cannot tell which does more with it.")
    if notes:
        yield paragraph(" ".join([*notes, "To see which plays better:"]))
        yield f"  {results.commands.tournament(list(results.bots.values()))}"


def notes_on_plays(results: Results, bot: str, other: str) -> Iterator[str]:
    worst = results.verdict.worst[bot]
    if worst.discarded:
        yield paragraph(f"Discarded for {bot}: {discarded_in_words(worst)}. {BUSY}")
    if worst.again and is_outlier(worst.costliest.clock_ns, worst.again.clock_ns):
        yield paragraph(f"An outlier: a play of {bot} took {duration(worst.costliest.clock_ns)}, "
                        f"far more than another from {worst.costliest.game}.")
    shared = {play.game for play in results.verdict.worst[other].forfeits}
    if forfeit := min(worst.forfeits, key=lambda play: play.game in shared, default=None):
        yield paragraph(f"{bot} forfeited a game {forfeit_in_words(forfeit)}")
        yield f"  {results.commands.replay(results.bots[bot], forfeit.game)}"


def notes(results: Results) -> Iterator[str]:
    verdict = results.verdict
    yield from notes_on_strength(results)
    yield from notes_on_plays(results, OLD, NEW)
    if verdict.confirmed:
        game, pairs = max(verdict.confirmed.items(), key=lambda item: mean_ns(item[1], NEW))
        yield paragraph(f"{len(pairs)} pairs confirm that {NEW} is slower from {game}: "
                        f"{duration(mean_ns(pairs, NEW))} against {duration(mean_ns(pairs, OLD))}.")
    yield from notes_on_plays(results, NEW, OLD)
    if verdict.worst_game and not verdict.worst[NEW].forfeits:
        yield f"The worst game of {NEW} is from {verdict.worst_game}."
        yield f"  {results.commands.replay(results.bots[NEW], verdict.worst_game)}"


def as_text(results: Results) -> str:
    verdict = results.verdict
    names = "\n".join(f"{bot}: {name}" for bot, name in results.names.items())
    ending = [paragraph(changes(verdict.rows)), paragraph(outcome_in_words(verdict))]
    if command := deciding_command(results):
        ending.append(f"  {command}")
    parts = [f"{results.machine}\n{names}", table(verdict.rows), method(verdict),
             "\n".join(notes(results)), "\n".join(ending)]
    return "\n\n".join(filter(None, parts))


def as_json(results: Results) -> str:
    verdict = results.verdict
    return to_json({
        "machine": results.machine, "quick": results.quick,
        "old": results.names[OLD], "new": results.names[NEW], "measures": verdict.rows,
        "outcome": verdict.outcome, "passes": verdict.outcome == Outcome.PASSES,
        "cut_short": not verdict.screened.is_complete,
        "missing": missing(verdict), "deciding_command": deciding_command(results),
        "starts_played_alike": list(dict.fromkeys(in_words(game.start) for game in verdict.alike)),
        "worst": {bot.lower(): worst_fields(worst) for bot, worst in verdict.worst.items()}})
