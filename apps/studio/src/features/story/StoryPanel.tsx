import type { StoryEntry, StoryKind } from "@dreamscope/analysis";
import { type ReactElement, useMemo, useState } from "react";
import { useFeatureState, useMoment, useRecording, useStudio } from "../../bindings/use-studio";
import { formatClock, formatCount, formatDuration, plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { VirtualList } from "../../ui/VirtualList";
import { PlayerChoice } from "../import-options";
import { plotNetwork, useNetwork } from "../network";
import { KINDS } from "./kinds";
import { goToEntry, Story, shortStory } from "./story";
import styles from "./story.module.css";

const ROW_HEIGHT = 42;

function Facts(): ReactElement {
  const studio = useStudio();
  const { manifest, directory } = useRecording();
  const totals = useNetwork().data?.totals;
  return (
    <p className="muted">
      {manifest.durationSeconds !== null && `${formatDuration(manifest.durationSeconds)} · `}
      {plural(directory.entities.length, "entity", "entities")}
      {totals && (
        <button
          type="button"
          className={`link ${styles.network}`}
          title="Plot the network"
          onClick={() => plotNetwork(studio)}
        >
          {totals.roundTripMs === null
            ? "Round trip unknown"
            : `Round trip ${Math.round(totals.roundTripMs)} ms`}{" "}
          · {plural(totals.resendRequests, "resend request")}
        </button>
      )}
    </p>
  );
}

function Entry({ entry: { kind, text, frame } }: { entry: StoryEntry }): ReactElement {
  const { frameRate } = useRecording().manifest;
  const { Icon, tone } = KINDS[kind];
  return (
    <span className={styles.entry} title={text}>
      <Icon style={{ color: `var(--${tone})` }} />
      <span className={styles.text}>{text}</span>
      <span className="mono muted">
        {frameRate ? formatClock(frame / frameRate).slice(0, -4) : formatCount(frame)}
      </span>
    </span>
  );
}

function Entries({ entries }: { entries: readonly StoryEntry[] }): ReactElement {
  const studio = useStudio();
  const [only, setOnly] = useState<StoryKind>();
  const rows = useMemo(
    () =>
      (only ? entries.filter(({ kind }) => kind === only) : shortStory(entries)).map((entry, index) => ({
        entry,
        index,
      })),
    [entries, only],
  );
  const reached = useMoment(({ frame }) => rows.findLastIndex(({ entry }) => entry.frame <= frame));
  const counts = (Object.keys(KINDS) as StoryKind[])
    .map((kind) => ({ kind, count: entries.filter((entry) => entry.kind === kind).length }))
    .filter(({ count }) => count > 0);
  return (
    <>
      {counts.length > 1 && (
        <div className={styles.kinds}>
          {counts.map(({ kind, count }) => (
            <button
              key={kind}
              type="button"
              className="button"
              aria-pressed={kind === only}
              onClick={() => setOnly(kind === only ? undefined : kind)}
            >
              {plural(count, ...KINDS[kind].names)}
            </button>
          ))}
        </div>
      )}
      <VirtualList
        label="Story"
        rows={rows}
        rowHeight={ROW_HEIGHT}
        keyOf={({ index }) => index}
        isSelected={({ index }) => index === reached}
        onChoose={({ entry }) => goToEntry(studio, entry)}
        reveal={reached}
      >
        {({ entry }) => <Entry entry={entry} />}
      </VirtualList>
    </>
  );
}

export function StoryPanel(): ReactElement {
  const { entries, error } = useValue(useFeatureState(Story).state$);
  return (
    <>
      <div className={styles.facts}>
        <PlayerChoice />
        <Facts />
      </div>
      {entries?.length ? (
        <Entries entries={entries} />
      ) : (
        <p className="empty">
          {error ??
            (entries
              ? "It holds no login, teleport, fight, death, loot or disconnect."
              : "Reading the story…")}
        </p>
      )}
    </>
  );
}
