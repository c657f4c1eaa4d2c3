"""Times spawn to OK, for the profile and for the project's suite."""
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from nimbench.rounds import Effort, Samples, interleave
from nimbench.startup.phases import Start
from nimbench.stats import Rounds
from nimbench.timer import Timer

Key = tuple[str, bool]  # a bot, and whether it runs under the instruments


@dataclass(frozen=True)
class Starts:
    """One bot's."""
    plain: Samples[Start]
    marked: Samples[Start]

    @property
    def ns(self) -> Rounds:
        return self.plain.of(lambda start: [start.ns])


def by_bot(samples: Mapping[Key, Samples[Start]]) -> dict[str, Starts]:
    return {bot: Starts(samples[bot, False], samples.get((bot, True), Samples()))
            for bot, _ in samples}


def time_starts(timer: Timer, bots: Iterable[str], effort: Effort,
                is_precise: Callable[[dict[str, Starts]], bool] = lambda _: False,
                marked: Mapping[str, Callable[[], Start]] | None = None) -> dict[str, Starts]:
    """On one CPU. Any marked starts share the rounds, so that drift touches both kinds alike."""
    def trial(bot: str, is_marked: bool, _: int) -> Start:
        return marked[bot]() if marked and is_marked else Start(timer.time_startup(bot))

    keys = [(bot, False) for bot in bots] + [(bot, True) for bot in marked or {}]
    with timer.on_cpus(1):
        return by_bot(interleave({key: partial(trial, *key) for key in keys}, effort,
                                 lambda so_far: is_precise(by_bot(so_far))))
