// A capture tells of its network once a second. These are those figures as totals, as plots and as a lane.
import { type EventOf, FRAMES_PER_SECOND, type FrameRange } from "@dreamscope/core";
import type { Recording, Series } from "@dreamscope/recording";

type Sample = EventOf<"network">;

interface NetworkMeasure {
  readonly label: string;
  readonly unit: "ms" | "B/s" | "/s";
}

/** Each is a field of the `network` event, and so a filter's key and a column in SQL. */
export const NETWORK_MEASURES = {
  roundTripMs: { label: "Round trip", unit: "ms" },
  lostPackets: { label: "Lost packets", unit: "/s" },
  resendRequests: { label: "Resend requests", unit: "/s" },
  retransmissions: { label: "Retransmissions", unit: "/s" },
  bytesIn: { label: "From the server", unit: "B/s" },
  bytesOut: { label: "To the server", unit: "B/s" },
  packetsIn: { label: "Packets from the server", unit: "/s" },
  packetsOut: { label: "Packets to the server", unit: "/s" },
} as const satisfies Partial<Record<keyof Sample, NetworkMeasure>>;

export type NetworkMeasureName = keyof typeof NETWORK_MEASURES;

export const NETWORK_LANE_BITS = {
  traffic: 1,
  slow: 2,
  lost: 4,
  resendRequest: 8,
  retransmission: 16,
} as const;

export interface NetworkTotals extends Record<Exclude<NetworkMeasureName, "roundTripMs">, number> {
  /** The median. Null if no echo came back. */
  roundTripMs: number | null;
}

export interface Network {
  readonly totals: NetworkTotals;
  /** One for each second with traffic, in order. */
  readonly samples: readonly Sample[];
}

/** A round trip is slow at twice the usual, unless that is still too quick to notice. */
const SLOW_FACTOR = 2;
const LEAST_SLOW_MS = 100;
/** Echoes are two or three seconds apart, and each stands for the round trip until the next is overdue. */
const ROUND_TRIP_FRAMES = 6 * FRAMES_PER_SECOND;

function median(values: number[]): number | null {
  values.sort((a, b) => a - b);
  const [low, high] = [values[(values.length - 1) >> 1], values[values.length >> 1]];
  return low === undefined || high === undefined ? null : Math.round(5 * (low + high)) / 10;
}

/** Null for a recording that is not of a capture. */
export async function readNetwork(recording: Pick<Recording, "read">): Promise<Network | null> {
  const samples: Sample[] = [];
  for await (const batch of recording.read(undefined, ["network"])) {
    for (const event of batch) if (event.type === "network") samples.push(event);
  }
  if (samples.length === 0) return null;
  const sum = (name: Exclude<NetworkMeasureName, "roundTripMs">): number =>
    samples.reduce((total, sample) => total + sample[name], 0);
  const totals = {
    resendRequests: sum("resendRequests"),
    retransmissions: sum("retransmissions"),
    roundTripMs: median(samples.flatMap(({ roundTripMs }) => roundTripMs ?? [])),
    lostPackets: sum("lostPackets"),
    packetsIn: sum("packetsIn"),
    packetsOut: sum("packetsOut"),
    bytesIn: sum("bytesIn"),
    bytesOut: sum("bytesOut"),
  };
  return { totals, samples };
}

const secondOf = ({ frame }: Sample): FrameRange => ({
  from: frame - (frame % FRAMES_PER_SECOND),
  to: frame,
});

/** Calls `visit` with each of `count` equal parts of `range` that `frames` touches. */
function forBuckets(
  range: FrameRange,
  count: number,
  frames: FrameRange,
  visit: (bucket: number) => void,
): void {
  const [from, to] = [Math.max(frames.from, range.from), Math.min(frames.to, range.to)];
  if (from > to) return;
  const share = count / (range.to - range.from + 1);
  const last = Math.min(count, Math.ceil((to + 1 - range.from) * share));
  for (let bucket = Math.floor((from - range.from) * share); bucket < last; bucket++) visit(bucket);
}

/** As `Recording.series` gives an entity's measure. A silent second within the capture counts 0 of everything. */
export function networkSeries(
  { samples }: Network,
  name: NetworkMeasureName,
  range: FrameRange,
  buckets: number,
): Series {
  const length = range.to - range.from + 1;
  const count = Math.max(0, Math.min(Math.floor(buckets), length));
  const min = new Float64Array(count).fill(Number.NaN);
  const max = min.slice();
  const cover = (frames: FrameRange, value: number): void =>
    forBuckets(range, count, frames, (bucket) => {
      if (!((min[bucket] as number) <= value)) min[bucket] = value;
      if (!((max[bucket] as number) >= value)) max[bucket] = value;
    });
  const measured = samples.filter((sample) => sample[name] !== undefined);
  for (const [index, sample] of measured.entries()) {
    const { from, to } = secondOf(sample);
    const next = measured[index + 1];
    const beforeNext = next ? secondOf(next).from - 1 : to;
    const isHeld = name === "roundTripMs";
    cover({ from, to: isHeld ? Math.min(beforeNext, to + ROUND_TRIP_FRAMES) : to }, sample[name] as number);
    if (!isHeld) cover({ from: to + 1, to: beforeNext }, 0);
  }
  return { frames: min.map((_, bucket) => range.from + Math.ceil((bucket * length) / count)), min, max };
}

/** The `NETWORK_LANE_BITS` of all that happened in each bucket. */
export function networkLane({ samples, totals }: Network, range: FrameRange, buckets: number): Uint8Array {
  const lane = new Uint8Array(buckets);
  const slowMs = Math.max(LEAST_SLOW_MS, SLOW_FACTOR * (totals.roundTripMs ?? 0));
  for (const sample of samples) {
    const bits =
      NETWORK_LANE_BITS.traffic |
      ((sample.roundTripMs ?? 0) > slowMs ? NETWORK_LANE_BITS.slow : 0) |
      (sample.lostPackets > 0 ? NETWORK_LANE_BITS.lost : 0) |
      (sample.resendRequests > 0 ? NETWORK_LANE_BITS.resendRequest : 0) |
      (sample.retransmissions > 0 ? NETWORK_LANE_BITS.retransmission : 0);
    forBuckets(range, lane.length, secondOf(sample), (bucket) => {
      lane[bucket] = (lane[bucket] as number) | bits;
    });
  }
  return lane;
}
