// One game on a board, in a dialog. The address says which: #game=86, or #game=86&move=5.
// At step n the nth move has just been made. A turn that ended in a forfeit is one more step.
/* global data, byId, make, nameOf, gameByNumber, addressOf, linkTo, loserOf, playerOf, losingBlunder, streamsOf */

const viewer = byId("viewer");
const view = { game: undefined, step: 0, addressTimer: undefined };

const turnsOf = (game) => (game.forfeit && game.forfeit.turn ? [...game.moves, game.forfeit.turn] : game.moves);

function drawBoard(game, step) {
  const heaps = [...game.heaps];
  for (const move of game.moves.slice(0, step)) heaps[move.heap] -= move.take;
  const move = game.moves[step - 1] || {};
  const better = move.better || {};
  byId("board").replaceChildren(...heaps.map((left, heap) => {
    const before = heap === move.heap ? left + move.take : left;
    const stones = Array.from({ length: before }, (_, i) => {
      const stone = make("i.stone");
      stone.classList.toggle("taken", i >= left);
      stone.classList.toggle("better", heap === better.heap && i >= before - better.take);
      return stone;
    });
    return make("div.heap", make("span.quiet", `heap ${heap + 1}`), make("b", left), make("div.stones", ...stones));
  }));
}

function drawClocks(game, step) {
  byId("clocks").replaceChildren(...["first", "second"].map((name, seat) => {
    const last = turnsOf(game).filter((_, i) => i < step && i % 2 === seat).pop();
    return make((step - 1) % 2 === seat ? "div.clock.moved" : "div.clock", nameOf(playerOf(game, seat)),
      make("div.quiet", `${name} · ${last ? last.left : data.full_clock} left`));
  }));
}

function storyOf(game, step) {
  if (step === 0) {
    const won = game.heaps.reduce((nimSum, size) => nimSum ^ size) !== 0;
    return make("p", `The start is ${won ? "won" : "lost"} for the first player.`);
  }
  const mover = nameOf(playerOf(game, (step - 1) % 2));
  if (step > game.moves.length) return make("p", mover, ` forfeits after ${game.forfeit.turn.time}.`);
  const { heap, take, time, better } = game.moves[step - 1];
  return make("p", mover, ` takes ${take} from heap ${heap + 1} in ${time}. `,
    Boolean(better) && make("span", make("b.bad", "Blunder: "),
      make("span.good", `taking ${better.take} from heap ${better.heap + 1} would have won.`)));
}

function outcomeOf(game) {
  const loser = nameOf(playerOf(game, loserOf(game)));
  const { forfeit } = game;
  if (forfeit) return make("p.bad", loser, ` forfeited by ${forfeit.reason}: ${forfeit.cause}`);
  const move = losingBlunder(game);
  if (move === undefined) return make("p", loser, " had a lost start, and its opponent made no blunder.");
  const link = linkTo(`move ${move}`, game.number, move);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goTo(move);
  });
  return make("p", loser, " lost by its blunder on ", link, ".");
}

function absenceOf(number) {
  const isRecorded = data.run.recorded.some(([first, last]) => first <= number && number <= last);
  if (!isRecorded) return make("p", "The record has no such game.");
  return make("div", make("p", `It is not among the ${data.games.length} games on this page. With the record, run:`),
    make("pre", `${data.show_game} ${number}`));
}

function drawStep(step) {
  const { game } = view;
  const last = turnsOf(game).length;
  view.step = Math.max(0, Math.min(step, last));
  byId("step").textContent = `Move ${view.step} of ${last}`;
  byId("story").replaceChildren(storyOf(game, view.step));
  if (view.step === last) byId("story").append(make("p.winner", nameOf(playerOf(game, game.winner)), " wins."));
  drawClocks(game, view.step);
  drawBoard(game, view.step);
}

// From the digits of an address. Without a move, a forfeit opens at its end, and any other game at
// its start.
function openGame(number, move) {
  const game = gameByNumber.get(Number(number));
  view.game = game;
  byId("game-title").textContent = `Game ${number}`;
  byId("outcome").replaceChildren(game ? outcomeOf(game) : absenceOf(Number(number)));
  byId("streams").replaceChildren(...(game && game.forfeit ? streamsOf(game.forfeit) : []));
  byId("play").hidden = !game;
  if (game) {
    byId("to-blunder").hidden = !game.moves.some((each) => each.better);
    const usualStep = game.forfeit ? Infinity : 0;
    drawStep(move === undefined ? usualStep : Number(move));
  }
  if (!viewer.open) viewer.showModal();
  viewer.scrollTop = 0;
}

// The address. Opening a game adds one entry to the history, and a step only rewrites that entry,
// so Back closes the board. The entry's state says whether the report lies behind it.

// Anything may follow, such as the full stop of the sentence that it was copied from.
const readAddress = () => location.hash.match(/^#game=(\d*)(?:&move=(\d+))?/);

function followAddress(cameFromReport) {
  const address = readAddress();
  if (address === null) {
    viewer.close();
    return;
  }
  if (history.state === null) history.replaceState({ cameFromReport }, "");
  openGame(address[1], address[2]);
}

// Browsers refuse a page that rewrites its address too often, so it waits for a pause in the steps.
// By then the reader may have left the game.
function goTo(step) {
  const PAUSE_MS = 300;
  const { hash } = location;
  drawStep(step);
  clearTimeout(view.addressTimer);
  view.addressTimer = setTimeout(() => {
    if (!viewer.open || location.hash !== hash) return;
    history.replaceState(history.state, "", addressOf(view.game.number, view.step));
  }, PAUSE_MS);
}

// After the button or Escape. Where Back closed the board, the address has left the game already.
function leaveAddress() {
  if (viewer.open || readAddress() === null) return;
  if (history.state.cameFromReport) history.back();
  else history.replaceState(null, "", location.href.split("#")[0]);
}

// After the last one, the first again.
function nextBlunder() {
  const steps = view.game.moves.flatMap((move, i) => (move.better ? [i + 1] : []));
  return steps.find((step) => step > view.step) || steps[0];
}

function setUpBoard() {
  const STEPS = [
    { id: "to-start", key: "Home", target: () => 0 },
    { id: "back", key: "ArrowLeft", target: () => view.step - 1 },
    { id: "forward", key: "ArrowRight", target: () => view.step + 1 },
    { id: "to-end", key: "End", target: () => Infinity },
    { id: "to-blunder", target: nextBlunder },
  ];
  for (const { id, target } of STEPS) byId(id).addEventListener("click", () => goTo(target()));
  document.addEventListener("keydown", (event) => {
    const step = STEPS.find(({ key }) => key === event.key);
    // Alt with an arrow is Back or Forward, and a box of stderr scrolls by these keys.
    const isTaken = event.altKey || event.metaKey || event.target.tagName === "PRE";
    if (!viewer.open || !view.game || !step || isTaken) return;
    event.preventDefault();
    goTo(step.target());
  });
  byId("close").addEventListener("click", () => viewer.close());
  viewer.addEventListener("close", leaveAddress);
  // Unlike hashchange, this also fires between two entries that have different filters.
  window.addEventListener("popstate", () => followAddress(!viewer.open));
  followAddress(false);
}

setUpBoard();
