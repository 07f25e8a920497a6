import type { Block } from "treemoot/plot";
import { playgroundBlocks } from "../playground/bundle.ts";
import { type Lesson, saveReport } from "./lesson.ts";
import { classResults } from "./class-results.ts";

const EXERCISES = [
  "1-two-heads",
  "2-bias-variance",
  "3-forests",
  "4-adaboost",
  "5-voting-stacking",
  "6-man-vs-machine",
  "7-disagreement",
  "8-gradient-boosting",
];

// A mistake in a class's files should show at once, not after five exercises.
classResults();

const blocks: Block[] = [
  "An ensemble trains many models and lets them decide together. These exercises follow the " +
    "lecture on ensemble methods of the course CS5483 (City University of Hong Kong), and show " +
    "when that helps and why. Apart from the course's own results, which are marked as such, " +
    "treemoot computed every figure and picture as this page was built.",
  "Each exercise is a short program, shown at its end. Change a number in one and run it alone " +
    "to see what moves, or go straight to the playground and place your own points.",
];
for (const name of EXERCISES) {
  const lesson: Lesson = (await import(`../${name}.ts`)).default;
  console.error(lesson.title);
  blocks.push({ heading: lesson.title }, ...lesson.blocks);
}
blocks.push(...(await playgroundBlocks()));
console.log(saveReport("lecture", "Ensemble methods, exercise by exercise", blocks));
