import { type ReactElement, useMemo } from "react";
import { useMoment, useStudio } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import { VirtualList } from "../../ui/VirtualList";
import styles from "./compare.module.css";
import type { TimedMoves } from "./service";

const ACTIONS = { position: "Position", move: "Change of keys", jump: "Jump" } as const;

function summaryOf({ sender, moves, arrived, medianMs, longestMs }: TimedMoves): string {
  const reached = `${formatCount(arrived)} of ${plural(moves.length, "move")} reached ${sender === "A" ? "B" : "A"}`;
  return medianMs === null ? `${reached}.` : `${reached}: median ${medianMs} ms, longest ${longestMs} ms.`;
}

/** How long each move of one client's player took to reach the other client. */
export function Moves({ arrivals }: { arrivals: readonly TimedMoves[] }): ReactElement {
  const studio = useStudio();
  const rows = useMemo(
    () =>
      arrivals
        .flatMap(({ guid, moves, sentInA, longestMs }) =>
          moves.map((move, index) => ({
            ...move,
            guid,
            longestMs,
            key: `${guid} ${index}`,
            frame: sentInA[index] ?? move.sentFrame,
          })),
        )
        .sort((a, b) => a.frame - b.frame),
    [arrivals],
  );
  const current = useMoment(({ frame }) => rows.findIndex((row) => row.frame === frame));
  return (
    <>
      <ul className={styles.arrivals} aria-label="Arrivals">
        {arrivals.map((each) => (
          <li key={each.guid}>
            <b>{studio.nameFor(each.guid)}</b> <span className="muted">{summaryOf(each)}</span>
          </li>
        ))}
      </ul>
      <VirtualList
        label="Moves"
        rows={rows}
        rowHeight={24}
        keyOf={({ key }) => key}
        isSelected={({ frame }) => frame === rows[current]?.frame}
        onChoose={({ frame, guid }) => studio.player.goTo(frame, { entity: guid, item: undefined })}
        reveal={current}
      >
        {({ frame, guid, action, delayMs, longestMs, matchedBy }) => (
          <>
            <span className={`mono ${styles.frame}`}>{formatCount(frame)}</span>{" "}
            <span className={`truncate ${styles.who}`}>{studio.nameFor(guid)}</span>{" "}
            <span className="truncate grow muted">
              {ACTIONS[action]}
              {matchedBy === "order" && ", paired by order"}
            </span>{" "}
            {delayMs === null ? (
              <span className="warn">never arrived</span>
            ) : (
              <>
                <span className={styles.delay} aria-hidden>
                  <i style={{ width: `${(100 * delayMs) / (longestMs || 1)}%` }} />
                </span>
                <span className={`mono ${styles.frame}`}>{delayMs} ms</span>
              </>
            )}
          </>
        )}
      </VirtualList>
    </>
  );
}
