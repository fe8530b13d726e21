// Inputs that are large in one way each, where work that grows faster than the input would show.
import { readFileSync } from "node:fs";
import { runChecks } from "@dreamscope/analysis";
import { InputError, LIMITS, toFrame } from "@dreamscope/core";
import { bytesInput } from "@dreamscope/importers";
import { type Openable, openInputs } from "@dreamscope/workbench";
import type { Row, Section } from "../section";
import { timed } from "./timing";

const GROWTH = 4;
const encoder = new TextEncoder();
const CELL = new URL("../../../../fixtures/inputs/cellar/0x7F7F0100.json", import.meta.url);

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const place = (x: number): string => `{"cell":"0xA9B40001","x":${x % 24},"y":1,"z":0}`;
const body = (frame: number, guid: number): string =>
  `{"type":"body","frame":${frame},"guid":${guid},"place":${place(frame + guid)}}`;

function cellWith(polygons: number): string {
  const cell: Record<string, unknown[]> = JSON.parse(readFileSync(CELL, "utf8"));
  const [first] = cell.ResolvedPolygons as object[];
  return JSON.stringify({
    ...cell,
    ResolvedPolygons: Array.from({ length: polygons }, (_, Id) => ({ ...first, Id })),
  });
}

const SHAPES: Record<string, (count: number) => string> = {
  "entities, all in one frame": (count) => lines(count, (index) => body(0, index + 1)),
  "entities, one a frame": (count) => lines(count, (index) => body(index, index + 1)),
  "frames, each after 1,000 empty ones": (count) => lines(count, (index) => body(index * 1000, 1)),
  markers: (count) =>
    lines(count, (index) => `{"type":"marker","frame":${index},"kind":"note","label":"${index}"}`),
  "unreadable lines": (count) =>
    lines(count, (index) => (index === 0 ? body(0, 1) : body(index, 1).slice(0, 30))),
  "polygons in a cell": (count) => cellWith(count / 4),
};

/** Imports, checks, and seeks to the end. */
async function useTime(text: string): Promise<number> {
  const input = bytesInput("input", encoder.encode(text));
  const { time } = await timed(async () => {
    const { recording } = await openInputs([input]);
    await runChecks(recording);
    await recording.worldAt(toFrame(Math.max(recording.frames - 1, 0)));
  });
  return time;
}

function endless(start: string, repeated: string): Openable {
  const slice = encoder.encode(repeated.repeat(2 ** 16 / repeated.length));
  async function* chunks(): AsyncIterable<Uint8Array> {
    yield encoder.encode(start);
    for (;;) yield slice;
  }
  return { name: "input", size: LIMITS.fileBytes.most, chunks };
}

async function refusalRow(what: string, input: Openable): Promise<Row> {
  const { result, time } = await timed(() => openInputs([input]).catch((error: unknown) => error));
  if (!(result instanceof InputError && result.message.includes("over the limit")))
    throw new Error(`${what} was not refused: ${result}`);
  return { measure: `Refuse ${what}`, unit: "ms", ours: time };
}

export const limits: Section = {
  name: "limits",
  title: "Growth and refusals",
  async *run({ small }) {
    const count = small / 25;
    for (const [name, make] of Object.entries(SHAPES)) {
      await useTime(make(count / GROWTH));
      yield {
        measure: `${GROWTH} times the ${name}`,
        unit: "ms",
        baseline: { name: "ours on a quarter", value: await useTime(make(count)) },
        ours: await useTime(make(count * GROWTH)),
        target: { timesAtMost: GROWTH * 1.5 },
      };
    }
    yield await refusalRow("a line with no end", endless("", "x"));
    yield await refusalRow("a dump with no end", endless(cellWith(1).slice(0, -1), " "));
    yield await refusalRow("endless text in no known format", endless("", "Loading\n"));
  },
};
