// The opening events of one run are looked for in the other, and each sighting votes for an offset. Early
// events weigh most, since runs agree until they depart. An event votes twice: loosely, by who stood where,
// which holds across separate sessions; and exactly, with its stamps, which tells the laps of a loop apart.
import { type EventType, type Guid, guidOf, NO_GUID, type WorldEvent } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { Matching } from "./pairing";

const ALIGNING_TYPES: readonly EventType[] = ["position", "body", "entity", "inventory", "resolve", "query"];
/** Enough for some seconds of a crowd, or minutes of a quiet capture. */
const OPENING_EVENTS = 20_000;
const OPENING_FRAMES = 600;
/** The weight of a frame falls to a quarter after this many. */
const FADE_FRAMES = 16;
const EXACT_WEIGHT = 2;
/** An event seen more often than this says little about the offset. */
const MOST_SIGHTINGS = 8;
const STEPS_PER_METRE = 20;
/** Shares of all the votes: with less an offset is chance, and with more no other can beat it. */
const LEAST_SHARE = 0.04;
const WINNING_SHARE = 0.6;

type Rename = (guid: Guid) => number | undefined;

interface OpeningEvent {
  readonly frame: number;
  weight: number;
  sightings: number;
}

/** Kept to 30 bits, which a Map holds without boxing. */
const mix = (hash: number, value: number): number => {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
};

function pointOf(event: WorldEvent) {
  if (event.type === "resolve") return event.to;
  if (event.type === "query") return event.centre;
  return "place" in event ? event.place : undefined;
}

function stampOf(event: WorldEvent): number | undefined {
  if (event.type === "position") return event.stamps?.position;
  if (event.type === "resolve") return event.tick;
  return "sequence" in event ? event.sequence : undefined;
}

/** Gives each event's fingerprints, leaving out a loose one that only repeats its entity's last. */
function createFingerprinter(rename: Rename) {
  const last = new Map<number, number>();
  return (event: WorldEvent, take: (fingerprint: number, weight: number) => void): void => {
    const who = mix(ALIGNING_TYPES.indexOf(event.type) + 1, rename(guidOf(event) ?? NO_GUID) ?? 0);
    const point = pointOf(event);
    let loose = mix(who, "edge" in event ? event.edge.length : 0);
    if (point)
      for (const metres of [point.x, point.y, point.z])
        loose = mix(loose, Math.round(metres * STEPS_PER_METRE));
    if (last.get(who) !== loose) take(loose, 1);
    last.set(who, loose);
    const stamp = stampOf(event);
    if (stamp !== undefined) take(mix(loose, stamp + 1), EXACT_WEIGHT);
  };
}

/** The run's first fingerprints, with weights that add up to 1. */
async function openingOf(recording: Recording, rename: Rename): Promise<Map<number, OpeningEvent>> {
  const opening = new Map<number, OpeningEvent>();
  const byFrame = new Map<number, OpeningEvent[]>();
  const fingerprintsOf = createFingerprinter(rename);
  const isFull = () => opening.size >= OPENING_EVENTS || byFrame.size >= OPENING_FRAMES;
  for await (const batch of recording.read({}, ALIGNING_TYPES)) {
    for (const event of batch) {
      if (isFull()) break;
      fingerprintsOf(event, (fingerprint, weight) => {
        if (opening.has(fingerprint)) return;
        const opener = { frame: event.frame, weight, sightings: 0 };
        opening.set(fingerprint, opener);
        if (!byFrame.get(event.frame)?.push(opener)) byFrame.set(event.frame, [opener]);
      });
    }
    if (isFull()) break;
  }
  const frames = [...byFrame.values()];
  for (const [rank, openers] of frames.entries()) {
    for (const opener of openers) opener.weight /= Math.sqrt(openers.length) * (1 + rank / FADE_FRAMES) ** 2;
  }
  const total = frames.flat().reduce((sum, { weight }) => sum + weight, 0);
  for (const opener of opening.values()) opener.weight /= total;
  return opening;
}

interface Vote {
  readonly offset: number;
  readonly share: number;
}

async function findOpening(
  opening: Map<number, OpeningEvent>,
  recording: Recording,
  rename: Rename,
): Promise<Vote> {
  const shares = new Map<number, number>();
  const fingerprintsOf = createFingerprinter(rename);
  let best: Vote = { offset: 0, share: 0 };
  let frame = 0;
  const vote = (fingerprint: number): void => {
    const opener = opening.get(fingerprint);
    if (!opener || opener.sightings++ >= MOST_SIGHTINGS) return;
    const offset = frame - opener.frame;
    const share = (shares.get(offset) ?? 0) + opener.weight;
    shares.set(offset, share);
    if (share > best.share) best = { offset, share };
  };
  for await (const batch of recording.read({}, ALIGNING_TYPES)) {
    for (const event of batch) {
      frame = event.frame;
      fingerprintsOf(event, vote);
    }
    if (best.share > WINNING_SHARE || opening.size === 0) break;
  }
  return best;
}

/** B's frame less A's, or undefined when neither run's opening is found in the other. */
export async function votedOffset(
  a: Recording,
  b: Recording,
  matching: Matching,
): Promise<number | undefined> {
  const asIs: Rename = (guid) => guid;
  const asInA: Rename = (guid) => matching.inA(guid);
  const forward = await findOpening(await openingOf(a, asIs), b, asInA);
  if (forward.share > WINNING_SHARE) return forward.offset;
  const backward = await findOpening(await openingOf(b, asInA), a, asIs);
  if (Math.max(forward.share, backward.share) < LEAST_SHARE) return undefined;
  return forward.share >= backward.share ? forward.offset : 0 - backward.offset;
}
