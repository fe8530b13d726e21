import { z } from "zod";
import { useFeatureState } from "../../bindings/use-studio";
import { FeatureState } from "../../model/feature";
import { useValue } from "../../ui/use-value";
import { LinkSubject } from "../links";

const draftSchema = z.object({
  /** The key of the recording's identity. */
  recording: z.string(),
  /** The note that is being edited; absent for a new one. */
  note: z.string().optional(),
  text: z.string(),
});

/** Half-written notes. They outlast a change of panel or of recording, and a reload. */
export class NoteDrafts extends FeatureState {
  readonly all$ = this.studio.preferences.remembered("note-drafts", z.array(draftSchema), []);

  textOf(recording: string, note?: string): string | undefined {
    return this.all$.value.find((draft) => draft.recording === recording && draft.note === note)?.text;
  }

  /** Without a text, the draft is dropped. */
  set(recording: string, note: string | undefined, text: string | undefined): void {
    const others = this.all$.value.filter((draft) => draft.recording !== recording || draft.note !== note);
    this.all$.next(text === undefined ? others : [...others, { recording, note, text }]);
  }

  /** The draft of a new note follows a recording that has gained a file or a hash. */
  move(from: string, to: string): void {
    const text = this.textOf(from);
    if (text === undefined || this.textOf(to) !== undefined) return;
    this.set(from, undefined, undefined);
    this.set(to, undefined, text);
  }
}

/** The draft of the note with this id, or of a new one, on the open recording. */
export function useDraft(note?: string): [text: string | undefined, set: (text: string | undefined) => void] {
  const drafts = useFeatureState(NoteDrafts);
  const recording = useValue(useFeatureState(LinkSubject).subject$, (subject) => subject?.identity.key ?? "");
  const text = useValue(drafts.all$, () => drafts.textOf(recording, note));
  return [text, (next) => drafts.set(recording, note, next)];
}
