import { type CompareOptions, DEFAULT_TOLERANCE, type Pairing } from "@dreamscope/analysis";
import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import { ChevronFirst, ChevronLeft, ChevronRight, X } from "lucide-react";
import { type ComponentProps, type ReactElement, useCallback, useId, useState } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { typedNumber } from "../../ui/typed-numbers";
import styles from "./compare.module.css";
import { stepDivergence } from "./go-to-divergence";
import type { Lineup } from "./outcome";
import { ComparisonRequest, type RequestedComparison, type RunB } from "./request";

type Mode = NonNullable<CompareOptions["alignment"]>["mode"];
type SettingName = Pairing["refused"][number]["setting"];

const MODES: Record<Mode, string> = {
  auto: "automatically",
  frame: "by frame",
  time: "by time",
  clock: "by the capture's clock",
  event: "on an event",
};

/** What stands in for a setting that was refused. */
const INSTEAD: Record<SettingName, string> = {
  alignment: "The runs are aligned automatically instead.",
  on: "The runs are aligned automatically instead.",
  shift: "The runs are aligned automatically instead.",
  tolerance: `The tolerance is ${DEFAULT_TOLERANCE} m instead.`,
  matches: "Entities are matched by GUID instead.",
};

/** Each change starts a search, so the value is taken on Enter or on leaving, and not at each key. */
function Setting({
  value,
  onSet,
  ...input
}: ComponentProps<"input"> & { value: string | number; onSet: (text: string) => void }): ReactElement {
  function take({ currentTarget: field }: { currentTarget: HTMLInputElement }): void {
    if (field.value !== String(value)) onSet(field.value);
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
      spellCheck={false}
      onBlur={take}
      onKeyDown={(press) => press.key === "Enter" && take(press)}
      {...input}
    />
  );
}

const hasImportChoices = ({ manifest }: RunB): boolean =>
  manifest.sources.some(({ format }) => format === "debugger-log") ||
  filesAwaitingOffset(manifest).length + Object.keys(manifest.options.offsets ?? {}).length > 0;

/** A number that was typed and not taken. */
interface Mistake {
  readonly setting: SettingName;
  readonly message: string;
}

export function CompareControls({
  requested,
  lineup,
}: {
  requested: RequestedComparison;
  lineup?: Lineup;
}): ReactElement {
  const studio = useStudio();
  const id = useId();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const { alignment, tolerance = DEFAULT_TOLERANCE, matches = [] } = requested.options;
  const [awaitsEvent, setAwaitsEvent] = useState(false);
  const [mistyped, setMistyped] = useState<readonly Mistake[]>([]);
  const mode = awaitsEvent ? "event" : (alignment?.mode ?? "auto");
  const inSeconds = (lineup?.alignment.mode ?? mode) === "time";
  const refused = lineup?.pair.options === requested.options ? lineup.refused : [];
  const mistakes = [
    ...mistyped,
    ...refused.map(({ setting, message }) => ({ setting, message: `${message}. ${INSTEAD[setting]}` })),
  ];

  const step = (which: "first" | "previous" | "next") => () =>
    stepDivergence(studio, which).catch(studio.notices.reportError);
  const setMistake = (setting: SettingName, message?: string): void =>
    setMistyped([
      ...mistyped.filter((each) => each.setting !== setting),
      ...(message ? [{ setting, message }] : []),
    ]);
  const validity = (setting: SettingName) =>
    mistakes.some((each) => each.setting === setting) && { "aria-invalid": true, "aria-describedby": id };

  function align(next: CompareOptions["alignment"]): void {
    const lacksEvent = next?.mode === "event" && next.on === undefined;
    setAwaitsEvent(lacksEvent);
    setMistake("shift");
    if (!lacksEvent) comparisonRequest.changeOptions({ alignment: next });
  }

  function setShift(text: string): void {
    const offset = typedNumber(text);
    if (offset !== undefined && (inSeconds || Number.isInteger(offset)))
      align({ mode: inSeconds ? "time" : "frame", offset });
    else
      setMistake(
        "shift",
        `The shift must be ${inSeconds ? "a number of seconds" : "a whole number of frames"}, so it has not changed.`,
      );
  }

  function setTolerance(text: string): void {
    const metres = typedNumber(text) ?? -1;
    setMistake(
      "tolerance",
      metres < 0
        ? `The tolerance must be a number of metres from 0 up, so it is still ${tolerance} m.`
        : undefined,
    );
    if (metres >= 0) comparisonRequest.changeOptions({ tolerance: metres });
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
          {...validity("alignment")}
          onChange={({ target }) => align({ mode: target.value as Mode })}
        >
          {Object.entries(MODES).map(([name, label]) => (
            <option key={name} value={name}>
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
          value={alignment?.on ?? ""}
          onSet={(on) => align({ mode, on })}
          {...validity("on")}
        />
      )}
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Setting is an input */}
      <label className="row" title="B's clock less A's at the same moment">
        <span className="muted">Shift</span>
        <Setting
          className={`field mono ${styles.number}`}
          value={alignment?.offset ?? lineup?.alignment.offset ?? ""}
          onSet={setShift}
          onChange={() => setMistake("shift")}
          {...validity("shift")}
        />
        <span className="muted">{inSeconds ? "s" : "frames"}</span>
      </label>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Setting is an input */}
      <label className="row">
        <span className="muted">Tolerance</span>
        <Setting
          className={`field mono ${styles.number}`}
          value={tolerance}
          onSet={setTolerance}
          onChange={() => setMistake("tolerance")}
          {...validity("tolerance")}
        />
        <span className="muted">m</span>
      </label>
      <button type="button" className="button" onClick={() => studio.shell.openDialog("match")}>
        Match entities… {matches.length > 0 && <span className="muted">{matches.length}</span>}
      </button>
      {hasImportChoices(requested.run) && (
        <button type="button" className="button" onClick={() => studio.shell.openDialog("keys-of-b")}>
          B's keys and clocks…
        </button>
      )}
      <div className={styles.against}>
        <span className={styles.b}>B</span>
        <span className="truncate" title={requested.run.title}>
          {requested.run.title}
        </span>
        <IconButton label="End the comparison" quiet onClick={() => comparisonRequest.endComparison()}>
          <X />
        </IconButton>
      </div>
      {mistakes.length > 0 && (
        <p id={id} className={`bad ${styles.refused}`} role="alert">
          {mistakes.map(({ message }) => message).join(" ")}
        </p>
      )}
    </div>
  );
}
