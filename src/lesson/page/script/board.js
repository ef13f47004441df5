// A diagram that can show any position of a tree.
import { lesson } from "./data.js";
import { find } from "./dom.js";
import { Tree } from "./tree.js";

const FILES = "abcdefgh";
const RANKS = "87654321";

export class Board {
  /**
   * @param {HTMLElement} section
   * @param {import("./data.js").BoardData & { solution?: number }} data
   */
  constructor(section, data) {
    this.tree = new Tree(data.nodes, data.solution);
    this.isFlipped = data.flipped;
    this.node = data.drawn;
    this.frame = find(section, "figure .diagram");
    this.svg = /** @type {SVGSVGElement} */ (this.frame.firstElementChild);
  }

  /**
   * @param {number} node
   * @param {{ from: string, targets: string[] }} [held] A man that is picked up, and where it may go.
   */
  show(node, held) {
    if (!this.svg.matches(".live")) this.keepOriginal();
    this.node = node;
    const parts = this.tree.partsAt(node);
    const markup = (/** @type {import("./data.js").Part} */ part) => part[this.isFlipped ? 2 : 1];
    const layers = parts.filter((part) => !held || part[4] !== held.from).map(markup);
    if (held) {
      const man = parts.filter((part) => part[4] === held.from).map(markup);
      const targets = held.targets.map((square) => this.spot(square, "target", 0.15));
      layers.push(this.spot(held.from, "held", 0.46), ...targets, `<g class="carried">${man.join("")}</g>`);
    }
    this.svg.innerHTML = layers.join("");
    this.svg.dataset.below = this.isFlipped ? "black" : "white";
    this.frame.setAttribute("aria-label", `${parts.flatMap((part) => part[3] ?? []).join(". ")}.`);
  }

  /** Paper gets the diagram as chs drew it, wherever the reader has stepped to. */
  keepOriginal() {
    const original = this.svg;
    this.svg = /** @type {SVGSVGElement} */ (original.cloneNode());
    original.classList.add("original");
    this.svg.classList.add("live");
    original.before(this.svg);
  }

  /** @param {PointerEvent | Touch} pointer */
  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent | Touch} pointer */
  squareAt(pointer) {
    const { x, y } = this.pointAt(pointer);
    const [column, row] = [x, y].map((length) => this.asSeen(Math.floor(length / lesson.square)));
    return FILES[column] && RANKS[row] ? FILES[column] + RANKS[row] : undefined;
  }

  /**
   * Draws the held man under the pointer.
   * @param {string} from
   * @param {PointerEvent} pointer
   */
  carry(from, pointer) {
    const [[homeX, homeY], { x, y }] = [this.centre(from), this.pointAt(pointer)];
    this.svg.querySelector(".carried")?.setAttribute("transform", `translate(${x - homeX} ${y - homeY})`);
  }

  /** @param {number} line */
  asSeen(line) {
    return this.isFlipped ? 7 - line : line;
  }

  /** @param {string} square */
  centre([file, rank]) {
    return [FILES.indexOf(file), RANKS.indexOf(rank)].map((line) => (this.asSeen(line) + 0.5) * lesson.square);
  }

  /**
   * @param {string} square
   * @param {string} kind
   * @param {number} radius In squares.
   */
  spot(square, kind, radius) {
    const [x, y] = this.centre(square);
    return `<circle class="${kind}" cx="${x}" cy="${y}" r="${radius * lesson.square}"/>`;
  }
}
