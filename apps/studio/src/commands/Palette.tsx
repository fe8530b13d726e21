import { parseFilter } from "@dreamscope/analysis";
import { Command } from "cmdk";
import { type ReactElement, useState } from "react";
import { session$ } from "../engine/session";
import { useValue } from "../engine/use-value";
import { Slots } from "../shell/Slots";
import { Dialog } from "../ui/Dialog";
import { FilterMistake } from "../ui/FilterInput";
import { COMMANDS, isAvailable } from ".";
import { keyLabel } from "./command";
import styles from "./commands.module.css";
import { PaletteGroup, PaletteItem } from "./PaletteItem";
import { PALETTE_SOURCES } from "./palette-sources";

function Commands({ query }: { query: string }): ReactElement[] {
  const words = query.toLowerCase().split(/\s+/);
  return Object.entries(COMMANDS).map(([title, commands]) => (
    <PaletteGroup key={title} title={title}>
      {commands
        .filter(
          (command) =>
            isAvailable(command) && words.every((word) => command.label.toLowerCase().includes(word)),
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
  const [text, setText] = useState("");
  const isOpen = useValue(session$, (session) => session !== null);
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
          <Command.Empty className="empty">Nothing matches.</Command.Empty>
          {isOpen && <Slots of={PALETTE_SOURCES} query={query} />}
          <Commands query={query} />
        </Command.List>
      </Command>
    </Dialog>
  );
}
