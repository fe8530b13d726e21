import { type Arm, type Entity, formatId } from "@dreamscope/core";
import { memo, type ReactElement } from "react";
import { ArmTag } from "../../ui/ArmTag";
import styles from "./entities.module.css";

interface Props extends Pick<Entity, "guid" | "identity"> {
  readonly name: string;
  readonly shortGuid?: string;
  readonly arm?: Arm;
  readonly incarnation?: number;
  /** Dead, hidden or open, joined by commas. */
  readonly conditions: string;
  readonly isPlayer: boolean;
}

/** The part of a row that seldom changes from one frame to the next. */
export const EntityLine = memo(function EntityLine(props: Props): ReactElement {
  const { guid, identity, name, shortGuid, arm, incarnation, conditions, isPlayer } = props;
  const id = formatId(guid);
  const title = [name !== id && name, id, incarnation !== undefined && `incarnation ${incarnation}`];
  const remarks = [
    isPlayer && "local",
    identity?.placeholder === "never-created" && "not created",
    conditions,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <>
      <span className={styles.arm}>{arm && <ArmTag arm={arm} short />}</span>
      <span className={`grow ${styles.who}`} title={title.filter(Boolean).join(", ")}>
        <span className={`truncate ${identity?.placeholder ? styles.placeholder : ""}`}>{name}</span>{" "}
        {name !== id && <span className={`mono muted ${styles.small}`}>{shortGuid}</span>}{" "}
        {remarks && <span className={`${conditions ? "warn" : "muted"} ${styles.small}`}>{remarks}</span>}
      </span>
    </>
  );
});
