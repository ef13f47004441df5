// Brings sections to life. In a long collection, a game waits as inert text until it is needed.
import { Board } from "./board.js";
import { lesson } from "./data.js";
import { find, findAll } from "./dom.js";
import { Ask } from "./question.js";
import { Quiz } from "./quiz.js";
import { Viewer } from "./viewer.js";

/** @type {Map<Element, Viewer | Quiz | Ask>} */
const widgets = new Map();

/**
 * What steps through a section's moves. A quiz has none while it is open.
 * @param {Element | null | undefined} section
 */
export function viewerOf(section) {
  const widget = section && widgets.get(section);
  return widget instanceof Viewer ? widget : widget instanceof Quiz ? widget.viewer : undefined;
}

/** @param {HTMLElement} section */
function mount(section) {
  section.tabIndex = -1;
  const data = lesson.widgets[Number(section.dataset.widget)];
  if (!data || widgets.has(section)) return;
  if ("patterns" in data) widgets.set(section, new Ask(section, data));
  else if ("turns" in data) widgets.set(section, new Quiz(section, data));
  else widgets.set(section, new Viewer(new Board(section, data), find(section, ".moves"), data.home));
}

/** @param {Element} article */
function unpack(article) {
  const waiting = article.querySelector("noscript");
  if (waiting) waiting.outerHTML = waiting.textContent;
}

/**
 * Gives the article's sections.
 * @param {Element} article
 */
export function wake(article) {
  unpack(article);
  const sections = findAll(article, "section");
  sections.forEach(mount);
  article.classList.remove("waiting");
  return sections;
}

export function mountSections() {
  findAll(document, "section").forEach(mount);
  const nearing = new IntersectionObserver(
    (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && wake(target)),
    { rootMargin: "0px 0px 100% 0px" },
  );
  findAll(document, "article.waiting").forEach((article) => nearing.observe(article));
  addEventListener("beforeprint", () => findAll(document, "article.waiting:not([hidden])").forEach(unpack));
}
