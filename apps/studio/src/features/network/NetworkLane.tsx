import {
  NETWORK_LANE_BITS,
  NETWORK_MEASURES,
  type Network,
  type NetworkMeasureName,
  networkLane,
  networkSeries,
} from "@dreamscope/analysis";
import type { FrameRange } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import {
  bucketOf,
  describeReading,
  drawShape,
  frameAtX,
  LANE_HEIGHT,
  type LaneCanvas,
  Painting,
  type Readout,
  Track,
  useScale,
  xOf,
} from "../timeline";
import { useNetwork } from "./use-network";

/** Worst first. Each has its own shape, so that colour is never the only sign. */
const PROBLEMS = [
  { bit: NETWORK_LANE_BITS.lost, label: "A packet was lost", token: "bad", path: "M0-6 5 5H-5Z" },
  {
    bit: NETWORK_LANE_BITS.resendRequest,
    label: "A packet was asked for again",
    token: "warn",
    path: "M0-5 4 0 0 5-4 0Z",
  },
  {
    bit: NETWORK_LANE_BITS.retransmission,
    label: "A packet was sent again",
    token: "warn",
    path: "M-3-3h6v6h-6Z",
  },
  { bit: NETWORK_LANE_BITS.slow, label: "A slow round trip", token: "accent", path: "M-1-8h2v9h-2Z" },
];

const ALWAYS_READ: readonly NetworkMeasureName[] = ["roundTripMs", "bytesIn", "bytesOut"];
const REACH_PIXELS = 6;

interface Problem {
  readonly range: FrameRange;
  readonly bits: number;
}

/** Neighbouring buckets with the same bits are one. */
function problemsIn(network: Network, range: FrameRange, width: number): Problem[] {
  const lane = networkLane(network, range, Math.min(Math.ceil(width), range.to - range.from + 1));
  const problems: Problem[] = [];
  for (const [index, value] of lane.entries()) {
    const bits = value & ~NETWORK_LANE_BITS.traffic;
    if (bits === 0) continue;
    const { from, to } = bucketOf(range, lane.length, index);
    const before = lane[index - 1] === value ? problems.pop() : undefined;
    problems.push({ range: { from: before?.range.from ?? from, to }, bits });
  }
  return problems;
}

/** By the square root, so that a burst at a login does not flatten the rest. */
function paintBandwidth({ pen, scale, height, setColour }: LaneCanvas, network: Network): void {
  const { frames, max } = networkSeries(network, "bytesIn", scale, scale.width);
  const most = network.samples.reduce((largest, { bytesIn }) => Math.max(largest, bytesIn), 1);
  setColour("muted", 0.35);
  pen.beginPath();
  for (const [index, frame] of frames.entries()) {
    const tall = Math.sqrt((max[index] ?? 0) / most) * (height - 3);
    const left = xOf(scale, frame - 0.5);
    if (tall > 0)
      pen.rect(left, height - 1 - tall, xOf(scale, (frames[index + 1] ?? scale.to + 1) - 0.5) - left, tall);
  }
  pen.fill();
}

function paintProblems(lane: LaneCanvas, problems: readonly Problem[]): void {
  const { pen, scale, height, setColour } = lane;
  for (const kind of PROBLEMS.toReversed()) {
    for (const { range } of problems.filter(({ bits }) => PROBLEMS.find(({ bit }) => bits & bit) === kind)) {
      const [left, right] = [xOf(scale, range.from - 0.5), xOf(scale, range.to + 0.5)];
      setColour(kind.token, 0.16);
      pen.fillRect(left, 0, right - left, height);
      setColour(kind.token);
      drawShape(lane, kind.path, (left + right) / 2);
    }
  }
}

function describe(network: Network, range: FrameRange, bits: number): string[] {
  const counted: NetworkMeasureName[] = ["lostPackets", "resendRequests", "retransmissions"];
  const figures = [...counted, ...ALWAYS_READ].flatMap((name) => {
    const { min, max } = networkSeries(network, name, range, 1);
    const reading = { ...range, min: min[0] ?? Number.NaN, max: max[0] ?? Number.NaN };
    if (counted.includes(name) && !(reading.max > 0)) return [];
    const { label, unit } = NETWORK_MEASURES[name];
    return `${label}: ${describeReading(counted.includes(name) ? { ...reading, min: reading.max } : reading, unit)}`;
  });
  const worst = PROBLEMS.find(({ bit }) => bits & bit);
  return worst ? [worst.label, ...figures] : figures;
}

export function NetworkLane(): ReactElement {
  const studio = useStudio();
  const scale = useScale();
  const { data: network, error } = useNetwork();
  const problems = network ? problemsIn(network, scale, scale.width) : [];
  function probe(x: number): Readout | undefined {
    if (!network) return undefined;
    const distance = ({ range }: Problem): number =>
      Math.max(xOf(scale, range.from) - x, x - xOf(scale, range.to), 0);
    const [near] = problems
      .filter((each) => distance(each) <= REACH_PIXELS)
      .sort((a, b) => distance(a) - distance(b));
    const frame = frameAtX(scale, x);
    const range = near?.range ?? { from: frame, to: frame };
    const run = near && distance(near) > 0 ? () => studio.player.goTo(range.from) : undefined;
    return { range, lines: describe(network, range, near?.bits ?? 0), run };
  }
  function paint(lane: LaneCanvas): void {
    if (network) paintBandwidth(lane, network);
    paintProblems(lane, problems);
  }
  return (
    <Track probe={probe} error={error} pending={network === undefined}>
      <Painting height={LANE_HEIGHT} paint={paint} />
    </Track>
  );
}
