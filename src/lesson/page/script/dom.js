// Small helps with the document.

/**
 * An element that the page is known to have.
 * @param {ParentNode} root
 * @param {string} selector
 */
export const find = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const findAll = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {string} id Of a template. */
export const copyOf = (id) => /** @type {HTMLTemplateElement} */ (find(document, `#${id}`)).content.cloneNode(true);

/**
 * The nearest such element around the target of an event.
 * @param {Event} event
 * @param {string} selector
 * @returns {?HTMLElement}
 */
export const around = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/** @param {string} text */
export const escaped = (text) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

/**
 * Fills a box with buttons. If one of the old ones had the focus, its section keeps it.
 * @param {HTMLElement} box
 * @param {[label: string, choose: () => unknown][]} choices
 */
export function offer(box, choices) {
  if (box.contains(document.activeElement)) box.closest("section")?.focus({ preventScroll: true });
  const button = (/** @type {string} */ textContent, /** @type {() => unknown} */ onclick) =>
    Object.assign(document.createElement("button"), { textContent, onclick });
  box.replaceChildren(...choices.map(([label, choose]) => button(label, choose)));
}

/**
 * Scrolls no further than it takes to show these. Where not all fit, the last one wins.
 * @param {...Element} elements
 */
export function bringIntoView(...elements) {
  for (const element of elements) element.scrollIntoView({ block: "nearest" });
}
