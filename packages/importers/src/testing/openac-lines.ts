// Lines as OpenAC prints them. A point is in landblock 0xA9B4, at a height of 50 m.
import { formatId } from "@dreamscope/core";

export const PLAYER = 0x5000000a;
export const WASP = 0x80000a01;

type Point = readonly [x: number, y: number];

const stamp = (seconds: number): string => `t=${(((seconds % 1e6) + 1e6) % 1e6).toFixed(3)}`;
const cellOf = ([x, y]: Point): string =>
  formatId(0xa9b40000 + 8 * Math.floor(x / 24) + Math.floor(y / 24) + 1);

export const placeText = (point: Point | null): string =>
  point ? `${cellOf(point)} (${point[0].toFixed(2)}, ${point[1].toFixed(2)}, 50.00)` : "none";

export interface UpdateSpec {
  readonly t: number;
  /** By default the session began 100 s before `t` was 0. */
  readonly s?: number;
  readonly guid?: number;
  readonly name?: string;
  readonly seq: string;
  readonly ground?: boolean;
  readonly handling?: string;
  readonly server: Point;
  readonly before?: Point | null;
  readonly after?: Point | null;
}

export function updateLine(spec: UpdateSpec): string {
  const { t, s = t + 100, guid = WASP, name = "Wasp", seq, ground = true, handling = "glide", server } = spec;
  const { before = [server[0] - 1, server[1]] as const, after = before } = spec;
  const gap = (body: Point | null): string =>
    body ? Math.hypot(body[0] - server[0], body[1] - server[1]).toFixed(2) : "?";
  return (
    `[position] ${stamp(t)} s=${s.toFixed(3)} update ${formatId(guid)} "${name}" seq=${seq} ground=${ground ? "yes" : "no"} ` +
    `${handling} server=${placeText(server)} body=${placeText(before)} -> ${placeText(after)} ` +
    `gap=${gap(before)} -> ${gap(after)} m player=9.50 m`
  );
}

export const apartLine = (t: number, server: Point, body: Point): string =>
  `[position] ${stamp(t)} s=${(t + 100).toFixed(3)} apart ${formatId(WASP)} "Wasp" gap=7.00 m server=${placeText(server)} ` +
  `body=${placeText(body)} since update=3.00 s since moved=? s player=14.22 m`;

export const objectLine = (t: number, what: string, instance = 1, guid = WASP): string =>
  `[objects] ${stamp(t)} ${what} ${formatId(guid)} "Wasp" inst=${instance} at 0xA9B40013, player at 0xA9B40014 12 m apart`;

export const loginLine = (player = PLAYER, generation = 1, session = ""): string =>
  `-- ${session && `[${session}] `}lifecycle: generation ${generation} InWorld as ${formatId(player)}`;

export const netTickLine = (received: number): string =>
  `[net-tick] in/s=${received} q=0 budget-breaks=0 maxgap=21ms out/s=2 acks/s=1 resend/s=0 nak-out/s=0 nak-in/s=0 ` +
  "rej-in/s=0 dup-drop/s=0 parked/s=0 reclaim/s=0 cache=3 nakset=0 st=InWorld";

export const logOf = (...lines: (string | readonly string[])[]): string => `${lines.flat().join("\n")}\n`;
