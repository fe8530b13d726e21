// A log that is emptied under its writer goes on at the old length, behind as many zeros as it had bytes.
import { enforceLimit } from "@dreamscope/core";
import { peek, resume } from "./bytes";

/**
 * Gives `head`, at least `least` of the bytes after the zeros, and the stream with all but a few of the zeros gone.
 * They go in pairs, since the last may be half of a character in UTF-16.
 */
export async function skipPadding(
  stream: AsyncGenerator<Uint8Array>,
  least: number,
  file: string,
): Promise<{ head: Uint8Array; whole: AsyncGenerator<Uint8Array> }> {
  const first: Uint8Array[] = [];
  let zeros = 0;
  while (first.length === 0) {
    const { done, value } = await stream.next();
    if (done) break;
    const start = value.findIndex((byte) => byte !== 0);
    if (start >= 0) first.push(value.subarray(start));
    zeros += start >= 0 ? start : value.length;
    enforceLimit("preamble", zeros, { file });
  }
  const { head, whole } = await peek(resume(first, stream), least);
  const kept = new Uint8Array(Math.min(zeros, 2 + (zeros % 2)));
  return { head, whole: resume([kept], whole) };
}
