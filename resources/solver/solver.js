"use strict";
const puzzle = JSON.parse(atob(document.body.dataset.puzzle));
const { squares, words } = puzzle;
const byId = (id) => document.getElementById(id);
const board = byId("board");
const items = [...document.querySelectorAll("#lists li")];
const everySquare = squares.map((_, index) => index);
const hasAnswers = squares.some((square) => square.answers.length);
const storageKey = `crossword-studio:${puzzle.id}`;

// Progress

const fresh = () => ({ letters: squares.map((square) => square.given), marks: squares.map(() => ""), seconds: 0 });

function load() {
  try {
    const saved = JSON.parse(localStorage.getItem(storageKey));
    if (saved.letters.length === squares.length && saved.marks.length === squares.length) return saved;
  } catch {
    // Nothing is saved yet, or the browser allows no storage.
  }
  return fresh();
}

function save() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(progress));
  } catch {
    byId("timer").title = "This browser does not let the page save your progress";
  }
}

let progress = load();

function isRight(index) {
  const { answers, given } = squares[index];
  const entered = progress.letters[index];
  if (given || !answers.length || entered === answers.join("/")) return true;
  // As in most solving apps, the first letter will do for a rebus.
  return answers.some((answer) => entered === answer || entered === [...answer][0]);
}

const isFull = (indices) => indices.every((index) => progress.letters[index]);
const isSolved = () => hasAnswers && isFull(everySquare) && everySquare.every(isRight);

function write(index, text) {
  if (squares[index].given || progress.marks[index] === "revealed") return;
  progress.letters[index] = text;
  progress.marks[index] = "";
}

const aids = {
  check(index) {
    if (progress.letters[index] && !isRight(index)) progress.marks[index] = "wrong";
  },
  reveal(index) {
    if (isRight(index)) return;
    progress.letters[index] = squares[index].answers[0];
    progress.marks[index] = "revealed";
  },
};

// The cursor: a square, and one of the words through it

const playable = words.filter((word) => word.head === null && word.squares.length);
const wordsThrough = squares.map(() => []);
for (const word of playable) for (const index of word.squares) wordsThrough[index].push(word);

let word = playable[0];
let here = word ? word.squares[0] : 0;
const wordSquares = () => (word ? word.squares : [here]);

function moveTo(index) {
  const through = wordsThrough[index];
  here = index;
  if (!through.includes(word)) word = through.find((other) => other.list === word?.list) ?? through[0];
}

function turn() {
  const through = wordsThrough[here];
  word = through[(through.indexOf(word) + 1) % through.length];
}

function enter(chosen) {
  if (!chosen?.squares.length) return;
  word = chosen;
  here = word.squares.find((index) => !progress.letters[index]) ?? word.squares[0];
}

const stepWord = (step) => enter(playable.at((playable.indexOf(word) + step) % playable.length));

function stepInWord(step) {
  here = wordSquares()[wordSquares().indexOf(here) + step] ?? here;
}

function runsAlong(candidate, axis) {
  const at = candidate.squares.indexOf(here);
  const beside = [candidate.squares[at - 1], candidate.squares[at + 1]].filter((index) => index !== undefined);
  return beside.some((index) => squares[index][axis] === squares[here][axis]);
}

function arrow(fixed, moving, step) {
  const along = wordsThrough[here].find((other) => runsAlong(other, fixed));
  if (along && word && !runsAlong(word, fixed)) {
    word = along;
    return;
  }
  const from = squares[here];
  const ahead = everySquare.filter((index) => squares[index][fixed] === from[fixed] && (squares[index][moving] - from[moving]) * step > 0);
  if (ahead.length) moveTo(ahead.at(step > 0 ? 0 : -1));
}

function type(text) {
  // Upper case must not make two letters of one, as it would of ß.
  write(here, [...text].map((letter) => (letter.toUpperCase().length > letter.length ? letter : letter.toUpperCase())).join(""));
  stepInWord(1);
}

function erase() {
  if (!progress.letters[here] || squares[here].given || progress.marks[here] === "revealed") stepInWord(-1);
  write(here, "");
}

function askForRebus() {
  const text = prompt("Letters for this square", progress.letters[here]);
  if (text !== null) type(text.trim());
}

// Showing it

const tiles = squares.map((square, index) => {
  const tile = document.createElement("div");
  [tile.style.left, tile.style.top, tile.style.width, tile.style.height] = square.box.map((share) => `${share}%`);
  tile.addEventListener("click", action(() => (index === here ? turn() : moveTo(index))));
  return board.appendChild(tile);
});

function showSquares() {
  const lit = new Set(wordSquares());
  tiles.forEach((tile, index) => {
    const text = squares[index].given ? "" : progress.letters[index]; // The drawing has the givens.
    const states = [squares[index].dark && "dark", lit.has(index) && "lit", index === here && "here", progress.marks[index]];
    tile.className = ["square", ...states.filter(Boolean)].join(" ");
    tile.textContent = text;
    tile.style.setProperty("--shrink", Math.min(1, 1.9 / Math.max(1, [...text].length)));
  });
}

function showClues() {
  items.forEach((item, index) => {
    const own = words[index];
    const through = wordsThrough[here].includes(own);
    item.classList.toggle("current", own === word);
    item.classList.toggle("crossing", through && own !== word);
    item.classList.toggle("full", own.squares.length > 0 && isFull(own.squares));
    if (through) scrollListTo(item);
  });
  const item = items[words.indexOf(word)];
  byId("clue").replaceChildren(...(item ? item.cloneNode(true).childNodes : [" "]));
}

function scrollListTo(item) {
  const list = item.parentElement;
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) list.scrollTop = item.offsetTop - list.clientHeight / 3;
}

function showTime() {
  byId("timer").textContent = `${Math.floor(progress.seconds / 60)}:${String(progress.seconds % 60).padStart(2, "0")}`;
}

function show() {
  showSquares();
  showClues();
  showTime();
  const full = hasAnswers && isFull(everySquare);
  byId("status").textContent = isSolved() ? "Solved. Well done!" : full ? "Every square is filled, but something is wrong." : "";
  byId("status").className = isSolved() ? "solved" : "";
}

// Input

function action(change) {
  return (event) => {
    if (!squares.length) return;
    change(event);
    save();
    show();
    board.focus({ preventScroll: true });
    tiles[here].scrollIntoView({ block: "nearest" });
    if (isFull(everySquare)) byId("status").scrollIntoView({ block: "nearest" });
  };
}

const keys = {
  ArrowLeft: () => arrow("row", "col", -1),
  ArrowRight: () => arrow("row", "col", 1),
  ArrowUp: () => arrow("col", "row", -1),
  ArrowDown: () => arrow("col", "row", 1),
  Tab: (event) => stepWord(event.shiftKey ? -1 : 1),
  Enter: (event) => stepWord(event.shiftKey ? -1 : 1),
  " ": turn,
  Backspace: erase,
  Delete: () => write(here, ""),
  Insert: askForRebus,
  Escape: askForRebus,
};

document.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  if (["Tab", "Enter", " "].includes(event.key) && event.target !== board) return;
  // Tab leaves the grid at either end, so the buttons can be reached without a mouse.
  if (event.key === "Tab" && word === playable.at(event.shiftKey ? 0 : -1)) return;
  const change = keys[event.key] ?? ([...event.key].length === 1 ? () => type(event.key) : null);
  if (!change) return;
  event.preventDefault();
  action(change)(event);
});

function addKey(row, label, change) {
  const key = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  key.addEventListener("click", action(change));
  return row.appendChild(key);
}

function buildKeyboard() {
  const used = new Set(squares.flatMap((square) => (square.given ? [] : square.answers.map((answer) => [...answer][0]))));
  const others = [...used].filter((letter) => !/[A-Z]/.test(letter)).sort();
  const rows = others.length < used.size || !used.size ? ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"] : [];
  const perRow = Math.max(10, Math.ceil(others.length / 4));
  for (let start = 0; start < others.length; start += perRow) rows.splice(start / perRow, 0, others.slice(start, start + perRow));
  for (const letters of rows) {
    const row = byId("keys").appendChild(document.createElement("div"));
    for (const letter of letters) addKey(row, letter, () => type(letter));
  }
  Object.assign(addKey(byId("keys").lastChild, "⌫", erase), { className: "erase", ariaLabel: "Erase" });
  new ResizeObserver(() => document.documentElement.style.setProperty("--dock", `${byId("dock").offsetHeight}px`)).observe(byId("dock"));
}

function useAid({ act, scope }) {
  if (act === "reveal" && scope === "puzzle" && !confirm("Reveal the whole solution?")) return;
  ({ square: [here], word: wordSquares(), puzzle: everySquare })[scope].forEach(aids[act]);
}

function restart() {
  if (confirm("Clear the grid and start again?")) progress = fresh();
}

for (const button of document.querySelectorAll("[data-act]")) button.addEventListener("click", action(() => useAid(button.dataset)));
items.forEach((item, index) => item.addEventListener("click", action(() => enter(words[words[index].head ?? index]))));
for (const [id, change] of Object.entries({ previous: () => stepWord(-1), next: () => stepWord(1), clue: turn, rebus: askForRebus, restart })) {
  byId(id).addEventListener("click", action(change));
}
document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details")) if (event.target !== menu.firstElementChild) menu.open = false;
});

// Another tab on the same puzzle must not save its older letters over these.
addEventListener("storage", (event) => {
  if (event.key !== storageKey) return;
  progress = load();
  show();
});

setInterval(() => {
  if (document.hidden || !document.hasFocus() || isSolved()) return;
  progress.seconds += 1;
  showTime();
  save();
}, 1000);

byId("check").hidden = byId("reveal").hidden = !hasAnswers;
board.style.setProperty("--cols", puzzle.cols);
board.style.setProperty("--ratio", puzzle.ratio);
buildKeyboard();
if (squares.length) show();
board.focus({ preventScroll: true });
