// What the pictures show, worked out on the very cells that they draw.
import { type Committee, consensusEntropy, maxDisagreement, voteEntropy } from "treemoot";
import { type Place, SIDE } from "./board.ts";
import { FIXED_RULES } from "./choices.ts";

export const RESOLUTION = 100;
/** Scores this close differ by rounding alone. */
const ROUNDING = 1e-9;
const SCORERS = { voteEntropy, consensusEntropy, maxDisagreement };

const CELLS = Array.from({ length: RESOLUTION ** 2 }, (_, cell): Place => [
  (((cell % RESOLUTION) + 0.5) * SIDE) / RESOLUTION,
  ((Math.floor(cell / RESOLUTION) + 0.5) * SIDE) / RESOLUTION,
]);

/** Of `places`, the one with the most room: the farthest from every point and from the edges. */
export function emptiestPlace(points: readonly Place[], places: readonly Place[] = CELLS): Place {
  const rooms = places.map(([x, y]) =>
    points.reduce(
      (room, [across, up]) => Math.min(room, (x - across) ** 2 + (y - up) ** 2),
      (2 * Math.min(x, y, SIDE - x, SIDE - y)) ** 2,
    ),
  );
  return places[rooms.indexOf(Math.max(...rooms))];
}

/** The maximum of the disagreement map, unless it is 0 everywhere. */
export function mostDisputedPlace(
  model: Committee<string>,
  measure: keyof typeof SCORERS,
  points: readonly Place[],
): Place | undefined {
  const scores = SCORERS[measure](model, CELLS);
  const highest = Math.max(...scores);
  if (highest < ROUNDING) return undefined;
  return emptiestPlace(
    points,
    CELLS.filter((_, cell) => scores[cell] > highest - ROUNDING),
  );
}

/** Which other rules draw the same regions as `rule`, and why; empty if none does. */
export function explainCombiner(
  model: Committee<string>,
  rule: (typeof FIXED_RULES)[number],
): string {
  const pictures = FIXED_RULES.map((name) => model.withCombiner(name).predict(CELLS).join());
  const own = pictures[FIXED_RULES.indexOf(rule)];
  const alike = FIXED_RULES.filter((name, at) => name !== rule && pictures[at] === own);
  if (alike.length === 0) return "";
  const same = `Here that is the same as ${new Intl.ListFormat("en-GB").format(alike)}`;
  const sample = CELLS.filter((_, cell) => cell % 97 === 0);
  const areSure = model.members.every((member) =>
    member.predictProba(sample).every((shares) => shares.includes(1)),
  );
  return areSure
    ? `${same}: each member is sure of one class, so there are only votes to count. Try soft leaves, or the vote of four.`
    : `${same}: the members' probabilities lead them all to one verdict.`;
}
