// What the page's scripts share. Names and stderr enter the page only as text nodes, and figures
// come from html.c as text: no script rounds one.
/* exported data, byId, make, nameOf, headings, fillTable, gameByNumber, addressOf, linkTo,
   loserOf, playerOf, blundersBy, losingBlunder, streamsOf */
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

// From "tag.class.class". A child may be a node or a text; false is left out.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter((child) => child !== false));
  return element;
}

const nameOf = (bot) => make("span.name", bot.name);
const headings = (...labels) => labels.map((label) => make("th", label));

// `head` and each of `rows` are lists of cells.
function fillTable(id, head, rows) {
  for (const heading of head) heading.scope = "col";
  for (const [heading] of rows) heading.scope = "row";
  byId(id).replaceChildren(
    make("thead", make("tr", ...head)),
    make("tbody", ...rows.map((cells) => make("tr", ...cells))));
}

// Games

const gameByNumber = new Map(data.games.map((game) => [game.number, game]));

const addressOf = (game, move) => (move === undefined ? `#game=${game}` : `#game=${game}&move=${move}`);
const linkTo = (text, game, move) => Object.assign(make("a", text), { href: addressOf(game, move) });

const loserOf = (game) => 1 - game.winner;
const playerOf = (game, seat) => data.bots[game.bots[seat]];

// The numbers of those moves, from 1.
const blundersBy = (game, seat) => game.moves.flatMap((move, i) => (i % 2 === seat && move.better ? [i + 1] : []));

// The loser never had a win after its last one. Undefined if it made none.
const losingBlunder = (game) => blundersBy(game, loserOf(game)).pop();

// A sanitizer names the cause in its first lines, and a traceback in its last. Within a line, an
// exception names it at the start, and an assertion at the end. So only middles are left out.
function excerptOf(text) {
  const END_LINES = 3;
  const END_CHARACTERS = 60;
  const keepEnds = (items, count) =>
    (items.length > 2 * count + 1 ? [...items.slice(0, count), "…", ...items.slice(-count)] : items);
  return keepEnds(text.split("\n"), END_LINES).map((line) => keepEnds([...line], END_CHARACTERS).join("")).join("\n");
}

function streamsOf({ stdout, stderr }) {
  const box = (label, text) => make("div", make("span.quiet", label), make("pre", text));
  const whole = stderr.trim();
  const excerpt = excerptOf(whole);
  return [
    stdout !== "" && box("stdout, escaped", stdout),
    whole !== "" && box("stderr", excerpt),
    excerpt !== whole && make("details", make("summary.quiet", "All that was kept of stderr"),
      Object.assign(make("pre", stderr), { tabIndex: 0 })),
  ].filter(Boolean);
}
