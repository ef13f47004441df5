// A position in which the learner finds the moves.
import { Board } from "./board.js";
import { lesson } from "./data.js";
import { offer } from "./dom.js";
import { Hand } from "./hand.js";
import { TurnTable } from "./judge.js";
import { progressOf, record } from "./progress.js";
import { AnswerForm } from "./question.js";
import { Viewer } from "./viewer.js";

/** Milliseconds for which a move is seen before the next is played. */
const BEAT = 600;

export class Quiz {
  /**
   * @param {HTMLElement} section
   * @param {import("./data.js").QuizData} data
   */
  constructor(section, data) {
    this.data = data;
    this.board = new Board(section, data);
    this.form = new AnswerForm(section, "Your move", this);
    this.hand = new Hand(this);
    /** @type {import("./data.js").Choice[]} */
    this.offered = [];
    /** @type {Viewer | undefined} */
    this.viewer = undefined;
    this.timer = 0;
    const { node, grade } = progressOf(data.id);
    if (node) this.settle();
    if (grade) this.close(grade === "solved" ? "Solved!" : undefined);
  }

  get turn() {
    const { node, grade } = progressOf(this.data.id);
    return grade ? undefined : this.data.turns[node];
  }

  get table() {
    return this.turn && new TurnTable(this.turn);
  }

  /**
   * Shows the position in which the learner is to move.
   * @param {string} [from] The square of a man that is held.
   */
  settle(from) {
    clearTimeout(this.timer);
    const held = from ? { from, targets: this.table?.targets(from) ?? [] } : undefined;
    this.board.show(progressOf(this.data.id).node, held);
  }

  /**
   * Plays a line on the board, a beat at a time, unless the learner moves on first.
   * @param {number[]} line
   */
  play([node, ...rest]) {
    this.board.show(node);
    this.viewer?.show(node);
    // A refutation stays a little longer, before the board goes back.
    const beats = rest.length === 1 && rest[0] < node ? 2 : 1;
    if (rest.length) this.timer = setTimeout(() => this.board.node === node && this.play(rest), beats * BEAT);
  }

  /** @param {string} text */
  submit(text) {
    const plea = text.toLowerCase();
    if (lesson.pleas.giveUp.includes(plea)) return this.giveUp();
    if (lesson.pleas.hint.includes(plea)) return this.hint();
    const chosen = this.offered.find(({ label, shortcut }) => [label.toLowerCase(), shortcut].includes(plea));
    const reply = this.table?.judge(chosen?.typed ?? text);
    if (!reply) return undefined;
    const { id, turns } = this.data;
    const { tone, words, line = [], choices = [], isMove } = reply;
    this.hand.hold(undefined);
    if (tone === "right") {
      const node = line[line.length - 1];
      record(id, { node, grade: turns[node] ? undefined : "solved" });
      if (!turns[node]) this.close(words);
      this.play(line);
    } else if (isMove) {
      record(id, { hasErred: true });
      this.play([...line, progressOf(id).node]);
    }
    return this.tell(tone, words, choices);
  }

  /**
   * @param {string} tone
   * @param {string} words
   * @param {import("./data.js").Choice[]} choices
   */
  tell(tone, words, choices = []) {
    this.offered = choices;
    this.form.tell(tone, words);
    offer(this.form.choices, choices.map(({ label, typed }) => [label, () => this.submit(typed)]));
    this.form.reveal();
  }

  hint() {
    record(this.data.id, { hasErred: true });
    this.tell("neutral", this.turn?.hint ?? "");
  }

  giveUp() {
    record(this.data.id, { node: 0, grade: "givenUp" });
    this.hand.hold(undefined);
    this.close();
    this.form.reveal();
  }

  /** @param {string} [praise] */
  close(praise) {
    this.form.tell(praise ? "right" : "neutral", praise ?? "The solution:");
    this.viewer = new Viewer(this.board, this.form.close(), progressOf(this.data.id).node);
  }
}
