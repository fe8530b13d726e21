import type { Manifest } from "@dreamscope/core";
import { print, printTable } from "../output";

type JoinReport = NonNullable<Manifest["join"]> & { readonly agreement: number | null };

/** Null where no log was joined to a capture. */
export const joinReport = ({ join }: Manifest): JoinReport | null =>
  join ? { ...join, agreement: join.compared > 0 ? join.agreed / join.compared : null } : null;

export function printJoin(join: JoinReport): void {
  const { log, capture, offsetSeconds, compared, agreed } = join;
  const order = offsetSeconds < 0 ? "before" : "after";
  // Rounded down, so that 100% means every one.
  const percent = Math.floor((1000 * agreed) / compared) / 10;
  print("");
  printTable([
    ["Joined", `${log} starts ${Math.abs(offsetSeconds)} s ${order} ${capture}`],
    ["Packets in both", String(join.packets)],
    ["Only in the log", String(join.onlyInLog)],
    ["Model agrees", compared === 0 ? "unknown" : `on ${agreed} of ${compared} arms (${percent}%)`],
  ]);
}
