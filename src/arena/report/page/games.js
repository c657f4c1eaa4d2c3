// The list of games, its filters, and the field that opens a game by number.
/* global data, byId, counted, make, nameOf, headings, fillTable, addressOf, linkTo, loserOf, playerOf,
   blundersBy, losingBlunder */
"use strict";

// `total` names the count of such games in the whole run, or in one bot's part of it.
const KINDS = {
  all: { total: "games", has: () => true },
  blunders: { total: "games_with_blunders", has: (game, seat) => blundersBy(game, seat).length > 0 },
  forfeits: { total: "games_with_forfeits", has: (game, seat) => Boolean(game.forfeit) && seat === loserOf(game) },
};

// With no bot chosen, both seats count.
const seatsOf = (game, bot) => [0, 1].filter((seat) => bot === undefined || playerOf(game, seat) === bot);

// Lower comes first: the chosen bot's losses, or else those of the user's own bots, if by a fault.
function placeOf(game, bot) {
  const loser = playerOf(game, loserOf(game));
  const byFault = Boolean(game.forfeit) || losingBlunder(game) !== undefined;
  if (bot === undefined) return byFault ? Number(!loser.own) : 2;
  return loser === bot ? Number(!byFault) : 2;
}

function causeOf(game) {
  if (game.forfeit) return make("span.bad", game.forfeit.reason);
  const move = losingBlunder(game);
  return move === undefined ? make("span.quiet", "lost start") : make("span.warn", `blunder on move ${move}`);
}

const gameRow = (game, bot) => [
  make("th", linkTo(`#${game.number}`, game.number)),
  make("td", nameOf(playerOf(game, game.winner)), " beat ", nameOf(playerOf(game, loserOf(game)))),
  make("td.quiet", make("span.start", game.heaps.join(" "))),
  make("td", causeOf(game)),
  make("td", seatsOf(game, bot).flatMap((seat) => blundersBy(game, seat)).length),
];

function drawGames() {
  const kind = KINDS[byId("kind").value];
  const bot = data.bots[byId("whose").value];
  const games = data.games
    .filter((game) => seatsOf(game, bot).some((seat) => kind.has(game, seat)))
    .sort((a, b) => placeOf(a, bot) - placeOf(b, bot) || a.number - b.number);
  byId("games-count").textContent = `${games.length} of ${counted((bot || data.run)[kind.total], "game")}`;
  fillTable("games",
    headings("Game", "Result", "Start", "Lost by", bot ? "Its blunders" : "Blunders"),
    games.map((game) => gameRow(game, bot)));
  byId("list").scrollTop = 0;
}

// The whole row stands for its link, unless the click has selected some of its text.
function openRow({ target }) {
  const row = target.closest("tbody tr");
  if (row && !target.closest("a") && getSelection().isCollapsed) row.querySelector("a").click();
}

function setUpGames() {
  if (data.games.length < data.run.games) {
    byId("games-note").append(`This page holds ${data.games.length} of the ${data.run.games} games: `,
      "those named above, and a share of each bot's losses of each kind. ");
  }
  byId("games-note").append("Open a game to step through it, and send its address to show it.");
  data.bots.forEach((bot, index) => byId("whose").add(new Option(bot.name, index)));
  byId("filters").addEventListener("change", drawGames);
  window.addEventListener("pageshow", drawGames); // Back may restore the menus, with no change event
  byId("games").addEventListener("click", openRow);
  byId("find").addEventListener("submit", (event) => {
    event.preventDefault();
    location.hash = addressOf(byId("number").valueAsNumber);
  });
  drawGames();
}

setUpGames();
