import { type Entity, leashOffsetOf } from "@dreamscope/core";
import { isFullyConstrained } from "@dreamscope/motion";
import type { ReactElement } from "react";
import { formatMetres, formatNumber } from "../../ui/format";
import { Fact, MeasureFact } from "./Fact";
import { Group } from "./Group";
import styles from "./inspector.module.css";
import { hasLostBody, isLeashKnown } from "./known";
import { vecText } from "./wording";

function Gauge({ offset, start, max }: { offset: number; start: number; max: number }): ReactElement {
  const share = (metres: number): string => `${Math.min(Math.max(metres / max, 0), 1) * 100}%`;
  return (
    <div
      className={styles.gauge}
      role="img"
      aria-label={`Offset ${formatMetres(offset)}; braking starts at ${start} m and is full at ${max} m`}
    >
      <div className={styles.gaugeBar}>
        <span className={styles.free} style={{ width: share(start) }} />
        <span className={styles.needle} style={{ left: share(offset) }} />
      </div>
      <span style={{ marginLeft: share(start) }}>brakes from {formatNumber(start, 0)} m</span>
      <span>stops at {formatNumber(max, 0)} m</span>
    </div>
  );
}

function stateOf({ leash, step }: Entity): string | undefined {
  if (!leash) return undefined;
  if (!leash.armed) return "disarmed";
  if (step?.brake === undefined) return "armed";
  return step.brake < 1 ? "armed, braking" : "armed, not braking";
}

export function LeashGroup({ entity }: { entity: Entity }): ReactElement | null {
  const { leash, route } = entity;
  if (!leash) {
    if (!route || route.role === "projectile") return null;
    const unknown = hasLostBody(entity)
      ? "It has no body, and so no leash."
      : "The recording says nothing of a leash.";
    return (
      <Group title="Leash" origin={isLeashKnown(entity) ? route : undefined}>
        <p className={`muted ${styles.sentence}`}>{isLeashKnown(entity) ? "Never armed so far." : unknown}</p>
      </Group>
    );
  }
  const offset = leashOffsetOf(entity);
  const { start, max } = leash;
  const gauge = offset !== undefined && start !== undefined && max !== undefined && { offset, start, max };
  return (
    <Group title="Leash" origin={leash}>
      {gauge && leash.armed && <Gauge {...gauge} />}
      <Fact label="State" path="leash.armed" read={stateOf} />
      <Fact
        label="Anchor"
        path="last.leash.anchor"
        optional={!leash.armed}
        read={(e) => vecText(e.leash?.anchor)}
      />
      <MeasureFact name="leash.offset" label="Offset" optional={!leash.armed} />
      <MeasureFact name="leash.brake" label="Share of the step kept" optional />
      <MeasureFact name="step.wanted" digits={3} optional />
      <MeasureFact name="step.braked" digits={3} optional />
      {gauge && isFullyConstrained(gauge) && (
        <p className={`warn ${styles.sentence}`}>Fully constrained: the client refuses a jump.</p>
      )}
    </Group>
  );
}
