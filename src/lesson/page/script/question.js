// The form under a question, and a question whose answer is typed.
import { lesson } from "./data.js";
import { bringIntoView, copyOf, find, findAll } from "./dom.js";
import { isAnswer } from "./judge.js";
import { progressOf, record } from "./progress.js";

export class AnswerForm {
  /**
   * @param {HTMLElement} section
   * @param {string} label
   * @param {{ submit(typed: string): void, giveUp(): void, hint?(): void }} question
   */
  constructor(section, label, question) {
    this.section = section;
    this.reveals = findAll(document, `[data-reveals="${find(section, ".question").id}"]`);
    this.reveals.forEach((reveal) => reveal.classList.add("veiled"));
    find(section, ".words").append(copyOf("answer"));
    this.form = find(section, "form");
    this.feedback = find(section, ".feedback");
    this.choices = find(section, ".words .choices");
    const input = /** @type {HTMLInputElement} */ (find(this.form, "input"));
    input.placeholder = label;
    input.setAttribute("aria-label", label);
    input.setAttribute("aria-describedby", find(section, ".question").id);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = input.value.trim();
      input.value = "";
      if (typed) question.submit(typed);
    });
    find(this.form, "[name=give-up]").addEventListener("click", () => question.giveUp());
    const hint = find(this.form, "[name=hint]");
    if (question.hint) hint.addEventListener("click", () => question.hint?.());
    else hint.remove();
  }

  /**
   * @param {string} tone
   * @param {string} html
   */
  tell(tone, html) {
    Object.assign(this.feedback, { className: `feedback ${tone}`, innerHTML: html });
  }

  /** Shows the reply, with as much of the board and the form as fits beside it. */
  reveal() {
    const parts = [this.form, this.section.querySelector("figure"), this.choices, this.feedback];
    bringIntoView(...parts.flatMap((part) => (part?.isConnected && part.childNodes.length ? [part] : [])));
  }

  /** Puts the solution in the form's place, and gives it. */
  close() {
    const number = find(this.section, ".question").id.replace("question", "solution");
    const solution = /** @type {HTMLElement} */ (find(document, `#${number} > :first-child`).cloneNode(true));
    if (this.form.contains(document.activeElement)) this.section.focus({ preventScroll: true });
    solution.classList.add("shown");
    this.form.replaceWith(solution);
    this.choices.remove();
    this.reveals.forEach((reveal) => reveal.classList.remove("veiled"));
    this.section.classList.add("closed");
    return solution;
  }
}

export class Ask {
  /**
   * @param {HTMLElement} section
   * @param {import("./data.js").AskData} data
   */
  constructor(section, data) {
    this.data = data;
    this.form = new AnswerForm(section, "Your answer", this);
    if (progressOf(data.id).grade) this.close();
  }

  /** @param {string} typed */
  submit(typed) {
    const { id } = this.data;
    if (isAnswer(this.data, typed)) {
      record(id, { grade: "solved" });
      this.close();
    } else if (lesson.pleas.giveUp.includes(typed.toLowerCase())) {
      this.giveUp();
    } else if (lesson.pleas.hint.includes(typed.toLowerCase())) {
      this.form.tell("neutral", lesson.words.noHint);
    } else {
      record(id, { hasErred: true });
      this.form.tell("wrong", lesson.words.wrong);
    }
    this.form.reveal();
  }

  giveUp() {
    record(this.data.id, { grade: "givenUp" });
    this.close();
  }

  close() {
    if (progressOf(this.data.id).grade === "solved") this.form.tell("right", lesson.words.right);
    else this.form.tell("neutral", "The answer:");
    this.form.close();
  }
}
