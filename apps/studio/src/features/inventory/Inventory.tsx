import { type EventOf, formatId, playerGuidOf } from "@dreamscope/core";
import { Hand } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { FilterInput, useFilter } from "../../bindings/FilterInput";
import { UnlessUnknown } from "../../bindings/UnlessUnknown";
import { useFeatureState, useMoment, useStudio, useView } from "../../bindings/use-studio";
import { DeltaTables } from "../../model/delta-tables";
import { Disclosure, useToggled } from "../../ui/Disclosure";
import { formatCount } from "../../ui/format";
import { useFlash } from "../../ui/use-flash";
import { useValue } from "../../ui/use-value";
import { VirtualList } from "../../ui/VirtualList";
import styles from "./inventory.module.css";
import { itemTree, type TreeRow } from "./item-tree";
import { MoveBadge } from "./MoveBadge";

const INDENT = 14;

function ItemRow({ row, move }: { row: TreeRow; move?: EventOf<"move"> }): ReactElement {
  const studio = useStudio();
  const { guid, item, heading, depth, open, count } = row;
  return (
    <>
      <span className={styles.lead} style={{ marginLeft: Math.min(depth, 6) * INDENT }}>
        {open !== undefined ? (
          <Disclosure open={open} />
        ) : (
          Boolean(item?.wielder) && (
            <Hand className="muted" role="img" aria-hidden={false} aria-label="equipped" />
          )
        )}
      </span>
      <span className={`truncate grow ${heading ? "heading" : ""}`} title={guid && formatId(guid)}>
        {guid ? studio.nameFor(guid) : heading}
        {(item?.stackSize ?? 1) > 1 && (
          <span className="mono muted"> ×{formatCount(item?.stackSize ?? 1)}</span>
        )}
      </span>
      {move && move.stage !== "confirmed" && <MoveBadge stage={move.stage} />}
      {count !== undefined && <span className="mono muted">{formatCount(count)}</span>}
    </>
  );
}

export default function Inventory(): ReactElement {
  const studio = useStudio();
  const { items$ } = useFeatureState(DeltaTables);
  const { rows: items } = useValue(items$);
  const flash = useFlash(items$);
  const moves = useMoment(({ world }) => world.moves);
  const player = useMoment(({ world }) => playerGuidOf(world));
  const selected = useView((view) => view.item);
  const { text, filter } = useFilter("items");
  const [toggled, toggle] = useToggled();
  // The tree is built anew only when an item changed, however much else moves.
  const rows = useMemo(() => {
    const world = { ...studio.moment$.value.world, items };
    return itemTree(world, player, toggled, text ? filter : undefined);
  }, [items, player, toggled, text, filter, studio]);

  function choose({ key, guid, open }: TreeRow): void {
    if (open !== undefined && (guid === undefined || guid === selected || !open)) toggle(key);
    if (guid !== undefined) studio.view.change({ item: guid });
  }

  return (
    <>
      <div className="toolbar">
        <FilterInput list="items" placeholder="name, guid, stackSize>1…" />
      </div>
      {rows.length === 0 ? (
        <p className="empty">
          <UnlessUnknown>{items.size === 0 ? "No items at this frame." : "No item matches."}</UnlessUnknown>
        </p>
      ) : (
        <VirtualList
          label="Items"
          rows={rows}
          rowHeight={24}
          keyOf={(row) => row.guid ?? row.key}
          flash={flash}
          isSelected={({ guid }) => guid !== undefined && guid === selected}
          onChoose={choose}
        >
          {(row) => <ItemRow row={row} move={row.guid && moves.get(row.guid)} />}
        </VirtualList>
      )}
    </>
  );
}
