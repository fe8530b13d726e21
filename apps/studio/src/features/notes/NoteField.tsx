import { NOTE_LENGTH } from "@dreamscope/evidence";
import type { ComponentProps, ReactElement } from "react";
import styles from "./notes.module.css";

interface Props extends ComponentProps<"textarea"> {
  readonly onEnter: () => void;
  readonly onEscape: () => void;
}

/** Enter ends the note, and Shift+Enter starts a new line. */
export function NoteField({ onEnter, onEscape, ...field }: Props): ReactElement {
  return (
    <textarea
      {...field}
      className={`field ${styles.field}`}
      rows={1}
      maxLength={NOTE_LENGTH}
      onKeyDown={(press) => {
        if (press.nativeEvent.isComposing) return;
        if (press.key === "Escape") onEscape();
        if (press.key !== "Enter" || press.shiftKey) return;
        press.preventDefault();
        onEnter();
      }}
    />
  );
}
