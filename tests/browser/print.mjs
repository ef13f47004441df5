// The page on paper. Each test gets a function that opens a page.
import assert from "node:assert/strict";

import { DESK, project, written } from "./harness.mjs";

const FORMATS = ["A4", "Letter"];

/**
 * @param {string} sheet
 * @param {RegExp} pattern
 */
const count = (sheet, pattern) => sheet.match(pattern)?.length ?? 0;

export async function eachSheetHasSoManyDiagrams(open) {
  const script = `title "A worksheet"; say "${"Look at checks first. ".repeat(20)}"
    for n in 1..24 { reset; quiz "Find the move that takes the centre best." hint "A pawn, and two steps." e4 }`;
  const reader = await open(written("chs", script), DESK, ["--per-page", "12"]);
  for (const format of FORMATS) {
    assert.deepEqual((await reader.print(format)).map((sheet) => count(sheet, /White to move/g)), [12, 12, 0]);
  }
  await reader.close();
}

export async function aQuestionStaysWithItsDiagram(open) {
  const script = `for n in 1..9 { title "Heading $n"; say "${"Words. ".repeat(40)}"; reset; quiz "Find it." e4
    if $n % 2 == 0 { reset; quiz "Again." d4 } else { reset; e4; e5; show; ask "Why?" 1 } }`;
  const reader = await open(written("chs", script), DESK);
  for (const format of FORMATS) {
    for (const sheet of await reader.print(format)) {
      assert.equal(count(sheet, /Heading/g), count(sheet, /Find it/g), sheet);
      assert.equal(count(sheet, /After 1/g), count(sheet, /Why/g), sheet);
    }
  }
  await reader.close();
}

export async function aGameReadsAsABook(open) {
  const reader = await open(project("tests/data/lessons/arrows.pgn"), DESK);
  await reader.press("[name=forward]");
  const [sheet] = await reader.print("A4");
  const order = ["After 2. Nf3", "Attacks e5.", "Philidor", "After 2... d6", "After 3. Bc4", "After 6. Nxf7", "Fork!", "1-0"];
  assert.deepEqual([...order].sort((a, b) => sheet.lastIndexOf(a) - sheet.lastIndexOf(b)), order, sheet);
  assert.ok(sheet.includes(order[0]) && !sheet.includes("Flip"));
  await reader.close();
}
