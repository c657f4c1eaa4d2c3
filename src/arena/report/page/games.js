// The list of games, its filters, and the field that opens a game by number.
/* global data, byId, make, nameOf, headings, fillTable, addressOf, linkTo, loserOf, playerOf,
   blundersBy, losingBlunder */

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

// The chosen bot's fault, or else the loser's. Of a blunder and a forfeit, the one that was asked for.
function faultOf(game, bot, kind) {
  const [seat] = bot === undefined ? [loserOf(game)] : seatsOf(game, bot);
  const move = blundersBy(game, seat).pop();
  const wantsBlunder = bot !== undefined && kind === KINDS.blunders;
  if (KINDS.forfeits.has(game, seat) && !wantsBlunder) return make("span.bad", game.forfeit.reason);
  if (move !== undefined) return make("span.warn", `blunder on move ${move}`);
  return make("span.quiet", seat === loserOf(game) ? "lost start" : "none");
}

const gameRow = (game, bot, kind) => [
  make("th", linkTo(`#${game.number}`, game.number)),
  make("td", nameOf(playerOf(game, game.winner)), " beat ", nameOf(playerOf(game, loserOf(game)))),
  make("td.quiet", make("span.start", game.heaps.join(" "))),
  make("td", faultOf(game, bot, kind)),
  make("td", seatsOf(game, bot).flatMap((seat) => blundersBy(game, seat)).length),
];

function drawGames() {
  const kind = KINDS[byId("kind").value];
  const bot = data.bots[byId("whose").value];
  const games = data.games
    .filter((game) => seatsOf(game, bot).some((seat) => kind.has(game, seat)))
    .sort((a, b) => placeOf(a, bot) - placeOf(b, bot) || a.number - b.number);
  const total = (bot || data.run)[kind.total];
  byId("games-count").textContent = `${games.length} of ${total} game${total === 1 ? "" : "s"}`;
  fillTable("games",
    headings("Game", "Result", "Start", ...(bot ? ["Its fault", "Its blunders"] : ["Lost by", "Blunders"])),
    games.map((game) => gameRow(game, bot, kind)));
  byId("list").scrollTop = 0;
}

// The whole row stands for its link, unless the click has selected some of its text.
function openRow({ target }) {
  const row = target.closest("tbody tr");
  if (row && !target.closest("a") && getSelection().isCollapsed) row.querySelector("a").click();
}

// A shorter list keeps the height that it had, or else the page would shrink and move the menus.
function redrawGames() {
  byId("list").style.minHeight = `${byId("list").getBoundingClientRect().height}px`;
  drawGames();
}

// The filters are kept in the address, as in ?bot=1&kind=blunders, and so outlast a reload.
const queryOfFilters = () => `?${new URLSearchParams(new FormData(byId("filters")))}`;

function readFilters() {
  const kept = new URLSearchParams(location.search);
  for (const menu of byId("filters").elements) {
    menu.selectedIndex = Math.max(0, [...menu.options].findIndex(({ value }) => value === kept.get(menu.name)));
  }
}

function setUpFilters() {
  byId("filters").addEventListener("change", () => {
    redrawGames();
    history.replaceState(null, "", queryOfFilters());
  });
  window.addEventListener("popstate", () => {
    const shown = queryOfFilters();
    readFilters();
    if (queryOfFilters() !== shown) redrawGames();
  });
  readFilters();
  drawGames();
}

function setUpGames() {
  if (data.games.length < data.run.games) {
    byId("games-note").append(`This page holds ${data.games.length} of the ${data.run.games} games: `,
      "those named above, and a share of each bot's losses of each kind. ");
  }
  byId("games-note").append("Open a game to step through it, and send its address to show it.");
  data.bots.forEach((bot, index) => byId("whose").add(new Option(bot.name, index)));
  setUpFilters();
  byId("games").addEventListener("click", openRow);
  byId("find").addEventListener("submit", (event) => {
    event.preventDefault();
    location.hash = addressOf(byId("number").valueAsNumber);
  });
}

setUpGames();
