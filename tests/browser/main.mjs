// Every test of the page, in each browser in turn. `cargo test -- --ignored browser` runs this.
import { after, before, describe, test } from "node:test";

import { Reader, launch } from "./harness.mjs";
import * as print from "./print.mjs";
import * as quizzes from "./quizzes.mjs";
import * as reading from "./reading.mjs";

for (const name of ["chromium", "firefox-esr"]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser?.close());
    for (const [title, run] of Object.entries({ ...quizzes, ...reading, ...print })) {
      test(`${name} ${title}`, () => run((...what) => Reader.open(browser, ...what)));
    }
  });
}
