import { viewOf } from "@dreamscope/core";
import { type Block, bytesOf, type Framing } from "./records";

const FILE_HEADER_BYTES = 24;
const RECORD_HEADER_BYTES = 16;
/** The largest snap length that libpcap writes. */
const MOST_FRAME_BYTES = 262_144;
/** An IP and a UDP header. */
const LEAST_DATAGRAM_BYTES = 28;
/** After damage, a record is known by a time this close to the last good one. */
const RESUME_WITHIN_SECONDS = 3600;

/** By the file's first four bytes, read big-endian. */
const VARIANTS = new Map([
  [0xd4c3b2a1, { littleEndian: true, nanosecondsPerTick: 1000 }],
  [0xa1b2c3d4, { littleEndian: false, nanosecondsPerTick: 1000 }],
  [0x4d3cb2a1, { littleEndian: true, nanosecondsPerTick: 1 }],
  [0xa1b23c4d, { littleEndian: false, nanosecondsPerTick: 1 }],
]);

interface FileHeader {
  readonly littleEndian: boolean;
  readonly nanosecondsPerTick: number;
  readonly linkType: number;
}

export const isPcap = (head: Uint8Array): boolean =>
  head.length >= 4 && VARIANTS.has(viewOf(head).getUint32(0));

export function pcapFraming(): Framing {
  let file: FileHeader | undefined;
  let lastSeconds: number | undefined;

  function fileHeader(view: DataView): Block {
    if (view.byteLength < FILE_HEADER_BYTES) return { needs: FILE_HEADER_BYTES };
    const variant = VARIANTS.get(view.getUint32(0));
    if (!variant) return { damage: "not a pcap file" };
    const version = view.getUint16(4, variant.littleEndian);
    if (version !== 2) return { damage: `this is pcap version ${version}, and Dreamscope reads version 2` };
    // The upper half of the word describes frame check sequences.
    file = { ...variant, linkType: view.getUint32(20, variant.littleEndian) & 0xffff };
    return { length: FILE_HEADER_BYTES };
  }

  return {
    blockAt(view, offset, searching) {
      if (!file) return fileHeader(view);
      const available = view.byteLength - offset;
      if (available < RECORD_HEADER_BYTES) return { needs: RECORD_HEADER_BYTES };
      const seconds = view.getUint32(offset, file.littleEndian);
      const nanoseconds = view.getUint32(offset + 4, file.littleEndian) * file.nanosecondsPerTick;
      const captured = view.getUint32(offset + 8, file.littleEndian);
      const original = view.getUint32(offset + 12, file.littleEndian);
      const sound = nanoseconds < 1e9 && captured <= original;
      const familiar =
        lastSeconds === undefined
          ? !searching || (captured === original && captured >= LEAST_DATAGRAM_BYTES)
          : Math.abs(seconds - lastSeconds) <= RESUME_WITHIN_SECONDS;
      // In step, either sign will do, as loggers write odd lengths and clocks get set. A search needs both.
      const believable = searching ? familiar && sound : familiar || sound;
      if (!believable || captured === 0 || captured > MOST_FRAME_BYTES) {
        return { damage: "what follows is not a record" };
      }
      const length = RECORD_HEADER_BYTES + captured;
      if (available < length) return { needs: length };
      lastSeconds = seconds;
      const frame = bytesOf(view, offset + RECORD_HEADER_BYTES, captured);
      return { length, record: { timestamp: { seconds, nanoseconds }, linkType: file.linkType, frame } };
    },
  };
}
