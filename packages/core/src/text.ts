// The one place where a user's bytes become text. The libraries are large, so they load with the first text.
import type { chardet } from "jschardet";

/** Takes a text's bytes in order, however they are cut. It drops a byte order mark. */
export interface TextStreamDecoder {
  write(bytes: Uint8Array): string;
  end(): string | undefined;
}

/** Only Unicode: a guess at a code page from the first lines would garble a UTF-8 log with one damaged byte. */
const DETECTION: Parameters<typeof chardet.detect>[1] = {
  includeEncodings: ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
  noMatchEncoding: "utf-8",
  maxBytes: 1024,
};

/** A decoder for the text that starts with `head`. */
export async function createTextDecoder(head: Uint8Array): Promise<TextStreamDecoder> {
  const [{ chardet }, { default: iconv }] = await Promise.all([import("jschardet"), import("iconv-lite")]);
  // The byte order is left to iconv-lite, because jschardet reverses it for text that is mostly numbers.
  const encoding = chardet.detect(head, DETECTION).encoding?.replace(/-[lb]e$/, "");
  return iconv.getDecoder(encoding ?? "utf-8");
}

export async function decodeText(bytes: Uint8Array): Promise<string> {
  const decoder = await createTextDecoder(bytes);
  return decoder.write(bytes) + (decoder.end() ?? "");
}
