// Between two threads of one program, both ends know the layout. Leaving it whole and unsent spares a search
// for the members in use, and lets the reader take its fast builders.
import type { WorldEvent } from "@dreamscope/core";
import { ByteReader, ByteWriter } from "./bytes";
import { compilePacking, EventPacker, EventUnpacker, type Packing, packingLayout } from "./event-packing";

let compiled: Packing | undefined;

function ownPacking(): Packing {
  compiled ??= compilePacking(packingLayout());
  return compiled;
}

/** Only this release can read the bytes. To keep events, use `packEvents`. */
export function packForTransfer(events: readonly WorldEvent[]): Uint8Array {
  const out = new ByteWriter();
  // A transfer seldom has two events of one type and entity, and the reader would copy a row for each.
  const packer = new EventPacker(ownPacking(), out, "type");
  for (const event of events) packer.add(event);
  return out.written.slice();
}

export function unpackTransferred(bytes: Uint8Array): WorldEvent[] {
  const input = new ByteReader(bytes);
  const unpacker = new EventUnpacker(ownPacking(), input);
  const events: WorldEvent[] = [];
  while (input.remaining > 0) events.push(unpacker.next());
  return events;
}
