"""Finding a game, its address, and its board."""
import json

from selenium.webdriver import ActionChains, Keys

from pages import ARENA, FAULTY, MARKUP, PageTest, needs_devtools, record, url

IS_OPEN = "document.querySelector('dialog').open"


def games_in(name):
    return map(json.loads, record(name).read_text().splitlines())


def blunders_in(game, seat):
    """The numbers of those moves, found from the rules, apart from the arena."""
    heaps, blunders = game["heaps"][:], []
    for index, move in enumerate(game["moves"]):
        before = nim_sum(heaps)
        heaps[move["heap"] - 1] -= move["take"]
        if index % 2 == seat and before != 0 and nim_sum(heaps) != 0:
            blunders.append(index + 1)
    return blunders


def nim_sum(heaps):
    return heaps[0] ^ nim_sum(heaps[1:]) if heaps else 0


class Addresses(PageTest):
    def await_board(self, game, move):
        self.page.wait(f"{IS_OPEN} && location.hash.startsWith('#game={game}')")
        self.assertEqual(self.page.one("#game-title"), f"Game {game}")
        self.assertRegex(self.page.one("#step"), f"^Move {move} of")

    def await_report(self):
        self.page.wait(f"!{IS_OPEN} && location.href == '{url('long')}'")

    def find(self, number):
        self.page.one("#number", f"(it.value = {number}, it.focus())")
        self.page.press(Keys.ENTER)
        self.page.wait(IS_OPEN)

    def test_reload_back_and_forward(self):
        page = self.open("long")
        page.click("#games a[href='#game=84']")
        self.await_board(84, 0)
        page.press(Keys.RIGHT)
        page.press(Keys.RIGHT)
        page.wait("location.hash == '#game=84&move=2'")
        page.driver.refresh()
        self.await_board(84, 2)
        page.driver.back()
        self.await_report()
        page.driver.forward()
        self.await_board(84, 2)

    def test_forward_opens_a_game_after_the_filter_has_changed(self):
        page = self.open("long")
        self.find(84)
        page.driver.back()
        self.await_report()
        self.choose("#kind", "blunders")
        for _ in range(2):
            page.driver.forward()
            self.await_board(84, 0)
            self.assertEqual(page.one("#kind", "it.value"), "all")
            page.click("#close")
            page.wait(f"!{IS_OPEN} && location.hash == ''")
            self.assertEqual(page.one("#kind", "it.value"), "blunders")
        self.find(84)
        self.await_board(84, 0)

    def test_a_count_of_blunders_and_the_first_games_link_to_the_move(self):
        for name, table in ("flawed", "#standings"), ("match", "#match"):
            firsts = {}  # by bot: the address of its first blunder in each game
            for game in sorted(games_in(name), key=lambda game: game["game"]):
                for seat, bot in enumerate((game["first"], game["second"])):
                    for move in blunders_in(game, seat)[:1]:
                        firsts.setdefault(bot, []).append(f"#game={game['game']}&move={move}")
            page = self.open(name)
            self.assertCountEqual(page.each(f"{table} a", "it.hash"),
                                  [addresses[0] for addresses in firsts.values()])
            listed = page.each("#faults li a", "it.parentNode.textContent.includes('blundered')"
                                               " && it.hash")
            self.assertCountEqual(filter(None, listed),
                                  firsts["@sloppy:0.1"][:3] + firsts["@random"][:3])
            page.click(f"{table} a")
            page.wait(IS_OPEN)
            self.assertIn("Blunder", page.one("#story"))

    def test_closing_is_going_back(self):
        page = self.open("long")
        entries = page.value("history.length")
        for close in (lambda: page.click("#close"), lambda: page.press(Keys.ESCAPE)):
            self.find(84)
            self.await_board(84, 0)
            close()
            self.await_report()
        self.assertEqual(page.value("history.length"), entries + 1)

    def test_an_address_that_was_sent_opens_there_and_closes_onto_the_report(self):
        page = self.open("long", "#game=84&move=3")
        self.await_board(84, 3)
        page.click("#close")
        self.await_report()

    def test_a_game_that_is_not_on_the_page_gives_its_command(self):
        command = f"{ARENA} replay {record('long')} --game 977"
        self.assertEqual(self.open("long", "#game=977").one("#outcome pre"), command)
        page = self.open("long")
        self.find(977)
        self.assertEqual(page.one("#outcome pre"), command)
        page.press(Keys.END)
        self.go_to("#game=1001")
        self.assertEqual(page.one("#outcome"), "The record has no such game.")
        self.go_to("#games")
        self.assertFalse(page.value(IS_OPEN))

    def test_a_record_from_a_pipe_gives_a_command_that_asks_for_its_file(self):
        self.assertEqual(self.open("piped", "#game=977").one("#outcome pre"),
                         f"{ARENA} replay YOUR_RECORD_FILE --game 977")

    def test_a_game_that_was_never_played_gives_no_command(self):
        page = self.open("gaps")
        for number in (0, 1, 700, 701, 999, 1001):
            self.go_to(f"#game={number}")
            self.assertEqual(page.one("#outcome"), "The record has no such game.", number)
        for number in (2, 699, 702, 998, 1000):
            self.go_to(f"#game={number}")
            self.assertNotIn("no such game", page.one("#outcome"), number)

    def test_an_address_from_a_sentence_gives_its_game_or_a_note(self):
        page = self.open("long")
        for address, move in ("#game=84&move=3.", 3), ("#game=84),", 0), ("#game=84&move=", 0):
            self.go_to(address)
            self.await_board(84, move)
        self.go_to("#game=x")
        self.assertTrue(page.value(IS_OPEN))
        self.assertEqual(page.one("#outcome"), "The record has no such game.")

    def test_the_address_keeps_up_with_a_held_key(self):
        page = self.open("long", "#game=84")
        # In one script, so that they pass a browser's limit on rewrites however slow the machine.
        page.value("[...Array(300).fill('Home'), 'ArrowRight', 'ArrowRight'].forEach((key) => "
                   "document.dispatchEvent(new KeyboardEvent('keydown', { key })))")
        page.wait("location.hash == '#game=84&move=2'")
        self.await_board(84, 2)

    def test_a_step_just_before_closing_leaves_no_address(self):
        page = self.open("long", "#game=84")
        # Timers fire in order, so this one comes after the page's.
        page.value("(['forward', 'close'].forEach((id) => document.getElementById(id).click()), "
                   "setTimeout(() => { window.isLater = true; }, 1000))")
        page.wait("window.isLater")
        self.await_report()

    def test_a_row_opens_its_game_but_its_start_can_be_selected(self):
        page = self.open("long")
        number, _, heaps, *_ = self.rows("#games")[0]
        row = "#games tbody tr:first-child"
        page.one("#list", "it.scrollIntoView()")
        start = page.find(f"{row} .start")
        reach = int(start.rect["width"] / 2) - 1
        (ActionChains(page.driver).move_to_element_with_offset(start, -reach, 0).click_and_hold()
         .move_to_element_with_offset(start, reach, 0).release().perform())
        page.wait(f"getSelection().toString() == '{heaps}'")
        self.await_report()
        page.click(f"{row} td:last-child")
        self.await_board(number[1:], 0)


class Filters(PageTest):
    def test_a_bots_own_blunders_with_its_losses_first(self):
        page = self.open("long")
        self.choose("#whose", 1)
        self.choose("#kind", "blunders")
        games = games_in("long")
        own = {f"#{game['game']}": blunders_in(game, game["game"] % 2) for game in games}
        rows = self.rows("#games")
        self.assertEqual([int(row[4]) for row in rows], [len(own[row[0]]) for row in rows])
        self.assertEqual([row[3] for row in rows],
                         [f"blunder on move {own[row[0]][-1]}" for row in rows])
        won = [row[1].endswith("(A)") for row in rows]
        self.assertEqual(won, sorted(won))
        self.assertEqual(set(won), {False, True})
        self.assertEqual(page.one("#games-count"),
                         f"{len(rows)} of {sum(map(bool, own.values()))} games")

    def test_forfeits_are_the_losers(self):
        page = self.open("rude")
        self.choose("#kind", "forfeits")
        self.choose("#whose", 0)
        self.assertEqual([row[3] for row in self.rows("#games")], ["crash", "crash"])
        self.choose("#whose", 1)
        self.assertEqual(page.one("#games-count"), "0 of 0 games")
        self.choose("#kind", "all")
        self.assertNotIn("crash", [row[3] for row in self.rows("#games")])

    def test_a_filter_outlasts_a_reload_even_with_a_game_open(self):
        page = self.open("long")
        self.choose("#whose", 1)
        self.choose("#kind", "blunders")
        shown = self.rows("#games")
        page.driver.refresh()
        self.assertEqual(self.rows("#games"), shown)
        self.go_to("#game=84")
        page.driver.refresh()
        page.click("#close")
        page.wait(f"!{IS_OPEN} && location.hash == ''")
        self.assertEqual(page.each("#filters select", "it.value"), ["1", "blunders"])
        self.assertEqual(self.rows("#games"), shown)

    def test_an_address_with_an_unknown_filter_shows_every_game(self):
        page = self.open("long", "?bot=7&kind=constructor")
        self.assertEqual(page.one("#games-count"), "500 of 1000 games")

    def test_a_new_filter_opens_at_the_top(self):
        page = self.open("long")
        self.assertEqual(page.one("#list", "(it.scrollTop = 3000, it.scrollTop)"), 3000)
        self.choose("#kind", "blunders")
        self.assertEqual(page.one("#list", "it.scrollTop"), 0)

    def test_the_menus_stay_where_they_are(self):
        places = "(({ x, y }) => [x, y])(it.getBoundingClientRect())"
        for width in 360, 620, 1200:
            page = self.open("long", width=width)
            page.value("scrollTo(0, document.body.scrollHeight)")
            before = page.each(".controls :is(select, input), #list", places)
            for kind in "forfeits", "blunders":
                self.choose("#kind", kind)
                self.assertEqual(page.each(".controls :is(select, input), #list", places), before)

    def test_the_menu_and_the_list_agree_after_leaving_and_coming_back(self):
        page = self.open("long")
        self.choose("#whose", 1)
        self.choose("#kind", "blunders")
        page.driver.get(url("match"))
        page.driver.back()
        page.wait("location.search != '' && document.readyState == 'complete'")
        shown = self.rows("#games")
        self.choose("#whose", page.one("#whose", "it.value"))
        self.assertEqual(self.rows("#games"), shown)


class Board(PageTest):
    def test_buttons_and_keys_step(self):
        page = self.open("blunder", "#game=1")
        self.assertEqual(page.one("#step"), "Move 3 of 3")
        steps = [(page.press, Keys.HOME, 0), (page.press, Keys.LEFT, 0),
                 (page.click, "#forward", 1), (page.press, Keys.END, 3),
                 (page.click, "#back", 2), (page.click, "#to-blunder", 1),
                 (page.click, "#to-start", 0), (page.click, "#to-end", 3)]
        for act, what, move in steps:
            act(what)
            self.assertEqual(page.one("#step"), f"Move {move} of 3", what)

    def test_the_last_move_says_who_won(self):
        for name, winner in ("blunder", "@perfect (B)"), ("rude", f"{FAULTY} (B)"):
            page = self.open(name, "#game=1&move=999")
            self.assertEqual(page.one("#story .winner"), f"{winner} wins.")
        page = self.open("match", "#game=2&move=999")
        game = next(game for game in games_in("match") if game["game"] == 2)
        self.assertTrue(page.one("#story .winner").startswith(game[game["winner"]]))
        page.press(Keys.LEFT)
        self.assertNotIn("wins", page.one("#story"))

    def test_a_blunder_that_takes_eight_shows_eight_taken(self):
        page = self.open("blunder", "#game=1&move=1")
        self.assertRegex(page.one("#story"), "takes 8 .* taking 7 from heap 1 would have won")
        looks = page.each(".heap:first-child .stone", "getComputedStyle(it).borderStyle")
        self.assertEqual(looks, 2 * ["solid"] + 8 * ["dashed"])
        self.assertEqual(len(page.each("#board .better", "0")), 7)

    def test_a_forfeit_opens_with_its_cause_in_view(self):
        page = self.open("rude", "#game=1", width=360, height=640)
        self.assertIn("forfeited by crash: exited with status 0", page.one("#outcome p"))
        self.assertLess(page.one("#outcome", "it.getBoundingClientRect().bottom"), 640)

    def test_a_long_stderr_shows_both_ends_and_leaves_the_heaps_in_view(self):
        page = self.open("crash", "#game=1", width=1366, height=640)
        for place in "#streams", "#faults":
            ends, whole = page.each(f"{place} pre", "it.textContent")
            self.assertEqual(ends, "ERROR: overflow\n1\n2\n…\n59\n60\nABORTING")
            self.assertRegex(whole, r"^ERROR: overflow\n(\d+\n){60}ABORTING\n$")
        bottoms = page.each(".heap b, #streams summary", "it.getBoundingClientRect().bottom")
        self.assertLess(max(bottoms), page.one("dialog", "it.getBoundingClientRect().bottom"))

    def test_the_cause_among_long_lines_is_in_view_at_any_width(self):
        for width in 360, 800, 1000, 1366:
            page = self.open("verbose", "#game=1", width=width, height=740)
            for box in "#streams div > pre", "#faults div > pre":
                self.assertRegex(page.one(box), r"\nValueError: 1, 2, .*….*, 200 is no move$")
                self.assertTrue(page.one(box, "it.scrollHeight == it.clientHeight"))
            self.assertLess(page.one("#streams div > pre", "it.getBoundingClientRect().bottom"),
                            page.one("dialog", "it.getBoundingClientRect().bottom"), width)

    def test_stderr_reads_as_in_a_terminal(self):
        page = self.open("rude", "#game=1", width=360)
        page.click("#streams summary")
        whole = "#streams details pre"
        self.assertEqual(page.one(whole), f"a\tb red C:\\n\n{300 * '0'}\n{MARKUP}")
        self.assertTrue(page.one(whole, "it.scrollWidth == it.clientWidth"))

    def test_the_whole_of_stderr_scrolls_by_keys(self):
        page = self.open("crash", "#game=1")
        page.click("#streams summary")
        page.one("#streams details pre", "it.focus()")
        page.press(Keys.END)
        page.wait("document.querySelector('#streams details pre').scrollTop > 0")
        self.assertEqual(page.value("location.hash"), "#game=1")

    @needs_devtools
    def test_the_wheel_does_not_move_the_page_behind(self):
        def turn_the_wheel():
            """Returns once the scroll, if there is one, has ended."""
            page.devtools("Input.synthesizeScrollGesture", x=600, y=70, yDistance=-200,
                          gestureSourceType="mouse", speed=4000)

        page = self.open("long", "#game=84")
        turn_the_wheel()
        self.assertEqual(page.value("scrollY"), 0)
        page.click("#close")
        turn_the_wheel()
        page.wait("scrollY > 0")

    def test_names_stay_text(self):
        page = self.open("rude", "#game=1")
        self.assertIn(MARKUP, page.one("#verdict"))
        self.assertEqual(page.each("[src], [href]:not([href^='#'])", "it.outerHTML"), [])
        self.assertRegex(page.value("document.title"), "^Match")

    @needs_devtools
    def test_nothing_is_fetched(self):
        self.assertEqual(self.open("rude", "#game=1").requests(), [url("rude")])
