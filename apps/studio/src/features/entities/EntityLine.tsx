import {
  type Arm,
  conditionsOf,
  type Entity,
  formatId,
  type Guid,
  incarnationOf,
  playerGuidOf,
} from "@dreamscope/core";
import { memo, type ReactElement, useCallback } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { nameIn } from "../../model/names";
import { ArmTag } from "../../ui/ArmTag";
import { useDerivedValue } from "../../ui/use-value";
import styles from "./entities.module.css";

interface Facts extends Pick<Entity, "identity"> {
  readonly name: string;
  readonly arm?: Arm;
  readonly incarnation?: number;
  /** Dead, hidden or open, joined by commas. */
  readonly conditions: string;
  readonly isPlayer: boolean;
}

const areSame = (a: Facts, b: Facts): boolean =>
  (Object.keys(a) as (keyof Facts)[]).every((key) => a[key] === b[key]);

function useFacts(guid: Guid): Facts {
  const { moment$ } = useStudio();
  const { directory } = useRecording();
  const read = useCallback((): Facts => {
    const { world } = moment$.value;
    const entity = world.entities.get(guid) ?? { guid };
    return {
      identity: entity.identity,
      name: nameIn(world, directory, guid),
      arm: entity.route?.arm,
      incarnation: incarnationOf(entity),
      conditions: conditionsOf(entity).join(", "),
      isPlayer: guid === playerGuidOf(world),
    };
  }, [moment$, directory, guid]);
  return useDerivedValue(moment$, read, areSame);
}

/** The part of a row that seldom changes from one frame to the next. */
export const EntityLine = memo(function EntityLine({
  guid,
  shortGuid,
}: {
  guid: Guid;
  shortGuid?: string;
}): ReactElement {
  const { identity, name, arm, incarnation, conditions, isPlayer } = useFacts(guid);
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
