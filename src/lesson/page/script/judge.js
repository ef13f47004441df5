// Looks a try up in what chs wrote down. No chess is known here: see `quiz` in the Rust source.
import { lesson } from "./data.js";
import { escaped } from "./dom.js";

/** @typedef {{ code: string, reply: import("./data.js").Reply, move?: string }} Entry */

/**
 * @param {string} text
 * @param {import("./data.js").Rule[]} rules
 */
const rewritten = (text, rules) =>
  rules.reduce((now, [pattern, replacement]) => now.replace(new RegExp(pattern, "gu"), replacement), text);

/**
 * @param {string} pattern
 * @param {string} text
 */
const isMatch = (pattern, text) => new RegExp(pattern, "u").test(text);

/**
 * @param {string} text
 * @param {string} signs
 */
const hasAny = (text, signs) => [...signs].some((sign) => text.includes(sign));

/**
 * @param {string} code
 * @param {string} tried
 */
const fits = (code, tried) => [...code].every((sign, at) => sign === "*" || [sign, "."].includes(tried[at] ?? "."));

/** Every try at one turn of a quiz, with its reply. */
export class TurnTable {
  /** @param {import("./data.js").Turn} turn */
  constructor(turn) {
    /** @type {Entry[]} */
    this.entries = turn.entries.map((number) => lesson.entries[number]).map((entry) => {
      const [reply, move] = entry.slice(6).split(" ");
      return { code: entry.slice(0, 6), reply: lesson.replies[Number(reply)], move };
    });
  }

  /**
   * The reply to a try, and whether the try was a move.
   * @param {string} typed
   * @returns {import("./data.js").Reply & { isMove: boolean }}
   */
  judge(typed) {
    const found = rewritten(typed, lesson.moves.rules).split(" ").map((tried) => {
      const entry = /** @type {Entry} */ (this.entries.find(({ code }) => fits(code, tried)));
      return { tried, ...entry };
    });
    const { tried, reply, move } = found.find((entry) => entry.move || entry.reply.tone !== "wrong") ?? found[0];
    const falseClaim = move && lesson.moves.claims.find(([said, shown]) => hasAny(typed, said) && !hasAny(move, shown));
    if (reply.line && !falseClaim) return { ...reply, isMove: true };
    const told = falseClaim ? { tone: "neutral", words: falseClaim[2] } : reply;
    /** @type {Record<string, string | undefined>} */
    const fillings = { from: tried.slice(1, 3), to: tried.slice(3, 5), move, typed };
    const words = told.words.replace(/\{(\w+)\}/g, (_, blank) => escaped(fillings[blank] ?? ""));
    return { ...told, words, isMove: Boolean(move && !falseClaim) };
  }

  /** @param {string} square */
  isOwn(square) {
    return this.entries.some(({ code }) => code.slice(1, 3) === square);
  }

  /** @param {string} from */
  targets(from) {
    const moves = this.entries.filter(({ code, move }) => move && code.slice(1, 3) === from);
    return [...new Set(moves.map(({ code }) => code.slice(3, 5)))].filter((to) => to !== from);
  }
}

/**
 * Whether `typed` names each thing once and nothing else.
 * @param {import("./data.js").AskData} ask
 * @param {string} typed
 */
export function isAnswer({ patterns, lookalikes }, typed) {
  if (lookalikes.some((pattern) => isMatch(pattern, typed))) return false;
  const { letters, rules, filler } = lesson.words;
  let left = rewritten([...typed.toLowerCase()].map((sign) => letters[sign] ?? sign).join(""), rules);
  for (const pattern of patterns) {
    if (!isMatch(pattern, left)) return false;
    left = left.replace(new RegExp(pattern, "u"), " ");
  }
  return isMatch(filler, left);
}
