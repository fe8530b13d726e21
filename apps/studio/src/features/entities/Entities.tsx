import { ArrowDown } from "lucide-react";
import { memo, type ReactElement, useCallback, useMemo } from "react";
import { z } from "zod";
import { FilterInput, useFilter } from "../../bindings/FilterInput";
import { UnlessUnknown } from "../../bindings/UnlessUnknown";
import { useFeatureState, useMoment, useRecording, useStudio, useView } from "../../bindings/use-studio";
import { DeltaTables } from "../../model/delta-tables";
import { FeatureState } from "../../model/feature";
import { Disclosure, useToggled } from "../../ui/Disclosure";
import { formatCount } from "../../ui/format";
import { KIND_LABELS } from "../../ui/theme";
import { useFlash } from "../../ui/use-flash";
import { useDerivedValue, useValue } from "../../ui/use-value";
import { VirtualList } from "../../ui/VirtualList";
import { EntityFigures } from "./EntityFigures";
import { EntityLine } from "./EntityLine";
import styles from "./entities.module.css";
import {
  areSameRows,
  type EntityRow,
  entityRows,
  type GroupRow,
  isGroup,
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

const byName = new Intl.Collator("en", { numeric: true });

export function Entities(): ReactElement {
  const studio = useStudio();
  const { directory } = useRecording();
  const { entities$ } = useFeatureState(DeltaTables);
  const flash = useFlash(entities$);
  const isEmpty = useMoment(({ world }) => world.entities.size === 0);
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
  const readRows = useCallback(
    () =>
      entityRows({
        registered: entities$.value.rows,
        world: studio.moment$.value.world,
        guidsByName,
        order,
        toggled,
        filter: text ? filter : undefined,
      }),
    [entities$, studio, guidsByName, order, toggled, text, filter],
  );
  // When `state$` emits, the moment and the table have both arrived.
  const rows = useDerivedValue(studio.moments.replay.state$, readRows, areSameRows);
  const isSelected = (row: EntityRow): boolean => row === selected;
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
            {isEmpty ? "No entities at this frame." : "No entity matches at this frame."}
          </UnlessUnknown>
        </p>
      ) : (
        <>
          <SortButtons />
          <VirtualList
            key={order}
            label="Entities"
            rows={rows}
            keyOf={(row) => (isGroup(row) ? row.kind : row)}
            isSelected={isSelected}
            onChoose={(row) => (isGroup(row) ? toggle(row.kind) : studio.view.selectEntity(row))}
            reveal={reveal}
            flash={flash}
          >
            {(row) =>
              isGroup(row) ? (
                <Heading {...row} />
              ) : (
                <>
                  <EntityLine guid={row} shortGuid={guidEnds.get(row)} />
                  <EntityFigures guid={row} />
                </>
              )
            }
          </VirtualList>
        </>
      )}
    </>
  );
}
