"""The page can be read at any width, on paper, in high contrast and by a screen reader."""
from pages import PageTest, needs_devtools

EDGES = "(({ left, right }) => [left, right])(it.getBoundingClientRect())"


class Layout(PageTest):
    def test_nothing_overflows_and_no_labels_collide(self):
        for name in ("match", "tournament", "twelve", "rude"):
            page = self.open(name, "#game=1")
            for width in (360, 780, 830, 920, 1366):
                with self.subTest(name=name, width=width):
                    page.resize(width)
                    boxes = page.each("html, section, dialog, #list, .chart :is(th, td)",
                                      "it.scrollWidth > it.clientWidth + 1 && it.textContent")
                    self.assertEqual([text[:40] for text in boxes if text], [])
                    for chart in ("#standings", "#times"):
                        edges = sum(page.each(f"{chart} .tick", EDGES), [])
                        self.assertEqual(edges, sorted(edges))

    @needs_devtools
    def test_on_the_narrowest_phone_figures_stand_apart_and_starts_show(self):
        text_edges = ("[...it.querySelectorAll('th, td')].slice(2).flatMap((cell) => {"
                      "  const text = document.createRange();"
                      "  text.selectNodeContents(cell);"
                      "  const { left, right } = text.getBoundingClientRect();"
                      "  return [left - 2, right + 2]; })")
        for name in "tournament", "twelve":
            page = self.open(name, width=320)
            for edges in page.each(".chart tr", text_edges):
                self.assertEqual(edges, sorted(edges))
            self.assertEqual(page.each("html, #list", "it.scrollWidth - it.clientWidth"), [0, 0])
            self.assertNotIn(0, page.each("#games .start", "it.offsetWidth"))

    def test_the_cross_table_has_the_full_width_and_its_names_stay(self):
        page = self.open("twelve", width=1366)
        self.assertTrue(page.one(".scroll", "it.scrollWidth == it.clientWidth"))
        page = self.open("twelve", width=360)
        names = page.each("#cross tbody th", EDGES)
        self.assertEqual(page.one(".scroll", "(it.scrollLeft = 200, it.scrollLeft)"), 200)
        self.assertEqual(page.each("#cross tbody th", EDGES), names)

    def test_on_a_phone_the_last_row_is_still_under_its_headings(self):
        page = self.open("twelve", width=360, height=400)
        for table in ("#standings", "#cross", "#times", "#games"):
            with self.subTest(table=table):
                page.one(f"{table} tbody tr:last-child", "it.scrollIntoView({ block: 'end' })")
                page.wait(f"document.querySelector('{table} thead').getBoundingClientRect().top"
                          " > -1")
                cells = ":not(:first-child, .plot)"
                headings = page.each(f"{table} thead th{cells}", EDGES)
                self.assertEqual(page.each(f"{table} tbody tr:last-child > {cells}", EDGES),
                                 headings)

    def test_on_a_phone_each_row_has_its_own_axis_and_no_ticks_stand_over_the_columns(self):
        page = self.open("tournament", width=360)
        ends = ("['::before', '::after'].map((end) => getComputedStyle(it, end).content != 'none')"
                ".concat(it.dataset.low, it.dataset.high)")
        self.assertEqual(set(page.each(".tick", "it.offsetWidth")), {0})
        self.assertEqual(page.each("#standings td.plot", ends), 4 * [[True, True, "0%", "100%"]])
        self.assertEqual(page.each("#times td.plot", ends), 4 * [[True, True, "1 ms", "100 ms"]])
        page.resize(1000)
        self.assertNotIn(0, page.each(".tick", "it.offsetWidth"))

    @needs_devtools
    def test_marks_need_no_background_which_print_and_high_contrast_drop(self):
        page = self.open("tournament", "#game=1")
        page.devtools("Emulation.setEmulatedMedia",
                      features=[{"name": "forced-colors", "value": "active"}])
        paper = page.one("body", "getComputedStyle(it).backgroundColor")
        for mark in (".whisker", ".box", ".dot", "#board .stone"):
            inks = page.each(mark, "[it.offsetWidth - it.clientWidth + it.clientTop, "
                                   "getComputedStyle(it).borderColor]")
            self.assertGreater(len(inks), 0)
            self.assertTrue(all(width > 0 and colour != paper for width, colour in inks), mark)

    @needs_devtools
    def test_print_is_light_and_cuts_nothing_off(self):
        page = self.open("twelve", width=720)
        page.devtools("Emulation.setEmulatedMedia", media="print",
                      features=[{"name": "prefers-color-scheme", "value": "dark"}])
        self.assertEqual(page.one("#verdict", "getComputedStyle(it).backgroundColor"),
                         "rgb(255, 248, 235)")
        self.assertTrue(page.one("html", "it.scrollWidth == it.clientWidth"))
        self.assertTrue(page.one("#list", "it.scrollHeight == it.clientHeight"))

    @needs_devtools
    def test_a_screen_reader_finds_tables_on_a_phone_too(self):
        for width in (360, 1366):
            page = self.open("tournament", width=width)
            nodes = page.devtools("Accessibility.getFullAXTree")["nodes"]
            found = [(node["role"]["value"], node["name"]["value"])
                     for node in nodes if not node["ignored"] and "name" in node]
            self.assertCountEqual([name for role, name in found if role == "table"],
                                  ["Standings", "Head to head", "Reply times", "Games"])
            self.assertIn(("columnheader", "Most clock"), found)
            self.assertIn(("rowheader", "@textbook"), found)

    def test_the_key_explains_the_tables_words(self):
        for name, words in ("tournament", {"field", "behind"}), ("match", {"stolen", "converted"}):
            terms = set(self.open(name).each(".key dt", "it.textContent"))
            self.assertLessEqual(words | {"blunder", "most clock"}, terms)
