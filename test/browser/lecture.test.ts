import { execFileSync, spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
} from "vitest";
import { htmlReport } from "../../src/plot/index.ts";
import { gallery } from "../plot/gallery.ts";
import { launchChromium, launchFirefox } from "./browsers.ts";

const REPORT = "build/lecture.html";
const folder = mkdtempSync(join(tmpdir(), "treemoot-lecture-"));
const TIED = Array.from({ length: 13 }, (_, at) => `Entry number ${at + 10}`);
let browser: Browser;
let page: Page;
let url: string;
let problems: string[];

beforeAll(async () => {
  const file = join(folder, "class & co.csv");
  writeFileSync(file, "Name;Depth;Accuracy\n<b>one</b>;4;91,5\ntwo;6;90\nthree;;99\n");
  mkdirSync(join(folder, "other"));
  const namesake = join(folder, "other", "class & co.csv");
  writeFileSync(
    namesake,
    `name,accuracy,depth\n${TIED.map((name) => `${name},97.04,5\n`).join("")}`,
  );
  const earlier = existsSync(REPORT) && readFileSync(REPORT);
  const output = execFileSync("npm", ["run", "--silent", "lecture", "--", file, namesake], {
    encoding: "utf8",
  });
  // The copy frees build/ of a report about this test's made-up class.
  const copy = join(folder, "lecture.html");
  copyFileSync(output.trim(), copy);
  if (earlier) writeFileSync(REPORT, earlier);
  else rmSync(REPORT);
  url = pathToFileURL(copy).href;
});
afterAll(() => {
  rmSync(folder, { recursive: true });
});

const status = () => page.locator("#status").innerText();
const picture = (id) => page.locator(`#${id} [aria-label=raster]`).innerHTML();
const settle = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
const press = (name) => page.getByRole("button", { name }).click().then(settle);

/** Clicks at x and y, each from 0 to 100. */
async function place(label, x, y) {
  await page.getByLabel(label, { exact: true }).check();
  await page.locator("#regions").scrollIntoViewIfNeeded();
  await settle();
  const box = (await page.locator("#regions [aria-label=frame]").boundingBox())!;
  await page.mouse.click(box.x + (box.width * x) / 100, box.y + box.height * (1 - y / 100));
  await settle();
}

/** The darkest colour of the disagreement map, and the colour under the ring if there is one. */
const shadesOnMap = () =>
  page.$eval("#disagreement svg", (svg) => {
    const paths = [...svg.querySelectorAll<SVGPathElement>("[aria-label=raster] path")];
    const darkest = paths.map((path) => path.getAttribute("fill")).sort()[0];
    const ring = svg.querySelector('circle[r="9"]')?.getBoundingClientRect();
    if (!ring) return [darkest];
    const centre = new DOMPoint(ring.x + ring.width / 2, ring.y + ring.height / 2);
    const under = paths.find((path) =>
      path.isPointInFill(centre.matrixTransform(path.getScreenCTM()!.inverse())),
    );
    return [darkest, under!.getAttribute("fill")];
  });

/** Texts that overlap another in their chart, or stick out of it. */
const misplacedTexts = () =>
  page.$$eval("svg", (charts) =>
    charts.flatMap((svg) => {
      const whole = svg.getBoundingClientRect();
      if (whole.width === 0) return [];
      // The letters alone: Firefox's getBoundingClientRect includes their halo.
      const texts = [...svg.querySelectorAll("text")].map((text) => {
        const { x, y, width, height } = text.getBBox();
        const [from, to] = [new DOMPoint(x, y), new DOMPoint(x + width, y + height)].map((corner) =>
          corner.matrixTransform(text.getScreenCTM()!),
        );
        const box = new DOMQuad(from, from, to, to).getBounds();
        return { text: text.textContent, box };
      });
      const shared = (a, b) => [
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
      ];
      return texts
        .filter(({ box }, at) => {
          const [across, up] = shared(box, whole);
          const collides = texts
            .slice(0, at)
            .some((other) => shared(box, other.box).every((length) => length > 2));
          return collides || across < box.width - 1 || up < box.height - 1;
        })
        .map(({ text }) => `${svg.firstChild!.textContent}: ${text}`);
    }),
  );

/** Charts and cells that a reader would have to scroll sideways for, and text too small to read. */
const hiddenParts = () =>
  page.$$eval("svg, td, svg text", (parts) =>
    parts
      .filter((part) => {
        const { right, width } = part.getBoundingClientRect();
        if (width === 0) return false;
        if (part.tagName !== "text")
          return right > document.querySelector("main")!.getBoundingClientRect().right + 1;
        const svg = part.closest("svg")!;
        const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
        return scale * parseFloat(getComputedStyle(part).fontSize) < 9;
      })
      .map((part) => part.textContent!.slice(0, 40)),
  );

test.each([
  ["name,accuracy,depth\none,90,3\ntwo,high,4\n", /bad\.csv, line 3: the accuracy.*"high"/],
  ["name,score,depth\none,90,3\n", /bad\.csv has no column "accuracy"/],
])("a bad class file stops an exercise with a message in its own terms", (content, message) => {
  const file = join(folder, "bad.csv");
  writeFileSync(file, content);
  const run = spawnSync("npx", ["tsx", "examples/6-man-vs-machine.ts", file], { encoding: "utf8" });
  expect(run.status).toBe(1);
  expect(run.stderr).toMatch(message);
  expect(run.stderr).not.toMatch(/ {4}at |train/);
});

test.each([
  ["1-two-heads", 'metric = "balancedAccuracy"', 'metric = "f1"', /metric f1/],
  ["1-two-heads", "[1, 3, 3, 4]", "[1, 2, 4, 4]", /differ on 0 of the 4 rows.*left out/],
  ["4-adaboost", '["yes", "yes"', '["yes", "no"', /best of these stumps/],
])("%s stays true when %s becomes %s", (name, from, to, expected) => {
  const edited = `examples/edited-${name}.ts`;
  onTestFinished(() => [edited, `build/edited-${name}.html`].forEach((path) => rmSync(path)));
  writeFileSync(edited, readFileSync(`examples/${name}.ts`, "utf8").replace(from, to));
  const text = execFileSync("npx", ["tsx", edited], { encoding: "utf8" });
  expect(text).toMatch(expected);
  expect(text).not.toMatch(/undefined|NaN/);
  const changes = [...text.matchAll(/(rises|falls) from ([\d.]+)% to ([\d.]+)%/g)];
  expect(changes.map(([, verb]) => verb)).toEqual(
    changes.map(([, , a, b]) => (+b > +a ? "rises" : "falls")),
  );
});

describe.each([
  ["Chromium", launchChromium],
  ["Firefox", launchFirefox],
])("in %s", (browserName, launch) => {
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());
  beforeEach(async () => {
    problems = [];
    page = await browser.newPage();
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.url() !== url && problems.push(request.url()));
    page.setDefaultTimeout(120_000);
    await page.goto(url);
    await expect.poll(status).toContain("10 points");
  });
  afterEach(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  describe("the report", () => {
    test("has eight exercises, and every claim holds", async () => {
      expect((await page.locator("h2").allInnerTexts()).map((text) => text[0]).join("")).toBe(
        "12345678P",
      );
      const texts = await page.locator("p, td").allInnerTexts();
      expect(texts.filter((text) => /does not bear out|NaN|undefined|null/.test(text))).toEqual([]);
      const prose = texts.join("\n");
      expect(prose).toContain("0.8168");
      expect(prose).toContain("within 1.5 points");
    });

    test.runIf(browserName === "Chromium")("follows a dark theme, charts included", async () => {
      await page.emulateMedia({ colorScheme: "dark" });
      const style = (selector, name) =>
        page.$eval(selector, (one, key) => getComputedStyle(one)[key], name);
      expect(await style("body", "backgroundColor")).toBe("rgb(20, 20, 20)");
      expect(await style("body", "color")).toBe("rgb(227, 230, 234)");
      expect(await style("figure svg", "filter")).toContain("invert");
    });

    test("overlays a class's file, as text", async () => {
      const texts = await page
        .locator("svg:visible", { hasText: "Man vs Machine" })
        .locator("text")
        .allTextContents();
      expect(texts).toEqual(
        expect.arrayContaining(["<b>one</b>", "class & co.csv (1)", "13 tied"]),
      );
      for (const name of TIED) expect(texts.join()).toContain(name);
      expect(await page.content()).not.toContain(folder);
      expect(texts).not.toContain("two");
      expect(await page.locator("b").count()).toBe(0);
    });

    test.each([1100, 700, 390, 360])(
      "has no overlapping or clipped text at %d pixels",
      async (width) => {
        await page.setViewportSize({ width, height: 800 });
        await settle();
        expect(await misplacedTexts()).toEqual([]);
        expect(await hiddenParts()).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
          width,
        );
      },
    );
  });

  describe("charts saved in Node", () => {
    test("are well-formed XML, whatever the text", async () => {
      const files = Object.values(gallery("</svg>]]>&\u00a0\u0001\ud800")).map((chart) =>
        chart.toSvg(),
      );
      const errors = await page.evaluate(
        (texts) =>
          texts.map(
            (text) =>
              new DOMParser().parseFromString(text, "image/svg+xml").querySelector("parsererror")
                ?.textContent,
          ),
        files,
      );
      expect(errors.filter(Boolean)).toEqual([]);
    });

    test.each(["A rather long name, ", "WM", "長い名前の列"])(
      "make room for long names like %s",
      async (piece) => {
        await page.setContent(
          Object.values(gallery(piece.repeat(20)))
            .map((chart) => chart.toSvg())
            .join(""),
        );
        expect(await misplacedTexts()).toEqual([]);
      },
    );

    test("are whole and legible in a report on a phone", async () => {
      await page.setViewportSize({ width: 390, height: 800 });
      await page.setContent(
        htmlReport({ title: "All", blocks: Object.values(gallery("A rather long name ")) }),
      );
      expect([await hiddenParts(), await misplacedTexts()]).toEqual([[], []]);
    });
  });

  test("compare's report is whole and legible on a phone", async () => {
    const report = join(folder, "compare.html");
    const flags = "data/segment-train.csv --test data/segment-test.csv --trees 3 --report";
    if (!existsSync(report))
      execFileSync("node", ["dist/node/cli.js", "compare", ...flags.split(" "), report], {
        stdio: "pipe",
      });
    await page.setViewportSize({ width: 390, height: 800 });
    await page.setContent(readFileSync(report, "utf8"));
    expect(await page.locator("td", { hasText: "recommended" }).isVisible()).toBe(true);
    expect([await hiddenParts(), await misplacedTexts()]).toEqual([[], []]);
  });

  describe("the playground", () => {
    test("goes from no points, through one class, to a boundary between the clicks", async () => {
      await press("Clear");
      expect(await status()).toMatch(/^0 points.*two classes/);
      await press("Ask for the next point");
      expect(await status()).toContain("ringed point");
      await place("A", 10, 50);
      expect(await status()).toMatch(/^1 point\..*two classes/);
      await place("B", 50, 50);
      await page.getByLabel("Ensemble").selectOption("AdaBoost");
      await settle();
      expect(await picture("regions")).toMatch(/d="M0 0h30v1/);
      await press("Undo");
      expect(await status()).toMatch(/^1 point\./);
    });

    test("redraws for every ensemble, combiner, threshold and measure", async () => {
      for (const [menu, board, distinct] of [
        ["ensemble", "regions", 7],
        ["measure", "disagreement", 3],
        ["combiner", "regions", 4],
      ] as const) {
        const pictures = new Set();
        for (const choice of await page.locator(`#${menu} option`).allInnerTexts()) {
          await page.selectOption(`#${menu}`, choice);
          await settle();
          pictures.add(await picture(board));
        }
        expect(pictures.size, menu).toBeGreaterThanOrEqual(distinct);
      }
      await page.locator("#threshold").fill("1");
      await settle();
      expect(await page.locator("#regions [aria-label=raster] path").count()).toBe(1);
    });

    test("asks about the gap between the classes, and takes the answer", async () => {
      await press("Clear");
      for (const y of [10, 50, 90]) {
        await place("A", 20, y);
        await place("B", 80, y);
      }
      await page.getByLabel("Ensemble").selectOption("Extra trees");
      await press("Ask for the next point");
      const x = Number((await status()).match(/at \((\d+)/)![1]);
      expect(x).toBeGreaterThan(20);
      expect(x).toBeLessThan(80);
      await press("Label it");
      expect(await status()).toMatch(/^7 points/);
    });

    test("rings the darkest cell of the map, whatever the menus say, or says there is none", async () => {
      await press("Clear");
      for (const y of [10, 50, 90]) {
        await place("A", 40, y);
        await place("B", 60, y);
      }
      for (const ensemble of [
        "Bagging",
        "Bagging",
        "Bagging",
        "Bagging",
        "Bagging",
        "Extra trees",
        "AdaBoost",
      ]) {
        await press("Ask for the next point");
        await page.getByLabel("Ensemble").selectOption(ensemble);
        await settle();
        const [darkest, ringed] = await shadesOnMap();
        if (ringed === undefined) {
          expect([darkest, await status()]).toEqual([
            "#ffffff",
            expect.stringContaining("Nothing is disputed"),
          ]);
          continue;
        }
        expect(ringed).toBe(darkest);
        expect(ringed).not.toBe("#ffffff");
        const isLeft = Number((await status()).match(/at \((\d+)/)![1]) <= 50;
        await page.getByLabel(isLeft ? "A" : "B", { exact: true }).check();
        await press("Label it");
      }
    });

    test("says why combiners coincide, and lets either class be positive", async () => {
      expect(await status()).toMatch(/same as majority.*only votes to count/);
      await page.locator("#threshold").fill("0.9");
      await settle();
      const before = await picture("regions");
      await page.getByLabel("Positive class").selectOption("A");
      await settle();
      expect(await status()).toContain("A wins where");
      expect(await picture("regions")).not.toBe(before);
    });

    test("takes Space as no click, and two classes on one spot as no error", async () => {
      await press("Clear");
      await page.getByLabel("Ensemble").selectOption("AdaBoost");
      await place("A", 50, 50);
      await page.getByLabel("B", { exact: true }).check();
      await page.locator("#regions").press("Enter");
      await page.keyboard.press("Space");
      await settle();
      expect(await status()).toMatch(/^2 points/);
      expect(await status()).not.toMatch(/adaBoost|estimator/);
    });

    test("keeps its status on a phone's screen", async () => {
      await page.setViewportSize({ width: 390, height: 700 });
      await page.locator("#ask").evaluate((button) => button.scrollIntoView());
      await press("Ask for the next point");
      const { y, height } = (await page.locator("#status").boundingBox())!;
      expect(y).toBeGreaterThan(0);
      expect(y + height).toBeLessThanOrEqual(701);
    });

    test("works from the keyboard alone", async () => {
      await page.getByLabel("A", { exact: true }).focus();
      for (const key of ["ArrowRight", "ArrowRight", "Tab", "Tab", "Tab", "Tab"])
        await page.keyboard.press(key);
      await settle();
      for (const key of ["ArrowLeft", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
      expect(await status()).toContain("(48, 54)");
      await page.keyboard.press("Enter");
      await settle();
      expect(await status()).toMatch(/^11 points/);
      expect(await page.locator("#regions [aria-label=raster] path").count()).toBe(3);
    });

    test("redraws once for a burst of clicks, and stops at its limit", async () => {
      const redraws = await page.evaluate(async () => {
        const board = document.querySelector("#regions")!;
        const { left, top, width, height } = board
          .querySelector("[aria-label=frame]")!
          .getBoundingClientRect();
        let count = 0;
        new MutationObserver((changes) => (count += changes.length)).observe(board, {
          childList: true,
        });
        for (let click = 1; click < 600; click++) {
          const [across, down] = [0.618, 0.414].map((step) => 0.05 + 0.9 * ((click * step) % 1));
          board.dispatchEvent(
            new MouseEvent("click", {
              clientX: left + width * across,
              clientY: top + height * down,
            }),
          );
        }
        await new Promise((done) => requestAnimationFrame(done));
        return count;
      });
      expect(redraws).toBe(1);
      expect(await status()).toMatch(/^500 points.*the most/);
    });
  });
});
