// The log of a client that stands in a busy town, with its three variables set.
import { formatId } from "@dreamscope/core";

const CREATURES = 40;
const PART_LENGTH = 1 << 16;
/** Each creature is replaced after so many packets, so that a longer log has more entities, as a real one does. */
const LIFE = 3000;

function place(x: number, y: number): string {
  const cell = 0xa9b40001 + 8 * Math.floor(x / 24) + Math.floor(y / 24);
  return `${formatId(cell)} (${x.toFixed(2)}, ${y.toFixed(2)}, 94.00)`;
}

function linesOf(packet: number): string {
  const [round, slot] = [Math.floor(packet / CREATURES), packet % CREATURES];
  const age = round % LIFE;
  const seconds = packet * 0.025 + (packet % 7) * 0.003;
  const stamp = `t=${((999_000 + seconds) % 1e6).toFixed(3)}`;
  const guid = formatId(0x80001000 + Math.floor(round / LIFE) * CREATURES + slot);
  const who = `${guid} "Drudge Skulker ${slot}"`;
  const at = (lag: number): string =>
    place(90 + 20 * Math.sin((round - lag) / 9 + slot), 90 + 20 * Math.cos((round - lag) / 13 + slot));
  const snaps = packet % 23 === 0;
  const gap = (0.2 + (packet % 97) / 50).toFixed(2);
  const object = (what: string): string =>
    `[objects] ${stamp} ${what} ${who} inst=1 at 0xA9B4001C, player at 0xA9B4001C 14 m apart\n`;
  return [
    `[position] ${stamp} s=${(seconds + 30).toFixed(3)} update ${who} seq=1/${age + 1}/0/0 ground=yes `,
    `${snaps ? "jump (body off the ground)" : "glide"} server=${at(0)} body=${at(0.4)} -> ${at(snaps ? 0 : 0.4)} `,
    `gap=${gap} -> ${snaps ? "0.00" : gap} m player=${(3 + (packet % 2503) / 100).toFixed(2)} m\n`,
    age === 0 ? object("created") : "",
    age === LIFE - 1 ? object("deleted by the server") : "",
    slot === 0
      ? `[motion] ${stamp} recv ${guid} seq=${age + 1} ctl=0 auto=0 type=0 style=0x8000003D fwd=0x44000007@1.50 side=0x00000000@1.00 turn=0x00000000@1.00\n`
      : "",
    packet % 200 === 0 ? '\u001ec[General] Someone says, "Anyone for the hollow?"\n' : "",
  ].join("");
}

/** About so many bytes of it, in parts. */
export function* busyLog(bytes: number): Generator<string> {
  let part = "-- lifecycle: generation 1 InWorld as 0x50000001\n";
  for (let packet = 0, written = 0; written < bytes; packet++) {
    part += linesOf(packet);
    if (part.length < PART_LENGTH) continue;
    written += part.length;
    yield part;
    part = "";
  }
}
