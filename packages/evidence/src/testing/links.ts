import { PROVENANCES, toFrame, toGuid, vec } from "@dreamscope/core";
import fc from "fast-check";
import type { DataRef, Link, Note, Pin } from "../link/link";
import { CAMERA_MODES, type View } from "../view";

export const RUNNER = toGuid(0x5000000a);

/** A link that sets every field. */
export const FULL_LINK: Link = {
  data: {
    id: "9f".repeat(32),
    name: "run (2).mcap",
    bytes: 1234,
    url: "https://files.example/run.mcap?X-Amz-Credential=a%2Fb&X-Amz-Signature=c+d%3D",
    scenario: { name: "crowd", seed: 0, seconds: 1.5 },
    inputs: [{ name: "a,b.pcap", bytes: 9, sha256: "ab".repeat(32), format: "pcap", importerVersion: 1 }],
    options: { model: { farDistance: 80 }, placements: [{ object: 0x01000a2b, asCell: 0xa9b40143 }] },
    record: { source: 0, record: 77, frame: toFrame(410) },
    slice: Uint8Array.from({ length: 40 }, (_, index) => index * 7),
  },
  view: {
    frame: toFrame(412),
    event: 3,
    range: { from: 300, to: 500 },
    loop: { from: 400, to: 420 },
    entity: RUNNER,
    item: toGuid(0x80000001),
    polygon: { owner: 0xa9b40143, id: 4 },
    camera: { mode: "top", eye: vec(32548.123456789, 34602.1, 120), target: vec(32548, 34602, -0.5) },
    layers: { leashes: false, contacts: true },
    cutaway: 93.5,
    panels: { left: "cells", bottom: "plots" },
    plots: [{ measure: "queue.depth", guid: RUNNER }, { measure: "drift" }],
    filters: { entities: 'arm:far & name:"A, B"' },
    probe: { centre: vec(141.7164, 8.3937, 92.0093), radius: 0.48 },
    note: "Snaps (twice) at *96 m*.\nWhy?",
  },
  pins: [
    {
      frame: toFrame(412),
      subject: { kind: "entity", guid: RUNNER },
      path: "queue.depth",
      value: 3,
      provenance: "modelled",
    },
  ],
  notes: [{ id: "n1", text: "Starts, here", range: { from: 400, to: 400 }, guid: RUNNER }],
  compare: {
    data: { id: "00".repeat(32), options: { model: { leashMode: "accumulate" } } },
    alignment: { mode: "event", offset: -90 },
    matches: [{ a: RUNNER, b: toGuid(0x5000000b) }],
    tolerance: 0.01,
  },
};

const text = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.string({ unit: fc.constantFrom(...",%2C&=#+ :*)\n") }),
);
const word = text.filter((each) => each !== "");
const real = fc.double({ noNaN: true, noDefaultInfinity: true });
const frame = fc.nat(2_000_000_000).map(toFrame);
const guid = fc.nat(0xffffffff).map(toGuid);
const some = <Shape>(
  shape: { [Key in keyof Shape]: fc.Arbitrary<Shape[Key]> },
  ...requiredKeys: (keyof Shape)[]
) => fc.record(shape, { requiredKeys, noNullPrototype: true });
const few = <Value>(of: fc.Arbitrary<Value>) => fc.array(of, { maxLength: 3 });
const point = fc.tuple(real, real, real).map((parts) => vec(...parts));
const range = fc.tuple(frame, frame).map(([a, b]) => ({ from: Math.min(a, b), to: Math.max(a, b) }));
const sphere = fc.tuple(point, real).map(([centre, radius]) => ({ centre, radius: Math.abs(radius) }));
const table = <Value>(of: fc.Arbitrary<Value>) =>
  fc.dictionary(text, of, { maxKeys: 3, noNullPrototype: true });

const view = some(
  {
    frame,
    event: fc.nat(),
    range,
    entity: guid,
    camera: some({ mode: fc.constantFrom(...CAMERA_MODES), eye: point, target: point }, "mode"),
    layers: table(fc.boolean()),
    cutaway: real,
    panels: some({ left: text, bottom: text }),
    plots: few(some({ measure: text, guid }, "measure")),
    filters: table(text),
    probe: sphere,
    note: text,
  },
  ...(["frame", "camera", "layers", "panels", "plots", "filters"] as const),
) as fc.Arbitrary<View>;

const subject = fc.oneof(
  some({ kind: fc.constantFrom("entity", "item"), guid }, "kind", "guid"),
  sphere.map((each) => ({ kind: "probe", sphere: each })),
  fc.constant({ kind: "world" }),
);

const pin = some(
  {
    frame,
    event: fc.nat(),
    subject,
    path: text,
    value: fc.jsonValue({ maxDepth: 2 }),
    provenance: fc.constantFrom(...PROVENANCES),
  },
  ...(["frame", "subject", "path", "value"] as const),
) as fc.Arbitrary<Pin>;

const note = some({ id: word, text, range, guid, author: word }, "id", "text") as fc.Arbitrary<Note>;

const data = some({
  name: text,
  url: text,
  scenario: some({ name: word, seed: fc.nat(), fault: word }, "name"),
  slice: fc.uint8Array({ minLength: 1 }),
}) as fc.Arbitrary<DataRef>;

export const anyLink: fc.Arbitrary<Link> = fc
  .tuple(data, view, few(pin), few(note))
  .map(([data, view, pins, notes]) => ({ data, view, pins, notes }));
