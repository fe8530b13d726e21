import { type EventType, enforceLimit, type WorldEvent } from "@dreamscope/core";
import { ByteReader, ByteWriter, fromJsonBytes, malformed, toJsonBytes } from "./bytes";
import { fromNewerRelease } from "./codecs";
import { compilePacking, EventPacker, EventUnpacker, packingLayout } from "./event-packing";

const PACKING_VERSION = 1;

function membersUsedBy(events: readonly WorldEvent[]): Map<EventType, Set<string>> {
  const used = new Map<EventType, Set<string>>();
  for (const event of events) {
    const members = used.get(event.type) ?? new Set();
    used.set(event.type, members);
    for (const [name, value] of Object.entries(event)) if (value !== undefined) members.add(name);
  }
  return used;
}

/** Any events in any order, uncompressed, with as much of the layout as they use. Every later release reads it. */
export function packEvents(events: readonly WorldEvent[]): Uint8Array {
  enforceLimit("packedEvents", events.length);
  const used = membersUsedBy(events);
  const layout = packingLayout([...used.keys()], (type, member) => used.get(type)?.has(member) ?? false);
  const layoutBytes = toJsonBytes(layout);
  const out = new ByteWriter();
  out.varint(PACKING_VERSION);
  out.varint(layoutBytes.length);
  out.bytes(layoutBytes);
  out.varint(events.length);
  const packer = new EventPacker(compilePacking(layout), out);
  for (const event of events) packer.add(event);
  return out.written.slice();
}

/** Throws an `InputError` for bytes that are cut, malformed or from a newer release. */
export function unpackEvents(bytes: Uint8Array): WorldEvent[] {
  const input = new ByteReader(bytes);
  const version = input.varint();
  if (version > PACKING_VERSION) throw fromNewerRelease(`version ${version} of packed events`);
  const unpacker = new EventUnpacker(compilePacking(fromJsonBytes(input.bytes(input.varint()))), input);
  const length = input.count();
  enforceLimit("packedEvents", length);
  const events = Array.from({ length }, () => unpacker.next());
  if (input.remaining > 0) throw malformed("bytes follow its last event");
  return events;
}
