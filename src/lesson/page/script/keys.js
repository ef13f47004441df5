// The keys, which drive the board that is in view.
import { around, findAll } from "./dom.js";
import { viewerOf, wake } from "./widgets.js";

/**
 * How much of its board, or else of itself, is in the window: from 0 to 1.
 * @param {Element} section
 */
function shareInView(section) {
  const { top, bottom, height } = (section.querySelector(".diagram") ?? section).getBoundingClientRect();
  return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0)) / (Math.min(height, innerHeight) || 1);
}

/** The section that has the focus, unless the reader has scrolled on to another. */
function sectionInView() {
  const focused = document.activeElement?.closest("section");
  if (focused && shareInView(focused) > 0.8) return focused;
  const seen = findAll(document, "section").filter((section) => shareInView(section) > 0);
  const boards = seen.filter(viewerOf);
  const offCentre = (/** @type {Element} */ section) => {
    const { top, bottom } = section.getBoundingClientRect();
    return Math.abs(top + bottom - innerHeight);
  };
  const ranked = boards.length ? boards : seen;
  return ranked.sort((a, b) => shareInView(b) - shareInView(a) || offCentre(a) - offCentre(b)).at(0);
}

/**
 * Goes on to the next section, or back to the one before.
 * @param {HTMLElement} from
 * @param {1 | -1} way
 */
function turnFrom(from, way) {
  const articles = findAll(document, "article:not([hidden])");
  const here = articles.findIndex((article) => article.contains(from));
  const nearby = articles.slice(Math.max(0, here - 2), here + 3).flatMap(wake);
  const section = nearby[nearby.indexOf(from) + way];
  if (!section) return;
  viewerOf(section)?.[way > 0 ? "first" : "last"]();
  section.focus({ preventScroll: true });
  section.scrollIntoView({ block: section.offsetHeight < innerHeight ? "center" : "start" });
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const isForOthers = event.altKey || event.ctrlKey || event.metaKey || around(event, "input, pre, .scroller");
  const section = !isForOthers && /^(ArrowLeft|ArrowRight|f|[1-9])$/.test(event.key) && sectionInView();
  if (!section) return;
  event.preventDefault();
  if (!section.contains(document.activeElement)) section.focus({ preventScroll: true });
  const viewer = viewerOf(section);
  if (event.key === "f") viewer?.flip();
  else if (event.key === "ArrowRight") viewer?.forward() || turnFrom(section, 1);
  else if (event.key === "ArrowLeft") viewer?.back() || turnFrom(section, -1);
  else viewer?.enter(Number(event.key) - 1);
}
