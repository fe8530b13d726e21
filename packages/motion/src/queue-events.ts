import type { Draft, Place } from "@dreamscope/core";
import type { Mover } from "./mover";
import { clearQueue, type Pose } from "./queue";

type QueueDraft = Draft<"queue">;
export type ClearedBy = NonNullable<QueueDraft["clearedBy"]>;

interface Loss {
  readonly pruned?: readonly Pose[];
  readonly dropped?: readonly Pose[];
  readonly clearedBy?: ClearedBy;
}

const placesOf = (poses: readonly Pose[]): Place[] => poses.map((pose) => pose.place);

export function queueDraft(
  { guid, queue }: Mover,
  change: QueueDraft["change"],
  loss: Loss = {},
): QueueDraft {
  return {
    type: "queue",
    guid,
    depth: queue.waypoints.length,
    waypoints: placesOf(queue.waypoints),
    failCount: queue.failCount,
    change,
    pruned: loss.pruned?.length ? placesOf(loss.pruned) : undefined,
    dropped: loss.dropped?.length ? placesOf(loss.dropped) : undefined,
    clearedBy: loss.clearedBy,
  };
}

/** Clears the mover's queue, and tells of it if there was anything to clear. */
export function flushQueue(mover: Mover, clearedBy: ClearedBy, drafts: Draft[]): void {
  const { waypoints, failCount } = mover.queue;
  mover.queue = clearQueue(mover.queue);
  mover.landingDue = false;
  if (waypoints.length > 0 || failCount > 0) {
    drafts.push(queueDraft(mover, "cleared", { dropped: waypoints, clearedBy }));
  }
}
