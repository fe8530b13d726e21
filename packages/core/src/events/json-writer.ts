// Writes an event straight from its layout: the text that its schema would encode, at a fraction of the cost.
import { shortestFloat32 } from "../exact-json";
import { formatId } from "../ids";
import { EVENT_TYPES, type WorldEvent } from "./event";
import { eventLayout, type Layout, type LayoutMember, SHORT_ID } from "./layout";

type Write = (value: unknown) => string;

function writeFloat(value: number): string {
  if (!Number.isFinite(value)) return `"${value}"`;
  return Object.is(value, -0) ? "-0" : String(value);
}

function writeValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(writeFloat).join(",")}]`;
  return typeof value === "number" ? writeFloat(value) : JSON.stringify(value);
}

function structWriter(members: readonly LayoutMember[], opening = ""): Write {
  const parts = members.map(({ name, layout }) => ({ name, label: `"${name}":`, write: writerOf(layout) }));
  return (struct) => {
    let text = opening;
    for (const { name, label, write } of parts) {
      const value = (struct as Record<string, unknown>)[name];
      if (value !== undefined) text += (text === "" ? label : `,${label}`) + write(value);
    }
    return `{${text}}`;
  };
}

function writerOf(layout: Layout): Write {
  switch (layout.kind) {
    case "struct":
      return structWriter(layout.members);
    case "list": {
      const write = writerOf(layout.of);
      return (list) => `[${(list as unknown[]).map(write).join(",")}]`;
    }
    case "f32":
      return (value) => writeFloat(shortestFloat32(value as number));
    case "id":
      return (value) => `"${formatId(value as number, layout === SHORT_ID ? 4 : 8)}"`;
    default:
      return writeValue;
  }
}

const WRITERS = Object.fromEntries(
  EVENT_TYPES.map((type) => [type, structWriter(eventLayout(type), `"type":"${type}"`)]),
) as Record<WorldEvent["type"], Write>;

/** The event as one line of the event log: ids in hex, floats in their shortest form. */
export const eventToLine = (event: WorldEvent): string => WRITERS[event.type](event);
