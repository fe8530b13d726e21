// Cuts a stream of bytes into capture records. The two file formats differ only in their framing, so what
// happens at damage is here, once: say where it starts, then look for the next record that can be trusted.
import { InputError, joinBytes, viewOf } from "@dreamscope/core";
import type { ImportContext } from "../../importer";

/** Whole seconds apart from the rest, because a float64 of Unix time cannot hold nanoseconds. */
export interface Timestamp {
  readonly seconds: number;
  readonly nanoseconds: number;
}

export const unixTime = ({ seconds, nanoseconds }: Timestamp): number => seconds + nanoseconds / 1e9;

export interface CaptureRecord {
  /** From 1, as Wireshark numbers packets. */
  readonly number: number;
  readonly timestamp: Timestamp | undefined;
  readonly linkType: number;
  readonly frame: Uint8Array;
  /** What someone wrote on the packet, as pcapng allows. */
  readonly comments?: readonly string[];
}

/** What stands at an offset: so many bytes of header or record, too few bytes to tell, or damage. */
export type Block =
  | { readonly length: number; readonly record?: Omit<CaptureRecord, "number"> }
  | { readonly needs: number }
  | { readonly damage: string };

export interface Framing {
  /** While `searching`, only a block that is very unlikely to be chance may be accepted. */
  blockAt(view: DataView, offset: number, searching: boolean): Block;
}

interface RecordReader {
  push(bytes: Uint8Array): void;
  /** Returns how many whole records there were. */
  finish(): number;
}

/** Past this, further damaged stretches are only counted. */
const MOST_DAMAGE_WARNINGS = 5;

export const bytesOf = (view: DataView, offset: number, length: number): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset + offset, length);

function numbered(record: Omit<CaptureRecord, "number">, number: number): CaptureRecord {
  const { timestamp, linkType, frame, comments } = record;
  return { number, timestamp, linkType, frame, comments };
}

export function readRecords(
  framing: Framing,
  context: Pick<ImportContext, "file" | "warn">,
  onRecord: (record: CaptureRecord) => void,
): RecordReader {
  let waiting: Uint8Array[] = [];
  let missing = 0;
  let consumed = 0;
  let records = 0;
  let damage: { at: number; cause: string } | undefined;
  let damagedStretches = 0;

  const after = (): string => (records === 0 ? "before the first packet" : `after packet ${records}`);

  function noteDamage(at: number, cause: string): void {
    if (at === 0) throw new InputError(cause, { file: context.file, place: "byte 0" });
    damage ??= { at, cause };
  }

  function noteRecovery(at: number): void {
    if (damage && ++damagedStretches <= MOST_DAMAGE_WARNINGS) {
      context.warn(`Bytes ${damage.at} to ${at - 1}, ${after()}, are damaged and left out: ${damage.cause}.`);
    }
    damage = undefined;
  }

  function readWaiting(ended: boolean): void {
    const bytes = joinBytes(waiting);
    const view = viewOf(bytes);
    let offset = 0;
    missing = 0;
    while (offset < bytes.length) {
      const block = framing.blockAt(view, offset, damage !== undefined);
      if ("length" in block) {
        noteRecovery(consumed + offset);
        if (block.record) onRecord(numbered(block.record, ++records));
        offset += block.length;
      } else if ("damage" in block || ended) {
        noteDamage(consumed + offset, "damage" in block ? block.damage : cutShort(consumed + offset));
        offset += 1;
      } else {
        missing = offset + block.needs - bytes.length;
        break;
      }
    }
    consumed += offset;
    waiting = [bytes.subarray(offset)];
  }

  return {
    push(bytes) {
      missing -= bytes.length;
      // The caller may reuse its buffer, so bytes that have to wait are copied.
      waiting.push(missing > 0 ? new Uint8Array(bytes) : bytes);
      if (missing <= 0) readWaiting(false);
    },
    finish() {
      readWaiting(true);
      if (damagedStretches > MOST_DAMAGE_WARNINGS) {
        context.warn(`${damagedStretches - MOST_DAMAGE_WARNINGS} more damaged stretches are left out.`);
      }
      if (damage) {
        context.warn(
          `The capture stops at byte ${damage.at}, ${after()}: ${damage.cause}. ` +
            `The last ${consumed - damage.at} bytes are left out.`,
        );
      }
      return records;
    },
  };
}

const cutShort = (at: number): string => `${at === 0 ? "the file's header" : "a record"} is cut short`;
