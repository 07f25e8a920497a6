import crc32 from "crc-32";
import { checkPart } from "../base-learners/check-parts.ts";
import { show, TreemootError } from "../core/errors.ts";
import { textCodecs } from "../core/text-codecs.ts";

/** The newest version of the format, which is the one written. */
const FORMAT_VERSION = 2;

const MAGIC = "TREEMOOT";
const VERSION_AT = 8;
const HEADER_SIZE_AT = 12;
const BODY_SIZE_AT = 16;
const HEADER_AT = 20;
const CHECKSUM_SIZE = 4;

/** The two parts of a model file. */
export interface Contents {
  /** JSON text. */
  readonly header: string;
  readonly body: Uint8Array;
  /** The format that they are in. By default the newest. */
  readonly version?: number;
}

/** Frames `contents` with the signature, the version, the sizes and a checksum. */
export function seal({
  header,
  body,
  version = FORMAT_VERSION,
}: Contents): Uint8Array<ArrayBuffer> {
  const encoder = new (textCodecs().TextEncoder)();
  const text = encoder.encode(header);
  const end = HEADER_AT + text.length + body.length;
  const bytes = new Uint8Array(end + CHECKSUM_SIZE);
  const view = new DataView(bytes.buffer);
  bytes.set(encoder.encode(MAGIC));
  view.setUint32(VERSION_AT, version, true);
  view.setUint32(HEADER_SIZE_AT, text.length, true);
  view.setUint32(BODY_SIZE_AT, body.length, true);
  bytes.set(text, HEADER_AT);
  bytes.set(body, HEADER_AT + text.length);
  view.setInt32(end, crc32.buf(bytes.subarray(0, end)), true);
  return bytes;
}

/** Checks the frame that `seal` made, and returns what is inside. */
export function unseal(file: Uint8Array | ArrayBuffer): Contents {
  const bytes = toBytes(file);
  const refuse = (problem: string): never => {
    throw new TreemootError(`The model file is ${problem}.`);
  };
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length)))) {
    throw new TreemootError(`This is not a treemoot model: it does not begin with "${MAGIC}".`);
  }
  if (bytes.length < HEADER_AT) refuse(`truncated: it has only ${bytes.length} bytes`);

  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(VERSION_AT, true);
  if (version > FORMAT_VERSION) {
    refuse(
      `in format version ${version}, which is newer than the ${FORMAT_VERSION} that this ` +
        "release reads. Upgrade treemoot to load it",
    );
  }
  const bodyAt = HEADER_AT + view.getUint32(HEADER_SIZE_AT, true);
  const end = bodyAt + view.getUint32(BODY_SIZE_AT, true);
  if (bytes.length !== end + CHECKSUM_SIZE) {
    const fault = bytes.length < end + CHECKSUM_SIZE ? "truncated or damaged" : "damaged";
    refuse(`${fault}: it has ${bytes.length} bytes, but should have ${end + CHECKSUM_SIZE}`);
  }
  if (view.getInt32(end, true) !== crc32.buf(bytes.subarray(0, end))) {
    refuse("damaged: its checksum does not match its contents");
  }
  checkPart("format version", version > 0);
  // Browsers decode no text from shared memory, so this is a copy.
  const header = new (textCodecs().TextDecoder)().decode(bytes.slice(HEADER_AT, bodyAt));
  return { header, body: bytes.subarray(bodyAt, end), version };
}

/** A plain view, since a Node `Buffer` would slow the reader's loops with a second array type. */
function toBytes(file: unknown): Uint8Array {
  if (ArrayBuffer.isView(file))
    return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  throw new TreemootError(
    `A stored model must be a Uint8Array or an ArrayBuffer; got ${show(file)}.`,
  );
}

const DEEPEST_NESTING = 100;

export function checkModelDepth(depth: number): void {
  if (depth <= DEEPEST_NESTING) return;
  throw new TreemootError(
    `The model nests models more than ${DEEPEST_NESTING} deep, which is the limit for a file.`,
  );
}
