"""The JSON fields that a released man page of nimbench has named. None may be taken off."""
from testing import BUILD, FAULTY, NIMBENCH, PYTHON_ALONE, CommandTest

PLAY = "game_ns start seat opponent seed idle_ns"
WORST = f"{PLAY} games games_planned again_ns turn_ns position startup_ns peak_kib forfeits stalls"
ESTIMATE = "value low high"
STARTUP = """name error summary caveat findings first_start_ns first_start_waited_ns
    very_first_turn_ns spawn_to_ok_ns ratio_to_floor share_of_limit first_turn_ns
    fastest_first_turn_ns slowest_first_turn_ns next_turn_ns later_turn_ns whole_run_ns phases_ns
    imports_ns system_calls libraries processes page_faults peak_kib"""


class Promises(CommandTest):
    def json_of(self, words):
        found = self.report(f"{PYTHON_ALONE} {NIMBENCH} {words} --quick --json '{FAULTY} abort'", 1)
        self.assert_has(found, "machine quick")
        return found

    def assert_has(self, fields, names):
        self.assertEqual(set(names.split()) - set(fields), set())

    def test_latency(self):
        found = self.json_of("latency --seconds 0 --load --seed 3 --max-clock 999 --charts $T")
        self.assert_has(found, "charts outcome")
        floor, nimbot, bot = found["bots"]
        for each in floor, bot:
            self.assert_has(each, "name passes warning machine_busy worst harsher judges")
            self.assert_has(each, "outcome missing deciding_command")
            for judge in "one CPU", "idling judge", "8 busy":
                self.assert_has(each["judges"][judge], "games turns forfeit ns ratio_to_floor")
        self.assert_has(nimbot["judges"]["one CPU"]["ratio_to_floor"]["p50"], ESTIMATE)
        self.assert_has(bot["worst"], f"{WORST} command")
        self.assert_has(bot["worst"]["forfeits"][0], f"{PLAY} position cause")

    def test_compare(self):
        found = self.json_of(f"compare --seconds 0 --heaps '9 9' {BUILD}/nimbot")
        self.assert_has(found, "old new starts_played_alike passes cut_short")
        self.assert_has(found, "outcome missing deciding_command")
        self.assert_has(found["worst"]["old"], WORST)
        self.assert_has(found["worst"]["new"], WORST)
        self.assert_has(found["measures"][0], "name unit old new threshold least_change verdict")
        self.assert_has(found["measures"][0]["ratio"], ESTIMATE)

    def test_startup(self):
        for bot in self.json_of("startup /bin/true")["bots"]:
            self.assert_has(bot, STARTUP)
