import {
  createWorld,
  escapeMarkdown,
  type Frame,
  formatId,
  type Guid,
  markdownTable,
  nameOf,
  type World,
} from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import { type CollisionSummary, summariseCollisions } from "../collision/summary";
import { frameAcross } from "./clocks";
import { collisionRows } from "./collision-rows";
import { asItemOfA } from "./difference";
import { sharedScene } from "./divergences";
import { ARM_INPUT_FACETS, ENTITY_FACETS, type Facet, ITEM_FACETS, MOVER_FACETS } from "./facets";
import { moverOf } from "./mover";
import { comparesCollisions, recordsCollisions } from "./pair-runs";
import type { Pairing, Side } from "./pairing";
import { EXACT } from "./quantities";
import { type Row, rowOf } from "./row";

export interface Column {
  readonly title: string;
  /** Null where the run has not begun or has ended. */
  readonly frame: Frame | null;
}

export interface SideBySide {
  readonly a: Column;
  readonly b: Column;
  /** The entity or item that the first rows are about. */
  readonly subject: string | null;
  readonly rows: readonly Row[];
}

export interface ComparedMoment {
  readonly frame: Frame;
  /** The aligned frame by default. */
  readonly frameB?: Frame;
  /** How many of each frame's events are applied; absent for all. */
  readonly event?: number;
  readonly eventB?: number;
  readonly guid?: Guid;
}

const summaries = new WeakMap<Recording, { events: number; summary: Promise<CollisionSummary> }>();

function summaryOf(recording: Recording): Promise<CollisionSummary> {
  const known = summaries.get(recording);
  if (known && known.events === recording.eventCount) return known.summary;
  const summary = summariseCollisions(recording);
  summaries.set(recording, { events: recording.eventCount, summary });
  summary.catch(() => summaries.delete(recording));
  return summary;
}

function facetRows<Holder>(
  group: string,
  facets: readonly Facet<Holder>[],
  [a, b]: (Holder | undefined)[],
  tolerance: number,
): Row[] {
  const provenances = (holder?: Holder) =>
    holder &&
    [...new Set(facets.flatMap((facet) => facet.origin(holder)?.provenance ?? []))].sort().join(" and ");
  const rows = facets.flatMap(({ label, quantity, read }) =>
    rowOf(group, label, quantity, a && read(a), b && read(b), tolerance),
  );
  const sources = rowOf(
    group,
    "Values are",
    { ...EXACT, agree: () => true },
    provenances(a) || undefined,
    provenances(b) || undefined,
    0,
  );
  return [...rows, ...sources];
}

function subjectRows(pairing: Pairing, a: World, b: World, guid: Guid, bothRun: boolean): Row[] {
  const guidInB = pairing.matching.inB(guid);
  const entities = [a.entities.get(guid), guidInB && b.entities.get(guidInB)];
  const itemOfB = guidInB && b.items.get(guidInB);
  const items = [a.items.get(guid), itemOfB && asItemOfA(itemOfB, pairing)];
  const presence = (group: string, label: string, [inA, inB]: unknown[]) =>
    !inA === !inB || !bothRun ? [] : rowOf(group, label, EXACT, inA !== undefined, inB !== undefined, 0);
  return [
    ...presence("Entity", "In the world", entities),
    ...facetRows("Entity", ENTITY_FACETS, entities, pairing.tolerance),
    ...ARM_INPUT_FACETS.flatMap(({ label, quantity, read }) => {
      const [inA, inB] = entities.map((entity) => entity && read(entity));
      return rowOf("Why this arm", label, quantity, inA, inB, pairing.tolerance);
    }),
    ...presence("Item", "In the object table", items),
    ...facetRows("Item", ITEM_FACETS, items, pairing.tolerance),
  ];
}

async function moverRows(pairing: Pairing, a: World, b: World): Promise<Row[]> {
  if (!recordsCollisions(pairing.a) || !recordsCollisions(pairing.b)) return [];
  const scene = await sharedScene(pairing);
  const sideA = { ...(await summaryOf(pairing.a.recording)), mover: moverOf(a, scene) };
  const sideB = { ...(await summaryOf(pairing.b.recording)), mover: moverOf(b, scene) };
  return [
    ...facetRows("Sphere", MOVER_FACETS, [sideA.mover, sideB.mover], pairing.tolerance),
    ...collisionRows(sideA, sideB, pairing.tolerance),
  ];
}

async function columnOf({ recording }: Side, frame: Frame, event?: number): Promise<[Column, World]> {
  const { title } = recording.manifest;
  if (frame < 0 || frame >= Math.max(recording.frames, 1)) return [{ title, frame: null }, createWorld()];
  return [{ title, frame }, await recording.worldAt(frame, event)];
}

/** A debugger log has no entities, so the other run's are not missing from it. */
const lacksEntities = ({ entities: { shared, onlyA, onlyB }, a, b }: Pairing): boolean =>
  shared === 0 && Math.min(onlyA, onlyB) === 0 && comparesCollisions(a, b);

export async function sideBySide(
  pairing: Pairing,
  { frame, frameB, event, eventB, ...chosen }: ComparedMoment,
): Promise<SideBySide> {
  const guid = lacksEntities(pairing) ? undefined : chosen.guid;
  const aligned =
    frameB ?? (await frameAcross(pairing.a.recording, pairing.b.recording, pairing.alignment, frame));
  const [a, worldA] = await columnOf(pairing.a, frame, event);
  const [b, worldB] = await columnOf(pairing.b, aligned, eventB);
  const name =
    guid &&
    [worldA, worldB].map((world) => nameOf(world.entities.get(guid) ?? { guid }, world)).find(Boolean);
  return {
    a,
    b,
    subject: guid ? `${name ? `${name} ` : ""}${formatId(guid)}` : null,
    rows: [
      ...(guid ? subjectRows(pairing, worldA, worldB, guid, a.frame !== null && b.frame !== null) : []),
      ...(await moverRows(pairing, worldA, worldB)),
    ],
  };
}

export const columnHeading = (name: string, { title, frame }: Column): string =>
  `${name}: ${title}, ${frame === null ? "not running" : `frame ${frame}`}`;

export function sideBySideMarkdown({ a, b, subject, rows }: SideBySide): string {
  const table = markdownTable(
    ["", columnHeading("A", a), columnHeading("B", b), "Difference"],
    rows.map((row) => [row.label, row.a ?? "unknown", row.b ?? "unknown", row.difference]),
  );
  return `${subject ? `**${escapeMarkdown(subject.trim())}**\n\n` : ""}${table}\n`;
}
