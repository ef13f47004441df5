// Exported pages in a real browser. CHS names the binary, and .ci/run installs the packages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const require = createRequire(new URL("../../.ci/", import.meta.url));
const puppeteer = require("puppeteer-core");
const axe = require("axe-core");

/** Only a failing test waits this long, in milliseconds. */
const PATIENCE = 60_000;

export const DESK = { width: 1100, height: 800 };
export const PHONE = { width: 375, height: 553, hasTouch: true };
export const LANDSCAPE = { width: 667, height: 331, hasTouch: true };

const folder = mkdtempSync(join(tmpdir(), "chs-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
let files = 0;

/** @param {string} path In the repository. */
export const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/**
 * @param {string} extension
 * @param {string | Uint8Array} content
 */
export function written(extension, content) {
  const path = join(folder, `file-${++files}.${extension}`);
  writeFileSync(path, content);
  return path;
}

/**
 * Neither browser can look up a name, so neither calls home. Firefox has the dark theme.
 * @param {"chromium" | "firefox-esr"} name
 */
export function launch(name) {
  const executablePath = execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
  const own = {
    chromium: { pipe: true, args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu", ...asRoot] },
    "firefox-esr": {
      browser: "firefox",
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "dom.w3c_touch_events.enabled": 1,
        "layout.css.prefers-color-scheme.content-override": 0,
      },
    },
  };
  return puppeteer.launch({ executablePath, timeout: PATIENCE, ...own[name] });
}

/** A reader with one exported page open. */
export class Reader {
  /**
   * @param {import("puppeteer-core").Browser} browser
   * @param {string} lesson A file to export.
   * @param {{ width: number, height: number, hasTouch?: boolean }} window
   * @param {string[]} flags
   */
  static async open(browser, lesson, window, flags = []) {
    const html = join(folder, `page-${++files}.html`);
    execFileSync(process.env.CHS, ["export", lesson, "-o", html, ...flags]);
    const reader = new Reader();
    const page = await browser.newPage();
    Object.assign(reader, { page, url: pathToFileURL(html).href, hasTouch: window.hasTouch, troubles: [] });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => reader.troubles.push(error));
    page.on("console", (message) => message.type() === "error" && reader.troubles.push(message.text()));
    page.on("dialog", (dialog) => reader.troubles.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => {
      if (![reader.url, "data:,"].includes(request.url().split("#")[0])) reader.troubles.push(request.url());
    });
    await page.setViewport(window);
    await page.goto(reader.url);
    return reader;
  }

  /**
   * What an element shows, or a picture's text form.
   * @param {string} selector
   */
  text(selector) {
    return this.page.$eval(selector, (element) => element.getAttribute("aria-label") ?? element.innerText);
  }

  /**
   * Waits for an element to show this text.
   * @param {string} selector
   * @param {string} part
   */
  async expect(selector, part) {
    const deadline = Date.now() + PATIENCE;
    for (let text; !(text = await this.text(selector).catch(String)).includes(part); ) {
      assert.ok(Date.now() < deadline, `no "${part}" in ${selector}: ${text}`);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }

  /** @param {string} selector */
  box(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  /**
   * Asserts that each is wholly in the window, and has nothing cut off.
   * @param {...string} selectors
   */
  async sees(...selectors) {
    for (const selector of selectors) {
      const isWhole = await this.page.$eval(selector, (element) => {
        const { top, bottom, height } = element.getBoundingClientRect();
        return height > 2 && top > -1 && bottom < innerHeight + 1 && element.scrollHeight <= element.clientHeight + 2;
      });
      assert.ok(isWhole, `${selector} is at ${JSON.stringify(await this.box(selector))}`);
    }
  }

  /** @param {string} selector */
  scrollTo(selector) {
    return this.page.$eval(selector, (element) => element.scrollIntoView({ block: "center" }));
  }

  /**
   * Clicks, or on a phone taps.
   * @param {string} selector
   */
  async press(selector) {
    await this.page.$eval(selector, (element) => element.scrollIntoView({ block: "nearest" }));
    const { x, y, width, height } = await this.box(selector);
    await this.touch([x + width / 2, y + height / 2]);
  }

  /** @param {[number, number]} point */
  touch(point) {
    return this.hasTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point);
  }

  /**
   * The middle of a square, on a board that has White below.
   * @param {string} section
   * @param {string} name
   */
  async square(section, name) {
    const { x, y, width, height } = await this.box(`${section} .diagram`);
    const [column, row] = ["abcdefgh".indexOf(name[0]), 8 - Number(name[1])];
    return [x + (width * (column + 1)) / 9, y + (height * (row + 0.7)) / 8.7].map(Math.round);
  }

  /**
   * @param {string} section
   * @param {string} squares
   */
  async touchSquares(section, squares) {
    await this.scrollTo(`${section} .diagram`);
    for (const name of squares.split(" ")) await this.touch(await this.square(section, name));
  }

  /**
   * @param {string} section
   * @param {string} from
   * @param {string} to
   */
  async drag(section, from, to) {
    await this.scrollTo(`${section} .diagram`);
    const [start, end] = [await this.square(section, from), await this.square(section, to)];
    const { mouse, touchscreen } = this.page;
    await (this.hasTouch ? touchscreen.touchStart(...start) : mouse.move(...start).then(() => mouse.down()));
    for (const point of [start.map((length, axis) => Math.round((length + end[axis]) / 2)), end]) {
      await (this.hasTouch ? touchscreen.touchMove(...point) : mouse.move(...point));
    }
    await this.page.waitForSelector(`${section} .carried[transform]`);
    await (this.hasTouch ? touchscreen.touchEnd() : mouse.up());
  }

  /** @param {...string} keys */
  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * @param {string} section
   * @param {string} typed
   */
  async answer(section, typed) {
    await this.page.$eval(`${section} input`, (input, value) => Object.assign(input, { value }).focus(), typed);
    await this.type("Enter");
  }

  /**
   * The text of each printed sheet.
   * @param {"A4" | "Letter"} format
   */
  async print(format) {
    const pdf = written("pdf", await this.page.pdf({ format, timeout: PATIENCE }));
    return execFileSync("pdftotext", ["-raw", pdf, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);
  }

  /** Asserts that the page is accessible and fits its window, and that nothing went wrong or out. */
  async finish() {
    await this.page.evaluate(axe.source);
    const violations = await this.page.evaluate(async () => {
      const found = await globalThis.axe.run({ resultTypes: ["violations"], preload: false });
      return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    });
    assert.deepEqual(violations, []);
    assert.ok(await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await this.close();
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.troubles, []);
  }
}
