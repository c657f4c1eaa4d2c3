// Draws the data that html.c embeds. Names and stderr enter the page only as text nodes.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const summary = data.summary;
const SEATS = ["first", "second"];

const byId = (id) => document.getElementById(id);
// A tie rounds to even, as it does in the text report.
const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1, roundingMode: "halfEven" };
const points = (share) => (100 * share).toLocaleString("en", TENTHS);
const percent = (share) => `${points(share)}%`;
const signed = (elo) => (elo < 0 ? "−" : "+") + Math.abs(elo).toFixed(0);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

function duration(ns) {
  const [unit, size] = ns < 1e6 ? ["µs", 1e3] : ns < 1e9 ? ["ms", 1e6] : ["s", 1e9];
  return `${Number((ns / size).toPrecision(3))} ${unit}`;
}

// From "tag.class.class". A child may be a node or a text; a false one is left out.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter((child) => child !== false));
  return element;
}

const nameOf = (bot) => make("span.name", bot.name);

// Plots. A scale has its ticks, a label for each, and a value's place from 0 to 1.

function mark(selector, scale, from, to) {
  const element = make(selector);
  element.style.left = percent(scale.place(from));
  if (to !== undefined) element.style.width = percent(scale.place(to) - scale.place(from));
  return element;
}

const plot = (scale, ...marks) =>
  make("div.plot", ...scale.ticks.map((tick) => mark("i.gridline", scale, tick)), ...marks);

function axis(scale) {
  const labels = scale.ticks.map((tick) => mark("span.tick", scale, tick));
  labels.forEach((label, i) => label.append(scale.label(scale.ticks[i])));
  return make("div.plot", ...labels);
}

// The summary

function drawHeader() {
  const rows = summary.standings;
  byId("title").textContent = summary.bots ? "Match" : "Tournament";
  document.title = `${byId("title").textContent}, seed ${data.seed} · nimarena`;
  byId("settings").textContent = [
    summary.finished ? counted(summary.games, "game")
      : `stopped after ${summary.games} of ${counted(summary.games_planned, "game")}`,
    `seed ${data.seed}`, `clock ${summary.time_ms} ms`, `lag ${summary.lag_ms} ms`,
  ].join(" · ");
  if (!summary.bots) {
    byId("verdict").append(summary.verdict);
    return;
  }
  const steals = (bot) => bot.stolen_interval !== null && make("p.quiet", nameOf(bot),
    ` stole ${bot.stolen} of ${counted(bot.lost_starts, "lost start")}`,
    ` (Wilson's 95% interval: ${bot.stolen_interval.map(percent).join(" to ")}).`);
  byId("verdict").append(make("span", nameOf(rows[0]), ` won ${rows[0].wins} and `,
    nameOf(rows[1]), ` ${rows[1].wins}.`, ...rows.map(steals)));
}

function drawStandings() {
  const ends = summary.standings.flatMap((row) => row.score_interval);
  const low = Math.floor(5 * Math.min(...ends)), high = Math.max(low + 1, Math.ceil(5 * Math.max(...ends)));
  const scale = {
    ticks: range(low, high).map((fifths) => fifths / 5),
    label: (share) => `${Math.round(100 * share)}%`,
    place: (share) => (5 * share - low) / (high - low),
  };
  const labels = ["Score", "Elo", "Blunders", "Forfeits", "Most clock"];
  const bracket = (interval, format) => make("small", `[${interval.map(format).join(", ")}]`);
  const drawRow = (row, rank) => {
    const forfeits = sum(Object.values(row.forfeits));
    const figures = [
      make("div.figure", percent(row.score), bracket(row.score_interval, percent)),
      make("div.figure", signed(row.elo), bracket(row.elo_interval, signed)),
      make("div.figure", row.blunders),
      make(forfeits > 0 ? "div.figure.bad" : "div.figure", forfeits),
      make("div.figure", duration(row.most_clock_ns)),
    ];
    figures.forEach((figure, i) => { figure.dataset.label = labels[i]; });
    return make(row.field ? "div.standing.field" : "div.standing",
      make("div", make("span.quiet", `${rank + 1}. `), nameOf(row), " ",
        row.field && make("span.tag.quiet", "field"),
        row.behind_leader && make("span.tag.warn", "behind")),
      plot(scale, mark("i.whisker", scale, ...row.score_interval), mark("i.dot", scale, row.score)),
      ...figures);
  };
  byId("standings").append(
    make("div.standing.heading", make("div", "Bot"), axis(scale),
      ...labels.map((label) => make("div.figure", label))),
    ...summary.standings.map(drawRow));
}

function drawCrossTable() {
  const rows = summary.standings;
  const cell = (rank, other) => {
    const wins = rows[rank].wins_against[other];
    const games = wins + rows[other].wins_against[rank];
    if (games === 0) return make("td.quiet", "·");
    const element = make("td", points(wins / games));
    const lead = wins / games - 0.5;
    element.title = `${wins} of ${games}`;
    element.style.background = `rgba(${lead >= 0 ? "40, 130, 230" : "235, 120, 30"}, ${0.05 + Math.abs(lead)})`;
    return element;
  };
  byId("cross").append(
    make("thead", make("tr", make("th"), ...rows.map((_, rank) => make("th", rank + 1)))),
    make("tbody", ...rows.map((row, rank) => make("tr",
      make("th", make("span.quiet", `${rank + 1}. `), nameOf(row)),
      ...rows.map((_, other) => cell(rank, other))))));
}

// A bot's replies are its percentiles 1, 25, 50, 75, 99 and 100.
function drawTimes() {
  const timed = data.bots.filter((bot) => bot.replies[0] > 0);
  if (timed.length < data.bots.length) {
    byId("times").after(make("p.quiet", "Not shown: built-ins, which take no time, and bots that never moved."));
  }
  if (timed.length === 0) return;
  const low = Math.floor(Math.log10(Math.min(...timed.map((bot) => bot.replies[0]))));
  const high = Math.floor(Math.log10(Math.max(...timed.map((bot) => bot.replies[5])))) + 1;
  const scale = {
    ticks: range(low, high).map((power) => 10 ** power),
    label: duration,
    place: (ns) => (Math.log10(ns) - low) / (high - low),
  };
  for (const bot of timed) {
    const [p1, p25, p50, p75, p99, slowest] = bot.replies;
    byId("times").append(
      make("div.timing", nameOf(bot), make("span.quiet", `median ${duration(p50)}, slowest ${duration(slowest)}`)),
      plot(scale, mark("i.whisker", scale, p1, p99), mark("i.box", scale, p25, p75), mark("i.dot", scale, slowest)));
  }
  byId("times").append(axis(scale));
}

// The list of games

const isBlunder = (move) => move.length > 3;
const blundersBy = (game, seat) => game.moves.filter((move, i) => i % 2 === seat && isBlunder(move)).length;
const playerOf = (game, seat) => nameOf(data.bots[game.bots[seat]]);
const FILTERS = {
  all: () => true,
  blunders: (game, seat) => blundersBy(game, seat) > 0,
  forfeits: (game, seat) => game.forfeit !== undefined && game.winner !== seat,
};

function drawGameRow(game) {
  const blunders = blundersBy(game, 0) + blundersBy(game, 1);
  const row = make("button.game",
    make("span.quiet", `#${game.number}`),
    make("span", playerOf(game, game.winner), " beat ", playerOf(game, 1 - game.winner)),
    make("span.quiet", `from ${game.heaps.join(" ")}`),
    make("span", blunders > 0 && make("span.tag.warn", counted(blunders, "blunder")),
      game.forfeit !== undefined && make("span.tag.bad", game.reason)));
  row.addEventListener("click", () => openGame(game));
  return row;
}

function drawGames() {
  const matches = FILTERS[document.querySelector('#kinds [aria-pressed="true"]').dataset.kind];
  const whose = byId("whose").value;
  const games = data.games.filter((game) => game.bots.some((bot, seat) =>
    (whose === "" || bot === Number(whose)) && matches(game, seat)));
  byId("games-count").textContent = counted(games.length, "game");
  byId("games").replaceChildren(...games.map(drawGameRow));
}

function setUpGames() {
  byId("games-note").textContent = (data.games.length < summary.games
    ? `This page holds ${data.games.length} of the ${counted(summary.games, "game")}. ` : "") +
    "Your bots' forfeits come first, then their blunders. Open a game to step through it.";
  data.bots.forEach((bot, index) => byId("whose").add(new Option(bot.name, index)));
  byId("whose").addEventListener("change", drawGames);
  const buttons = [...byId("kinds").children];
  buttons.forEach((button) => button.addEventListener("click", () => {
    buttons.forEach((other) => other.setAttribute("aria-pressed", other === button));
    drawGames();
  }));
  drawGames();
}

// The board. At step n, the nth move has just been made.

const view = { game: null, step: 0 };

function drawBoard(game, step) {
  const heaps = [...game.heaps];
  game.moves.slice(0, step).forEach(([heap, take]) => { heaps[heap] -= take; });
  const [movedIn, taken, , bestHeap, bestTake] = game.moves[step - 1] || [];
  byId("board").replaceChildren(...heaps.map((left, heap) => {
    const before = left + (heap === movedIn ? taken : 0);
    const stones = Array.from({ length: before }, (_, i) => make("i.stone" +
      (i >= left ? ".taken" : "") + (heap === bestHeap && i >= before - bestTake ? ".winning" : "")));
    return make("div.heap", make("span.quiet", `heap ${heap + 1}`), make("b.figure", left),
      make("div.stones", ...stones));
  }));
}

function drawClocks(game, step) {
  byId("clocks").replaceChildren(...SEATS.map((name, seat) => {
    const used = sum(game.moves.filter((_, i) => i < step && i % 2 === seat).map((move) => move[2]));
    return make((step - 1) % 2 === seat ? "div.clock.moved" : "div.clock", playerOf(game, seat),
      make("div.quiet", `${name} · ${(summary.time_ms - used / 1e6).toFixed(3)} ms left`));
  }));
}

function drawStory(game, step) {
  if (step === 0) {
    const won = game.heaps.reduce((nimSum, size) => nimSum ^ size) !== 0;
    byId("story").replaceChildren(`The start is ${won ? "won" : "lost"} for the first player.`);
    return;
  }
  const move = game.moves[step - 1];
  const [heap, take, ns, bestHeap, bestTake] = move;
  byId("story").replaceChildren(make("div",
    playerOf(game, (step - 1) % 2), ` takes ${take} from heap ${heap + 1} in ${duration(ns)}.`,
    isBlunder(move) && make("div", make("b.bad", "Blunder: "),
      make("span.good", `taking ${bestTake} from heap ${bestHeap + 1} would have won.`))));
}

function ending(game) {
  const forfeit = game.forfeit;
  if (forfeit === undefined) return make("p", playerOf(game, game.winner), " took the last stone, and wins.");
  // The record holds each stream escaped. Its line ends become line ends again.
  const stream = (name) => forfeit[name] !== "" && make("div", make("span.quiet", name),
    make("pre", forfeit[name].replace(/\\[\\n]/g, (pair) => (pair === "\\n" ? "\n" : "\\"))));
  return make("div", make("p.bad", playerOf(game, 1 - game.winner), ` forfeits by ${game.reason}: ${forfeit.cause}`),
    stream("stdout"), stream("stderr"));
}

function goTo(step) {
  const game = view.game;
  view.step = Math.max(0, Math.min(step, game.moves.length));
  byId("step").textContent = `Move ${view.step} of ${game.moves.length}`;
  drawClocks(game, view.step);
  drawStory(game, view.step);
  drawBoard(game, view.step);
  byId("ending").replaceChildren(view.step === game.moves.length ? ending(game) : "");
  byId("ending").querySelectorAll("pre").forEach((text) => { text.scrollTop = text.scrollHeight; });
}

function openGame(game) {
  view.game = game;
  byId("game-title").textContent = `Game ${game.number}`;
  byId("to-blunder").hidden = !game.moves.some(isBlunder);
  goTo(0);
  byId("viewer").showModal();
}

function nextBlunder() {
  const later = view.game.moves.findIndex((move, i) => i >= view.step && isBlunder(move));
  return 1 + (later >= 0 ? later : view.game.moves.findIndex(isBlunder));
}

function setUpViewer() {
  const steps = [
    ["to-start", "Home", () => 0],
    ["back", "ArrowLeft", () => view.step - 1],
    ["forward", "ArrowRight", () => view.step + 1],
    ["to-end", "End", () => Infinity],
    ["to-blunder", null, nextBlunder],
  ];
  for (const [id, key, target] of steps) {
    byId(id).addEventListener("click", () => goTo(target()));
    document.addEventListener("keydown", (event) => {
      if (event.key !== key || !byId("viewer").open) return;
      event.preventDefault();
      goTo(target());
    });
  }
  byId("close").addEventListener("click", () => byId("viewer").close());
}

drawHeader();
drawStandings();
drawCrossTable();
drawTimes();
setUpGames();
setUpViewer();
