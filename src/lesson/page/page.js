// Steps and compares. Every picture, legal move and ruling here was worked out by chs.
"use strict";
const lesson = JSON.parse(document.getElementById("lesson").textContent);
const copyOf = (id) => document.getElementById(id).content.cloneNode(true);

// A stop is its parent's picture with some parts added and others taken away.
function parseStops(text) {
  const stops = text.split(",").map((stop) => {
    const [parent, ...changes] = stop.split(" ").map(Number);
    return { parent, changes, next: [] };
  });
  stops.forEach((stop, index) => index && stops[stop.parent].next.push(index));
  return stops;
}

function partsAt(stops, index) {
  const parts = new Set();
  for (let at = index; ; at = stops[at].parent) {
    for (const part of stops[at].changes) parts.delete(part) || parts.add(part);
    if (at === 0) return [...parts].map((part) => lesson.parts[part]).sort((a, b) => a[0] - b[0]);
  }
}

function offer(box, choices) {
  const hadFocus = box.contains(document.activeElement);
  box.replaceChildren(...choices.map(([label, choose]) =>
    Object.assign(document.createElement("button"), { textContent: label, onclick: choose })));
  if (hadFocus) box.closest("section").focus({ preventScroll: true });
}

class Board {
  constructor(section, data) {
    Object.assign(this, { section, data, flipped: data.flipped, at: data.home, extra: "" });
    this.svg = section.querySelector("figure svg");
    this.forPrint = this.svg.cloneNode(true);
    this.forPrint.classList.add("original");
    this.svg.classList.add("live");
    this.svg.after(this.forPrint);
    this.stops = parseStops(data.stops);
  }

  draw() {
    const parts = partsAt(this.stops, this.at);
    this.svg.innerHTML = parts.map((part) => part[this.flipped ? 2 : 1]).join("") + this.extra;
    this.svg.dataset.below = this.flipped ? "black" : "white";
    const words = parts.map((part) => part[3]).filter(Boolean);
    this.svg.parentNode.setAttribute("aria-label", words.join(". ") + ".");
  }

  // Gives the board its buttons, and makes the moves in `moves` lead to their positions.
  follow(moves) {
    this.moves = moves;
    this.section.querySelector("figure").append(copyOf("controls"));
    moves.onclick = (event) => {
      const move = event.target.closest("[data-stop]");
      if (move) this.go(Number(move.dataset.stop));
    };
    this.go(this.at, true);
  }

  move(stop) { return this.moves.querySelector(`[data-stop="${stop}"]`); }

  go(stop, isQuiet) {
    if (stop === undefined) return false;
    this.at = stop;
    this.draw();
    this.moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = this.move(stop);
    move?.setAttribute("aria-current", "step");
    if (!isQuiet) {
      const said = [move, ...this.moves.querySelectorAll(`[data-said="${stop}"]`)].filter(Boolean);
      this.section.querySelector(".now").textContent = said.map((part) => part.textContent).join(" ");
      if (move) this.moves.scrollTop = move.offsetTop - this.moves.clientHeight / 2;
    }
    const ways = this.stops[stop].next;
    const choices = ways.map((way) => [this.move(way).textContent, () => this.go(way)]);
    offer(this.section.querySelector("figure .choices"), ways.length > 1 ? choices : []);
    return true;
  }

  first() { return this.go(0); }
  back() { return this.at > 0 && this.go(this.stops[this.at].parent); }
  forward() { return this.go(this.stops[this.at].next[0]); }

  last() {
    let stop = this.at;
    while (this.stops[stop].next.length) stop = this.stops[stop].next[0];
    return this.go(stop);
  }

  flip() {
    this.flipped = !this.flipped;
    this.draw();
    return true;
  }

  squareAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const [column, row] = [point.x, point.y].map((length) => this.seen(Math.floor(length / lesson.square)));
    return "abcdefgh"[column] && "87654321"[row] && "abcdefgh"[column] + "87654321"[row];
  }

  seen(line) { return this.flipped ? 7 - line : line; }

  spot(square, kind, radius) {
    const [x, y] = ["abcdefgh".indexOf(square[0]), 8 - square[1]].map((line) => this.seen(line) + 0.5);
    const size = lesson.square;
    return `<circle class="${kind}" cx="${x * size}" cy="${y * size}" r="${radius * size}"/>`;
  }
}

const grades = [];

class Question {
  constructor(section, label) {
    this.section = section;
    const words = section.querySelector(".question");
    this.number = Number(words.id.split("-")[1]);
    section.querySelector(".words").append(copyOf("answer"));
    this.form = section.querySelector("form");
    const input = this.form.querySelector("input");
    input.placeholder = input.ariaLabel = label;
    input.setAttribute("aria-describedby", words.id);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) this.answer(input.value.trim());
      input.value = "";
    };
  }

  tell(tone, html) {
    this.slipped ||= tone !== "right";
    Object.assign(this.section.querySelector(".feedback"), { className: `feedback ${tone}`, innerHTML: html });
  }

  // Ends the question, and gives its solution, which is now shown.
  close(isSolved) {
    grades.push({ isSolved, atOnce: isSolved && !this.slipped });
    const count = (grade) => grades.filter((given) => given[grade]).length;
    const asked = document.querySelector(".solutions ol").children;
    document.querySelector(".tally").textContent = `You solved ${count("isSolved")} of ${asked.length}` +
      (count("atOnce") ? `, ${count("atOnce")} at the first try.` : ".");
    const solution = Object.assign(document.createElement("p"), { className: "moves shown" });
    solution.innerHTML = asked[this.number - 1].innerHTML;
    this.section.querySelector(".words").append(solution);
    this.section.classList.add("closed");
    this.section.focus({ preventScroll: true });
    this.form.remove();
    return solution;
  }

  reveal() {
    this.tell("", "The solution:");
    this.close(false);
  }
}

class Ask extends Question {
  constructor(section, data) {
    super(section, "Your answer");
    this.things = data.answer;
    this.form.querySelector("[data-do=hint]").remove();
  }

  // Each thing must be named once, in any of its spellings, and nothing else.
  answer(typed) {
    const spaced = (text) => ` ${text} `.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase()
      .replace(/[,;[\]"]/g, " ").replace(/[.!?]+\s/g, " ").replace(/\s+/g, " ")
      .replace(/(\.\d*[1-9])0+ /g, "$1 ").replace(/(\d)\.0+ /g, "$1 ");
    let left = spaced(typed);
    const isComplete = this.things.every((spellings) => {
      const name = spellings.map(spaced).find((name) => left.includes(name));
      return name && (left = left.replace(name, " "));
    });
    if (!isComplete || !/^( and)* $/.test(left)) return this.tell("wrong", "Not quite. Try again.");
    this.tell("right", "Right!");
    this.close(true);
  }
}

class Quiz extends Question {
  constructor(section, data) {
    super(section, "Click or type a move");
    this.data = data;
    this.board = new Board(section, data);
    this.board.stops = parseStops(data.key);
    this.choices = section.querySelector(".words .choices");
    const picture = this.board.svg.parentNode;
    picture.onpointerdown = (event) => (this.pressed = this.board.squareAt(event));
    picture.onclick = (event) => {
      const square = this.board.squareAt(event);
      if (!square || !this.form.isConnected) return;
      // A man that is dragged is picked up where the button went down.
      if (this.pressed && this.pressed !== square) this.from = this.pressed;
      this.pressed = undefined;
      this.touch(square);
    };
  }

  get turn() { return this.data.turns[this.board.at]; }

  get moves() {
    const parse = (move) => ({ from: move.slice(0, 2), to: move.slice(2, 4), name: move.slice(4) });
    return this.turn.moves.split(" ").map(parse);
  }

  // The illegal moves that chs foresaw, each named as a learner would write it.
  get slips() {
    return this.turn.slips.split(" ").filter(Boolean).map((slip) => {
      const [, from, to, man, objection] = slip.match(/(..)(..)(.)(.*)/);
      const castling = { e1g1K: "O-O", e8g8K: "O-O", e1c1K: "O-O-O", e8c8K: "O-O-O" }[from + to + man];
      const start = man !== "P" ? man : from[0] === to[0] ? "" : from[0] + "x";
      return { from, to, name: castling ?? start + to, objection: lesson.objections[objection] };
    });
  }

  refuse({ name, objection }) { this.tell("wrong", `${name} is illegal: ${objection}.`); }

  touch(square) {
    const isMeant = (move) => move.from === this.from && move.to === square;
    if (this.moves.some(isMeant)) return this.choose(this.moves.filter(isMeant));
    const isOwn = [...this.moves, ...this.slips].some((move) => move.from === square);
    const astray = { name: `${this.from} to ${square}`, objection: "that man does not move that way" };
    if (this.from && !isOwn) this.refuse(this.slips.find(isMeant) ?? astray);
    this.select(isOwn && square !== this.from ? square : undefined);
  }

  select(from) {
    this.from = from;
    const targets = new Set(from && this.moves.filter((move) => move.from === from).map((move) => move.to));
    const spots = [...targets].map((square) => this.board.spot(square, "target", 0.15));
    this.board.extra = from ? this.board.spot(from, "held", 0.46) + spots.join("") : "";
    this.board.draw();
    offer(this.choices, []);
  }

  answer(typed) {
    const bare = (name) => name.replace(/^\d+\.+/, "").replace(/0/g, "O").replace(/(?<=\w)-|[\sx:=+#!?]/g, "");
    const spellings = ({ from, to, name }) => {
      const [, letter, promotion] = bare(name).match(/^([KQRBN]?).*?([QRBN]?)$/);
      const origins = letter ? ["", from[0], from[1], from] : [];
      return [bare(name), from + to + promotion, ...origins.map((origin) => letter + origin + to)];
    };
    const among = (moves) => [String, (name) => name.toLowerCase()]
      .map((fold) => moves.filter((move) => spellings(move).map(fold).includes(fold(bare(typed)))))
      .find((meant) => meant.length);
    const [legal, illegal] = [among(this.moves), among(this.slips)];
    if (legal) this.choose(legal);
    else if (illegal) this.refuse(illegal[0]);
    else this.tell("wrong", "None of your men can make that move. Write one like Nf3, exd5 or e8=Q.");
  }

  choose(moves) {
    if (moves.length === 1) return this.play(moves[0]);
    offer(this.choices, moves.map((move) => [move.name, () => this.play(move)]));
    this.choices.firstChild.focus();
  }

  play({ name }) {
    const ruling = this.turn.rulings[name];
    this.tell(ruling?.right ? "right" : "wrong", ruling?.words ?? `${name} is not the answer. Try again.`);
    this.board.at = ruling?.stop ?? this.board.at;
    this.select(undefined);
    if (!this.turn) this.close(true);
  }

  hint() { this.tell("hinted", this.turn.hint); }

  close(isSolved) {
    this.select(undefined);
    const { board } = this, solution = parseStops(this.data.stops);
    // The key begins with the stops of the solution. Past them lie the other mates.
    const isOtherMate = isSolved && board.at >= solution.length;
    if (isOtherMate) return super.close(true);
    Object.assign(board, { stops: solution, at: isSolved ? board.at : 0 });
    board.follow(super.close(isSolved));
  }
}

const widgets = new Map();
const sections = [...document.querySelectorAll("section")];
let current = sections[0];

// Sections come to life as they near the window, so that a page of many games opens at once.
function widgetOf(section) {
  const data = lesson.widgets[section.dataset.widget];
  if (data && !widgets.has(section)) {
    const widget = new (data.turns ? Quiz : data.answer ? Ask : Board)(section, data);
    if (widget instanceof Board) widget.follow(section.querySelector(".moves"));
    widgets.set(section, widget);
  }
  return widgets.get(section);
}

function act(section, action) {
  const widget = widgetOf(section), board = widget?.board ?? widget;
  if (widget instanceof Question && widget[action]) return widget[action]();
  return board?.moves && board[action]();
}

function turnTo(way) {
  const section = sections[sections.indexOf(current) + way];
  if (!section) return;
  act(section, way > 0 ? "first" : "last");
  section.focus({ preventScroll: true });
  section.scrollIntoView({ block: section.offsetHeight < innerHeight ? "center" : "start" });
}

const isInView = (section) => {
  const { top, bottom } = section.getBoundingClientRect();
  return bottom > 40 && top < innerHeight - 40;
};

document.documentElement.classList.add("scripted");
const watcher = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && widgetOf(entry.target)),
  { rootMargin: "100% 0px" });
sections.forEach((section, index) => {
  section.tabIndex = -1;
  // A screen reader may be anywhere on the page, so questions and short lessons do not wait.
  if (index < 100 || section.querySelector(".question")) widgetOf(section);
  else watcher.observe(section);
  section.addEventListener("focusin", () => (current = section));
  section.addEventListener("click", (event) => {
    const action = event.target.closest("[data-do]")?.dataset.do;
    if (action) act(section, action);
  });
});

document.addEventListener("keydown", (event) => {
  if (!current || event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
  const action = { ArrowRight: "forward", ArrowLeft: "back", f: "flip" }[event.key];
  if (!action) return;
  event.preventDefault();
  if (!isInView(current)) current = sections.find(isInView) ?? current;
  if (!act(current, action) && action !== "flip") turnTo(action === "forward" ? 1 : -1);
});
