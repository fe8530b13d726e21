import {
  completeFilter,
  type Filter,
  type FilterError,
  parseFilter,
  requireFilter,
} from "@dreamscope/analysis";
import { type ComponentProps, memo, type ReactElement, useId, useMemo, useRef } from "react";
import styles from "../ui/ui.module.css";
import { useValue } from "../ui/use-value";
import { useStudio, useView } from "./use-studio";

/** Shows the text again, with the mistake underlined. */
export function FilterMistake({
  text,
  error,
  id,
}: {
  text: string;
  error: FilterError;
  id?: string;
}): ReactElement {
  return (
    <p id={id} className={styles.mistake} role="alert">
      <code>
        {text.slice(0, error.start)}
        <mark>{text.slice(error.start, error.end) || " "}</mark>
        {text.slice(error.end)}
      </code>{" "}
      <span className="muted">{error.message}</span>
    </p>
  );
}

/** A list's filter. While the text has a mistake, the last good filter stands. */
export function useFilter(list: string): { readonly text: string; readonly filter: Filter } {
  const typed = useView((view) => view.filters[list] ?? "");
  const frames = useValue(useStudio().recording$, (recording) => recording?.frames);
  const good = useRef("");
  if (useMemo(() => parseFilter(typed).ok, [typed])) good.current = typed.trim();
  const text = good.current;
  return useMemo(() => ({ text, filter: requireFilter(text, undefined, frames) }), [text, frames]);
}

interface FieldProps extends Pick<ComponentProps<"input">, "placeholder" | "autoFocus" | "onKeyDown"> {
  readonly label: string;
  readonly text: string;
  readonly onChange: (text: string) => void;
}

/** A field for a filter, which completes its keys and points out a mistake. */
export function FilterField({ label, text, onChange, ...input }: FieldProps): ReactElement {
  const id = useId();
  const parsed = useMemo(() => parseFilter(text), [text]);
  const completions = useMemo(() => completeFilter(text, text.length), [text]);
  return (
    <div className={styles.filter}>
      <input
        className="field"
        type="search"
        list={`${id}-completions`}
        aria-label={label}
        aria-invalid={!parsed.ok}
        aria-describedby={parsed.ok ? undefined : id}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={({ target }) => onChange(target.value)}
        {...input}
      />
      <datalist id={`${id}-completions`}>
        {completions.map(({ insert, start, about }) => (
          <option key={insert} value={text.slice(0, start) + insert} label={about} />
        ))}
      </datalist>
      {!parsed.ok && <FilterMistake id={id} text={text} error={parsed.error} />}
    </div>
  );
}

interface Props {
  /** The list's key in the view's filters. */
  readonly list: string;
  readonly placeholder: string;
}

export const FilterInput = memo(function FilterInput({ list, placeholder }: Props): ReactElement {
  const studio = useStudio();
  return (
    <FilterField
      label={`Filter ${list}`}
      placeholder={placeholder}
      text={useView((view) => view.filters[list] ?? "")}
      onChange={(text) => studio.view.setFilter(list, text)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
    />
  );
});
