// Games, stepped through and looked up. Each test gets a function that opens a page.
import assert from "node:assert/strict";

import { DESK, LANDSCAPE, PHONE, project, written } from "./harness.mjs";

export async function keysStepThroughALesson(open) {
  const reader = await open(project("tests/data/lessons/short.chs"), DESK);
  await reader.expect(".board .diagram", "Arrow");
  await reader.type("ArrowLeft");
  await reader.expect(".now", "1... e5 Solid.");
  await reader.type("ArrowLeft", "2", "ArrowRight");
  await reader.expect(".board .diagram", "Black pawn c5");
  // From the end of the variation, back to where it branched off.
  await reader.type("ArrowRight");
  await reader.expect(".board [aria-current]", "1. e4");
  await reader.type("f", "ArrowRight", "ArrowRight", "ArrowRight");
  await reader.expect(":focus", "Win the rook.");
  await reader.type("Tab", "n", "c", "7", "Enter");
  await reader.expect(".quiz .feedback", "Black replies");
  assert.ok(await reader.page.$(".board .live[data-below=black]"));
  await reader.finish();
}

export async function aCollectionHasAListAFilterAndLinks(open) {
  const game = (_, index) => `[White "Müller ${index + 1}"]\n[Black "Li"]\n[Round "4"]\n[Date "2020.03.??"]\n1. e4 e5 1-0\n\n`;
  const reader = await open(written("pgn", Array.from({ length: 60 }, game).join("")), DESK);
  await reader.expect("nav li", "round 4 · 2020.03 · 1-0");
  // The keys drive the game in view, and not the one above it that has the focus.
  await reader.press("#game-1 [name=last]");
  await reader.page.$eval("#game-2", (article) => scrollBy(0, article.getBoundingClientRect().top - 250));
  await reader.type("ArrowRight");
  await reader.expect("#game-2 [aria-current]", "1. e4");

  await reader.page.type("nav input", "muller 57");
  await reader.expect("nav output", "1 of 60 games");
  await reader.press("nav li:not([hidden]) a");
  await reader.expect("article:has(:focus)", "Müller 57");
  await reader.page.reload();
  await reader.sees("#game-57 .diagram");
  await reader.type("ArrowRight");
  await reader.expect("#game-57 .diagram", "White pawn e4");
  assert.ok(await reader.page.$("#game-30 noscript"), "games that are not in view wait");
  await reader.finish();
}

export async function aPhoneShowsBoardMoveAndWholeComment(open) {
  const filler = Array.from({ length: 20 }, () => "Nf3 {Out.} Nf6 Ng1 Ng8").join(" ");
  const long = `${"A long comment goes on and on. ".repeat(14)}The end.`;
  const file = written("pgn", `{First words.} 1. e4 {${long}} e5 (1... c5 2. Nf3 (2. c3)) ${filler} *`);
  const reader = await open(file, PHONE);
  await reader.press("[name=forward]");
  await reader.expect(".now", `1. e4 ${long}`);
  await reader.sees(".diagram", ".now", ".choices", ".controls");
  const buttons = await reader.box(".controls");
  await reader.press("[name=forward]");
  await reader.expect(".now", "1... e5");
  assert.deepEqual(await reader.box(".controls"), buttons);
  const indents = await reader.page.$$eval(".line, .variation", (lines) => lines.map((line) => line.offsetLeft));
  assert.ok(indents[1] < indents[2] && indents[2] < indents[3], `${indents}`);
  const [move, comment] = await reader.page.$$eval("[data-node='1'], [data-said='1']", (texts) =>
    texts.map((text) => getComputedStyle(text).color),
  );
  assert.notEqual(move, comment);
  await reader.press("[name=last]");
  await reader.page.waitForFunction(() => document.querySelector(".moves").scrollTop > 0);
  await reader.press("[name=first]");
  await reader.page.waitForFunction(() => document.querySelector(".moves").scrollTop === 0);
  await reader.finish();

  const sideways = await open(file, LANDSCAPE);
  await sideways.press("[name=forward]");
  await sideways.expect("[aria-current]", "1. e4");
  await sideways.sees(".diagram", ".controls", "[data-said='1']");
  await sideways.close();
}

export async function tagsCommentsAndGlyphsAreShownAsWritten(open) {
  const reader = await open(project("tests/data/lessons/scripts.pgn"), PHONE);
  // Each move and result reads from the left, whatever stands beside it.
  const torn = await reader.page.$$eval("[data-node], .result, .details > :last-child:not(:first-child)", (texts) =>
    texts.filter(({ firstChild: text }) => {
      const lefts = [...text.data].map((_, at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
      });
      return lefts.some((left, at) => left < lefts[at - 1]);
    }).map((text) => text.textContent),
  );
  assert.deepEqual(torn, []);
  const [first, second] = [await reader.box("[data-node='4']"), await reader.box("[data-node='5']")];
  assert.ok(first.top < second.top || first.left < second.left);
  for (const part of ["__init__ *Blitz* arena _2_", "2*3*4 lines.\nA second", "e5 =", "⌓ 2. f4 ↑", "Nc6 ⊕"]) {
    await reader.expect("#game-3", part);
  }
  await reader.finish();
}

export async function arrowsTablesAndGraphsAreDrawn(open) {
  const columns = Array.from({ length: 14 }, (_, index) => `column${index}: 123456`).join(", ");
  const script = `load "${project("tests/data/lessons/arrows.pgn")}"; show; 1..3 | map ${columns}
    reset; f3 {[%eval -0.5]} e5 {[%eval -0.6]} g4?? {[%eval #-1]} Qh4#; show`;
  const reader = await open(written("chs", script), PHONE);
  await reader.press(".variation b");
  await reader.expect(".diagram", "Arrow from d7 to d6");
  assert.ok((await reader.box("td")).height > 20);
  await reader.expect(".graph", "which end at 0%");
  await reader.press(".graph");
  await reader.expect("section:has(.graph) .now", "1... e5");
  const [isDark, ink] = await reader.page.evaluate(() => [
    matchMedia("(prefers-color-scheme: dark)").matches,
    Number(getComputedStyle(document.body).color.match(/\d+/)[0]),
  ]);
  assert.equal(ink > 128, isDark);
  await reader.finish();
}
