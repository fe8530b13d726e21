import { formatId } from "@dreamscope/core";
import type { Note } from "@dreamscope/evidence";
import { type ReactElement, useEffect, useRef } from "react";
import { useFeatureState, useRecording, useStudio, useView } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { LinkSubject } from "../links";
import { useDraft } from "./drafts";
import { NoteField } from "./NoteField";
import { NoteStore, newNoteId } from "./note-store";
import styles from "./notes.module.css";

type Anchor = Pick<Note, "range" | "guid">;

function useAnchors(): { id: string; label: string; anchor: Anchor }[] {
  const frame = useView((view) => view.frame);
  const loop = useView((view) => view.loop);
  const guid = useView((view) => view.entity);
  const here = { from: frame, to: frame };
  const looped = loop && `frames ${formatCount(loop.from)}–${formatCount(loop.to)}`;
  const entity = guid !== undefined && formatId(guid);
  return [
    entity && {
      id: "entity-frame",
      label: `On ${entity} at frame ${formatCount(frame)}`,
      anchor: { range: here, guid },
    },
    { id: "frame", label: `On frame ${formatCount(frame)}`, anchor: { range: here } },
    entity &&
      looped && { id: "entity-loop", label: `On ${entity} over ${looped}`, anchor: { range: loop, guid } },
    looped && { id: "loop", label: `On ${looped}`, anchor: { range: loop } },
    entity && { id: "entity", label: `On ${entity}`, anchor: { guid } },
  ].filter((each) => typeof each === "object");
}

export function Composer(): ReactElement {
  const studio = useStudio();
  const noteStore = useFeatureState(NoteStore);
  const anchors = useAnchors();
  const author = useValue(noteStore.author$);
  const wanted = useValue(noteStore.focusRequested$);
  const chosen = useValue(noteStore.anchor$);
  const [text = "", setText] = useDraft();
  const field = useRef<HTMLTextAreaElement>(null);
  const { handle } = useRecording();
  // Until the recording has its name, a note would go to the one before it.
  const isNamed = useValue(useFeatureState(LinkSubject).subject$, (subject) => subject?.handle === handle);
  const canAdd = isNamed && text.trim() !== "";
  const on = anchors.find(({ id }) => id === chosen) ?? anchors[0];

  useEffect(() => {
    if (!wanted) return;
    field.current?.focus();
    noteStore.focusRequested$.next(false);
  }, [wanted, noteStore]);

  function add(): void {
    if (!canAdd) return;
    noteStore.saveNote({
      id: newNoteId(),
      text: text.trim(),
      ...on?.anchor,
      author: author.trim() || undefined,
    });
    setText(undefined);
  }

  return (
    <>
      <NoteField
        ref={field}
        aria-label="New note"
        placeholder="Write a note, and press Enter"
        value={text}
        onFocus={() => studio.player.pause()}
        onChange={({ target }) => setText(target.value || undefined)}
        onEnter={add}
        onEscape={() => field.current?.blur()}
      />
      <select
        className="field"
        aria-label="What the note is on"
        value={on?.id}
        onChange={({ target }) => noteStore.anchor$.next(target.value)}
      >
        {anchors.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
        {!anchors.some(({ id }) => id === "loop") && <option disabled>On a range: set a loop first</option>}
      </select>
      <input
        className={`field ${styles.author}`}
        aria-label="Your name"
        placeholder="Your name"
        maxLength={80}
        value={author}
        onChange={({ target }) => noteStore.author$.next(target.value)}
      />
      <button type="button" className="button" disabled={!canAdd} onClick={add}>
        Add note
      </button>
    </>
  );
}
