import type { KindReader } from "./model-reader.ts";
import type { KindWriter } from "./model-writer.ts";

/** Stores what one kind of model has besides its classes and columns. */
export type Codec = Pick<KindWriter, "write"> & Pick<KindReader, "read">;
