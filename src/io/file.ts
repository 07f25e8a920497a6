import { show, TreemootError } from "../core/errors.ts";

const MOST_BYTES = 2 ** 31 - 1;
const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "There is no permission to read this file.",
  ERR_FS_FILE_TOO_LARGE: "The file is larger than the limit of 2 GiB.",
};

type FileSystem = typeof import("node:fs");

/** Standard input can be read only once. */
let standardInput: Uint8Array | undefined;

/**
 * Hands a file's bytes, which live outside the heap, to `use`. The path "-" is standard input.
 * Errors gain the file's name, also those of a promise.
 */
export function withFile<Result>(path: string | URL, use: (bytes: Uint8Array) => Result): Result {
  if (typeof path === "string" ? path.includes("\n") : typeof path?.href !== "string") {
    throw new TreemootError(
      `Expected a file's path; got ${show(path)}. For its text, use parseTable or parseInputs.`,
    );
  }
  // An import of node:fs would stop bundlers from putting the parsers in a page.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs)
    throw new TreemootError("Reading a path needs Node. In a page, use parseTable or parseInputs.");
  const rethrow = (error: unknown): never => {
    throw error instanceof TreemootError
      ? new TreemootError(`${nameOfFile(path)}: ${error.message}`, { cause: error })
      : error;
  };
  try {
    const result = use(bytesAt(fs, path));
    return result instanceof Promise ? (result.catch(rethrow) as Result) : result;
  } catch (error) {
    return rethrow(error);
  }
}

export function nameOfFile(path: string | URL): string {
  return path === "-" ? "standard input" : String(path);
}

function bytesAt(fs: FileSystem, path: string | URL): Uint8Array {
  try {
    return path === "-" ? (standardInput ??= readStandardInput(fs)) : fs.readFileSync(path);
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const isTooLarge = code === "ERR_FS_FILE_TOO_LARGE";
    throw new TreemootError(CAUSES[code] ?? message, {
      cause,
      code: isTooLarge ? "tooLarge" : "badInput",
    });
  }
}

/** `readFileSync` would follow an endless pipe until memory ran out, and fails on a slow one. */
function readStandardInput(fs: FileSystem): Uint8Array {
  const chunk = new Uint8Array(2 ** 20);
  const chunks: Uint8Array[] = [];
  for (let total = 0; total <= MOST_BYTES;) {
    try {
      const length = fs.readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.slice(0, length));
      total += length;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
  throw Object.assign(new RangeError(), { code: "ERR_FS_FILE_TOO_LARGE" });
}
