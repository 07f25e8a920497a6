import { type Committee, sumThreshold, TreemootError } from "treemoot";
import { plotDisagreement, plotPoints, plotRegions } from "treemoot/plot";
import { Board, type Place, SIDE } from "./board.ts";
import { CLASSES, COMBINERS, ENSEMBLES, MEASURES } from "./choices.ts";
import { emptiestPlace, explainCombiner, mostDisputedPlace, RESOLUTION } from "./map.ts";

/** With no more than these, a refit and a redraw fit between two clicks. */
const MOST_POINTS = 500;

const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const form = byId<HTMLFormElement>("playground");
const threshold = byId<HTMLInputElement>("threshold");
const answer = byId<HTMLButtonElement>("answer");

/** Fills a menu, and returns a reader of its choice. */
function menu<Name extends string>(id: string, names: readonly Name[]): () => Name {
  const select = byId<HTMLSelectElement>(id);
  select.append(...names.map((name) => new Option(name)));
  return () => select.value as Name;
}
const ensemble = menu("ensemble", Object.keys(ENSEMBLES) as (keyof typeof ENSEMBLES)[]);
const combiner = menu("combiner", COMBINERS);
const positive = menu("positive", CLASSES);
byId<HTMLSelectElement>("positive").value = "B";
const measure = menu("measure", Object.keys(MEASURES) as (keyof typeof MEASURES)[]);

type Point = { readonly place: Place; readonly label: string };
const start = {
  A: [
    [15, 70],
    [30, 85],
    [25, 45],
    [50, 65],
    [10, 25],
  ],
  B: [
    [45, 20],
    [70, 40],
    [85, 70],
    [80, 15],
    [60, 50],
  ],
} as const;
let points: readonly Point[] = Object.entries(start).flatMap(([label, places]) =>
  places.map((place) => ({ place, label })),
);
const history: (readonly Point[])[] = [];
let cross: Place = [SIDE / 2, SIDE / 2];
let isAsking = false;
/** The ringed place. It is found again at each redraw, so it follows the menus. */
let asked: Place | undefined;
let pendingFrame = 0;

const boards = ["regions", "disagreement"].map(
  (id) =>
    new Board(byId(id), {
      onPlace: (place) => addPoint(place ?? cross),
      onMove(by) {
        const [x, y] = cross.map((value, axis) => Math.min(Math.max(value + by[axis], 0), SIDE));
        cross = [x, y];
        for (const board of boards) board.moveCross(cross);
        byId("status").textContent = `The cross is at ${placeText(cross)}.`;
      },
    }),
);

function placeText(place: Place): string {
  return `(${place.map(Math.round).join(", ")})`;
}

function addPoint(place: Place): void {
  cross = place;
  const label = String(new FormData(form).get("label"));
  if (points.length < MOST_POINTS) setPoints([...points, { place, label }]);
}

function setPoints(next: readonly Point[], isUndo: boolean = false): void {
  if (!isUndo) history.push(points);
  points = next;
  isAsking = false;
  asked = undefined;
  redrawSoon();
}

/** The fitted ensemble, or in words why there is none. */
function fit(): Committee<string> | string {
  const labels = points.map(({ label }) => label);
  if (new Set(labels).size < 2) return "Place points of at least two classes to train an ensemble.";
  try {
    return ENSEMBLES[ensemble()].fit(
      points.map(({ place }) => place),
      labels,
    );
  } catch (error) {
    if (!(error instanceof TreemootError)) throw error;
    return `${ensemble()} finds no cut that does better than guessing, as when two classes share a spot. Add a point, or undo one.`;
  }
}

/** Until there is a committee, the place farthest from every point is the one to ask about. */
function nextPlace(model: Committee<string> | string, X: Place[]): Place | undefined {
  return typeof model === "string"
    ? emptiestPlace(X)
    : mostDisputedPlace(model, MEASURES[measure()], X);
}

/** However many events arrive, there is one refit for each frame. */
function redrawSoon(): void {
  cancelAnimationFrame(pendingFrame);
  pendingFrame = requestAnimationFrame(redraw);
}

function redraw(): void {
  const [X, y] = [points.map(({ place }) => place), points.map(({ label }) => label)];
  const model = fit();
  const next = isAsking ? nextPlace(model, X) : undefined;
  if (next && String(next) !== String(asked)) cross = next;
  asked = next;
  const view = {
    xDomain: [0, SIDE],
    yDomain: [0, SIDE],
    xLabel: "x",
    yLabel: "y",
    classes: CLASSES,
    marked: asked ? [asked] : [],
    resolution: RESOLUTION,
    width: boards[0].width,
  } as const;
  const status = [`${points.length} ${points.length === 1 ? "point" : "points"}.`];
  if (typeof model === "string") {
    boards[0].show(plotPoints(X, y, { ...view, title: "Decision regions" }));
    boards[1].show(
      plotPoints(X, y, { ...view, title: "Where the members disagree", note: "No members yet." }),
    );
    status.push(model);
  } else {
    const name = combiner();
    // A class with no points cannot be the positive one.
    const chosen = model.classes.includes(positive()) ? positive() : model.classes[1];
    const rule =
      name === "sum rule"
        ? sumThreshold({ positive: chosen, threshold: threshold.valueAsNumber })
        : name;
    boards[0].show(plotRegions(model.withCombiner(rule), X, y, view));
    boards[1].show(plotDisagreement(model, X, y, { ...view, measure: MEASURES[measure()] }));
    const { length } = model.members;
    status.push(
      `${ensemble()}, ${length} ${length === 1 ? "member" : "members"}, combined by ${name}.`,
    );
    if (name === "sum rule") {
      if (chosen !== positive()) status.push(`${positive()} has no points yet.`);
      status.push(`${chosen} wins where its mean probability is above ${threshold.value}.`);
    } else if (!isAsking) status.push(explainCombiner(model, name));
  }
  if (asked) status.push(`Which class is the ringed point at ${placeText(asked)}?`);
  else if (isAsking)
    status.push(
      "Nothing is disputed: the members agree everywhere. Try another ensemble, or place a point.",
    );
  if (points.length === MOST_POINTS) status.push("That is the most that the playground takes.");
  for (const board of boards) board.moveCross(cross);
  answer.disabled = !asked;
  byId("threshold-value").textContent = threshold.valueAsNumber.toFixed(2);
  byId("status").textContent = status.join(" ").trim();
}

for (const control of [threshold, byId("positive")]) {
  control.addEventListener("input", () => (byId<HTMLSelectElement>("combiner").value = "sum rule"));
}
form.addEventListener("input", redrawSoon);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("resize", redrawSoon);
byId("clear").addEventListener("click", () => setPoints([]));
byId("undo").addEventListener("click", () => setPoints(history.pop() ?? points, true));
byId("ask").addEventListener("click", () => {
  isAsking = true;
  redrawSoon();
});
answer.addEventListener("click", () => {
  if (asked) addPoint(asked);
  // The button is about to be disabled, which would lose the keyboard's place.
  byId("ask").focus();
});
redraw();
