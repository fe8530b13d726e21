import { type AlignmentMode, type CompareOptions, DEFAULT_TOLERANCE } from "@dreamscope/analysis";
import { ChevronFirst, ChevronLeft, ChevronRight, X } from "lucide-react";
import { type ComponentProps, type ReactElement, useCallback, useState } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import styles from "./compare.module.css";
import { stepDivergence } from "./go-to-divergence";
import type { Lineup } from "./outcome";
import { ComparisonRequest, type RequestedComparison } from "./second-run";

const MODES: Record<AlignmentMode, string> = {
  auto: "automatically",
  frame: "by frame",
  time: "by time",
  event: "on an event",
};

/** Each change starts a search, so the value is taken on Enter or on leaving, and not at each key. */
function Setting({
  value,
  onSet,
  ...input
}: ComponentProps<"input"> & { value: string | number; onSet: (text: string) => void }): ReactElement {
  function take({ currentTarget: field }: { currentTarget: HTMLInputElement }): void {
    if (field.value !== String(value) && field.checkValidity()) onSet(field.value);
  }
  const show = useCallback(
    (field: HTMLInputElement | null) => {
      if (field) field.value = String(value);
    },
    [value],
  );
  return (
    <input
      ref={show}
      required
      onBlur={take}
      onKeyDown={(press) => press.key === "Enter" && take(press)}
      {...input}
    />
  );
}

export function CompareControls({
  requested,
  lineup,
}: {
  requested: RequestedComparison;
  lineup?: Lineup;
}): ReactElement {
  const studio = useStudio();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const { alignment, tolerance = DEFAULT_TOLERANCE, matches = [] } = requested.options;
  const [awaitsEvent, setAwaitsEvent] = useState(false);
  const mode = awaitsEvent ? "event" : (alignment?.mode ?? "auto");
  const step = (which: "first" | "previous" | "next") => () =>
    stepDivergence(studio, which).catch(studio.notices.reportError);
  function align(next: CompareOptions["alignment"]): void {
    const lacksEvent = next?.mode === "event" && next.on === undefined;
    setAwaitsEvent(lacksEvent);
    if (!lacksEvent) comparisonRequest.changeOptions({ alignment: next });
  }
  return (
    <div className={`toolbar ${styles.controls}`}>
      <div className={styles.steps}>
        <button type="button" className="button" onClick={step("first")}>
          <ChevronFirst /> First divergence
        </button>
        <IconButton label="Previous divergence" shortcut="Shift V" onClick={step("previous")}>
          <ChevronLeft />
        </IconButton>
        <IconButton label="Next divergence" shortcut="V" onClick={step("next")}>
          <ChevronRight />
        </IconButton>
      </div>
      <label className="row">
        <span className="muted">Align</span>
        <select
          className="field"
          value={mode}
          onChange={({ target }) => align({ mode: target.value as AlignmentMode })}
        >
          {Object.entries(MODES).map(([id, label]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {mode === "event" && (
        <Setting
          className="field"
          aria-label="The event to align on"
          placeholder="a filter: arm:teleport"
          spellCheck={false}
          value={alignment?.on ?? ""}
          onSet={(on) => align({ mode, on })}
        />
      )}
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Setting is an input */}
      <label className="row" title="B's clock less A's at the same moment">
        <span className="muted">Shift</span>
        <Setting
          className={`field mono ${styles.number}`}
          type="number"
          step={mode === "time" ? "any" : 1}
          value={alignment?.offset ?? lineup?.alignment.offset ?? ""}
          onSet={(text) => align({ mode: mode === "time" ? mode : "frame", offset: Number(text) })}
        />
        <span className="muted">{mode === "time" ? "s" : "frames"}</span>
      </label>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Setting is an input */}
      <label className="row">
        <span className="muted">Tolerance</span>
        <Setting
          className={`field mono ${styles.number}`}
          type="number"
          min={0}
          step="any"
          value={tolerance}
          onSet={(text) => comparisonRequest.changeOptions({ tolerance: Number(text) })}
        />
        <span className="muted">m</span>
      </label>
      <button type="button" className="button" onClick={() => studio.shell.openDialog("match")}>
        Match entities… {matches.length > 0 && <span className="muted">{matches.length}</span>}
      </button>
      <div className={styles.against}>
        <span className={styles.b}>B</span>
        <span className="truncate" title={requested.run.title}>
          {requested.run.title}
        </span>
        <IconButton label="End the comparison" quiet onClick={() => comparisonRequest.endComparison()}>
          <X />
        </IconButton>
      </div>
    </div>
  );
}
