// What chs worked out for this page: every picture, every try and every reply.

/** @typedef {[layer: number, whiteBelow: string, blackBelow: string, words: ?string, man: ?string]} Part */
/** @typedef {[pattern: string, replacement: string]} Rule */
/** @typedef {{ label: string, shortcut: string, typed: string }} Choice */
/** @typedef {{ tone: string, words: string, line?: number[], choices?: Choice[] }} Reply */
/** @typedef {{ hint: string, entries: number[] }} Turn */
/** @typedef {{ flipped: boolean, home: number, drawn: number, nodes: string }} BoardData */
/** @typedef {BoardData & { id: string, solution: number, turns: Record<number, Turn> }} QuizData */
/** @typedef {{ id: string, patterns: string[], lookalikes: string[] }} AskData */

/**
 * @typedef {object} Lesson
 * @property {number} square The side of a square, in a board's own units.
 * @property {Part[]} parts
 * @property {Reply[]} replies Their words are HTML.
 * @property {string[]} entries Each is a code of six signs, the number of a reply, and a legal move's name.
 * @property {(BoardData | QuizData | AskData)[]} widgets
 * @property {{ hint: string[], giveUp: string[] }} pleas
 * @property {{ rules: Rule[], claims: [said: string, shown: string, words: string][] }} moves
 * @property {{ letters: Record<string, string>, rules: Rule[], filler: string, right: string, wrong: string, noHint: string }} words
 */

/** @type {Lesson} */
export const lesson = JSON.parse(document.getElementById("lesson")?.textContent ?? "");
