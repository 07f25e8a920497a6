const number = /* @__PURE__ */ new Float64Array(1);
const words = /* @__PURE__ */ new Int32Array(/* @__PURE__ */ (() => number.buffer)());

/** Folds `values` into the 32-bit `hash`. All NaNs count as one value, and so do 0 and −0. */
export function hashNumbers(values: Float64Array | Int32Array, hash: number = 0): number {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    number[0] = Number.isNaN(value) ? Infinity : value + 0;
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[1], 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13) ^ words[0], 0xc2b2ae35);
  }
  return hash;
}

/** Folds `text` into the 32-bit `hash`. */
export function hashText(text: string, hash: number = 0): number {
  return hashNumbers(
    Float64Array.from(text, (character) => character.charCodeAt(0)),
    hash,
  );
}
