import type { FrameRange } from "@dreamscope/core";
import { type ReactElement, useState } from "react";
import { useRecording, useStudio } from "../../../bindings/use-studio";
import { formatCount, formatDuration, plural } from "../../../ui/format";
import styles from "./share.module.css";

interface FieldProps {
  readonly label: string;
  readonly frame: number;
  readonly onChange: (frame: number) => void;
}

/** Shows what is being typed, and on leaving, the frame that came of it. */
function FrameField({ label, frame, onChange }: FieldProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      className={`field mono ${styles.frame}`}
      inputMode="numeric"
      aria-label={label}
      value={typed ?? frame}
      onChange={({ target }) => {
        setTyped(target.value);
        if (/^\d{1,10}$/.test(target.value)) onChange(Number(target.value));
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

interface Props {
  readonly range: FrameRange;
  /** What the slice holds, which is less where that made the link fit. */
  readonly trimmed?: FrameRange;
  readonly onChange: (range: FrameRange) => void;
}

export function FrameFields({ range, trimmed, onChange }: Props): ReactElement {
  const studio = useStudio();
  const { frameRate } = useRecording().manifest;
  const count = range.to - range.from + 1;
  return (
    <fieldset className={`stack ${styles.group}`}>
      <legend className="heading">Frames to embed or save</legend>
      <div className="row">
        <FrameField label="From frame" frame={range.from} onChange={(from) => onChange({ ...range, from })} />
        to
        <FrameField label="To frame" frame={range.to} onChange={(to) => onChange({ ...range, to })} />
        <span className="muted grow">
          {frameRate ? formatDuration(count / frameRate) : plural(count, "frame")}
        </span>
        <button
          type="button"
          className="button"
          onClick={() => onChange({ from: studio.player.firstFrame(), to: studio.player.lastFrame() })}
        >
          All frames
        </button>
      </div>
      {trimmed && trimmed.to - trimmed.from + 1 < count && (
        <p className="muted">
          To stay short, the link holds frames {formatCount(trimmed.from)}–{formatCount(trimmed.to)}. Type a
          range to choose.
        </p>
      )}
    </fieldset>
  );
}
