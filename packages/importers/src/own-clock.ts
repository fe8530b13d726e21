import type { Manifest } from "@dreamscope/core";
import { baseName } from "./reading/unpack";

export const ownClockWarning = (name: string, lead: string): string =>
  `Left out ${name}: it has a clock of its own, and ${baseName(lead)} supplies the frames. ` +
  `Open it by itself, or state how many seconds later it starts: --offset ${baseName(name)}=SECONDS`;

/** The files that an import left out because no offset was stated for them. */
export const filesAwaitingOffset = ({ warnings }: Pick<Manifest, "warnings">): string[] =>
  warnings.flatMap((warning) => /^Left out (.+): it has a clock of its own, /s.exec(warning)?.[1] ?? []);
