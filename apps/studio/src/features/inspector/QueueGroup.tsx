import {
  distanceBetween,
  type Entity,
  type EventOf,
  formatId,
  type Guid,
  type Place,
} from "@dreamscope/core";
import { FAIL_LIMIT, QUEUE_CAPACITY, STALL_WINDOW_TICKS } from "@dreamscope/motion";
import type { ReactElement } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { formatMetres, formatVec, words } from "../../ui/format";
import { Fact, MeasureFact } from "./Fact";
import { Group } from "./Group";
import styles from "./inspector.module.css";
import { hasLostBody, isQueueKnown } from "./known";
import { Row } from "./Row";

function changeText(queue: EventOf<"queue"> | undefined): string | undefined {
  return queue?.clearedBy ? `cleared by ${words(queue.clearedBy)}` : queue?.change;
}

async function goToLastClear(studio: Studio, recording: OpenRecording, guid: Guid): Promise<void> {
  const query = `type:queue guid:${formatId(guid)} clearedBy:* dropped.cell:*`;
  const found = await studio.worker.ask(recording, "previousMatch", query, studio.player.position);
  if (found) studio.player.goTo(found);
  else studio.notices.notify("Nothing cleared waypoints from this queue before now.");
}

/** A queue holds no more, so only a faulty log is cut short by this. */
const MOST_SHOWN = 2 * QUEUE_CAPACITY;

function Removed({ places = [], as }: { places?: readonly Place[]; as: string }): ReactElement[] {
  return places.slice(0, MOST_SHOWN).map((place, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: waypoints have only their order
    <Row key={index} label={as} value={<s>{formatVec(place, 1)}</s>} emphasis="faint" />
  ));
}

export function QueueGroup({ entity }: { entity: Entity }): ReactElement | null {
  const studio = useStudio();
  const recording = useRecording();
  const { queue, body, guid, route } = entity;
  if (!queue) {
    if (!route?.arm || route.role === "projectile" || isQueueKnown(entity)) return null;
    return (
      <Group title="Queue" origin={undefined}>
        <p className={`muted ${styles.sentence}`}>
          {hasLostBody(entity)
            ? "It has no body, and so no queue."
            : "The recording says nothing of a queue."}
        </p>
      </Group>
    );
  }
  const waypoints = queue.waypoints?.slice(0, MOST_SHOWN) ?? [];
  return (
    <Group title="Queue" origin={queue}>
      <MeasureFact name="queue.depth" label="Depth" suffix={` of ${QUEUE_CAPACITY}`} />
      <Fact label="Last change" path="last.queue.change" read={(e) => changeText(e.queue)} />
      {waypoints.map((place, index) => {
        const isNew = queue.change === "enqueued" && index === queue.depth - 1;
        const away = body ? ` ${formatMetres(distanceBetween(body.place, place), 1).padStart(6)}` : "";
        return (
          <Row
            // biome-ignore lint/suspicious/noArrayIndexKey: waypoints have only their order
            key={index}
            label={`Waypoint ${index + 1}${isNew ? ", new" : ""}`}
            value={formatVec(place, 1) + away}
            path={`queue.waypoints.${index}`}
            emphasis={isNew ? "new" : undefined}
          />
        );
      })}
      {queue.depth > 0 && !queue.waypoints && <Row label="Waypoints" value={undefined} />}
      <Removed places={queue.pruned} as="Pruned" />
      <Removed
        places={queue.dropped}
        as={queue.clearedBy ? "Cleared" : queue.change === "reached" ? "Reached" : "Dropped"}
      />
      <MeasureFact name="queue.stallTicks" suffix={` of ${STALL_WINDOW_TICKS} ticks`} optional />
      <MeasureFact name="queue.failCount" suffix={`, limit ${FAIL_LIMIT}`} optional />
      <p className={styles.sentence}>
        <button
          type="button"
          className="link"
          onClick={() => goToLastClear(studio, recording, guid).catch(studio.notices.reportError)}
        >
          Go back to what last cleared it
        </button>
      </p>
    </Group>
  );
}
