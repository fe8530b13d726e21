import type { Guid } from "@dreamscope/core";
import { type ReactElement, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { usePacedAsk } from "../../../bindings/use-paced-ask";
import {
  useFeatureState,
  useRecording,
  useRecordingState,
  useStudio,
  useView,
} from "../../../bindings/use-studio";
import type { Studio } from "../../../model/studio";
import { useValue } from "../../../ui/use-value";
import { VirtualList } from "../../../ui/VirtualList";
import { distanceMeasureOf } from "../series/distance-measure";
import styles from "../timeline.module.css";
import { useShownRange } from "../zoom";
import { LaneRow } from "./LaneRow";
import { LaneFilter } from "./lane-filter";
import { isOpen, LaneExpansion } from "./open-lanes";
import { entityRows, inLaneOrder, livesIn, type Row, recordingRows } from "./rows";
import { LANE_HEIGHT } from "./ticks";

function choose(studio: Studio, row: Row): void {
  if (row.kind === "inventory") studio.view.showPanel("left", "inventory");
  if (!("entity" in row)) return;
  const { guid } = row.entity;
  // The first click on an open lane only selects it.
  if (row.kind === "entity" && (!row.open || studio.view$.value.entity === guid))
    studio.recordingState(LaneExpansion).toggleLane(guid);
  studio.recordingState(LaneExpansion).selectLane(guid);
  if (row.kind === "series") studio.view.plot(row.measure);
}

function useRows(players: readonly Guid[]): Row[] {
  const expansion = useRecordingState(LaneExpansion);
  const laneFilter = useFeatureState(LaneFilter);
  const recording = useRecording();
  const { directory, frames } = recording;
  const distance = distanceMeasureOf(recording);
  const open = useValue(expansion.openLanes$);
  const shown = useShownRange();
  const range = useValue(laneFilter.presentOnly$) ? shown : undefined;
  const ordered = useMemo(() => inLaneOrder(directory.entities, players), [directory, players]);
  return useMemo(() => {
    const lanes = ordered
      .filter((entity) => !range || entity.guid === open.revealed || livesIn(entity, range))
      .flatMap((entity) =>
        entityRows(
          { entity, isPlayer: players.includes(entity.guid) },
          isOpen(open, entity.guid),
          directory,
          distance,
        ),
      );
    return [...recordingRows(directory, frames - 1), ...lanes];
  }, [ordered, range, open, players, directory, frames, distance]);
}

function LaneList({ players }: { players: readonly Guid[] }): ReactElement {
  const studio = useStudio();
  const expansion = useRecordingState(LaneExpansion);
  const rows = useRows(players);
  const selected = useView((view) => view.entity);
  const revealed = useValue(expansion.openLanes$, (lanes) => lanes.revealed);
  const frame = useRef<HTMLDivElement>(null);
  const [reveal, setReveal] = useState(-1);

  // Scrolling down, it goes on to as many of the lane's inner rows as fit.
  const rowToReveal = useEffectEvent((guid: Guid | undefined): number => {
    const isOwn = (row: Row): boolean => "entity" in row && row.entity.guid === guid;
    const first = rows.findIndex(isOwn);
    const { scrollTop = 0, clientHeight = 0 } = frame.current?.firstElementChild ?? {};
    const fitting = Math.max(Math.floor(clientHeight / LANE_HEIGHT), 1);
    return first * LANE_HEIGHT < scrollTop ? first : Math.min(rows.findLastIndex(isOwn), first + fitting - 1);
  });
  useEffect(() => setReveal(selected === revealed ? rowToReveal(revealed) : -1), [selected, revealed]);

  if (rows.length === 0) return <p className="empty">No entity is in this part of the recording.</p>;
  return (
    <div ref={frame} className={styles.lanes}>
      <VirtualList
        label="Lanes"
        rows={rows}
        rowHeight={LANE_HEIGHT}
        keyOf={({ key }) => key}
        isSelected={(row) => row.kind === "entity" && row.entity.guid === selected}
        onChoose={(row) => choose(studio, row)}
        reveal={reveal}
      >
        {(row) => <LaneRow row={row} />}
      </VirtualList>
    </div>
  );
}

const NO_PLAYERS: readonly Guid[] = [];

export function Lanes(): ReactElement | null {
  const { data = NO_PLAYERS, isPending } = usePacedAsk("localPlayers", []);
  return isPending ? null : <LaneList players={data} />;
}
