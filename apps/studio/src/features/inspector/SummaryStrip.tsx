import { type Entity, type Guid, leashOffsetOf } from "@dreamscope/core";
import type { MouseEvent, ReactElement, ReactNode } from "react";
import { useMoment } from "../../bindings/use-studio";
import { ArmTag } from "../../ui/ArmTag";
import { formatMetres, words } from "../../ui/format";
import { ProvenanceTag } from "./Group";
import styles from "./inspector.module.css";
import { isLeashKnown, isQueueKnown } from "./known";

interface TileProps {
  readonly title: string;
  /** The title of the group that says more. */
  readonly group?: string;
  readonly value: ReactNode;
  readonly aside: ReactNode;
  readonly isModelled: boolean;
}

function Tile({ title, group = title, value, aside, isModelled }: TileProps): ReactElement {
  function reveal({ currentTarget }: MouseEvent<HTMLElement>): void {
    currentTarget
      .closest("section")
      ?.querySelector(`section[aria-label="${group}"]`)
      ?.scrollIntoView({ block: "start" });
  }
  return (
    <button type="button" className={styles.tile} onClick={reveal}>
      <span className={styles.tileHead}>
        <span className="heading">{title}</span> {isModelled && <ProvenanceTag provenance="modelled" />}
      </span>
      <span className="truncate">{value ?? <span className="muted">unknown</span>}</span>
      <span className="truncate muted">{aside || "\u00a0"}</span>
    </button>
  );
}

function LeashTile({ entity }: { entity: Entity }): ReactElement {
  const { leash, step } = entity;
  const offset = leashOffsetOf(entity);
  const isModelled = leash?.provenance === "modelled";
  if (!leash?.armed)
    return (
      <Tile
        title="Leash"
        value={leash ? "Disarmed" : isLeashKnown(entity) ? "Never armed" : undefined}
        aside=""
        isModelled={isModelled}
      />
    );
  const kept = step?.brake ?? 1;
  const value = kept < 1 ? <span className="warn">Braking {kept.toFixed(2)}×</span> : "Armed";
  return (
    <Tile
      title="Leash"
      isModelled={isModelled}
      value={value}
      aside={offset !== undefined && `offset ${formatMetres(offset)}`}
    />
  );
}

/** The arm, the leash and the queue in one strip, since a small window has no room for all three groups. */
export function SummaryStrip({ guid }: { guid: Guid }): ReactElement | null {
  const entity = useMoment(({ world }) => world.entities.get(guid)) ?? { guid };
  const { route, queue } = entity;
  if (!route?.arm || route.role === "projectile") return null;
  const change = queue?.clearedBy ? `by ${words(queue.clearedBy)}` : queue?.change;
  const depth = queue && (queue.depth > 0 ? `${queue.depth} queued` : queue.clearedBy ? "Cleared" : "Empty");
  const unused = isQueueKnown(entity) ? "Never used" : undefined;
  return (
    <div className={styles.summary}>
      <Tile
        title="Arm"
        group="Why this arm"
        isModelled={route.provenance === "modelled" || route.armModelled === true}
        value={<ArmTag arm={route.arm} />}
        aside={route.effect === "none" ? "no effect" : route.effect}
      />
      <LeashTile entity={entity} />
      <Tile
        title="Queue"
        value={depth ?? unused}
        aside={change}
        isModelled={queue?.provenance === "modelled"}
      />
    </div>
  );
}
