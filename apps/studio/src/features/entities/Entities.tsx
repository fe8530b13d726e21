import { type Arm, type Entity, formatId, incarnationOf, playerGuidOf } from "@dreamscope/core";
import { memo, type ReactElement, useMemo } from "react";
import { FilterInput, useFilter } from "../../bindings/FilterInput";
import { UnlessUnknown } from "../../bindings/UnlessUnknown";
import { useMoment, useRecording, useReplayed, useStudio, useView } from "../../bindings/use-studio";
import { ArmTag } from "../../ui/ArmTag";
import { Disclosure, useToggled } from "../../ui/Disclosure";
import { formatCount, formatFrames } from "../../ui/format";
import { KIND_LABELS } from "../../ui/theme";
import { VirtualList } from "../../ui/VirtualList";
import styles from "./entities.module.css";
import { type EntityRow, entityRows, type GroupRow } from "./entity-rows";

function Heading({ kind, count, open }: GroupRow): ReactElement {
  return (
    <>
      <span className={styles.arm}>
        <Disclosure open={open} />
      </span>
      <span className="heading grow">{KIND_LABELS[kind]}</span>
      <span className="mono muted">{formatCount(count)}</span>
    </>
  );
}

interface LineProps extends Pick<Entity, "guid" | "identity"> {
  readonly name: string;
  readonly arm?: Arm;
  readonly incarnation?: number;
  readonly age?: string;
  readonly isPlayer: boolean;
}

const Line = memo(function Line({
  guid,
  identity,
  name,
  arm,
  incarnation,
  age,
  isPlayer,
}: LineProps): ReactElement {
  return (
    <>
      <span className={styles.arm}>{arm && <ArmTag arm={arm} short />}</span>
      <span
        className={`truncate grow ${identity?.placeholder ? styles.placeholder : ""}`}
        title={`${name} ${formatId(guid)}`}
      >
        {name}
        {isPlayer && <span className="muted"> (local)</span>}
        {identity?.placeholder === "never-created" && <span className="muted"> (never created)</span>}
      </span>
      {incarnation !== undefined && (
        <span className={`mono muted ${styles.small}`} title={`Incarnation ${incarnation}`}>
          #{incarnation}
        </span>
      )}
      <span
        className={`mono muted ${styles.small} ${styles.age}`}
        title={age ? "Since its last packet" : "No packet so far"}
      >
        {age ?? "–"}
      </span>
    </>
  );
});

const byName = new Intl.Collator("en", { numeric: true });

export function Entities(): ReactElement {
  const studio = useStudio();
  const { directory, manifest } = useRecording();
  const world = useReplayed((replayed) => replayed);
  const frame = useMoment((moment) => moment.frame);
  const selected = useView((view) => view.entity);
  const { text, filter } = useFilter("entities");
  const [toggled, toggle] = useToggled();
  const order = useMemo(
    () =>
      directory.entities
        .toSorted((a, b) => byName.compare(a.name ?? "", b.name ?? "") || a.guid - b.guid)
        .map(({ guid }) => guid),
    [directory],
  );
  const rows = entityRows(world, order, toggled, text ? filter : undefined);
  const isSelected = (row: EntityRow): boolean => "guid" in row && row.guid === selected;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new selection is brought into sight, a step must not scroll
  const reveal = useMemo(() => rows.findIndex(isSelected), [selected, rows.length === 0]);

  function ageOf({ accepted, resolve }: Entity): string | undefined {
    const packet = accepted ?? resolve;
    return packet && formatFrames(frame - packet.frame, manifest.frameRate);
  }

  return (
    <>
      <div className="toolbar">
        <FilterInput list="entities" placeholder="name, guid, arm:far…" />
      </div>
      {rows.length === 0 ? (
        <p className="empty">
          <UnlessUnknown>
            {world.entities.size === 0 ? "No entities at this frame." : "No entity matches at this frame."}
          </UnlessUnknown>
        </p>
      ) : (
        <VirtualList
          label="Entities"
          rows={rows}
          keyOf={(row) => ("guid" in row ? row.guid : row.kind)}
          isSelected={isSelected}
          onChoose={(row) => ("guid" in row ? studio.view.selectEntity(row.guid) : toggle(row.kind))}
          reveal={reveal}
        >
          {(row) =>
            "guid" in row ? (
              <Line
                guid={row.guid}
                identity={row.identity}
                name={studio.nameFor(row.guid)}
                arm={row.route?.arm}
                incarnation={incarnationOf(row)}
                age={ageOf(row)}
                isPlayer={row.guid === playerGuidOf(world)}
              />
            ) : (
              <Heading {...row} />
            )
          }
        </VirtualList>
      )}
    </>
  );
}
