// Replays the games in #data. Names and reasons are only ever set as text.
const byId = (id) => document.getElementById(id);
const { names, letters, starter, opening, unit, games } = JSON.parse(byId("data").textContent);
const pieces = document.querySelectorAll(".piece");
const layer = document.createElementNS("http://www.w3.org/2000/svg", "g");
const MOVE_DELAY = 600; // milliseconds per move
let game, shown, timer;

function pieceOf(move) {
  const [row, column] = game.moves[move];
  const piece = pieces[(starter + move) % 2].cloneNode(true);
  const isInLine = game.line.some((cell) => cell[0] === row && cell[1] === column);
  piece.setAttribute("transform", `translate(${column * unit} ${row * unit})`);
  if (move === shown - 1 || (isInLine && shown === game.moves.length)) {
    piece.querySelector("circle").setAttribute("style", "stroke:#ffc93c;stroke-width:5");
  }
  return piece;
}

function ending() {
  if (game.score === 0.5) return "A draw.";
  const wins = `${names[game.seats[1 - game.score]]} wins`;
  if (!game.forfeit) return `${wins}.`;
  return `${wins} by forfeit. ${game.forfeit === true ? "" : game.forfeit}`;
}

function show(moves) {
  shown = Math.max(0, Math.min(game.moves.length, moves));
  layer.replaceChildren(...Array.from({ length: shown }, (_, move) => pieceOf(move)));
  const where = `Move ${shown} of ${game.moves.length}`;
  const drawn = shown > 0 && shown <= opening ? ", chosen at random" : "";
  byId("status").textContent = shown === game.moves.length ? ending() : where + drawn;
  if (shown === game.moves.length) pause();
}

function pause() {
  timer = clearInterval(timer);
  byId("play").textContent = "Play";
}

function play() {
  pause();
  if (shown === game.moves.length) show(0);
  timer = setInterval(() => show(shown + 1), MOVE_DELAY);
  byId("play").textContent = "Pause";
}

function choose(element, among) {
  document.querySelectorAll(among).forEach((each) => each.classList.remove("chosen"));
  element.classList.add("chosen");
}

function buttonFor(one, player) {
  const seat = one.seats.indexOf(player);
  const result = ["Lost to", "Drew with", "Beat"][2 * (seat ? 1 - one.score : one.score)];
  const button = document.createElement("button");
  button.textContent = `${letters[seat]}: ${result} ${names[one.seats[1 - seat]]}`;
  button.title = button.textContent;
  button.onclick = () => {
    choose(button, "#games button");
    game = one;
    document.querySelectorAll(".seats b").forEach((b, n) => (b.textContent = names[one.seats[n]]));
    show(opening);
    play();
  };
  return button;
}

// List the games that belong to a row of the ratings, or to a cell of the grid.
function list(element) {
  const players = element.dataset.players.split(" ").map(Number);
  const theirs = games.filter((one) => players.every((each) => one.seats.includes(each)));
  choose(element, "[data-players]");
  byId("whose").textContent = `The games of ${players.map((n) => names[n]).join(" against ")}`;
  byId("games").replaceChildren(...theirs.map((one) => buttonFor(one, players[0])));
  byId("games").firstChild?.click();
}

const steps = {
  first: () => 0,
  back: () => shown - 1,
  next: () => shown + 1,
  last: () => Infinity,
};
for (const [id, target] of Object.entries(steps)) {
  byId(id).onclick = () => {
    pause();
    show(target());
  };
}
byId("play").onclick = () => (timer ? pause() : play());

if (games.length) {
  byId("board").firstElementChild.append(layer);
  byId("viewer").hidden = false;
  document.onkeydown = (event) => {
    const id = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    if (id && !event.altKey) byId(id).click();
  };
  document.onclick = (event) => {
    const element = event.target.closest("[data-players]");
    if (!element) return;
    list(element);
    byId("board").scrollIntoView({ block: "nearest" });
  };
  list(document.querySelector(".ranked[data-players]") ?? document.querySelector("[data-players]"));
  byId("last").click();
}
