// A table for each event type, read off the event layout, so that a new type or field needs no code here.
import {
  createWorld,
  ENVELOPE,
  EVENT_SCHEMAS,
  EVENT_TYPES,
  type EventType,
  eventLayout,
  MEASURES,
  type Measure,
  toGuid,
  type WorldEvent,
} from "@dreamscope/core";
import {
  COUNT,
  type Column,
  NUMBER,
  type RowBatch,
  type Table,
  type TableRequest,
  type TableSource,
} from "./table";

/** Large enough to make the cost of a call to the engine small, and small enough that the events die young. */
const ROWS_A_BATCH = 16_384;
const NO_WORLD = createWorld();

/** The measures that an event gives by itself, such as `route.jump`, where it has no field of that name. */
function ownMeasures(type: EventType): Map<string, Measure> {
  const event = { type } as WorldEvent;
  const entity = { guid: toGuid(0), [type]: event };
  const fields = new Set(eventLayout(type).map(({ name }) => name));
  const own = Object.entries(MEASURES).flatMap(([name, measure]) => {
    const [table, column = ""] = name.split(".");
    const isOwn = table === type && !fields.has(column) && measure.origin(entity) === event;
    return isOwn ? [[column, measure] as const] : [];
  });
  return new Map(own);
}

function eventTable(type: EventType): Table {
  const members = eventLayout(type);
  const named = (...names: string[]) => names.flatMap((name) => members.filter((each) => each.name === name));
  return {
    name: type,
    about: EVENT_SCHEMAS[type].description ?? "",
    columns: [
      ...named("frame"),
      { name: "event", layout: COUNT },
      ...named("time", "provenance"),
      ...members.filter(({ name }) => !ENVELOPE.includes(name)),
      ...[...ownMeasures(type).keys()].map((name) => ({ name, layout: NUMBER })),
      ...named("source", "record"),
    ],
  };
}

export const EVENT_TABLES: readonly Table[] = EVENT_TYPES.map(eventTable);

/** The rows of one table that wait to make up a batch. */
class Pending {
  events: WorldEvent[] = [];
  /** Which event of its frame each is, from 1. Geometry belongs to no frame. */
  numbers: (number | undefined)[] = [];
  private readonly measures: Map<string, Measure>;

  constructor(
    private readonly request: TableRequest,
    private readonly source: TableSource,
  ) {
    this.measures = ownMeasures(request.table.name as EventType);
  }

  take(): RowBatch {
    const { table, columns } = this.request;
    const rows = [
      new Array(this.events.length).fill(this.source.name),
      ...columns.map((each) => this.valuesOf(each)),
    ];
    this.events = [];
    this.numbers = [];
    return { table, rows };
  }

  private valuesOf({ name }: Column): readonly unknown[] {
    const { events } = this;
    const { frameRate } = this.source.recording.manifest;
    const measure = this.measures.get(name);
    if (measure)
      return events.map((event) => measure.read({ guid: toGuid(0), [event.type]: event }, NO_WORLD));
    if (name === "event") return this.numbers;
    if (name === "time" && frameRate) return events.map(({ time, frame }) => time ?? frame / frameRate);
    return events.map((event) => (event as Record<string, unknown>)[name]);
  }
}

/** Fills any number of event tables in one pass. It also yields the share done, so that a long pass can be given up. */
export async function* eventRows(
  source: TableSource,
  requests: readonly TableRequest[],
): AsyncIterable<RowBatch | number> {
  const { recording } = source;
  const pending = new Map(requests.map((request) => [request.table.name, new Pending(request, source)]));
  for (const event of await recording.geometry()) {
    pending.get(event.type)?.events.push(event);
    pending.get(event.type)?.numbers.push(undefined);
  }
  // An event's number counts those of every type, so then no chunk can be passed over.
  const isNumbered = requests.some(({ columns }) => columns.some(({ name }) => name === "event"));
  const types = isNumbered ? undefined : ([...pending.keys()] as EventType[]);
  let [frame, number] = [-1, 0];
  for await (const batch of recording.read({ from: recording.manifest.excerpt?.from }, types)) {
    for (const event of batch) {
      number = event.frame === frame ? number + 1 : 1;
      frame = event.frame;
      const rows = pending.get(event.type);
      rows?.events.push(event);
      rows?.numbers.push(number);
    }
    for (const rows of pending.values()) if (rows.events.length >= ROWS_A_BATCH) yield rows.take();
    yield frame / recording.frames;
  }
  for (const rows of pending.values()) if (rows.events.length > 0) yield rows.take();
}
