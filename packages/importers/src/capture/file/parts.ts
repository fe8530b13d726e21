// Which files are parts of one ring buffer, by the names that the capturing tools give them. A number alone in
// a name proves nothing: people number captures that have nothing to do with each other.
import { viewOf } from "@dreamscope/core";
import { type Framing, unixTime } from "./records";

/** dumpcap and editcap add a counter and a time, in either order. */
const DUMPCAP_PART = /^(.*)_(?:(\d{5})_\d{14}|\d{14}_(\d{5}))(\.[^/]*)?$/;
/** tcpdump adds a counter after the extension, from the second part on. */
const TCPDUMP_PART = /^(.*\.(?:pcap|pcapng|cap))\d*(?:\.(?:gz|zst|lz4))?$/i;

function firstTime(head: Uint8Array, framing: Framing): number | undefined {
  const view = viewOf(head);
  for (let offset = 0; ; ) {
    const block = framing.blockAt(view, offset, false);
    if (!("length" in block)) return undefined;
    if (block.record?.timestamp) return unixTime(block.record.timestamp);
    offset += block.length;
  }
}

/** Parts go by the time of their first packet, since a ring's counter may wrap. An empty part goes last. */
export function ringPartOf(
  name: string,
  head: Uint8Array,
  framing: Framing,
): { series: string; order: number } | undefined {
  const series = (DUMPCAP_PART.exec(name) ?? TCPDUMP_PART.exec(name))?.[1];
  return series === undefined ? undefined : { series, order: firstTime(head, framing) ?? Number.MAX_VALUE };
}

/** How many parts the counters of two neighbours leave out between them. */
export function partsBetween(earlier: string, later: string): number {
  const [from, to] = [earlier, later].map((name) => {
    const match = DUMPCAP_PART.exec(name);
    return Number(match?.[2] ?? match?.[3]);
  }) as [number, number];
  return to > from ? to - from - 1 : 0;
}
