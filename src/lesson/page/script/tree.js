// The positions of a game and its variations. Each is its parent's picture with some parts changed.
import { lesson } from "./data.js";

export class Tree {
  /**
   * @param {string} text For each node: its parent, and the parts that only one of the two has.
   * @param {number} [onPath] Stepping forward reaches only so many of the nodes.
   */
  constructor(text, onPath = Infinity) {
    this.nodes = text.split(",").map((node) => {
      const [parent, ...changes] = node.split(" ").map(Number);
      return { parent, changes, next: /** @type {number[]} */ ([]) };
    });
    this.nodes.slice(1, onPath).forEach(({ parent }, index) => this.nodes[parent].next.push(index + 1));
  }

  /**
   * What is drawn there, from the back to the front.
   * @param {number} node
   */
  partsAt(node) {
    const parts = new Set();
    for (let at = node; ; at = this.nodes[at].parent) {
      for (const part of this.nodes[at].changes) if (!parts.delete(part)) parts.add(part);
      if (at === 0) return [...parts].map((part) => lesson.parts[part]).sort((a, b) => a[0] - b[0]);
    }
  }

  /**
   * The next move, or from the end of a variation the place where it branched off.
   * @param {number} node
   * @returns {number | undefined}
   */
  after(node) {
    if (this.nodes[node].next.length) return this.nodes[node].next[0];
    for (let at = node; at > 0; at = this.nodes[at].parent) {
      const { next } = this.nodes[this.nodes[at].parent];
      if (next.length && next[0] !== at) return this.nodes[at].parent;
    }
    return undefined;
  }

  /** @param {number} node */
  endOf(node) {
    let at = node;
    while (this.nodes[at].next.length) at = this.nodes[at].next[0];
    return at;
  }
}
