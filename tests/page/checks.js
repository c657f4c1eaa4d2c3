// Uses the reports that `run` wrote, each in a frame of its own, and prints a line for each check.
"use strict";

function expect(actual, expected) {
  const matches = expected instanceof RegExp ? expected.test(actual) : actual === expected;
  if (!matches) throw new Error(`expected ${expected}, got ${actual}`);
}

async function load(file, width) {
  const frame = Object.assign(document.createElement("iframe"), { src: file, width, height: 800 });
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  const page = frame.contentDocument;
  return {
    page,
    one: (selector) => page.querySelector(selector),
    count: (selector) => page.querySelectorAll(selector).length,
    text: (selector) => page.querySelector(selector).textContent,
    press: (key) => page.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
    open: (number) => [...page.querySelectorAll(".game")]
      .find((row) => row.firstChild.textContent === `#${number}`).click(),
  };
}

// In the tournament, game 3 is the one-stone bot against @perfect, from 3 1: it blunders at once.
const CHECKS = {
  async "standings have error bars, a cross-table and reply times"() {
    const { one, count, text } = await load("tournament.html", 1200);
    expect(count(".standing .whisker"), 3);
    expect(one(".standing .whisker").getBoundingClientRect().width > 20, true);
    expect(text(".standing:not(.heading)"), /faulty_bot.*50\.0%/);
    expect(count("#cross td"), 9);
    expect(count("#times .box"), 2);
    expect(text("#settings"), /^6 games · seed 9007199254740993 /);
    expect(text("#verdict"), /cannot be told apart on the starts given, but .* forfeited 4 games/);
  },

  async "names and stderr stay text"() {
    const { page, one, count, text, open } = await load("tournament.html", 1200);
    open(1);
    one("#to-end").click();
    expect(text("#standings"), /<\/script><img src=x onerror="document.title=1"> \/\* page.js \*\/ 님/);
    expect(text("#ending pre"), /^<\/script><img src=x .* 님\n$/);
    expect(count("img"), 0);
    expect(page.title, /^Tournament/);
  },

  async "the page asks for nothing outside itself"() {
    const { page, count } = await load("tournament.html", 1200);
    expect(count("[src], [href]"), 0);
    expect(page.defaultView.performance.getEntriesByType("resource").length, 0);
  },

  async "games filter by fault and by bot"() {
    const { one, count } = await load("tournament.html", 1200);
    expect(count(".game"), 6);
    one("[data-kind=forfeits]").click();
    expect(count(".game"), 4);
    one("[data-kind=blunders]").click();
    expect(count(".game"), 2);
    one("#whose").value = "2";
    one("#whose").dispatchEvent(new Event("change"));
    expect(count(".game"), 0);
    one("[data-kind=all]").click();
    expect(count(".game"), 4);
  },

  async "the board steps by buttons and keys, and shows the blunder"() {
    const { one, count, text, press, open } = await load("tournament.html", 1200);
    open(3);
    expect(count(".stone"), 4);
    expect(text("#story"), "The start is won for the first player.");
    press("ArrowLeft");
    expect(text("#step"), "Move 0 of 4");
    one("#forward").click();
    expect(text("#story"), /takes 1 from heap 1 .*Blunder: taking 2 from heap 1 would have won/);
    expect(`${count(".taken")} ${count(".winning")}`, "1 2");
    press("ArrowRight");
    expect(text(".clock.moved"), "@perfectsecond · 199990.000 ms left");
    expect(count(".winning"), 0);
    press("End");
    expect(text("#ending"), "@perfect took the last stone, and wins.");
    one("#back").click();
    expect(text("#step"), "Move 3 of 4");
    one("#to-blunder").click();
    expect(text("#step"), "Move 1 of 4");
    one("#close").click();
    expect(one("#viewer").open, false);
  },

  async "a long match says how many games the page holds"() {
    const { count, text } = await load("match.html", 1200);
    expect(count(".game"), 500);
    expect(text("#games-note"), /holds 500 of the 600 games/);
    expect(text("#verdict"), /^@perfect won \d+ and .*Wilson's 95% interval/);
  },

  async "nothing overflows a phone"() {
    const { page, one, open } = await load("tournament.html", 360);
    open(1);
    one("#to-end").click();
    for (const element of [page.documentElement, one("#viewer"), one("#games")]) {
      expect(element.scrollWidth, element.clientWidth);
    }
  },
};

(async () => {
  const lines = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    lines.push(await check().then(() => `ok    ${name}`, (error) => `FAIL  ${name}: ${error.message}`));
  }
  const failed = lines.filter((line) => line.startsWith("FAIL")).length;
  lines.push(`${lines.length - failed} passed, ${failed} failed`);
  document.querySelector("pre").textContent = `\n${lines.join("\n")}\n`;
})();
