// One player as two clients saw them: the moves that their own client sent, and when the other client heard of each.
import { distanceBetween, type EventOf, type Frame, type Guid, type WorldEvent } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { Pairing } from "./pairing";

export interface Move {
  readonly action: EventOf<"command">["action"];
  /** In the sender's run. */
  readonly sentFrame: Frame;
  /** In the other run. Null for a move that it never heard of. */
  readonly arrivedFrame: Frame | null;
  readonly delayMs: number | null;
  /** A position is known by its place. A key change or a jump has no mark, and takes the next of its kind. */
  readonly matchedBy: "place" | "order" | null;
}

export interface Arrivals {
  readonly guid: Guid;
  /** The run whose own player this is. */
  readonly sender: "A" | "B";
  /** Those sent while both runs were recording. */
  readonly moves: readonly Move[];
  readonly arrived: number;
  readonly medianMs: number | null;
  readonly longestMs: number | null;
}

/** The event by which another client learns of each action. */
const HEARD_AS = { position: "position", move: "motion", jump: "vector" } as const;
/** Seconds. What comes later than this is taken for news of something else. */
const LONGEST_DELAY = { place: 5, order: 2 };
/** Metres. The server passes a place on as it got it, or settles it onto the ground. */
const SAME_PLACE = 0.05;

async function firstPlayerOf(recording: Recording): Promise<Guid | undefined> {
  for await (const batch of recording.read({}, ["player"])) {
    for (const event of batch) if (event.type === "player" && event.guid) return event.guid;
  }
  return undefined;
}

/** Each run's own player, if they are two, and one run at least holds the other's. */
export async function twoPlayersOf(a: Recording, b: Recording): Promise<[Guid, Guid] | undefined> {
  const [inA, inB] = [await firstPlayerOf(a), await firstPlayerOf(b)];
  if (!inA || !inB || inA === inB) return undefined;
  const holds = async (run: Recording, guid: Guid) =>
    (await run.directory()).entities.some((each) => each.guid === guid);
  return (await holds(b, inA)) || (await holds(a, inB)) ? [inA, inB] : undefined;
}

interface Timed<Event = WorldEvent> {
  readonly event: Event;
  /** By A's clock. */
  readonly seconds: number;
}

type Sent = Timed<EventOf<"command">>;

async function timedEvents(
  { recording, overlap }: Pairing["a"],
  guid: Guid,
  offset: number,
): Promise<Timed[]> {
  const timed: Timed[] = [];
  for await (const batch of recording.read(overlap, ["command", ...Object.values(HEARD_AS)])) {
    for (const event of batch) {
      if (
        "guid" in event &&
        event.guid === guid &&
        event.time !== undefined &&
        event.provenance !== "modelled"
      )
        timed.push({ event, seconds: event.time - offset });
    }
  }
  return timed;
}

/** Gives each arrival the newest move before it that fits, so that a move which is lost shifts no other. */
function pairMoves(sent: readonly Sent[], heard: readonly Timed[], by: "place" | "order"): [Sent, Timed][] {
  const fits = ({ event: move }: Sent, { event }: Timed): boolean =>
    by === "order" || (event.type === "position" && distanceBetween(move.place, event.place) <= SAME_PLACE);
  const pairs: [Sent, Timed][] = [];
  let waiting: Sent[] = [];
  let next = 0;
  for (const arrival of heard) {
    for (let move = sent[next]; move && move.seconds <= arrival.seconds; move = sent[++next])
      waiting.push(move);
    waiting = waiting.filter(({ seconds }) => arrival.seconds - seconds <= LONGEST_DELAY[by]);
    const at = waiting.findLastIndex((move) => fits(move, arrival));
    if (at >= 0) pairs.push([waiting.splice(at, 1)[0] as Sent, arrival]);
  }
  if (by === "place") return pairs;
  // Moves that were under way together arrive in the order in which they were sent.
  const inOrder = pairs.map(([move]) => move).sort((a, b) => a.seconds - b.seconds);
  return pairs.map(([, arrival], at) => [inOrder[at] as Sent, arrival]);
}

function movesOf(own: readonly Timed[], other: readonly Timed[]): Move[] {
  const sent = own.filter((timed): timed is Sent => timed.event.type === "command");
  const heardAs = (type: string) => other.filter(({ event }) => event.type === type);
  const byOrder = (action: "move" | "jump") =>
    pairMoves(
      sent.filter(({ event }) => event.action === action),
      heardAs(HEARD_AS[action]),
      "order",
    );
  const ordered = new Map([...byOrder("move"), ...byOrder("jump")]);
  const placed = new Map(
    pairMoves(
      sent.filter(({ event }) => event.action !== "jump"),
      heardAs(HEARD_AS.position),
      "place",
    ),
  );
  return sent.map((move) => {
    const arrival = ordered.get(move) ?? placed.get(move);
    return {
      action: move.event.action,
      sentFrame: move.event.frame,
      arrivedFrame: arrival?.event.frame ?? null,
      delayMs: arrival ? Math.round((arrival.seconds - move.seconds) * 1e4) / 10 : null,
      matchedBy: arrival ? (ordered.has(move) ? "order" : "place") : null,
    };
  });
}

function summarise(guid: Guid, sender: Arrivals["sender"], moves: readonly Move[]): Arrivals {
  const delays = moves.flatMap(({ delayMs }) => delayMs ?? []).sort((a, b) => a - b);
  const [low, high] = [delays[(delays.length - 1) >> 1], delays[delays.length >> 1]];
  const medianMs = low === undefined || high === undefined ? null : Math.round((low + high) * 5) / 10;
  return { guid, sender, moves, arrived: delays.length, medianMs, longestMs: delays.at(-1) ?? null };
}

/** For each of the two players who sent a move. Empty unless the runs are of two clients, and aligned by time. */
export async function arrivalsOf({ a, b, alignment, apart }: Pairing): Promise<Arrivals[]> {
  const players = !apart && alignment.mode === "time" && (await twoPlayersOf(a.recording, b.recording));
  if (!players) return [];
  const all: Arrivals[] = [];
  for (const guid of players) {
    const [inA, inB] = [await timedEvents(a, guid, 0), await timedEvents(b, guid, alignment.offset)];
    all.push(
      guid === players[0] ? summarise(guid, "A", movesOf(inA, inB)) : summarise(guid, "B", movesOf(inB, inA)),
    );
  }
  return all.filter(({ moves }) => moves.length > 0);
}
