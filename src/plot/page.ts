import { escapeHtml, FONT, FONT_FIT } from "./text.ts";

/** The room that a phone's screen leaves inside the page's margins, in pixels. */
export const PHONE_WIDTH = 350;
/** A chart or table changes to its narrow form when the page is under one of these widths. */
const BREAKPOINTS = [280, 320, 350, 400, 460, 520, 600, 680, 760, 840];

/** A table's rows become cards, each cell under its heading, and a chart gives way to its twin. */
function narrowStyle(width: number): string {
  return `@container (width < ${width}px) { .needs-${width} {
  .wide, thead { display: none; }
  .narrow, table, tbody { display: block; }
  tr { display: flex; flex-wrap: wrap; gap: 0.2rem 1rem; padding: 0.5rem 0; border-top: 1px solid var(--rule); }
  td { padding: 0; border: 0; text-align: left; min-width: 0; }
  td:first-child { width: 100%; font-weight: bold; }
  td:empty { display: none; }
  td::before { content: attr(data-heading); display: block; color: var(--muted); font: 0.75rem ${FONT}; }
} }`;
}

// In the dark a chart's lightness is turned over and its hues are kept, legend and all.
const STYLE = `
:root { color-scheme: light dark; --ink: #1d232a; --paper: #fff; --muted: #59636e; --rule: #d5d9de;
  --panel: #f3f5f7; --link: #005a8f; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e3e6ea; --paper: #141414; --muted: #a5aeb8; --rule: #3a4047; --panel: #22262a; --link: #7cc4f2; }
  svg { filter: invert(0.92) hue-rotate(180deg); }
}
body { margin: 0 auto; padding: 1rem 1rem 4rem; max-width: 60rem; color: var(--ink); background: var(--paper);
  font: 1rem/1.55 ${FONT}; ${FONT_FIT}; overflow-wrap: break-word; }
main { container-type: inline-size; }
h1, h2, h3 { line-height: 1.2; }
h2 { margin-top: 3rem; padding-top: 1rem; border-top: 1px solid var(--rule); }
h3 { margin-top: 2rem; }
p { max-width: 46rem; }
a, summary { color: var(--link); }
figure, .table { margin: 1.25rem 0; max-width: 100%; overflow-x: auto; }
figure svg { display: block; width: 100%; height: auto; }
.narrow { display: none; max-width: ${1.25 * PHONE_WIDTH}px; }
.charts { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: flex-end; }
table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--rule); text-align: left; }
th { border-bottom: 2px solid var(--muted); vertical-align: bottom; }
.number { text-align: right; }
td.number { white-space: nowrap; }
pre { padding: 0.7rem 1rem; background: var(--panel); font-size: 0.82rem; white-space: pre-wrap; }
summary { cursor: pointer; }
`;

/** A whole HTML file that refers to no other. `body` is markup; `title` is text. */
export function page(title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${STYLE}${BREAKPOINTS.map(narrowStyle).join("\n")}</style>
</head>
<body>
<main>
${body}
</main>
</body>
</html>
`;
}

/** The class of something that takes its narrow form unless the page is `width` pixels wide. */
export function needing(width: number): string {
  return `needs-${BREAKPOINTS.find((least) => least >= width) ?? BREAKPOINTS.at(-1)}`;
}

/** Below this share of its size a chart's text is hard to read. */
export const SMALLEST_SCALE = 0.85;

/** A chart as part of a page, with the same chart drawn for a phone if it is too wide for one. */
export function figure(svg: string, width: number, narrowSvg?: string): string {
  if (narrowSvg === undefined) return `<figure style="width:${width}px">${svg}</figure>`;
  const least = Math.round(SMALLEST_SCALE * width);
  return (
    `<figure class="${needing(least)}" style="width:${width}px">` +
    `<div class="wide" style="min-width:${least}px">${svg}</div>` +
    `<div class="narrow">${narrowSvg}</div></figure>`
  );
}
