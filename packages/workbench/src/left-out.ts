import type { Manifest } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";

/** An input that was given, and is no part of the recording. */
export type LeftOut = NonNullable<Manifest["leftOut"]>[number];

/** Each once, though two runs may leave out the same file. */
export function leftOutOf(...recordings: readonly Recording[]): LeftOut[] {
  const all = recordings.flatMap(({ manifest }) => manifest.leftOut ?? []);
  return [...new Map(all.map((each) => [`${each.name}\n${each.reason}`, each])).values()];
}

/** Why a gate has no verdict. `verb` is what was not done, such as "checked". */
export function describeLeftOut(leftOut: readonly LeftOut[], verb: string): string {
  const [first] = leftOut;
  const which =
    leftOut.length === 1 ? "" : `${leftOut.length} inputs were left out, and not ${verb}. The first, `;
  return `${which}${first?.name} was ${which ? "left out" : `not ${verb}`}: ${first?.reason}`;
}
