// Moves by mouse or finger: a man is dragged, or it and its target are touched in turn.

export class Hand {
  /** @param {import("./quiz.js").Quiz} quiz */
  constructor(quiz) {
    this.quiz = quiz;
    /** @type {string | undefined} The square of the man that is held. */
    this.from = undefined;
    this.isDragging = false;
    this.wasHeld = false;
    const { frame } = quiz.board;
    frame.addEventListener("pointerdown", (event) => this.press(event));
    frame.addEventListener("pointerup", (event) => this.release(event));
    frame.addEventListener("pointercancel", () => this.isDragging && this.hold(undefined));
    frame.addEventListener("pointermove", (event) => {
      if (this.isDragging && this.from) quiz.board.carry(this.from, event);
    });
    // A finger on a man drags it. Anywhere else on the board it still scrolls the page.
    frame.addEventListener("touchstart", (event) => this.isDragging && event.preventDefault(), { passive: false });
  }

  /** @param {PointerEvent} event */
  press(event) {
    const [table, square] = [this.quiz.table, this.quiz.board.squareAt(event)];
    if (!table || !square || event.button > 0 || !table.isOwn(square)) return;
    // The king's own rook is a target, for castling.
    if (this.from && table.targets(this.from).includes(square)) return;
    this.wasHeld = this.from === square;
    this.hold(square);
    this.isDragging = true;
    this.quiz.board.frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  release(event) {
    const [from, to] = [this.from, this.quiz.board.squareAt(event)];
    if (!from || event.button > 0) return;
    this.hold(to === from && !this.wasHeld ? from : undefined);
    if (to && to !== from) this.quiz.submit(`${from}-${to}`);
  }

  /** @param {string | undefined} from */
  hold(from) {
    this.from = from;
    this.isDragging = false;
    this.quiz.settle(from);
  }
}
