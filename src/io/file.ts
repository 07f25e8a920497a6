import { show, TreemootError } from "../core/errors.ts";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "There is no permission to read this file.",
  ERR_FS_FILE_TOO_LARGE: "The file is larger than the limit of 2 GiB.",
};

/** Hands a file's bytes, which live outside the heap, to `use`. Errors gain the file's name. */
export function withFile<Result>(path: string | URL, use: (bytes: Uint8Array) => Result): Result {
  if (typeof path === "string" ? path.includes("\n") : !(path instanceof URL)) {
    throw new TreemootError(
      `Expected a file's path; got ${show(path)}. For its text, use parseTable or parseInputs.`,
    );
  }
  // An import of node:fs would stop bundlers from putting the parsers in a page.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs)
    throw new TreemootError("Reading a path needs Node. In a page, use parseTable or parseInputs.");
  let bytes: Uint8Array;
  try {
    bytes = fs.readFileSync(path);
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new TreemootError(`${String(path)}: ${CAUSES[code] ?? message}`, { cause });
  }
  try {
    return use(bytes);
  } catch (error) {
    throw error instanceof TreemootError
      ? new TreemootError(`${String(path)}: ${error.message}`, { cause: error })
      : error;
  }
}
