"""A bot's verdict in words, with what to change and the command to run next."""
from nimbench.commands import Commands
from nimbench.grade import Grade
from nimbench.latency.verdict import Verdict
from nimbench.outcome import Outcome
from nimbench.play import GAME_NS
from nimbench.text import duration, games_in_words, rough_duration, share
from nimbench.worst_report import BUSY, slowest_startup_in_words

REMEDIES = {
    Grade.LATE_IF_HARSHER: "Do less work in that game, or stop each search by the clock and keep "
                           "100 ms of my_time in reserve.",
    Grade.SLOW_START: "Do less before OK. To see where that time goes:",
    Grade.HALF_THE_CLOCK: "Do less work in that game, or stop each search by the clock. Delete any "
                          "cache that the bot has written: a judge keeps none.",
}


def clock_used(verdict: Verdict) -> str:
    ns = verdict.worst.costliest.clock_ns
    return f"its worst game takes {duration(ns)}, {share(ns / GAME_NS)} of the clock"


def finding(bot: str, verdict: Verdict) -> str:
    """Returns the sentence that gives the bot's grade, and the reason for it."""
    worst, play, harsher = verdict.worst, verdict.play, verdict.harsher
    warning = f"Warning: {bot} could lose on time on a slower judge:"
    match verdict.grade:
        case Grade.FORFEIT:
            return f"{bot} FAILS: it forfeits a game from {play.game}."
        case Grade.PAST_MAX_CLOCK:
            return f"{bot} FAILS: {clock_used(verdict)}, which is past --max-clock."
        case Grade.LATE_IF_HARSHER:
            return f"{warning} it times out from {play.game}."
        case Grade.SLOW_START:
            return f"{warning} its {slowest_startup_in_words(worst)}."
        case Grade.HALF_THE_CLOCK:
            return (f"{warning} it takes {duration(play.clock_ns)} from {play.game}. Too few "
                    "other plays took that long to show that it is safe.")
    if verdict.missing:
        games = games_in_words(worst.games)
        return f"{bot}: nothing found so far, in {games}: {clock_used(verdict)}."
    left = f" A harsher judge leaves it {duration(GAME_NS - harsher.clock_ns)}." if harsher else ""
    return f"{bot} has time to spare in these {worst.games} games: {clock_used(verdict)}.{left}"


def seconds_needed(verdict: Verdict) -> float:
    return sum(games.seconds for games in verdict.required)


def deciding_command(command_line: str, verdict: Verdict, commands: Commands) -> str | None:
    """Returns the command that would decide an inconclusive run, or None if it is decided."""
    if verdict.outcome != Outcome.INCONCLUSIVE:
        return None
    return commands.whole_run("latency", [command_line], seconds_needed(verdict))


def conclusion(bot: str, command_line: str, verdict: Verdict, commands: Commands) -> str:
    """Returns the last lines of the report on one bot. They end with a command."""
    lines = [finding(bot, verdict)]
    if verdict.is_machine_busy:
        lines[0] += f" {BUSY}"
    elif any(play.timed_out for play in verdict.worst.discarded):
        lines[0] += " A time-out was discarded, since the machine was busy."
    if verdict.grade.warns:
        lines.append(REMEDIES[verdict.grade])
    deciding = deciding_command(command_line, verdict, commands)
    if verdict.grade == Grade.SLOW_START:
        lines.append("  " + commands.line("nimbench", ["startup"], [command_line]))
    elif verdict.grade != Grade.SAFE or not deciding:
        lines.append("  " + commands.replay(command_line, verdict.play.game))
    if deciding:
        played = " and ".join(map(str, verdict.missing))
        lines += [f"The run is inconclusive: the time ran out after {played}. The games that a "
                  f"pass needs take {rough_duration(seconds_needed(verdict))}. To play them all:",
                  f"  {deciding}"]
    return "\n".join(lines)
