import { parseFilter } from "@dreamscope/analysis";
import { OctagonPause } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Dialog } from "../../bindings/Dialog";
import { FilterField } from "../../bindings/FilterInput";
import { useFeatureState, useStudio, useView } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { BREAKPOINT, Breakpoint } from "./breakpoint";
import styles from "./breakpoint.module.css";

const useBreakpointText = (): string => useView((view) => view.filters[BREAKPOINT] ?? "");

export function BreakpointButton(): ReactElement {
  const studio = useStudio();
  const text = useBreakpointText();
  const isValid = parseFilter(text).ok;
  const label = isValid ? `Breakpoint: ${text}` : "Breakpoint: its filter has a mistake";
  return (
    <IconButton
      label={text === "" ? "Set a breakpoint" : label}
      shortcut="B"
      aria-pressed={text !== ""}
      onClick={() => studio.shell.openDialog(BREAKPOINT)}
    >
      <OctagonPause className={text === "" ? undefined : isValid ? "bad" : "warn"} />
    </IconButton>
  );
}

const EXAMPLES = ["edge:Deleted", "arm:teleport", "cause:rollback"];

export function BreakpointDialog(): ReactElement {
  const studio = useStudio();
  const breakpoint = useFeatureState(Breakpoint);
  const current = useBreakpointText();
  const [text, setText] = useState(current || (studio.view$.value.filters.deltas ?? ""));
  const { entity = 0, inventory = 0 } = studio.recording$.value?.directory.types ?? {};
  const isValid = text.trim() !== "" && parseFilter(text).ok;
  function save(query: string): void {
    breakpoint.set(query);
    studio.shell.closeDialog();
  }
  return (
    <Dialog title="Breakpoint">
      <form
        className="stack"
        onSubmit={(submit) => {
          submit.preventDefault();
          if (isValid) save(text);
        }}
      >
        <p>Play pauses on the first entity or inventory delta that matches this filter.</p>
        {entity + inventory === 0 && <p className="warn">This recording has no deltas so far.</p>}
        <FilterField label="Pause when a delta matches" text={text} onChange={setText} autoFocus />
        <p className={`row muted ${styles.examples}`}>
          For example:
          {EXAMPLES.map((example) => (
            <button key={example} type="button" className="button mono" onClick={() => setText(example)}>
              {example}
            </button>
          ))}
        </p>
        <div className="row">
          {current !== "" && (
            <button type="button" className="button" onClick={() => save("")}>
              Remove
            </button>
          )}
          <span className="grow" />
          <button
            type="button"
            className="button"
            disabled={!isValid}
            onClick={() => {
              save(text);
              breakpoint.goToNextMatch().catch(studio.notices.reportError);
            }}
          >
            Set and go to the next match
          </button>
          <button type="submit" className="button primary" disabled={!isValid}>
            Set the breakpoint
          </button>
        </div>
      </form>
    </Dialog>
  );
}
