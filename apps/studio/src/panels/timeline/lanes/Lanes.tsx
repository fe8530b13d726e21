import type { Guid } from "@dreamscope/core";
import { type ReactElement, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { z } from "zod";
import { remembered } from "../../../engine/preferences";
import { useSession } from "../../../engine/session";
import { useValue } from "../../../engine/use-value";
import { plot, showPanel, useView, view$ } from "../../../engine/view";
import { VirtualList } from "../../../ui/VirtualList";
import styles from "../timeline.module.css";
import { usePacedAsk } from "../use-paced-ask";
import { useShownRange } from "../zoom";
import { LaneRow } from "./LaneRow";
import { isOpen, openLanes$, selectLane, toggleLane } from "./open-lanes";
import { entityRows, inLaneOrder, livesIn, type Row, sessionRows } from "./rows";
import { LANE_HEIGHT } from "./ticks";

/** Leaves out the lanes of entities that are not in the world anywhere in the range. */
export const presentOnly$ = remembered("present-lanes", z.boolean(), false);

function choose(row: Row): void {
  if (row.kind === "inventory") showPanel("left", "inventory");
  if (!("entity" in row)) return;
  const { guid } = row.entity;
  // The first click on an open lane only selects it.
  if (row.kind === "entity" && (!row.open || view$.value.entity === guid)) toggleLane(guid);
  selectLane(guid);
  if (row.kind === "series") plot(row.measure);
}

function useRows(players: readonly Guid[]): Row[] {
  const { directory, frames } = useSession();
  const open = useValue(openLanes$);
  const shown = useShownRange();
  const range = useValue(presentOnly$) ? shown : undefined;
  const ordered = useMemo(() => inLaneOrder(directory.entities, players), [directory, players]);
  return useMemo(() => {
    const lanes = ordered
      .filter((entity) => !range || entity.guid === open.revealed || livesIn(entity, range))
      .flatMap((entity) =>
        entityRows({ entity, isPlayer: players.includes(entity.guid) }, isOpen(open, entity.guid), directory),
      );
    return [...sessionRows(directory, frames - 1), ...lanes];
  }, [ordered, range, open, players, directory, frames]);
}

function LaneList({ players }: { players: readonly Guid[] }): ReactElement {
  const rows = useRows(players);
  const selected = useView((view) => view.entity);
  const revealed = useValue(openLanes$, (lanes) => lanes.revealed);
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
        onChoose={choose}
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
