import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";
import styles from "./ui.module.css";
import type { Flash } from "./use-flash";

interface Props<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly rowHeight?: number;
  readonly keyOf: (row: Row) => string | number;
  readonly isSelected?: (row: Row) => boolean;
  readonly onChoose: (row: Row) => void;
  /** A row to bring into sight whenever this changes. */
  readonly reveal?: number;
  /** Keeps that row in the middle, so that what comes next is in sight too. */
  readonly centred?: boolean;
  /** From `useFlash`. */
  readonly flash?: Flash;
  readonly children: (row: Row) => ReactNode;
}

const PAGE = 10;
const MOVES: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE };

/** A list box that renders only the rows in sight. Up and down move through it, and Enter chooses. */
export function VirtualList<Row>(props: Props<Row>): ReactElement {
  const { label, rows, rowHeight = 26, keyOf, isSelected, onChoose, reveal = -1, centred, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState(0);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
    useFlushSync: false,
  });

  useEffect(() => {
    if (reveal < 0) return;
    virtualizer.scrollToIndex(reveal, { align: centred ? "center" : "auto" });
    setActive(reveal);
  }, [reveal, centred, virtualizer]);

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    const row = rows[active];
    if (move !== undefined) {
      const next = Math.min(Math.max(active + move, 0), rows.length - 1);
      setActive(next);
      virtualizer.scrollToIndex(next);
    } else if (event.key === "Enter" && row !== undefined) onChoose(row);
    else return;
    event.preventDefault();
  }

  const items = virtualizer.getVirtualItems();
  const keys = items.map(({ index }) => keyOf(rows[index] as Row));
  useEffect(() => {
    props.flash?.showRows(new Map(keys.map((key, index) => [key, body.current?.children[index]])));
  });
  return (
    <div
      ref={scroller}
      className={styles.list}
      role="listbox"
      aria-label={label}
      aria-activedescendant={items.some(({ index }) => index === active) ? `${id}-${active}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div ref={body} className={styles.listBody} style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }, rendered) => {
          const row = rows[index] as Row;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list box takes the focus and the keys
            <div
              key={keys[rendered]}
              id={`${id}-${index}`}
              className={styles.listRow}
              style={{ top: start, height: rowHeight }}
              role="option"
              aria-selected={isSelected?.(row) ?? false}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              data-active={index === active}
              onClick={() => {
                setActive(index);
                onChoose(row);
              }}
            >
              {children(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
