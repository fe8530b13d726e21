import type { Manifest } from "@dreamscope/core";

/** Why a log or capture is left out beside another. `cause` says why the two did not join by themselves. */
export const ownClockReason = (lead: string, cause = ""): string =>
  `it has a clock of its own, and ${lead} supplies the frames. ${cause && `${cause} `}` +
  "Open it by itself, or give it an offset: how many seconds later it starts.";

/** The files that an import left out because no offset was stated for them. 0.1.0 has them only in warnings. */
export const filesAwaitingOffset = ({
  warnings,
  leftOut,
}: Pick<Manifest, "warnings" | "leftOut">): string[] =>
  leftOut?.flatMap(({ name, reason }) => (reason.startsWith("it has a clock of its own, ") ? name : [])) ??
  warnings.flatMap((warning) => /^Left out (.+): it has a clock of its own, /s.exec(warning)?.[1] ?? []);
