// Questions, answered by finger, mouse and keyboard. Each test gets a function that opens a page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { DESK, LANDSCAPE, PHONE, project, written } from "./harness.mjs";

/** @param {number} number */
const question = (number) => `section:has(#question-${number})`;

export async function triesGetTheRepliesOfTheTable(open) {
  const reader = await open(project("tests/data/lessons/tries.chs"), DESK);
  const rows = readFileSync(project("tests/data/lessons/tries.tsv"), "utf8").trimEnd().split("\n").slice(1);
  for (const [number, typed, tone, reply] of rows.map((row) => row.split("\t"))) {
    await reader.answer(question(number), typed);
    const told = await reader.page.$eval(`${question(number)} .feedback`, (p) => [p.classList[1], p.textContent]);
    assert.deepEqual(told, [tone, reply], typed);
  }
  await reader.expect(".score", "You solved 13 of 13, 5 at the first try.");
  await reader.finish();
}

export async function progressOutlivesAReloadUntilItIsStartedAgain(open) {
  const reader = await open(project("tests/data/lessons/short.chs"), DESK);
  await reader.touchSquares(".quiz", "d5 d6");
  await reader.expect(".quiz .feedback", "d5-d6 is illegal: the knight on d5 cannot reach d6.");
  await reader.drag(".quiz", "d5", "c7");
  await reader.expect(".quiz .diagram", "Black king d8");
  await reader.press(".ask [name=give-up]");
  await reader.page.reload();
  await reader.expect(".ask", "25");
  await reader.touchSquares(".quiz", "c7 a8");
  await reader.expect(".score", "You solved 1 of 2, 1 at the first try.");
  await Promise.all([reader.page.waitForNavigation(), reader.press(".resumed button")]);
  await reader.expect(".quiz .diagram", "knight d5");
  assert.equal((await reader.page.$$("form, .score[hidden], .resumed[hidden]")).length, 4);
  await reader.finish();
}

const BY_TOUCH = `title "By touch"
  setup r3k3/8/8/3N4/8/8/8/4K3 w; say "${"Some words come first. ".repeat(12)}"
  quiz "Win the rook." Nc7+ (Nf6+? {Check, and nothing more, as the king steps aside.} Ke7) Kd8 Nxa8
  setup 4k3/8/8/8/8/8/8/4K2R w K - 0 1; quiz "Castle." O-O
  setup 7k/P7/6K1/8/8/8/8/8 w; quiz "Mate." a8=Q#`;

export async function aFingerPlaysAndTheReplyIsInView(open) {
  for (const window of [PHONE, LANDSCAPE]) {
    const reader = await open(written("chs", BY_TOUCH.replace("By touch", `${window.width} wide`)), window);
    const [fork, castling, mate] = [1, 2, 3].map(question);
    await reader.drag(fork, "d5", "f6");
    await reader.expect(`${fork} .feedback`, "nothing more");
    await reader.sees(`${fork} .diagram`, `${fork} .feedback`);
    await reader.expect(`${fork} .diagram`, "White knight d5");
    const flash = await reader.page.$eval(".diagram", (board) => getComputedStyle(board).webkitTapHighlightColor);
    assert.ok([undefined, "rgba(0, 0, 0, 0)"].includes(flash));

    await reader.touchSquares(castling, "e1 h1");
    await reader.expect(`${castling} .feedback`, "O-O. Solved!");
    await reader.sees(`${castling} .diagram`, `${castling} .feedback`);

    await reader.touchSquares(mate, "a7 a8");
    await reader.expect(`${mate} .feedback`, "What does the pawn become");
    await reader.sees(`${mate} .choices`);
    assert.deepEqual((await reader.text(`${mate} .choices`)).split(/\s+/), ["Queen", "Rook", "Bishop", "Knight"]);
    await reader.press(`${mate} .choices :nth-child(2)`);
    await reader.expect(`${mate} .diagram`, "White rook a8");
    // That is another mate than the author's, whose own can still be stepped through.
    await reader.press(`${mate} [name=back]`);
    await reader.expect(`${mate} .diagram`, "White pawn a7");
    await reader.press(`${mate} [name=forward]`);
    await reader.expect(`${mate} .diagram`, "White queen a8");
    await reader.finish();
  }
}

export async function aPawnsCaptureIsNoBishops(open) {
  const reader = await open(written("chs", `setup 4k3/8/8/8/2p5/1P6/8/4KB2 w; ask "Take it." "bxc4"`), DESK);
  await reader.answer(".ask", "Bxc4");
  await reader.expect(".ask .feedback", "Not quite.");
  await reader.answer(".ask", "bxc4");
  await reader.expect(".ask .feedback", "Right!");
  await reader.finish();
}

export async function aUsersTextStaysText(open) {
  const text = "</noscript></script><img src=x onerror=alert(1)> [x](javascript:alert(2)) <!-- &amp; {typed";
  const script = `let t = '${text}'; title $t; say $t; print $t; e4; comment $t; show
    quiz $t hint $t e5 {${text}}; ask $t $t; [$t] | map name: $it`;
  const games = `[White "${text}"]\n[Event "${text}"]\n1. e4 {${text}} *\n\n`.repeat(14);
  const lesson = await open(written("chs", script), PHONE);
  await lesson.press("[name=hint]");
  await lesson.expect(".quiz .feedback", text);
  await lesson.answer(".quiz", "e5");
  await lesson.expect(".quiz .feedback", `e5 — ${text}`);
  await lesson.answer(".ask", text);
  for (const part of [".ask .shown", ".now", "td"]) await lesson.expect(part, text);
  assert.equal(await lesson.page.$("main :is(a, img, script)"), null);
  await lesson.finish();

  const collection = await open(written("pgn", games), DESK);
  await collection.scrollTo("#game-14");
  await collection.expect("#game-14 .moves", text);
  assert.equal(await collection.page.$("main :is(img, script)"), null);
  await collection.close();
}

export async function aBoardThatShowsTheSolutionWaitsForTheAnswer(open) {
  const fork = "setup r3k3/8/8/3N4/8/8/8/4K3 w; quiz 'Win.' Nc7+ Kd8 Nxa8; say 'The rook is gone.'; show\n";
  const reader = await open(written("chs", `title "Veiled"; ${fork.repeat(2)}`), DESK);
  const seen = () => reader.page.$$eval(".reveal", (all) => all.map((it) => it.innerText.includes("gone")));
  assert.deepEqual(await seen(), [false, false]);
  await reader.press(`${question(1)} [name=give-up]`);
  assert.deepEqual(await seen(), [true, false]);
  await reader.finish();
}
