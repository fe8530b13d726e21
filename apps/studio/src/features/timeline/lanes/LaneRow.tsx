import { formatId, MEASURES } from "@dreamscope/core";
import { memo, type ReactElement, type ReactNode } from "react";
import { Disclosure } from "../../../ui/Disclosure";
import { MeasureValue } from "../series/MeasureValue";
import styles from "../timeline.module.css";
import { EntityLane } from "./EntityLane";
import { InventoryLane, MotionLane } from "./EventLanes";
import { MarkLane } from "./MarkLane";
import type { Row } from "./rows";
import { SeriesLane } from "./SeriesLane";

const inner = (text: string, value?: ReactNode): ReactElement => (
  <>
    <span className={`muted truncate grow ${styles.inner}`}>{text}</span> {value}
  </>
);

function partsOf(row: Row): [label: ReactNode, track: ReactNode] {
  switch (row.kind) {
    case "marks":
      return [row.label, <MarkLane key={row.key} marks={row.marks} />];
    case "inventory":
      return ["Inventory", <InventoryLane key={row.key} />];
    case "ticks":
      return [inner(row.label), <EntityLane key={row.key} entity={row.entity} isPlayer mask={row.mask} />];
    case "motion":
      return [inner("motion commands"), <MotionLane key={row.key} entity={row.entity} />];
    case "series": {
      const of = { guid: row.entity.guid, measure: row.measure };
      const label = inner(MEASURES[row.measure].label.toLowerCase(), <MeasureValue {...of} />);
      return [label, <SeriesLane key={row.key} {...of} />];
    }
    case "entity": {
      const { entity, isPlayer, open } = row;
      const id = formatId(entity.guid);
      const label = (
        <>
          <Disclosure open={open} />
          <span className="truncate grow">{entity.name || id}</span>{" "}
          <span className={`muted ${styles.aside} ${isPlayer ? "" : "mono"}`}>
            {isPlayer ? "local player" : entity.name && id.slice(2)}
          </span>
        </>
      );
      return [label, <EntityLane key={row.key} entity={entity} isPlayer={isPlayer} />];
    }
  }
}

export const LaneRow = memo(function LaneRow({ row }: { row: Row }): ReactElement {
  const [label, track] = partsOf(row);
  return (
    <>
      <span className={styles.label}>{label}</span>
      {track}
    </>
  );
});
