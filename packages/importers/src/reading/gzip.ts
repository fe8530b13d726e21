import { InputError, joinBytes, messageOf, viewOf } from "@dreamscope/core";
import { Gunzip } from "fflate";
import { createCRC32, type IHasher } from "hash-wasm";
import { slicesOf } from "./bytes";
import { codeOf, damaged } from "./damaged";

/** Deflate can grow a thousandfold, so this keeps what one push gives under about 16 MB. */
const PUSH_BYTES = 16 * 1024;
/** fflate's codes for input that ends too soon, and for a member with no gzip header. */
const UNEXPECTED_END = 0;
const BAD_HEADER = 6;

const checksumOf = (crc: IHasher): number => Number.parseInt(crc.digest("hex"), 16);

function holdsWord(bytes: Uint8Array, word: number): boolean {
  const view = viewOf(bytes);
  for (let at = bytes.length - 4; at >= 0; at--) if (view.getUint32(at, true) === word) return true;
  return false;
}

/** A cut stream, or junk after a whole one, gives what is whole and a warning. Damage inside it is an error. */
export async function* gunzip(
  file: string,
  stream: AsyncIterable<Uint8Array>,
  warn: (message: string) => void,
): AsyncGenerator<Uint8Array> {
  const crc = await createCRC32();
  const output: Uint8Array[] = [];
  let recent: Uint8Array = new Uint8Array(0);
  let read = 0;
  // fflate neither checks a member's CRC nor says where it lies, but it is among the bytes just pushed.
  const memberIsSound = (): boolean => {
    const sound = holdsWord(recent, checksumOf(crc));
    crc.init();
    return sound;
  };
  const requireSound = (): void => {
    if (!memberIsSound()) throw damaged(file, "its checksum does not match");
  };
  const inflater = new Gunzip((bytes) => {
    crc.update(bytes);
    output.push(bytes);
  });
  inflater.onmember = requireSound;

  function push(bytes: Uint8Array, last: boolean): "more" | "stop" {
    recent = joinBytes([recent.subarray(-PUSH_BYTES), bytes]);
    read += bytes.length;
    try {
      inflater.push(bytes, last);
      if (last) requireSound();
      return "more";
    } catch (error) {
      if (error instanceof InputError) throw error;
      const code = codeOf(error);
      if (code !== UNEXPECTED_END && code !== BAD_HEADER) throw damaged(file, messageOf(error));
      if (code === BAD_HEADER) requireSound();
      const cause = code === BAD_HEADER ? "is followed by junk" : `is cut short at byte ${read}`;
      warn(`${file}: the gzip data ${cause}. All that came before was read.`);
      return "stop";
    }
  }

  for await (const chunk of stream) {
    for (const slice of slicesOf(chunk, PUSH_BYTES)) {
      const verdict = push(slice, false);
      yield* output.splice(0);
      if (verdict === "stop") return;
    }
  }
  push(new Uint8Array(0), true);
  yield* output;
}
