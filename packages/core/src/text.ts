// The one place where a user's bytes become text. The libraries load with the first text.

/** Takes a text's bytes in order, however they are cut. It drops a byte order mark. */
export interface TextStreamDecoder {
  write(bytes: Uint8Array): string;
  end(): string | undefined;
}

/** The detector goes by a mark or by the first zero byte, so a longer sample would only meet a log's padding. */
const SAMPLE_BYTES = 64;

/** A decoder for the text that starts with `head`. */
export async function createTextDecoder(head: Uint8Array): Promise<TextStreamDecoder> {
  const [{ default: detector }, { default: iconv }] = await Promise.all([
    import("encoding-japanese"),
    import("iconv-lite"),
  ]);
  // A guess at a code page would garble a UTF-8 log with one damaged byte, and padded UTF-16 would pass for UTF-32.
  return iconv.getDecoder(detector.detect(head.subarray(0, SAMPLE_BYTES), ["UTF16"]) || "UTF8");
}

export async function decodeText(bytes: Uint8Array): Promise<string> {
  const decoder = await createTextDecoder(bytes);
  return decoder.write(bytes) + (decoder.end() ?? "");
}
