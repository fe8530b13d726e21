import { parseFilter } from "@dreamscope/analysis";
import { Command } from "cmdk";
import { type ReactElement, useReducer, useState } from "react";
import { Dialog } from "../../bindings/Dialog";
import { FilterMistake } from "../../bindings/FilterInput";
import { Slots } from "../../bindings/Slots";
import { useStudio } from "../../bindings/use-studio";
import { commandsByHeading, isAvailable } from "../../model/commands";
import { keyLabel } from "../../ui/keys";
import styles from "../../ui/palette.module.css";
import { useValue } from "../../ui/use-value";
import { PaletteGroup, PaletteItem } from "./PaletteItem";
import { SearchCountContext } from "./use-searching";

function Commands({ query }: { query: string }): ReactElement[] {
  const studio = useStudio();
  const words = query.toLowerCase().split(/\s+/);
  return commandsByHeading(studio).map(([title, commands]) => (
    <PaletteGroup key={title} title={title}>
      {commands
        .filter(
          (command) =>
            isAvailable(studio, command) && words.every((word) => command.label.toLowerCase().includes(word)),
        )
        .map(({ label, key, run }) => (
          <PaletteItem key={label} label={label} run={run}>
            {key && <kbd>{keyLabel(key)}</kbd>}
          </PaletteItem>
        ))}
    </PaletteGroup>
  ));
}

export function Palette(): ReactElement {
  const studio = useStudio();
  const [text, setText] = useState("");
  const [searching, countSearch] = useReducer((count: number, change: number) => count + change, 0);
  const isOpen = useValue(studio.recording$, (recording) => recording !== null);
  const query = text.trim();
  const parsed = parseFilter(query);
  return (
    <Dialog title="Search or run a command" bare>
      <Command className={styles.palette} label="Search or run a command" shouldFilter={false} loop>
        <Command.Input
          value={text}
          onValueChange={setText}
          placeholder="A command, an entity, a frame, 12.5s, or a filter such as arm:far"
        />
        {!parsed.ok && !/^\d/.test(query) && (
          <div className={styles.mistake}>
            <FilterMistake text={query} error={parsed.error} />
          </div>
        )}
        <Command.List>
          <Command.Empty className="empty">{searching > 0 ? "Searching…" : "Nothing matches."}</Command.Empty>
          <SearchCountContext value={countSearch}>
            {isOpen && <Slots of={studio.contributions.all("paletteSources")} query={query} />}
          </SearchCountContext>
          <Commands query={query} />
        </Command.List>
      </Command>
    </Dialog>
  );
}
