"""The runs whose pages are tested, and the base of the tests."""
import atexit
import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import Chromium, WebKit

BROWSER = {"Chromium": Chromium, "WebKit": WebKit}[os.environ["PAGE_BROWSER"]]
ARENA = f"{os.environ['BUILD']}/nimarena"
FAULTY = f"{os.environ['BUILD']}/tests/bots/faulty_bot"
FOLDER = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)

MARKUP = '</script><img src=x onerror="document.title=1"> /* games.js */ 님'
RUDE = (f"echo OK; printf 'a\\tb\\033[31m red\\033[0m C:\\\\n\\r\\n%0300d\\n%s' 0 '{MARKUP}' >&2; "
        "read -r a; read -r b; read -r c; read -r d")
SANITIZED = "echo OK; (echo ERROR: overflow; seq 60; echo ABORTING) >&2; exit 1"
VERBOSE = ("echo OK; for n in 1 2 3 4 5 6 7 8; do seq -s ', ' 80; done >&2; "
           "echo \"ValueError: $(seq -s ', ' 200) is no move\" >&2; exit 1")
NO_HURRY = ["--time", "200000", "--ready-time", "200000"]

# Built-ins pay the lag without sleeping, so they time out in long games whatever the load.
# A pairing of 80 games has shares such as 63.75%, which can be rounded two ways.
RUNS = {
    "match": ["match", "@sloppy:0.1", "@random", "--games", "80", "--lag", "90", "--seed", "1"],
    "tournament": ["tournament", "@textbook", "@sloppy:0.1", f"{FAULTY} hang", "--games", "80",
                   "--time", "40", "--lag", "2", "--against", "@random", "--jobs", "8",
                   "--ready-time", "200000", "--seed", "9007199254740993"],
    "twelve": ["tournament", *(f"@sloppy:0.{n}" for n in range(1, 10)), "--games", "10",
               "--against", "@perfect", "--against", "@sloppy:0.05", "--against", "@random",
               "--lag", "1", "--seed", "1"],
    "long": ["match", "@sloppy:0.2", "@sloppy:0.2", "--games", "1000", "--starts", "lost",
             "--seed", "1"],
    "picked": ["tournament", "@perfect", "@textbook", "@sloppy:0.1", "--against", "@random",
               "--games", "6", "--seed", "1"],
    "rude": ["match", RUDE, FAULTY, "--heaps", "3 1", "--games", "2", *NO_HURRY],
    "crash": ["match", SANITIZED, "@perfect", "--heaps", "10 10 10 10 10 10 10 10 10 9",
              "--games", "2", *NO_HURRY],
    "verbose": ["match", VERBOSE, "@perfect", "--heaps", "10 10 10 10 10 10 10 10 10 9",
                "--games", "1", *NO_HURRY],
    "sure": ["tournament", "@perfect", "@random", "--games", "20", "--seed", "1"],
    "flawed": ["tournament", "@sloppy:0.1", "@random", "--games", "20", "--seed", "1"],
    "even": ["tournament", "@perfect", "@textbook", "--against", "@perfect+0ms", "--games", "2"],
    "blunder": ["match", f"{FAULTY} reply 'REMOVE 1 8\n'", "@perfect", "--heaps", "10 3",
                "--games", "1", *NO_HURRY],
}

# Records of interrupted runs: the run, and whether a game of it was played.
CUTS = {
    "gaps": ("long", lambda number: number not in (1, 700, 701, 999)),
    "begun": ("twelve", lambda number: number == 1),
}


def name_a_file(game):
    return json.loads(json.dumps(game).replace("@perfect", "mine.cpp"))


def spend_the_clock(game):
    """The first bot takes 963 ms in game 1."""
    return {**name_a_file(game), "clock_ns": [963_000_000 if game["game"] == 1 else 0, 0]}


def crash_slowly(game):
    """In game 1, the first bot crashes 300 ms into its first turn."""
    crash = {"moves": [], "winner": "second", "reason": "crash", "clock_ns": [300_000_000, 0]}
    return {**game, **crash} if game["game"] == 1 else game


# Records with names and times that no quick run would give: the run, and a change to each game.
EDITS = {
    "own": ("sure", name_a_file),
    "hurried": ("sure", spend_the_clock),
    "slow crash": ("match", crash_slowly),
}

# WebDriver does not report a page's errors, so this goes before the page's own scripts. It keeps
# them in the window's name, which outlasts a reload.
ERROR_TRAP = """<script>
addEventListener("error", (event) => { window.name += `${event.message}\\n`; });
addEventListener("securitypolicyviolation", (ban) => { window.name += `${ban.blockedURI}\\n`; });
</script>"""


def arena(*arguments, stdin=None):
    return subprocess.run([ARENA, *arguments], input=stdin, check=True, capture_output=True,
                          encoding="utf-8").stdout


@functools.cache
def record(name):
    path = FOLDER / f"{name}.jsonl"
    if name in CUTS:
        run, was_played = CUTS[name]
        lines = record(run).read_text().splitlines(keepends=True)
        path.write_text("".join(line for line in lines if was_played(json.loads(line)["game"])))
    elif name in EDITS:
        run, edit = EDITS[name]
        games = map(json.loads, record(run).read_text().splitlines())
        path.write_text("".join(f"{json.dumps(edit(game))}\n" for game in games))
    else:
        arena(*RUNS[name], "--record", path)
    return path


@functools.cache
def url(name):
    path = FOLDER / f"{name}.html"
    if name == "piped":
        arena("report", "/dev/stdin", "--html", path, stdin=record("long").read_text())
    else:
        arena("report", record(name), "--html", path)
    path.write_bytes(path.read_bytes().replace(b"</head>", f"{ERROR_TRAP}</head>".encode(), 1))
    return path.as_uri()


@functools.cache
def shared_browser():
    browser = BROWSER()
    atexit.register(browser.close)
    return browser


def needs_devtools(test):
    @functools.wraps(test)
    def run_in_chromium(self):
        if BROWSER is not Chromium:
            print(f"\nskipped in WebKit, which has no DevTools: {test.__name__}", file=sys.stderr)
            self.skipTest("it needs DevTools")
        test(self)
    return run_in_chromium


class PageTest(unittest.TestCase):
    maxDiff = None
    page = None

    def open(self, name, address="", **size):
        self.assert_no_errors()
        self.page = shared_browser()
        self.page.open(url(name) + address, **size)
        return self.page

    def tearDown(self):
        self.assert_no_errors()

    def assert_no_errors(self):
        if self.page is not None:
            self.assertEqual(self.page.value("window.name"), "")

    def rows(self, table):
        """The text of each row's cells, but for a chart's."""
        return self.page.each(f"{table} tbody tr", "[...it.querySelectorAll('th, td:not(.plot)')]"
                                                   ".map((cell) => cell.textContent.trim())")

    def go_to(self, address):
        """Returns once the page, whose listener comes first, has followed it."""
        self.page.driver.execute_script(
            "window.followed = false;"
            "addEventListener('hashchange', () => { window.followed = true; });"
            "location.hash = arguments[0];", address)
        self.page.wait("window.followed")

    def choose(self, menu, value):
        self.page.one(menu, f"(it.value = '{value}', "
                            "it.dispatchEvent(new Event('change', { bubbles: true })))")
