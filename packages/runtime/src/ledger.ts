import type { Draft, Envelope, Provenance, World, WorldEvent } from "@dreamscope/core";

type Unstamped<Type extends "entity" | "inventory"> = Omit<Draft<Type>, "generation" | "sequence">;
export type EntityChange = Unstamped<"entity">;
export type ItemChange = Unstamped<"inventory">;

/** What the directory and the table write to. A commit changes `world` at once, and calls nobody. */
export interface Ledger {
  readonly world: World;
  commit(change: EntityChange | ItemChange): void;
  /** Records a stage of a move, which is no delta and takes no number. */
  note(stage: Draft<"move">): void;
}

/** A frozen copy without its undefined members, as an absent field is how an event says "unknown". */
export function sealed<Value extends object>(value: Value): Value {
  const copy: Partial<Value> = {};
  for (const key in value) if (value[key] !== undefined) copy[key] = value[key];
  return Object.freeze(copy) as Value;
}

/** As `sealed` of the three together, with no copy on the way. */
export function sealedEvent(envelope: Partial<Envelope>, provenance: Provenance, draft: Draft): WorldEvent {
  const event: Partial<Record<string, unknown>> = {};
  for (const key in envelope) {
    const value = envelope[key as keyof Envelope];
    if (value !== undefined) event[key] = value;
  }
  event.provenance = provenance;
  for (const key in draft) {
    const value = draft[key as keyof Draft];
    if (value !== undefined) event[key] = value;
  }
  return Object.freeze(event) as WorldEvent;
}
