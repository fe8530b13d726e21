// A run of packed events is read from its start. Each event is a head (its type, and whether the envelope
// changed), the envelope's changes since the event before, a row number, and its members' changes since that
// row. The packer keeps a row for each type and GUID, so an entity pays only for what moved.
import {
  EVENT_TYPES,
  type EventType,
  eventLayout,
  type LayoutMember,
  type WorldEvent,
} from "@dreamscope/core";
import { type Builder, builderFor } from "./builders";
import { type ByteReader, type ByteWriter, malformed } from "./bytes";
import {
  fromNewerRelease,
  isStruct,
  RowCodec,
  type StoredLayout,
  type Struct,
  storedMembers,
} from "./codecs";
import { FlatRows } from "./flat-rows";
import { writeInteger } from "./scalars";

const ENVELOPE = ["frame", "provenance", "time", "source", "record"];
const inEnvelope = ({ name }: LayoutMember): boolean => ENVELOPE.includes(name);
const envelopeMembers = (): LayoutMember[] => eventLayout("marker").filter(inEnvelope);
const ownMembers = (type: EventType): LayoutMember[] =>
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
    return { type, rows, build: builderFor(type, envelope, rows) ?? byName };
  });
  return { envelope, types };
}

/** The rows of one type. A new row starts as a copy of the one last used. */
class Table {
  readonly rows: unknown[][] = [];
  readonly rowByGuid = new Map<unknown, number>();
  last = 0;
  events = 0;

  constructor(
    readonly codec: TypeCodec,
    readonly head: number,
  ) {}

  select(index: number): unknown[] {
    if (index === this.rows.length) this.rows.push(this.rows[this.last]?.slice() ?? this.codec.rows.rowOf());
    this.last = index;
    return this.rows[index] as unknown[];
  }
}

export class EventPacker {
  private readonly tables: Map<EventType, Table>;
  private readonly envelope: unknown[];

  constructor(
    private readonly packing: Packing,
    private readonly out: ByteWriter,
  ) {
    this.tables = new Map(packing.types.map((codec, index) => [codec.type, new Table(codec, index * 2)]));
    this.envelope = packing.envelope.rowOf();
  }

  add(event: WorldEvent): void {
    const { out } = this;
    const table = this.tables.get(event.type);
    if (!table) throw new TypeError(`"${event.type}" is no type of event`);
    if (this.sharesEnvelope(event)) out.varint(table.head);
    else {
      out.varint(table.head + 1);
      this.packing.envelope.write(out, event, this.envelope);
    }
    const { guid } = event as Struct;
    const index = table.rowByGuid.get(guid) ?? table.rows.length;
    if (index === table.rows.length) table.rowByGuid.set(guid, index);
    writeInteger(out, index, table.last);
    table.codec.rows.write(out, event, table.select(index));
    table.events++;
  }

  /** How many events of each type it has packed. */
  counts(): Record<string, number> {
    const used = [...this.tables].filter(([, { events }]) => events > 0);
    return Object.fromEntries(used.map(([type, { events }]) => [type, events]));
  }

  private sharesEnvelope(event: WorldEvent): boolean {
    const last = this.envelope;
    return (
      event.frame === last[0] &&
      event.provenance === last[1] &&
      Object.is(event.time, last[2]) &&
      event.source === last[3] &&
      event.record === last[4]
    );
  }
}

export class EventUnpacker {
  private readonly tables: (FlatRows | undefined)[];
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
    const rows = tables[head >>> 1] ?? new FlatRows(codec.rows);
    tables[head >>> 1] = rows;
    rows.read(input);
    return codec.build(envelope, rows) as WorldEvent;
  }
}
