import { CloudOff, Library } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import type { Command } from "../../model/contributions";
import { isInLibrary } from "../../model/served";
import type { Studio } from "../../model/studio";
import { plural } from "../../ui/format";
import { Hint } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { LibraryNotes } from "./shared-notes";

const showLibrary = (studio: Studio): void => studio.shell.showPage("library");

export const libraryCommands = (studio: Studio): readonly Command[] =>
  isInLibrary() ? [{ label: "Browse the library", anywhere: true, run: () => showLibrary(studio) }] : [];

export function LibraryButton(): ReactElement | null {
  const studio = useStudio();
  const unsent = useValue(useFeatureState(LibraryNotes).sharing$, ({ waiting }) => waiting);
  if (!isInLibrary()) return null;
  const state = `${plural(unsent, "note")} not shared yet`;
  return (
    <Hint text={unsent > 0 ? `Browse the library. ${state}.` : "Browse the library"}>
      <button type="button" className="button" onClick={() => showLibrary(studio)}>
        {unsent > 0 ? <CloudOff className="warn" aria-label={`${state}.`} /> : <Library />} Library
      </button>
    </Hint>
  );
}
