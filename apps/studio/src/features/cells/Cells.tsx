import { Plus } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { pickFiles } from "../../bindings/files";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { IconButton } from "../../ui/IconButton";
import { VirtualList } from "../../ui/VirtualList";
import { addGeometry } from "../opening";
import { GameDataButton, solidKeyOf, useWorld } from "../world";
import { CellRowView } from "./CellRowView";
import styles from "./cells.module.css";
import { lookAtSolid } from "./framing";
import { selectSurface, useGeometry, useSelectedSurface } from "./geometry";
import { PolygonDetails } from "./PolygonDetails";
import { Placing } from "./placing";
import { type CellRow, cellRows } from "./rows";

const addDumps = (studio: Studio): Promise<void> => pickFiles().then((files) => addGeometry(studio, files));

export default function Cells(): ReactElement {
  const studio = useStudio();
  const placing = useFeatureState(Placing);
  const scene = useGeometry();
  const world = useWorld();
  const selected = useSelectedSurface();
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => cellRows(scene, opened), [scene, opened]);

  useEffect(() => {
    if (selected && selected.class !== "portal")
      setOpened((ids) => new Set(ids).add(solidKeyOf(selected.owner)));
  }, [selected]);

  const isSelected = (row: CellRow): boolean =>
    selected !== undefined &&
    selected === (row.kind === "polygon" ? row.surface : row.kind === "portal" && row.portal.opening);

  function choose(row: CellRow): void {
    if (row.kind === "polygon") selectSurface(studio, row.surface);
    else if (row.kind === "portal") selectSurface(studio, row.portal.opening);
    else if (row.kind === "unplaced") placing.askForPlacement(row.object);
    else if (row.kind === "placement") placing.askForPlacement(row.solid.id);
    else if (row.kind === "solid") {
      const next = new Set(opened);
      if (!next.delete(solidKeyOf(row.solid))) {
        next.add(solidKeyOf(row.solid));
        lookAtSolid(studio, row.solid);
      }
      setOpened(next);
    }
  }

  if (rows.length === 0) {
    return (
      <div className="empty stack">
        <p>
          {world
            ? "The game's data has no geometry near the selection or the player."
            : "This recording has no geometry. The game's data files, or dumps from acdream, show under any recording."}
        </p>
        <GameDataButton />
        <button type="button" className="button" onClick={() => addDumps(studio)}>
          Add dumps…
        </button>
      </div>
    );
  }
  return (
    <>
      <VirtualList
        label="Cells and objects"
        rows={rows}
        rowHeight={24}
        keyOf={(row) => row.key}
        isSelected={isSelected}
        onChoose={choose}
        reveal={rows.findIndex(isSelected)}
      >
        {(row) => <CellRowView row={row} />}
      </VirtualList>
      {selected ? (
        <PolygonDetails surface={selected} />
      ) : (
        <div className={`toolbar ${styles.bar}`}>
          <span className="muted grow">{world && "Near the body. "}Pick a polygon for its figures.</span>
          <IconButton label="Add dumps…" onClick={() => addDumps(studio)}>
            <Plus />
          </IconButton>
        </div>
      )}
    </>
  );
}
