import { InputError, joinBytes, messageOf, viewOf } from "@dreamscope/core";
import { Decompress, ZstdErrorCode } from "fzstd";
import { createXXHash64 } from "hash-wasm";
import { peek, slicesOf } from "./bytes";
import { codeOf, damaged } from "./damaged";

/** Four bytes can stand for a block of 128 KiB, so this keeps what one push gives under 32 MiB. */
const PUSH_BYTES = 1024;
const FRAME_MAGIC = 0xfd2fb528;
/** With any value in its lowest four bits. */
const SKIPPABLE_MAGIC = 0x184d2a5f;
/** The magic, the byte of flags, and the byte that gives the window's size. */
const HEAD_BYTES = 6;
const [HAS_CHECKSUM, HAS_NO_WINDOW] = [0x04, 0x20];
/** The zstd program refuses a window over 128 MiB too, unless it is given --long. */
const LARGEST_WINDOW_LOG = 27;

function countFrameStarts(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let count = 0;
  for (let at = 0; at + 4 <= bytes.length; at++) {
    const word = view.getUint32(at, true);
    if (word === FRAME_MAGIC || (word | 0xf) === SKIPPABLE_MAGIC) count++;
  }
  return count;
}

/**
 * A cut stream gives its whole blocks and a warning. Damage is an error.
 * fzstd neither verifies a checksum nor says where a frame ends, so only a file of one frame has it verified.
 */
export async function* unzstd(
  file: string,
  stream: AsyncGenerator<Uint8Array>,
  warn: (message: string) => void,
): AsyncGenerator<Uint8Array> {
  const { head, whole } = await peek(stream, HEAD_BYTES);
  const [flags = 0, window = 0] = head.subarray(4);
  const startsWithData = head[0] === (FRAME_MAGIC & 0xff);
  if (startsWithData && !(flags & HAS_NO_WINDOW) && 10 + (window >> 3) > LARGEST_WINDOW_LOG) {
    throw new InputError('its zstd window is over 128 MiB. Unpack it with "zstd -d --long=31"', { file });
  }
  const hash = await createXXHash64();
  const output: Uint8Array[] = [];
  const decompressor = new Decompress((bytes) => {
    hash.update(bytes);
    output.push(bytes);
  });
  let lastWord: Uint8Array = new Uint8Array(0);
  let frames = 0;
  let read = 0;

  /** False if the data ends too soon. */
  function push(bytes: Uint8Array, last: boolean): boolean {
    try {
      decompressor.push(bytes, last);
      return true;
    } catch (error) {
      if (codeOf(error) === ZstdErrorCode.UnexpectedEOF) return false;
      throw damaged(file, messageOf(error));
    }
  }

  for await (const chunk of whole) {
    frames += countFrameStarts(joinBytes([lastWord.subarray(-3), chunk]));
    lastWord = joinBytes([lastWord, chunk.subarray(-4)]).subarray(-4);
    read += chunk.length;
    for (const part of slicesOf(chunk, PUSH_BYTES)) {
      push(part, false);
      yield* output.splice(0);
    }
  }
  const isWhole = push(new Uint8Array(0), true);
  yield* output;
  if (!isWhole) warn(`${file}: the zstd data is cut short at byte ${read}. Its whole blocks were read.`);
  if (!isWhole || frames !== 1 || !(flags & HAS_CHECKSUM)) return;
  if (viewOf(lastWord).getUint32(0, true) !== Number.parseInt(hash.digest("hex").slice(8), 16))
    throw damaged(file, "its checksum does not match");
}
