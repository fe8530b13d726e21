// Version 1 of the link: every field, in the order written. What matters most comes first and slices last,
// so a cut link keeps as much as it can. A field's name and format never change; new ones may be added.
import { formatId, formatPolygonId, importOptionsSchema, PROVENANCES, type Vec3 } from "@dreamscope/core";
import { z } from "zod";
import { NOTE_LENGTH } from "../notes";
import { pinnedResultSchema } from "../query";
import { CAMERA_MODES, type Plot, type ProbeSphere, type View } from "../view";
import {
  ALIGNMENT_MODES,
  type Comparison,
  type DataRef,
  type InputRef,
  type Link,
  type Note,
  type Pin,
  type PinSubject,
  type ScenarioRef,
} from "./link";
import type { Serialiser } from "./serialisers";
import * as serialisers from "./serialisers";

const { count, frame, guid, label, optional, range, real, sha256, size, text, tuple } = serialisers;

export interface Field {
  readonly name: string;
  /** Where the value lives in a `Link`. */
  readonly path: string;
  /** A list repeats the field for each member. A table has a field `name.key` for each key. */
  readonly holds: "one" | "list" | "table";
  readonly serialiser: Serialiser<unknown>;
}

const fieldOf =
  (holds: Field["holds"]) =>
  <Value>(name: string, path: string, serialiser: Serialiser<Value>): Field => ({
    name,
    path,
    holds,
    serialiser,
  });
const one = fieldOf("one");
const list = fieldOf("list");
const table = fieldOf("table");

const landblock = optional<number>({
  write: (value) => formatId(value, 4),
  read: (value) =>
    guid.read(value) <= 0xffff ? guid.read(value) : serialisers.refuse("a landblock such as 0xA9B4"),
});

const sphereParts = tuple<Vec3 & Omit<ProbeSphere, "centre">>(
  { x: real, y: real, z: real, radius: size, airborne: optional(serialisers.flag), landblock },
  ":",
);
const sphere: Serialiser<ProbeSphere> = {
  write: ({ centre, ...rest }) => sphereParts.write({ ...centre, ...rest }),
  read(value) {
    const { x, y, z, ...rest } = sphereParts.read(value);
    return { centre: { x, y, z }, ...rest };
  },
};

const pinSubject: Serialiser<PinSubject> = {
  write(subject) {
    if (subject.kind === "world") return "world";
    if (subject.kind === "probe") return `probe:${sphere.write(subject.sphere)}`;
    return `${subject.kind === "item" ? "item:" : ""}${guid.write(subject.guid)}`;
  },
  read(value) {
    if (value === "world") return { kind: "world" };
    if (value.startsWith("probe:"))
      return { kind: "probe", sphere: sphere.read(value.slice("probe:".length)) };
    if (value.startsWith("item:")) return { kind: "item", guid: guid.read(value.slice("item:".length)) };
    return { kind: "entity", guid: guid.read(value) };
  },
};

const pin = tuple<Pin>({
  frame,
  event: optional(count),
  subject: pinSubject,
  path: label,
  provenance: optional(serialisers.oneOf(PROVENANCES)),
  value: serialisers.json(z.unknown()),
});

const note = tuple<Note>({
  id: { ...label, read: (value) => label.read(value) || serialisers.refuse("the note's id") },
  range: optional(range),
  guid: optional(guid),
  author: optional(label),
  text: {
    ...text,
    read: (value) =>
      value.length <= NOTE_LENGTH ? value : serialisers.refuse(`at most ${NOTE_LENGTH} characters`),
  },
});

const scenario = tuple<ScenarioRef>({
  name: label,
  seed: optional(real),
  fault: optional(label),
  entities: optional(count),
  seconds: optional(size),
});

const input = tuple<InputRef>({ sha256, bytes: count, format: label, importerVersion: count, name: text });

const record = tuple<NonNullable<DataRef["record"]>>({
  source: count,
  record: count,
  frame: optional(frame),
});

const polygon = tuple<NonNullable<View["polygon"]>>({
  owner: guid,
  id: { write: formatPolygonId, read: guid.read },
  portal: optional(serialisers.flag),
  landblock,
  instance: optional(count),
});

const alignment = tuple<Comparison["alignment"]>({
  mode: serialisers.oneOf(ALIGNMENT_MODES),
  offset: optional(real),
});

const dataFields = (prefix: string, path: string): Field[] => [
  one(`${prefix}id`, `${path}.id`, sha256),
  one(`${prefix}name`, `${path}.name`, text),
  one(`${prefix}bytes`, `${path}.bytes`, count),
  one(`${prefix}scenario`, `${path}.scenario`, scenario),
  one(`${prefix}live`, `${path}.live`, serialisers.flag),
  one(`${prefix}url`, `${path}.url`, text),
  list(`${prefix}input`, `${path}.inputs`, input),
  one(`${prefix}record`, `${path}.record`, record),
  one(`${prefix}options`, `${path}.options`, serialisers.json(importOptionsSchema)),
];

export const FIELDS: readonly Field[] = [
  one("frame", "view.frame", frame),
  one("event", "view.event", count),
  one("entity", "view.entity", guid),
  one("item", "view.item", guid),
  one("polygon", "view.polygon", polygon),
  ...dataFields("", "data"),
  list("pin", "pins", pin),
  one("query", "query.sql", text),
  one("result", "query.result", serialisers.json(pinnedResultSchema)),
  one("note", "view.note", text),
  one("range", "view.range", range),
  one("loop", "view.loop", range),
  one("camera", "view.camera.mode", serialisers.oneOf(CAMERA_MODES)),
  one("eye", "view.camera.eye", serialisers.point),
  one("target", "view.camera.target", serialisers.point),
  table("layer", "view.layers", serialisers.flag),
  one("cutaway", "view.cutaway", real),
  one("left", "view.panels.left", text),
  one("bottom", "view.panels.bottom", text),
  list("plot", "view.plots", tuple<Plot>({ measure: label, guid: optional(guid) })),
  table("filter", "view.filters", text),
  one("probe", "view.probe", sphere),
  list("remark", "notes", note),
  ...dataFields("b.", "compare.data"),
  one("align", "compare.alignment", alignment),
  list("match", "compare.matches", tuple<Comparison["matches"][number]>({ a: guid, b: guid })),
  one("tolerance", "compare.tolerance", size),
  one("gameData", "gameData", tuple<NonNullable<Link["gameData"]>>({ portal: count, cell: count })),
  one("polygons", "polygons", serialisers.bytes),
  one("slice", "data.slice", serialisers.bytes),
  one("b.slice", "compare.data.slice", serialisers.bytes),
];
