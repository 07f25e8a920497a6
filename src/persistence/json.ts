import { show, TreemootError } from "../core/errors.ts";
import { isLabel } from "../core/data/labels.ts";
import { isRecord } from "../core/options.ts";

/** `value` as JSON text. What JSON would drop or change is an error, in which `place` names it. */
export function toJson(value: unknown, place: string): string {
  const refuse = (found: string, cause?: unknown): never => {
    throw new TreemootError(
      `${place} must be JSON (plain objects, arrays, strings, finite numbers, booleans and null), ` +
        `but ${found}.`,
      { cause },
    );
  };
  function check(this: Record<string, unknown>, key: string): unknown {
    // The replacer's own argument has been through toJSON already.
    const item = this[key];
    const isAbsentField = item === undefined && key !== "" && !Array.isArray(this);
    const isJson = item === null || isLabel(item) || Array.isArray(item) || isPlainObject(item);
    if (isJson || isAbsentField) return item;
    return refuse(`${key === "" ? "it" : `its field ${show(key)}`} is ${show(item)}`);
  }
  try {
    return JSON.stringify(value, check);
  } catch (cause) {
    if (cause instanceof TreemootError) throw cause;
    return refuse("it contains itself or is nested too deeply", cause);
  }
}

/** An object literal, from this realm or another, rather than an instance of a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}
