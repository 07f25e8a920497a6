import type { Answers } from "../core/voting/answers.ts";
import { remember } from "../core/data/dataset.ts";

/** What the divergences need to know about each of a member's answers, whatever the row. */
export interface AnswerTerms {
  /** The answers with each rescaled to sum to 1: the very same object, if they already do. */
  readonly scaled: Answers;
  /** By key, H(p). */
  readonly entropy: Float64Array;
  /** By key, the probability of the class that the answer votes for. */
  readonly confidence: Float64Array;
}

/** A sum of probabilities this near to 1 is off by rounding alone. */
const SUM_TOLERANCE = 1e-15;

/** A tree gives the same `Answers` for every block, so its terms are worked out once. */
const known = /* @__PURE__ */ new WeakMap<Answers, AnswerTerms>();

export function termsOf(answers: Answers): AnswerTerms {
  return remember(known, answers, () => workOutTerms(answers));
}

function workOutTerms(answers: Answers): AnswerTerms {
  const { starts, classes, values, votes } = answers;
  const entropy = new Float64Array(votes.length);
  const confidence = new Float64Array(votes.length);
  let shares = values;
  for (let key = 0; key < votes.length; key++) {
    const end = starts[key + 1];
    let total = 0;
    for (let entry = starts[key]; entry < end; entry++) total += values[entry];
    const needsScaling = Math.abs(total - 1) > SUM_TOLERANCE;
    if (needsScaling && shares === values) shares = values.slice();
    for (let entry = starts[key]; entry < end; entry++) {
      const share = needsScaling ? (shares[entry] /= total) : values[entry];
      if (share > 0 && share < 1) entropy[key] -= share * Math.log(share);
      if (classes[entry] === votes[key]) confidence[key] = share;
    }
  }
  const scaled = shares === values ? answers : { ...answers, values: shares };
  return { scaled, entropy, confidence };
}
