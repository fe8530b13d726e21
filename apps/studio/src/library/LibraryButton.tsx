import { CloudOff, Library } from "lucide-react";
import type { ReactElement } from "react";
import type { Command } from "../commands/command";
import { showPage } from "../engine/page";
import { useValue } from "../engine/use-value";
import { subject$ } from "../links/subject";
import { plural } from "../ui/format";
import { Hint } from "../ui/IconButton";
import { IN_LIBRARY } from "./library";
import { sharedId, unsent$ } from "./shared-notes";

const showLibrary = (): void => showPage("library");

export const LIBRARY_COMMANDS: readonly Command[] = IN_LIBRARY
  ? [{ label: "Browse the library", anywhere: true, run: showLibrary }]
  : [];

export function LibraryButton(): ReactElement | null {
  const id = useValue(subject$, sharedId);
  const unsent = useValue(unsent$).filter(({ recording }) => recording === id).length;
  if (!IN_LIBRARY) return null;
  const state =
    unsent > 0 ? `${plural(unsent, "note")} not shared yet` : "Notes on this recording are shared";
  return (
    <Hint text={id ? `Browse the library. ${state}.` : "Browse the library"}>
      <button type="button" className="button" onClick={showLibrary}>
        {unsent > 0 ? <CloudOff className="warn" aria-label={`${state}.`} /> : <Library />} Library
      </button>
    </Hint>
  );
}
