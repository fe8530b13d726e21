import type { Manifest } from "@dreamscope/core";

export const ownClockWarning = (path: string, name: string, lead: string): string =>
  `Left out ${path}: it has a clock of its own, and ${lead} supplies the frames. ` +
  `Open it by itself, or state how many seconds later it starts: --offset ${name}=SECONDS`;

/** The files that an import left out because no offset was stated for them. */
export const filesAwaitingOffset = ({ warnings }: Pick<Manifest, "warnings">): string[] =>
  warnings.flatMap((warning) => /^Left out (.+): it has a clock of its own, /s.exec(warning)?.[1] ?? []);
