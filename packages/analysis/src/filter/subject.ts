import {
  type Entity,
  entityEvents,
  formatId,
  type Guid,
  nameOf,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import type { Finding } from "../checks/report";

/** Anything that a list shows, in the one shape that the keys of a filter read. */
export interface Subject {
  readonly world: World;
  readonly guid: Guid | undefined;
  /** The event itself, or the newest events about an entity or item. */
  readonly events: readonly WorldEvent[];
  /** The route whose arm counts as the subject's. */
  readonly route?: Entity["route"];
  readonly entity: Entity | undefined;
  readonly finding?: Finding;
  readonly divergence?: FilteredDivergence;
  /** Whether one of the entity's newest events belongs to the subject. Absent where they all do. */
  readonly owns?: (event: WorldEvent | undefined) => boolean;
}

/** What a filter reads of a difference between two runs. */
export interface FilteredDivergence {
  readonly frame: number;
  readonly guid: Guid | null;
  readonly path: string;
  readonly message: string;
  readonly eventsA: readonly WorldEvent[];
  readonly eventsB: readonly WorldEvent[];
}

export function entitySubject(entity: Entity, world: World): Subject {
  return { world, guid: entity.guid, entity, route: entity.route, events: entityEvents(entity) };
}

export function subjectName({ guid, entity, world, finding }: Subject): string | undefined {
  return finding?.name ?? (guid === undefined ? undefined : nameOf(entity ?? { guid }, world));
}

/** What free text is looked for in. */
export function subjectTexts(subject: Subject): unknown[] {
  const { guid, events, finding, divergence } = subject;
  const texts: unknown[] = [subjectName(subject), guid && formatId(guid)];
  if (divergence) return [...texts, divergence.path, divergence.message];
  if (finding) texts.push(finding.check, finding.message, finding.accepted);
  // The types and causes of an entity's events are much the same for all, and would match any short word.
  if (events.length > 1) return [...texts, subject.route?.arm, subject.entity?.identity?.kind];
  for (const event of events) {
    const { provenance: _provenance, ...own } = event;
    texts.push(...Object.values(own));
    if ("fields" in event) for (const { value } of event.fields) texts.push(value);
  }
  return texts;
}
