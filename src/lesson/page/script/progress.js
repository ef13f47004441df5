// How far the learner has got with each question. The browser keeps it, so a reload loses nothing.
import { lesson } from "./data.js";
import { find, findAll } from "./dom.js";

/** @typedef {{ node: number, hasErred: boolean, grade?: "solved" | "givenUp" }} Progress */

/** The number is the version of what is stored. */
const PREFIX = "chs:1:";
const ids = lesson.widgets.flatMap((widget) => ("id" in widget ? [widget.id] : []));

/**
 * A browser may refuse to keep anything. Progress then lasts as long as the page is open.
 * @template T
 * @param {(storage: Storage) => T} work
 */
function withStorage(work) {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

/** @type {Map<string, Progress>} */
const progress = new Map();

/**
 * @param {string} id
 * @returns {Progress}
 */
export const progressOf = (id) => progress.get(id) ?? { node: 0, hasErred: false };

/**
 * @param {string} id
 * @param {Partial<Progress>} change
 */
export function record(id, change) {
  progress.set(id, { ...progressOf(id), ...change });
  withStorage((storage) => storage.setItem(PREFIX + id, JSON.stringify(progress.get(id))));
  showScore();
}

function showScore() {
  const graded = [...progress.values()].filter(({ grade }) => grade);
  const solved = graded.filter(({ grade }) => grade === "solved");
  const atOnce = solved.filter(({ hasErred }) => !hasErred).length;
  const score = `You solved ${solved.length} of ${ids.length}${atOnce ? `, ${atOnce} at the first try` : ""}.`;
  find(document, ".score").hidden = !progress.size;
  find(document, ".score p").textContent = graded.length ? score : "";
}

export function restoreProgress() {
  if (!ids.length) return;
  for (const id of ids) {
    const kept = withStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? "null"));
    if (kept) progress.set(id, kept);
  }
  find(document, ".resumed").hidden = !progress.size;
  showScore();
  for (const button of findAll(document, "[name=again]")) {
    button.addEventListener("click", () => {
      withStorage((storage) => ids.forEach((id) => storage.removeItem(PREFIX + id)));
      scrollTo(0, 0);
      location.reload();
    });
  }
}
