// Steps a board through its moves, and keeps the text in step with it.
import { around, bringIntoView, copyOf, escaped, find, findAll, offer } from "./dom.js";

/** So many letters of comment are set smaller on a phone, to leave room for the board. */
const LENGTHY = 550;

export class Viewer {
  /**
   * @param {import("./board.js").Board} board
   * @param {HTMLElement} moves
   * @param {number} node Where it starts.
   */
  constructor(board, moves, node) {
    this.board = board;
    this.moves = moves;
    this.figure = /** @type {HTMLElement} */ (board.frame.parentElement);
    this.figure.append(copyOf("controls"));
    /** @type {?HTMLElement} */
    this.graph = this.figure.parentElement?.querySelector(".graph") ?? null;
    this.reserveRoom();
    this.listen();
    this.show(node);
  }

  /** On a phone the buttons stay put, since there is room for the longest comment from the start. */
  reserveRoom() {
    const lengths = findAll(this.moves, "[data-said]").map((said) => said.textContent.length);
    const hasForks = this.board.tree.nodes.some(({ next }) => next.length > 1);
    this.figure.classList.add("stage");
    this.figure.style.setProperty("--letters", String(lengths.reduce((a, b) => Math.max(a, b), 0)));
    this.figure.style.setProperty("--forks", String(Number(hasForks)));
  }

  listen() {
    this.moves.tabIndex = 0;
    this.moves.addEventListener("click", (event) => this.go(nodeOf(around(event, "[data-node]"))));
    this.graph?.addEventListener("click", (event) => this.go(nodeOf(around(event, "[data-node]"))));
    find(this.figure, ".controls").addEventListener("click", (event) => {
      const action = /** @type {"first" | "back" | "forward" | "last" | "flip"} */ (
        around(event, "button")?.getAttribute("name")
      );
      if (action) this[action]();
    });
  }

  /**
   * Gives the move's text and comments, in their order.
   * @param {number} node
   */
  show(node) {
    if (node !== this.board.node) this.board.show(node);
    for (const box of [this.moves, this.graph]) {
      box?.querySelector("[aria-current]")?.removeAttribute("aria-current");
      box?.querySelector(`[data-node="${node}"]`)?.setAttribute("aria-current", "step");
    }
    const texts = findAll(this.moves, `[data-said="${node}"], [data-node="${node}"]`);
    const now = find(this.figure, ".now");
    const told = (/** @type {HTMLElement} */ text) =>
      text.dataset.node ? `<b>${escaped(this.label(node))}</b>` : `<bdi>${text.innerHTML}</bdi>`;
    now.innerHTML = texts.map(told).join(" ");
    now.classList.toggle("lengthy", now.textContent.length > LENGTHY);
    const ways = this.board.tree.nodes[node].next;
    offer(find(this.figure, ".choices"), ways.length > 1 ? ways.map((way) => [this.label(way), () => this.go(way)]) : []);
    return texts;
  }

  /**
   * A move with its number, which Black's goes without where it follows White's.
   * @param {number} node
   */
  label(node) {
    const [own, before] = [node, this.board.tree.nodes[node].parent].map(
      (at) => this.moves.querySelector(`[data-node="${at}"]`)?.textContent ?? "",
    );
    return /^\d/.test(own) ? own : `${before.match(/^\d+(?=\. )/)?.[0].concat("... ") ?? ""}${own}`;
  }

  /**
   * Gives whether there was somewhere to go.
   * @param {number | undefined} node
   */
  go(node) {
    if (node === undefined) return false;
    const texts = this.show(node);
    // A short window scrolls all the words, and a tall one only the moves.
    for (const box of [this.moves, this.moves.parentElement]) if (box) scrollWithin(box, node ? texts : []);
    bringIntoView(this.figure);
    return true;
  }

  first() {
    return this.go(0);
  }

  back() {
    return this.board.node > 0 && this.go(this.board.tree.nodes[this.board.node].parent);
  }

  forward() {
    return this.go(this.board.tree.after(this.board.node));
  }

  last() {
    return this.go(this.board.tree.endOf(this.board.node));
  }

  /** @param {number} way Among the moves from here, of which 0 goes on with the line. */
  enter(way) {
    return this.go(this.board.tree.nodes[this.board.node].next[way]);
  }

  flip() {
    this.board.isFlipped = !this.board.isFlipped;
    this.board.show(this.board.node);
  }
}

/** @param {?HTMLElement} move */
const nodeOf = (move) => (move ? Number(move.dataset.node) : undefined);

/**
 * Scrolls only this box: to have the texts in its middle, or with none to its top.
 * @param {HTMLElement} box
 * @param {HTMLElement[]} texts
 */
function scrollWithin(box, texts) {
  if (!texts.length) return box.scrollTo(0, 0);
  const [{ top }, { bottom }] = [texts[0], texts[texts.length - 1]].map((text) => text.getBoundingClientRect());
  const spare = Math.max(0, box.clientHeight - (bottom - top));
  return box.scrollBy(0, top - box.getBoundingClientRect().top - spare / 2);
}
