import { conditionsOf, type Entity, incarnationOf, playerGuidOf, type World } from "@dreamscope/core";
import { ArrowDown } from "lucide-react";
import { memo, type ReactElement, useMemo } from "react";
import { z } from "zod";
import { FilterInput, useFilter } from "../../bindings/FilterInput";
import { UnlessUnknown } from "../../bindings/UnlessUnknown";
import { useFeatureState, useMoment, useRecording, useStudio, useView } from "../../bindings/use-studio";
import { DeltaTables } from "../../model/delta-tables";
import { FeatureState } from "../../model/feature";
import { Disclosure, useToggled } from "../../ui/Disclosure";
import { formatCount, formatFrames } from "../../ui/format";
import { KIND_LABELS } from "../../ui/theme";
import { useFlash } from "../../ui/use-flash";
import { useValue } from "../../ui/use-value";
import { VirtualList } from "../../ui/VirtualList";
import { EntityLine } from "./EntityLine";
import styles from "./entities.module.css";
import {
  distanceOf,
  type EntityRow,
  entityRows,
  type GroupRow,
  lastPacketFrame,
  SORT_ORDERS,
  shortGuids,
} from "./entity-rows";

class EntitySorting extends FeatureState {
  readonly order$ = this.studio.preferences.remembered("entity-order", z.enum(SORT_ORDERS), "name");
}

const COLUMNS = {
  name: { heading: "Name", label: "Sort by name" },
  distance: { heading: "Distance", label: "Sort by distance to the player" },
  packet: { heading: "Packet", label: "Sort by last packet" },
};

const SortButtons = memo(function SortButtons(): ReactElement {
  const { order$ } = useFeatureState(EntitySorting);
  const order = useValue(order$);
  return (
    <div className={styles.columns}>
      {SORT_ORDERS.map((each) => (
        <button
          key={each}
          type="button"
          aria-label={COLUMNS[each].label}
          title={COLUMNS[each].label}
          aria-pressed={each === order}
          onClick={() => order$.next(each)}
        >
          {COLUMNS[each].heading}
          {each === order && <ArrowDown />}
        </button>
      ))}
    </div>
  );
});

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

const distanceText = (metres: number): string =>
  metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(metres < 9950 ? 1 : 0)} km`;

function distanceCell(entity: Entity, world: World): ReactElement {
  const { metres = Number.NaN, atPacket } = distanceOf(entity, world);
  const isKnown = Number.isFinite(metres);
  const title = atPacket ? "From the player, at its last packet" : "From the player";
  return (
    <span className={styles.number} title={isKnown ? title : "Its distance is unknown"}>
      {isKnown ? `${atPacket ? "~" : ""}${distanceText(metres)}` : "–"}
    </span>
  );
}

function ageCell(entity: Entity, frame: number, frameRate: number | null): ReactElement {
  const last = lastPacketFrame(entity);
  return (
    <span className={styles.number} title={last === undefined ? "No packet so far" : "Since its last packet"}>
      {last === undefined ? "–" : formatFrames(frame - last, frameRate)}
    </span>
  );
}

const byName = new Intl.Collator("en", { numeric: true });

export function Entities(): ReactElement {
  const studio = useStudio();
  const { directory, manifest } = useRecording();
  const { rows: registered, committed } = useValue(useFeatureState(DeltaTables).entities$);
  const flash = useFlash(committed);
  const { world, frame } = useMoment((moment) => moment);
  const selected = useView((view) => view.entity);
  const order = useValue(useFeatureState(EntitySorting).order$);
  const { text, filter } = useFilter("entities");
  const [toggled, toggle] = useToggled();
  const guidsByName = useMemo(
    () =>
      directory.entities
        .toSorted((a, b) => byName.compare(a.name ?? "", b.name ?? "") || a.guid - b.guid)
        .map(({ guid }) => guid),
    [directory],
  );
  const guidEnds = useMemo(() => shortGuids(directory.entities), [directory]);
  const rows = entityRows({
    registered,
    world,
    guidsByName,
    order,
    toggled,
    filter: text ? filter : undefined,
  });
  const isSelected = (row: EntityRow): boolean => "guid" in row && row.guid === selected;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new selection is brought into sight, a step must not scroll
  const selectedRow = useMemo(
    () => ({ order, index: rows.findIndex(isSelected) }),
    [selected, rows.length === 0],
  );
  // A new order shows the list from its top.
  const reveal = selectedRow.order === order ? selectedRow.index : -1;

  return (
    <>
      <div className={`toolbar ${styles.toolbar}`}>
        <FilterInput list="entities" placeholder="name, guid, arm:far…" />
      </div>
      {rows.length === 0 ? (
        <p className="empty">
          <UnlessUnknown>
            {world.entities.size === 0 ? "No entities at this frame." : "No entity matches at this frame."}
          </UnlessUnknown>
        </p>
      ) : (
        <>
          <SortButtons />
          <VirtualList
            key={order}
            label="Entities"
            rows={rows}
            keyOf={(row) => ("guid" in row ? row.guid : row.kind)}
            isSelected={isSelected}
            onChoose={(row) => ("guid" in row ? studio.view.selectEntity(row.guid) : toggle(row.kind))}
            reveal={reveal}
            flash={flash}
          >
            {(row) =>
              "guid" in row ? (
                <>
                  <EntityLine
                    guid={row.guid}
                    identity={row.identity}
                    name={studio.nameFor(row.guid)}
                    shortGuid={guidEnds.get(row.guid)}
                    arm={row.route?.arm}
                    incarnation={incarnationOf(row)}
                    conditions={conditionsOf(row).join(", ")}
                    isPlayer={row.guid === playerGuidOf(world)}
                  />
                  {distanceCell(row, world)}
                  {ageCell(row, frame, manifest.frameRate)}
                </>
              ) : (
                <Heading {...row} />
              )
            }
          </VirtualList>
        </>
      )}
    </>
  );
}
