import { formatId } from "@dreamscope/core";
import type { Note } from "@dreamscope/evidence";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { z } from "zod";
import { remembered } from "../../engine/preferences";
import { pause } from "../../engine/transport";
import { useValue } from "../../engine/use-value";
import { useView } from "../../engine/view";
import { newNoteId, noteWanted$, saveNote } from "../../links/notes";
import { formatCount } from "../../ui/format";
import { NoteField } from "./NoteField";
import styles from "./notes.module.css";

const author$ = remembered("author", z.string(), "");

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
  const anchors = useAnchors();
  const author = useValue(author$);
  const wanted = useValue(noteWanted$);
  const [chosen, setChosen] = useState<string>();
  const [text, setText] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const on = anchors.find(({ id }) => id === chosen) ?? anchors[0];

  useEffect(() => {
    if (!wanted) return;
    field.current?.focus();
    noteWanted$.next(false);
  }, [wanted]);

  function add(): void {
    if (!text.trim()) return;
    saveNote({ id: newNoteId(), text: text.trim(), ...on?.anchor, author: author.trim() || undefined });
    setText("");
  }

  return (
    <>
      <NoteField
        ref={field}
        aria-label="New note"
        placeholder="Write a note, and press Enter"
        value={text}
        onFocus={pause}
        onChange={({ target }) => setText(target.value)}
        onEnter={add}
        onEscape={() => field.current?.blur()}
      />
      <select
        className="field"
        aria-label="What the note is on"
        value={on?.id}
        onChange={({ target }) => setChosen(target.value)}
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
        onChange={({ target }) => author$.next(target.value)}
      />
      <button type="button" className="button" disabled={!text.trim()} onClick={add}>
        Add note
      </button>
    </>
  );
}
