// The list of a collection's games: its filter, and its links.
import { find, findAll } from "./dom.js";
import { wake } from "./widgets.js";

/** @param {string} text */
const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Leaves only the games whose row has every word.
 * @param {HTMLElement} list
 * @param {string} wanted
 */
function filter(list, wanted) {
  const [words, rows] = [withoutAccents(wanted).split(/[\s,]+/), findAll(list, "li")];
  rows.forEach((row, index) => {
    const text = withoutAccents(row.textContent);
    row.hidden = !words.every((word) => text.includes(word));
    document.getElementById(`game-${index + 1}`)?.toggleAttribute("hidden", row.hidden);
  });
  find(list, "output").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} games`;
}

function followLink() {
  const article = document.getElementById(location.hash.slice(1));
  if (!article?.matches("article")) return;
  // The games above it have other heights after a reload, so the old offset would miss it.
  history.scrollRestoration = "manual";
  article.removeAttribute("hidden");
  wake(article)[0].focus({ preventScroll: true });
  article.scrollIntoView();
}

export function mountContents() {
  const list = document.getElementById("games");
  if (!list) return;
  const input = /** @type {HTMLInputElement} */ (find(list, "input"));
  input.addEventListener("input", () => filter(list, input.value));
  addEventListener("hashchange", followLink);
  followLink();
}
