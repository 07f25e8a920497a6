import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { htmlReport } from "../../src/plot/index.ts";
import { gallery } from "./gallery.ts";
import { parse, textsOf } from "./svg.ts";

const MARKUP = `<b>&lt;"`;
const charts = gallery(MARKUP);

test.each(Object.entries(charts))("%s is one SVG in which users' text stays text", (_, chart) => {
  const svg = parse(chart).documentElement;
  expect(svg.getAttribute("xmlns")).toBe("http://www.w3.org/2000/svg");
  expect(svg.querySelector("b")).toBeNull();
  expect(chart.toSvg()).not.toMatch(/<b>|NaN|undefined/);
  expect(textsOf(chart)).toContain(chart.title);
  expect(textsOf(chart).join("|").replace(/\\"/g, '"')).toContain(MARKUP);
  expect(
    parseHTML(chart.toHtml()).document.querySelectorAll("figure > svg, .wide > svg"),
  ).toHaveLength(1);
});

test("a report's text stays text, and only trustedHtml is markup", () => {
  const text = "</title></pre><script>alert(1)</script>&amp;";
  const html = htmlReport({
    title: text,
    blocks: [
      text,
      ...[1, 2, 3, 4].map(() => ({ heading: text })),
      {
        header: [text, "n"],
        table: [
          [text, 1234.5678],
          [null, 0.123456],
        ],
      },
      { code: text, summary: text },
      { trustedHtml: "<hr>" },
    ],
  });
  const { document } = parseHTML(html);
  expect(html).not.toContain("<script");
  expect(document.querySelectorAll("hr")).toHaveLength(1);
  for (const tag of ["h1", "p", "h2", "nav a", "th", "td", "pre", "summary"]) {
    expect(document.querySelector(tag)!.textContent).toBe(text);
  }
  const cells = [...document.querySelectorAll("td")].map((cell) => cell.textContent);
  expect(cells.slice(1)).toEqual(["1,235", "–", "0.1235"]);
});
