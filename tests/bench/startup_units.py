"""The start-up profile's arithmetic, on figures that are made up. test_startup.c runs this."""
import unittest
from collections.abc import Sequence

from nimbench.startup import findings, phases
from nimbench.startup.phases import Phases

MS = 1e6


class Startup(unittest.TestCase):
    FLOOR = {"exec": 0.3 * MS, "loader": 0.4 * MS, "initialisers": 0, "main": 0.02 * MS}

    def found(self, changes: dict[str, float], libraries: Sequence[str] = (),
              turns_ns: tuple[float, float] = (0, 0)) -> list[tuple[str, float]]:
        return [(own.kind, own.cost_ns / MS) for own in findings.findings(
            Phases(self.FLOOR | changes, {}), Phases(self.FLOOR, {}), libraries, *turns_ns)]

    def test_phases_lose_the_instruments_and_add_up_to_the_plain_total(self) -> None:
        runs = [Phases({"loader": 800, "wrapper": 0, "initialisers": ns, "main": 100}, {})
                for ns in (190, 200, 9000)]
        self.assertEqual(phases.split(2000, runs, exec_ns=300, instruments_ns=100).phases,
                         {"exec": 600, "loader": 800, "initialisers": 400, "main": 200})

    def test_no_finding_where_there_is_nothing_to_gain(self) -> None:
        self.assertEqual(self.found({"loader": 0.5 * MS}, ["libm.so.6"], (0.03 * MS, 0)), [])
        self.assertEqual(self.found({}, turns_ns=(11 * MS, 10 * MS)), [])
        self.assertEqual(self.found({"main": 50 * MS, "initialisers": 1 * MS}), [])

    def test_libstdcxx_costs_what_the_loader_takes_beyond_the_floors(self) -> None:
        self.assertEqual(self.found({"loader": 1.4 * MS}, ["libm.so.6", "libstdc++.so.6"]),
                         [("libstdc++", 1)])

    def test_three_at_most_with_what_is_charged_first(self) -> None:
        faults = {"loader": 1.4 * MS, "initialisers": 3 * MS, "wrapper": 2 * MS}
        self.assertEqual(self.found(faults, ["libstdc++.so.6"], (0.6 * MS, 0.1 * MS)),
                         [("first turn", 0.5), ("initialisers", 3), ("wrapper", 2)])


if __name__ == "__main__":
    unittest.main()
