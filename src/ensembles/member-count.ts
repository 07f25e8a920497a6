import { MAX_MEMBERS } from "../core/voting/join.ts";
import { type Rule, wholeNumber } from "../core/options.ts";

export function memberCountRule(): Rule {
  return wholeNumber(1, MAX_MEMBERS);
}
