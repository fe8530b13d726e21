import type { FrameRange } from "@dreamscope/core";
import { type ReactElement, useState } from "react";
import { useRecording, useStudio } from "../../../bindings/use-studio";
import { formatCount, formatDuration, plural } from "../../../ui/format";
import type { ChosenFrames } from "./draft";
import styles from "./share.module.css";

interface FieldProps {
  readonly label: string;
  readonly frame: number;
  readonly onChange: (frame: number) => void;
}

/** A frame may be typed as the screen prints it. Anything else gives NaN, so that no earlier value is used instead. */
const frameIn = (text: string): number =>
  /^\s*(\d{1,10}|\d{1,3}([, .]\d{3}){1,3})\s*$/.test(text) ? Number(text.replace(/\D/g, "")) : Number.NaN;

function FrameField({ label, frame, onChange }: FieldProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      className={`field mono ${styles.frame}`}
      inputMode="numeric"
      aria-label={label}
      aria-invalid={Number.isNaN(frame)}
      value={typed !== undefined && Object.is(frameIn(typed), frame) ? typed : frame}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(frameIn(target.value));
      }}
    />
  );
}

interface Props extends ChosenFrames {
  readonly typed?: FrameRange;
  /** What the slice holds, which is less where that made the link fit. */
  readonly trimmed?: FrameRange;
  readonly onChange: (range: FrameRange) => void;
}

export function FrameFields({
  range,
  typed = range,
  problem,
  outside,
  trimmed,
  onChange,
}: Props): ReactElement {
  const studio = useStudio();
  const { frameRate } = useRecording().manifest;
  const count = range.to - range.from + 1;
  return (
    <fieldset className={`stack ${styles.group}`}>
      <legend className="heading">Frames to embed or save</legend>
      <div className="row">
        <FrameField label="From frame" frame={typed.from} onChange={(from) => onChange({ ...typed, from })} />
        to
        <FrameField label="To frame" frame={typed.to} onChange={(to) => onChange({ ...typed, to })} />
        <span className="muted grow">
          {!problem && (frameRate ? formatDuration(count / frameRate) : plural(count, "frame"))}
        </span>
        <button
          type="button"
          className="button"
          onClick={() => onChange({ from: studio.player.firstFrame(), to: studio.player.lastFrame() })}
        >
          All frames
        </button>
      </div>
      <div className={styles.outside} role="status" aria-label="Outside these frames">
        {problem && <p className="bad">{problem}</p>}
        {[...new Set(outside)].map((sentence) => (
          <p key={sentence} className="warn">
            {sentence}
          </p>
        ))}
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
