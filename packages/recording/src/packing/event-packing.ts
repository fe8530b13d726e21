// A run of packed events is read from its start. Each event is a head (its type, and whether the envelope
// changed), the envelope's changes since the event before, a row number, and its members' changes since that
// row. The packer keeps a row for each type and GUID, so an entity pays only for what moved.
import {
  type Builder,
  builderFor,
  ENVELOPE,
  EVENT_TYPES,
  type EventType,
  eventLayout,
  type LayoutMember,
  type WorldEvent,
} from "@dreamscope/core";
import { type ByteReader, type ByteWriter, malformed } from "./bytes";
import { fromNewerRelease, isStruct, RowCodec, type StoredLayout, storedMembers } from "./codecs";
import { FLAT } from "./points";
import { RowReader } from "./row-reader";
import { RowWriter } from "./row-writer";
import { type Spread, spreadFor } from "./spreads";

const inEnvelope = ({ name }: LayoutMember): boolean => ENVELOPE.includes(name);
const envelopeMembers = (): LayoutMember[] => eventLayout("marker").filter(inEnvelope);
export const ownMembers = (type: EventType): LayoutMember[] =>
  eventLayout(type).filter((member) => !inEnvelope(member));

/** Travels with the data. An event's head numbers its type by the order of `types`. */
export interface PackingLayout {
  readonly envelope: StoredLayout;
  readonly types: Record<string, StoredLayout>;
}

export function packingLayout(
  types: readonly EventType[] = EVENT_TYPES,
  isUsed: (type: EventType, member: string) => boolean = () => true,
): PackingLayout {
  const layoutOf = (type: EventType) =>
    storedMembers(ownMembers(type).filter(({ name }) => isUsed(type, name)));
  return {
    envelope: storedMembers(envelopeMembers()),
    types: Object.fromEntries(types.map((type) => [type, layoutOf(type)])),
  };
}

interface TypeCodec {
  readonly type: EventType;
  readonly rows: RowCodec;
  readonly build: Builder;
  readonly spread: Spread | undefined;
}

export interface Packing {
  readonly envelope: RowCodec;
  readonly types: readonly TypeCodec[];
}

/** Throws an `InputError` for a layout that is malformed, or holds what this release does not know. */
export function compilePacking(layout: unknown): Packing {
  if (!isStruct(layout) || !isStruct(layout.types)) throw malformed("its layout is wrong");
  const envelope = new RowCodec(layout.envelope, envelopeMembers());
  const types = Object.entries(layout.types).map(([name, stored]): TypeCodec => {
    const type = EVENT_TYPES.find((known) => known === name);
    if (!type) throw fromNewerRelease(`"${name}" events`);
    const rows = new RowCodec(stored, ownMembers(type));
    const byName: Builder = (head, row) =>
      rows.fill(
        envelope.fill({ type }, head),
        rows.names.map((_, column) => row.any(column)),
      );
    const isPlain = (at: number): boolean =>
      rows.members.every(({ column, form }) => column !== at || form === FLAT.none);
    return {
      type,
      rows,
      build: builderFor(type, envelope.names, rows.names, isPlain) ?? byName,
      spread: spreadFor(type, rows.names),
    };
  });
  return { envelope, types };
}

interface Table {
  readonly head: number;
  readonly rows: RowWriter;
  events: number;
}

export class EventPacker {
  private readonly tables = new Map<EventType, Table>();
  private readonly envelope: unknown[];

  constructor(
    private readonly packing: Packing,
    private readonly out: ByteWriter,
  ) {
    this.envelope = packing.envelope.rowOf();
  }

  add(event: WorldEvent): void {
    const { out } = this;
    const { type } = event;
    const table = this.tables.get(type) ?? this.addTable(type);
    const given = table.rows.gather(event);
    if (this.sharesEnvelope(given)) out.varint(table.head);
    else {
      out.varint(table.head + 1);
      this.packing.envelope.write(out, given, this.envelope, 1);
    }
    table.rows.write(out);
    table.events++;
  }

  /** How many events of each type it has packed. */
  counts(): Record<string, number> {
    const used = [...this.tables].sort(([, a], [, b]) => a.head - b.head);
    return Object.fromEntries(used.map(([type, { events }]) => [type, events]));
  }

  private addTable(type: EventType): Table {
    const index = this.packing.types.findIndex((codec) => codec.type === type);
    const codec = this.packing.types[index];
    if (!codec) throw new TypeError(`"${type}" is no type of event`);
    const table = { head: index * 2, rows: new RowWriter(codec.rows, codec.spread), events: 0 };
    this.tables.set(type, table);
    return table;
  }

  private sharesEnvelope(given: readonly unknown[]): boolean {
    const last = this.envelope;
    return (
      given[5] === last[4] &&
      given[1] === last[0] &&
      given[2] === last[1] &&
      Object.is(given[3], last[2]) &&
      given[4] === last[3]
    );
  }
}

export class EventUnpacker {
  private readonly tables: (RowReader | undefined)[];
  private readonly envelope: unknown[];

  constructor(
    private readonly packing: Packing,
    private readonly input: ByteReader,
  ) {
    this.tables = packing.types.map(() => undefined);
    this.envelope = packing.envelope.rowOf();
  }

  /** The last event's. Events have many shapes, so this is quicker than asking one. */
  get frame(): number {
    return this.envelope[0] as number;
  }

  next(): WorldEvent {
    const { input, envelope, tables } = this;
    const head = input.varint();
    const codec = this.packing.types[head >>> 1];
    if (!codec) throw malformed("an event has no type");
    const first = envelope[0] === undefined;
    if (head & 1) this.packing.envelope.read(input, envelope, first);
    else if (first) throw malformed("an event has no frame");
    const rows = tables[head >>> 1] ?? new RowReader(codec.rows);
    tables[head >>> 1] = rows;
    rows.read(input);
    return codec.build(envelope, rows) as WorldEvent;
  }
}
