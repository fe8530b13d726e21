// A log may begin in mid-session, where an edge for an entity that it never saw registered is no fault. Such
// an edge is judged only if the registration must have been seen: the generation's start was, the GUID's
// deletion was, or the local ID, which counts upward, is above one that was handed out while we watched.
import type { EventOf, Guid } from "@dreamscope/core";
import type { Check } from "../check";
import { watchLifetimes } from "./lifetimes";

type Delta = EventOf<"entity">;

interface Life {
  readonly incarnation: number;
  readonly generation: number;
  state: "living" | "withdrawn" | "deleted";
  /** An incarnation that this one replaced while it was withdrawn. Its `Deleted` may still come. */
  predecessor?: number;
}

function describeOrphan({ edge, incarnation }: Delta, life: Life | undefined): string {
  const expected = `Expected ${edge} to name a living incarnation, but incarnation ${incarnation}`;
  if (life?.incarnation === incarnation) return `${expected} had already been deleted.`;
  if (!life || life.state === "deleted") return `${expected} was never registered.`;
  return `${expected} is not the living one, ${life.incarnation}.`;
}

export const lifecycle: Check = {
  id: "stream/lifecycle",
  contract:
    "Every edge names a living incarnation, and an old one is withdrawn or deleted before the next is registered.",
  needs: "entity deltas, or log of the client's objects",
  watch(context) {
    const { judged, report } = context;
    const lives = new Map<Guid, Life>();
    let firstGeneration: number | undefined;
    let sawStart = false;
    let lowestHandedOut = Number.POSITIVE_INFINITY;

    function register({ frame, guid, incarnation, generation, localId }: Delta, old: Life | undefined): void {
      judged();
      // A local ID of 0 is none.
      if (localId !== 0) lowestHandedOut = Math.min(lowestHandedOut, localId);
      const predecessor = old?.state === "deleted" ? undefined : old?.incarnation;
      lives.set(guid, { incarnation, generation, state: "living", predecessor });
      if (old?.state !== "living") return;
      const message = `Expected incarnation ${old.incarnation} to be withdrawn or deleted first, but incarnation ${incarnation} was registered while it lived.`;
      report({ frame, guid, message });
    }

    function followEdge(delta: Delta, life: Life | undefined): void {
      const { frame, guid, incarnation, generation, edge } = delta;
      const known = life || sawStart || generation !== firstGeneration || delta.localId > lowestHandedOut;
      if (known) judged();
      if (edge === "Deleted" && life?.predecessor === incarnation && life.incarnation !== incarnation) {
        life.predecessor = undefined;
        return;
      }
      const living = life?.incarnation === incarnation && life.state !== "deleted";
      if (known && !living) report({ frame, guid, message: describeOrphan(delta, life) });
      if (life && !living) return;
      const current = life ?? { incarnation, generation, state: "living" };
      if (!life) lives.set(guid, current);
      if (edge === "Deleted") current.state = "deleted";
      else if (edge === "Withdrawn") current.state = "withdrawn";
      else if (delta.cell !== 0) current.state = "living";
    }

    return {
      ...watchLifetimes(context),
      generation({ edge }) {
        sawStart ||= edge === "opened";
      },
      entity(delta) {
        firstGeneration ??= delta.generation;
        sawStart ||= delta.sequence === 1;
        const life = lives.get(delta.guid);
        // What a retired generation publishes or leaves behind is for stream/sealed and stream/teardown.
        if (life && life.generation > delta.generation) return;
        const current = life?.generation === delta.generation ? life : undefined;
        if (delta.edge === "Registered") register(delta, current);
        else followEdge(delta, current);
      },
    };
  },
};
