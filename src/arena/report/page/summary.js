// All that the terminal prints: the verdict, the tables, and each bot's faults and slow turns.
/* global data, byId, make, nameOf, headings, fillTable, gameByNumber, linkTo, blundersBy, streamsOf */

// Charts. A scale has its two ends, its ticks, a label for each, and a value's place from 0 to 1.

function ticksFrom(first, last, step) {
  const ticks = [];
  for (let tick = first; tick <= last; tick += step) ticks.push(tick);
  return ticks;
}

function scoreScale(charts) {
  const low = 20 * Math.floor(5 * Math.min(...charts.map((chart) => chart.low)));
  const high = Math.max(low + 20, 20 * Math.ceil(5 * Math.max(...charts.map((chart) => chart.high))));
  return {
    ends: [low / 100, high / 100],
    ticks: ticksFrom(low, high, 20).map((percent) => percent / 100),
    label: (share) => `${Math.round(100 * share)}%`,
    place: (share) => (100 * share - low) / (high - low),
  };
}

// Logarithmic, with at most five ticks.
function timeScale(shortest, longest) {
  const power = (ns) => Math.log10(Math.max(ns, 1));
  const low = Math.floor(power(shortest));
  const high = Math.floor(power(longest)) + 1;
  const UNITS = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"], [1, "ns"]];
  return {
    ends: [low, high].map((exponent) => Number(`1e${exponent}`)),
    ticks: ticksFrom(low, high, Math.ceil((high - low) / 4)).map((exponent) => Number(`1e${exponent}`)),
    label(ns) {
      const [size, unit] = UNITS.find(([least]) => ns >= least);
      return `${ns / size} ${unit}`;
    },
    place: (ns) => (power(ns) - low) / (high - low),
  };
}

function mark(element, scale, from, to) {
  element.style.left = `${100 * scale.place(from)}%`;
  if (to !== undefined) element.style.width = `${100 * (scale.place(to) - scale.place(from))}%`;
  return element;
}

// A chart only repeats the figures beside it, so a screen reader skips it.
function chartCell(tag, marks) {
  const cell = make(`${tag}.plot`, make("div", ...marks));
  cell.setAttribute("aria-hidden", "true");
  return cell;
}

const axis = (scale) => chartCell("th", [
  make("i.ruler"),
  ...scale.ticks.map((tick) => mark(make("span.tick", scale.label(tick)), scale, tick)),
]);

// On a phone, the style sheet hides the axis above the table, and labels each row's own ends.
function plot(scale, ...marks) {
  const cell = chartCell("td", [...scale.ticks.map((tick) => mark(make("i.gridline"), scale, tick)), ...marks]);
  if (marks.length > 0) [cell.dataset.low, cell.dataset.high] = scale.ends.map(scale.label);
  return cell;
}

// Blunders. The page holds the first games in which each bot made one.

function firstBlunderIn(number, bot) {
  const game = gameByNumber.get(number);
  return blundersBy(game, game.bots.indexOf(data.bots.indexOf(bot)))[0];
}

function blunderCell(bot, count) {
  const [game] = bot.blundered_in;
  if (game === undefined) return make("td", count);
  return make("td", Object.assign(linkTo(count, game, firstBlunderIn(game, bot)), { title: "Show the first" }));
}

// Tables

const linkToTurn = (game, move) => linkTo(`game ${game}, move ${move}`, game, move);
const faultCell = (count) => make(Number(count) > 0 ? "td.bad" : "td", count);
const rankedName = (row, rank) => [make("span.quiet", `${rank + 1}. `), nameOf(data.bots[row.bot])];

function drawMatch() {
  const [a, b] = data.bots;
  byId("verdict").append(nameOf(a), ` won ${a.wins} and `, nameOf(b), ` won ${b.wins}.`);
  const cell = (label, figure, bot) => (label === "blunders" ? blunderCell(bot, figure) : make("td", figure));
  fillTable("match", headings("", nameOf(a), nameOf(b)),
    data.match.map(([label, ofA, ofB]) => [make("th", label), cell(label, ofA, a), cell(label, ofB, b)]));
}

// One fault ends the sentence, and more make a list.
function drawVerdict() {
  const { advice, reason, faults, warning, check, is_safe: isSafe } = data.verdict;
  const isList = faults.length > 1;
  byId("verdict").classList.add(isSafe ? "safe" : "risky");
  byId("verdict").append(...[
    make("strong.advice", advice),
    make("p.reason", isList ? `${reason}:` : `${[reason, ...faults].join(" ")}.`),
    isList && make("ul", ...faults.map((fault) => make("li", fault))),
    warning !== "" && make("strong.warning", warning),
    check !== "" && make("p.check", "Before you upload, run: ", make("code", check)),
  ].filter(Boolean));
}

const hasPlayed = (row) => data.bots[row.bot].games > 0;
const scoreMarks = (scale, { low, score, high }) =>
  [mark(make("i.whisker"), scale, low, high), mark(make("i.dot"), scale, score)];

function drawStandings() {
  const scale = scoreScale(data.standings.filter(hasPlayed).map((row) => row.chart));
  fillTable("standings",
    [make("th", "Bot"), axis(scale), ...headings("Score", "Elo", "Blunders", "Forfeits", "Most clock")],
    data.standings.map((row, rank) => [
      make("th", ...rankedName(row, rank), " ", row.remark !== "" && make(`span.tag.${row.remark}`, row.remark)),
      plot(scale, ...(hasPlayed(row) ? scoreMarks(scale, row.chart) : [])),
      make("td", row.score, " ", make("small", row.score_interval)),
      make("td", row.elo, " ", make("small", row.elo_interval)),
      blunderCell(data.bots[row.bot], row.blunders),
      faultCell(row.forfeits),
      make("td", row.most_clock),
    ]));
}

function shadedCell(percent) {
  const cell = make("td", percent);
  const lead = parseFloat(percent) / 100 - 0.5;
  if (!Number.isNaN(lead)) {
    cell.style.background = `rgba(${lead >= 0 ? "40, 130, 230" : "235, 120, 30"}, ${0.05 + Math.abs(lead)})`;
  }
  return cell;
}

function drawCrossTable() {
  const opponents = data.standings.map((row, rank) => {
    const heading = Object.assign(make("th", rank + 1), { title: data.bots[row.bot].name });
    heading.setAttribute("aria-label", heading.title);
    return heading;
  });
  fillTable("cross", [make("th", "Bot"), ...opponents],
    data.standings.map((row, rank) => [make("th", ...rankedName(row, rank)), ...row.against.map(shadedCell)]));
}

function timeCells(scale, replies) {
  if (!replies) return [plot(scale), make("td", "-"), make("td", "-"), make("td", "-")];
  const [p1, p25, p50, p75, p99, p100] = replies;
  return [
    plot(scale,
      mark(make("i.whisker"), scale, p1.ns, p99.ns),
      mark(make("i.box"), scale, p25.ns, p75.ns),
      mark(make("i.dot"), scale, p100.ns)),
    ...[p50, p99, p100].map((percentile) => make("td", percentile.text)),
  ];
}

// A turn that ended in a crash or a bad reply is no reply, so the table's "Slowest" may be less.
function leftOutOf(bot) {
  const [turn] = bot.slowest_turns;
  if (turn === undefined || turn.forfeit === null || turn.forfeit === "timeout") return [];
  return [make("p.quiet", "Not in the table: the slowest turn of ", nameOf(bot), ` took ${turn.time} in `,
    linkToTurn(turn.game, turn.move), `, and ended in a forfeit (${turn.forfeit}).`)];
}

function drawTimes(bots) {
  const shown = bots.filter((bot) => bot.replies || !bot.name.startsWith("@"));
  const times = shown.flatMap(({ replies }) => replies || []).map(({ ns }) => ns);
  const scale = times.length > 0 ? timeScale(Math.min(...times), Math.max(...times)) : { ticks: [] };
  byId("times-section").hidden = shown.length === 0;
  fillTable("times",
    [make("th", "Bot"), axis(scale), ...headings("Median", "p99", "Slowest", "Time-outs")],
    shown.map((bot) => [make("th", nameOf(bot)), ...timeCells(scale, bot.replies), faultCell(bot.forfeits.timeout)]));
  byId("left-out").append(...shown.flatMap(leftOutOf));
}

// Faults and slow turns. The page holds every game that they name.

function forfeitsOf(bot) {
  return Object.entries(bot.first_forfeits).map(([reason, { game, cause }]) => make("li",
    make("b.bad", `Forfeited ${bot.forfeits[reason]} by ${reason}`), ", first in ", linkTo(`game ${game}`, game),
    `: ${cause}`, ...streamsOf(gameByNumber.get(game).forfeit)));
}

function firstGames(did, links) {
  const list = links.flatMap((link) => [", ", link]).slice(1);
  return links.length > 0 ? [make("li", `The first games in which it ${did}: `, ...list)] : [];
}

function slowTurnsOf(bot) {
  const turns = bot.slowest_turns.filter((turn) => turn.ns > 0).map((turn) => make("li",
    `${turn.time} in `, linkToTurn(turn.game, turn.move),
    ", ", make("span.position", `at ${turn.heaps.join(" ")}`), turn.forfeit !== null && ` (${turn.forfeit})`));
  return turns.length > 0 ? [make("li", "Its slowest turns:", make("ul", ...turns))] : [];
}

function drawFaults(bots) {
  for (const bot of bots) {
    const blunderedIn = bot.field ? [] : bot.blundered_in; // the field is there to blunder
    const items = [
      ...forfeitsOf(bot),
      ...firstGames("forfeited", bot.forfeited_in.map((game) => linkTo(game, game))),
      ...firstGames("blundered", blunderedIn.map((game) => linkTo(game, game, firstBlunderIn(game, bot)))),
      ...slowTurnsOf(bot),
    ];
    if (items.length > 0) byId("faults").append(make("article", make("h3", nameOf(bot)), make("ul", ...items)));
  }
  byId("faults-section").hidden = !byId("faults").hasChildNodes();
}

function drawSummary() {
  const { games, games_planned: planned } = data.run;
  const title = data.match ? "Match" : "Tournament";
  byId("title").textContent = title;
  document.title = `${title}, ${data.settings} · nimarena`;
  byId("settings").append(`${data.settings}, ${data.starts}`,
    games < planned ? make("b.warn", ` Stopped after ${games} of ${planned} games.`) : "");
  document.querySelectorAll(`[data-only=${data.match ? "tournament" : "match"}]`).forEach((part) => part.remove());
  if (data.match) {
    drawMatch();
  } else {
    drawVerdict();
    drawStandings();
    drawCrossTable();
  }
  const bots = data.match ? data.bots : data.standings.map((row) => data.bots[row.bot]);
  drawTimes(bots);
  drawFaults(bots);
}

drawSummary();
