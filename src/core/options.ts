import { show, showList, TreemootError } from "./errors.ts";

/** What one option accepts, as a test and in words. */
export interface Rule {
  readonly allowed: string;
  readonly test: (value: unknown) => boolean;
  /** For a list, the rule for its items. */
  readonly item?: Rule;
}

/** One rule for every option, so that the compiler notices an option without one. */
export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): Rule {
  const range =
    most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return numberWhere(
    `a whole number ${range}`,
    (value) => value % 1 === 0 && value >= least && value <= most,
  );
}

/** A finite number that passes `test`. */
export function numberWhere(allowed: string, test: (value: number) => boolean): Rule {
  return satisfying(allowed, (value) => Number.isFinite(value) && test(value as number));
}

export function positiveNumber(): Rule {
  return numberWhere("a number above 0", (value) => value > 0);
}

export function nonNegativeNumber(): Rule {
  return numberWhere("a number of at least 0", (value) => value >= 0);
}

export function anySeed(): Rule {
  return numberWhere("a whole number", Number.isSafeInteger);
}

export function flag(): Rule {
  return satisfying("true or false", (value) => typeof value === "boolean");
}

export function functionRule(): Rule {
  return satisfying("a function", (value) => typeof value === "function");
}

export function oneOf(choices: readonly string[]): Rule {
  return satisfying(`one of ${showList(choices)}`, (value) => choices.includes(value as string));
}

export function listOf(item: Rule): Rule {
  const test = (value: unknown): boolean => Array.isArray(value) && firstStray(value, item) < 0;
  return { allowed: `an array in which each is ${item.allowed}`, test, item };
}

function firstStray(items: readonly unknown[], rule: Rule): number {
  return items.findIndex((item) => !rule.test(item));
}

export function either(...rules: Rule[]): Rule {
  const allowed = rules.map((rule) => rule.allowed).join(", or ");
  return satisfying(allowed, (value) => rules.some((rule) => rule.test(value)));
}

export function satisfying(allowed: string, test: (value: unknown) => boolean): Rule {
  return { allowed, test };
}

/** Throws unless `value` follows `rule`. `place` names it, as in `"query: count"`. */
export function checkValue(
  place: string,
  value: unknown,
  { allowed, test, item }: Rule,
  option?: string,
): void {
  if (test(value)) return;
  const stray = item && Array.isArray(value) ? firstStray(value, item) : -1;
  const found =
    stray < 0 ? `got ${show(value)}` : `item ${stray} is ${show((value as unknown[])[stray])}`;
  throw optionError(place, option, `must be ${allowed}; ${found}.`);
}

/** The error whose message is `place` and then `problem`, so that the command can name a flag instead. */
export function optionError(
  place: string,
  option: string | undefined,
  problem: string,
): TreemootError {
  return new TreemootError(`${place} ${problem}`, { code: "badOption", option, problem });
}

/**
 * Checks `options` for the function `owner`, and returns a frozen copy without the `undefined`
 * ones. The copy owns its lists and tables, so a later change by the caller cannot reach a learner.
 */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  rules: Rules<NoInfer<Options>>,
  required: readonly (keyof Options & string)[] = [],
): Readonly<Options> {
  if (!isRecord(options)) {
    throw new TreemootError(`${owner}: the options must be an object; got ${show(options)}.`, {
      code: "badOption",
    });
  }
  const checked: Record<string, unknown> = {};
  for (const name of new Set([...Object.keys(options), ...required])) {
    if (!Object.hasOwn(rules, name)) {
      const allowed = Object.keys(rules);
      throw new TreemootError(
        `${owner}: unknown option ${show(name)}. The options are ${allowed.join(", ")}.`,
        { code: "unknownOption", option: name, allowed },
      );
    }
    const value = options[name];
    if (value === undefined && !required.some((needed) => needed === name)) continue;
    checkValue(`${owner}: ${name}`, value, rules[name as keyof Options], name);
    checked[name] = ownCopy(value);
  }
  return Object.freeze(checked) as Options;
}

function ownCopy(value: unknown): unknown {
  if (Array.isArray(value)) return Object.freeze([...value]);
  if (isList(value)) return copyList(value);
  if (value instanceof Map) return new Map(value);
  const isTable =
    isRecord(value) &&
    Object.getPrototypeOf(value) === Object.prototype &&
    Object.values(value).every((entry) => typeof entry === "number");
  return isTable ? Object.freeze({ ...value }) : value;
}

/** A list of the same kind that shares no memory. A Node `Buffer`'s own `slice` makes a view. */
export function copyList<List extends ArrayLike<unknown>>(list: List): List {
  const { slice } = Array.isArray(list) ? Array.prototype : Uint8Array.prototype;
  return Reflect.apply(slice, list, []) as List;
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** An object that is not a list. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isList(value);
}
