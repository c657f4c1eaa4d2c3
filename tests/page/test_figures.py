"""Every figure on the page is the terminal's, digit for digit."""
import json
import re

from pages import ARENA, SANITIZED, PageTest, arena, record

BRIEF_MOVE = re.compile(r"(\d+)\. (\w+) (takes .*) \((.*)\), leaving (.*); (.* left)\. *(.*)")


def columns(lines):
    return [re.split(r" {2,}", line.strip()) for line in lines]


def notes_in(report):
    """What the terminal says of each bot's faults and slow turns, in the page's words."""
    notes = []
    for who, rest in re.findall(r"^(.+) forfeited (\d+ by .*)", report, re.M):
        notes.append((who, f"Forfeited {rest}"))
    for who, did, lines in re.findall(r"^The first games in which (.+) (\w+):\n((?:  .*\n)+)",
                                      report, re.M):
        games = ", ".join(re.findall(r"--game (\d+)", lines))
        notes.append((who, f"The first games in which it {did}: {games}"))
    for who, lines in re.findall(r"^The slowest turns of (.+):\n((?:  .*\n)+)", report, re.M):
        notes += [(who, turn) for turn in re.findall(r"^  (\d.*)", lines, re.M)]
    return notes


class Figures(PageTest):
    def notes(self):
        return [tuple(note) for note in self.page.each(
            "#faults li:not(:has(li))",
            "[it.closest('article').firstChild.textContent, it.textContent]")]

    def assert_times(self, bots, name_of):
        expected = [[name_of(index, bot),
                     *(f"{bot['reply_ns'][key] / 1e6:.3f} ms" for key in ("p50", "p99", "max")),
                     str(bot["forfeits"]["timeout"])] for index, bot in enumerate(bots)]
        self.assertEqual(self.rows("#times"), expected)
        self.assertTrue(any(row[-1] != "0" for row in expected), "no bot timed out")

    def test_a_match(self):
        page = self.open("match")
        report = arena("report", record("match"))
        heading, table = (part.splitlines() for part in report.split("\n\n")[:2])
        self.assertEqual(page.one("#settings"), f"{heading[2]}, random starts")
        self.assertEqual(self.rows("#match"), columns(table[1:]))
        wins = [int(cell.split()[0]) for cell in columns(table)[1][1:]]
        self.assertEqual(wins[0] % 2, 1, "no share lies halfway between two tenths")
        self.assertEqual(page.one("#verdict"),
                         f"@sloppy:0.1 (A) won {wins[0]} and @random (B) won {wins[1]}.")
        self.assertCountEqual([(who[-2], note) for who, note in self.notes()], notes_in(report))
        self.assert_times(json.loads(arena("report", record("match"), "--json"))["bots"],
                          lambda index, bot: f"{bot['name']} ({'AB'[index]})")

    def assert_standings(self, name):
        page = self.open(name)
        report = arena("report", record(name))
        heading, standings, cross = (part.splitlines() for part in report.split("\n\n")[:3])
        self.assertEqual(page.one("#settings"), f"{heading[0]}, random starts")
        self.assertTrue(report.splitlines()[-1].startswith(page.one(".advice")))
        self.assertEqual(self.rows("#standings"), [
            [" ".join([f"{row[0]}.", row[1], *row[9:]]),  # the rank, the name and any remark
             " ".join(row[2:4]), " ".join(row[4:6]), *row[6:9]] for row in columns(standings[1:])])
        self.assertEqual(self.rows("#cross"),
                         [[f"{rank}. {bot}", *shares] for rank, bot, *shares in columns(cross[2:])])
        return report

    def test_a_tournament(self):
        report = self.assert_standings("tournament")
        self.assertCountEqual(self.notes(), notes_in(report))
        self.assert_times(json.loads(arena("report", record("tournament"), "--json"))["standings"],
                          lambda index, bot: bot["name"])

    def test_twelve_bots(self):
        self.assert_standings("twelve")

    def test_the_advice_is_green_with_no_catch_and_otherwise_looks_like_a_warning(self):
        green, amber = "rgb(19, 121, 91)", "rgb(163, 90, 0)"
        for name, advice, colour in (("sure", "Submit @perfect:", green),
                                     ("own", "Submit mine.cpp:", green),
                                     ("hurried", "Submit mine.cpp:", amber),
                                     ("flawed", "Submit @sloppy:0.1:", amber),
                                     ("picked", "Submit @perfect or @textbook:", amber),
                                     ("begun", "", amber)):
            page = self.open(name)
            self.assertEqual(page.one("#verdict > :first-child"), advice)
            self.assertEqual(page.one(".advice", "getComputedStyle(it).color"), colour, name)
            self.assertEqual(page.one("#verdict", "getComputedStyle(it).borderLeftColor"), colour)
            self.assertEqual(" ".join(page.each("#verdict > *", "it.textContent")).strip(),
                             arena("report", record(name)).splitlines()[-1])

    def test_a_warning_is_as_plain_to_see_as_the_advice(self):
        for name, warning in ("picked", "The starts are too few"), ("hurried", "run out of time"):
            page = self.open(name)
            self.assertIn(warning, page.one(".warning"))
            advice, doubt = page.each("#verdict strong", "getComputedStyle(it).font")
            self.assertEqual(doubt, advice)

    def test_the_advice_gives_the_command_that_checks_the_file(self):
        self.assertEqual(self.open("own").one("#verdict code"), f"{ARENA} check mine.cpp")

    def test_of_twelve_bots_the_advice_comes_first_and_the_faults_are_a_list(self):
        page = self.open("twelve")
        standings = json.loads(arena("report", record("twelve"), "--json"))["standings"]
        self.assertEqual(page.one("#verdict > :first-child"),
                         f"Fix {standings[0]['name']} first, and then submit it:")
        faults = [f"{bot['name']} made {bot['blunders']} blunders" for bot in standings[:9]]
        self.assertEqual(page.each("#verdict li", "it.textContent"), faults)

    def test_a_slowest_turn_that_crashed_is_named_under_the_reply_times(self):
        page = self.open("slow crash")
        self.assertEqual(self.rows("#times")[0][3], "90.000 ms")
        self.assertEqual(page.one("#left-out"),
                         "Not in the table: the slowest turn of @sloppy:0.1 (A) took 300.000 ms "
                         "in game 1, move 1, and ended in a forfeit (crash).")
        self.assertEqual(self.open("match").one("#left-out"), "")

    def test_a_bot_that_never_replied_has_a_row_of_dashes(self):
        self.open("crash")
        self.assertEqual(self.rows("#times"), [[f"{SANITIZED} (A)", "-", "-", "-", "0"]])
        self.open("rude")
        self.assertEqual([row[1] == "-" for row in self.rows("#times")], [True, False])

    def test_an_elo_of_zero_has_no_sign(self):
        self.open("even")
        self.assertEqual([row[2].split()[0] for row in self.rows("#standings")], ["0", "0", "0"])

    def test_a_bot_that_has_not_played_has_no_marks(self):
        page = self.open("begun")
        standings = json.loads(arena("report", record("begun"), "--json"))["standings"]
        self.assertEqual(page.each("#standings tbody tr", "it.querySelector('.dot') !== null"),
                         [bot["games"] > 0 for bot in standings])

    def test_the_board_tells_a_game_as_replay_does(self):
        page = self.open("match")
        for number in range(1, 5):
            replay = arena("replay", record("match"), "--game", str(number), "--brief")
            moves = BRIEF_MOVE.findall(replay)
            self.assertGreater(len(moves), 0)
            for move, seat, takes, time, heaps, left, blunder in moves:
                self.go_to(f"#game={number}&move={move}")
                self.assertEqual(page.one("#story p:first-child").split(") ", 1)[1],
                                 f"{takes} in {time}. {blunder}")
                self.assertEqual(page.one(".clock.moved .quiet"), f"{seat} · {left}")
                self.assertEqual(page.each(".heap b", "it.textContent"), heaps.split())
                self.assertEqual(page.each(".stones", "it.querySelectorAll(':not(.taken)').length"),
                                 [int(size) for size in heaps.split()])

    def test_every_game_that_the_terminal_names_opens(self):
        page = self.open("twelve")
        self.assertEqual(page.one("#games-count"), "500 of 630 games")
        named = set(re.findall(r"--game (\d+)", arena("report", record("twelve"))))
        self.assertGreater(len(named), 9)
        for number in named:
            self.go_to(f"#game={number}")
            self.assertFalse(page.one("#play", "it.hidden"), number)

    def test_a_time_out_leaves_no_time_and_is_the_slowest_reply(self):
        page = self.open("tournament")
        name, *_, slowest, time_outs = next(row for row in self.rows("#times") if "hang" in row[0])
        self.assertGreaterEqual(float(slowest.split()[0]), 39)
        self.assertGreater(int(time_outs), 200)
        self.go_to("#game=2&move=2")
        self.assertEqual(page.one(".clock.moved"), f"{name}second · 0.000 ms left")

    def test_a_bot_against_itself_is_a_and_b(self):
        page = self.open("long")
        self.assertRegex(page.one("#verdict"), r"^\S+ \(A\) won \d+ and \S+ \(B\) won \d+\.$")
        self.assertIn("starts that are lost for the first player", page.one("#settings"))
