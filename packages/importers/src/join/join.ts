// Reads a client's log and a capture of its session side by side, a few seconds ahead in each, and pairs the
// packets that both hold. A pair takes the capture's moment. Each input's events keep their own order.
import { type Emit, FRAMES_PER_SECOND, toFrame, type WorldEvent } from "@dreamscope/core";
import type { Track } from "../merge";
import type { Outcome, Reader } from "../reader";
import { baseName } from "../reading/unpack";
import type { Alignment, Anchor } from "./alignment";
import { type Item, Lookahead, type Packet } from "./lookahead";
import { isSamePacket } from "./packets";
import { Precedence } from "./precedence";

/** How far apart the two sightings of a packet may be, once the clocks are aligned: a client may stall. */
const STAMPED_SECONDS = 5;
/** Less for a log with no stamps, in which the packets of an entity that stands still look alike. */
const UNSTAMPED_SECONDS = 1;

/** By the nearest anchor. The times that it is given never go down. */
function captureTimeBy(anchors: readonly Anchor[]): (logTime: number) => number {
  let at = 0;
  const distance = (index: number, time: number): number =>
    Math.abs((anchors[index]?.logTime ?? Number.NaN) - time);
  return (time) => {
    while (distance(at + 1, time) <= distance(at, time)) at++;
    return time + (anchors[at]?.offset ?? 0);
  };
}

/** Allows for a time that was rounded on its way to a frame's exact edge. */
const frameAt = (seconds: number): number => Math.floor(seconds * FRAMES_PER_SECOND + 1e-6);

class Join implements Reader {
  private readonly capture: Lookahead;
  private readonly log: Lookahead;
  private readonly precedence: Precedence;
  private readonly window: number;
  /** When the log starts, on the capture's clock. */
  private readonly logStart: number;
  /** Frames by which the capture is put off, where the log starts first. */
  private readonly delay: number;
  private frame = 0;
  private time = 0;

  constructor(
    private readonly tracks: { readonly capture: Track; readonly log: Track },
    { anchors, hasStamps }: Alignment,
    private readonly emit: Emit,
  ) {
    const [first] = anchors;
    if (!first) throw new Error("A join needs a packet in common");
    this.capture = new Lookahead(tracks.capture, (time) => time);
    this.log = new Lookahead(tracks.log, captureTimeBy(anchors));
    this.precedence = new Precedence(first);
    this.window = hasStamps ? STAMPED_SECONDS : UNSTAMPED_SECONDS;
    this.logStart = first.offset;
    // Less than a frame is the time that the client took, and no reason to renumber the capture's frames.
    this.delay = Math.max(0, Math.round(-first.offset * FRAMES_PER_SECOND));
  }

  /** Emits what it can, then reads a chunk of the input that is behind. */
  async step(): Promise<boolean> {
    const { capture, log } = this;
    for (;;) {
      const [captured, logged] = [capture.head(), log.head()];
      const now = Math.min(
        captured?.time ?? Number.POSITIVE_INFINITY,
        logged?.time ?? Number.POSITIVE_INFINITY,
      );
      // Twice the window, so that a twin is read whole, with its route.
      const behind = [capture, log].find(
        (input) => !input.hasEnded && (!input.head() || !input.covers(now + 2 * this.window)),
      );
      if (behind) {
        await behind.read();
        return true;
      }
      if (logged && (!captured || (logged.time < captured.time && !this.awaitsTwin(logged))))
        this.takeLogged(logged);
      else if (captured) this.takeCaptured(captured);
      else return false;
    }
  }

  /** Whether the event is of a line whose packet the capture has yet to give. */
  private awaitsTwin(item: Item): boolean {
    const { event } = item;
    if (!("guid" in event) || event.guid === undefined) return false;
    const [packet] = this.log.waitingPackets(event.guid);
    const isOfLine =
      packet !== undefined &&
      packet.position.record === event.record &&
      packet.position.source === event.source;
    return isOfLine && this.twinOf(packet, this.capture) !== null;
  }

  /** The nearest in time, so that a packet that was sent twice pairs with its own line. */
  private twinOf(packet: Packet, others: Lookahead): Packet | null {
    if (packet.twin !== undefined) return packet.twin;
    let twin: Packet | null = null;
    let nearest = this.window;
    for (const other of others.waitingPackets(packet.position.guid)) {
      const apart = Math.abs(other.time - packet.time);
      if (other.time > packet.time && apart >= nearest) break;
      if (other.twin !== undefined || apart >= nearest) continue;
      const [logged, captured] = others === this.log ? [other, packet] : [packet, other];
      if (!isSamePacket(logged.position, captured.position)) continue;
      twin = other;
      nearest = apart;
      // Packets with stamps are logged in the order in which they came.
      if (logged.position.stamps) break;
    }
    if (twin) twin.twin = packet;
    packet.twin = twin;
    return twin;
  }

  private takeLogged(item: Item, at = item.time): void {
    const { capture, log, precedence } = this;
    log.finish(item);
    const isCaptured =
      at >= 0 && (capture.head() !== undefined || !capture.hasEnded || at <= this.captureEnd());
    if (item.packet?.item === item) item.packet.twin ??= null;
    this.put(precedence.fromLog(item.event, item.packet, isCaptured), at);
  }

  private takeCaptured(item: Item): void {
    const { capture, log, precedence } = this;
    const { packet, time } = item;
    const logged = packet?.item === item ? this.twinOf(packet, log) : null;
    if (!packet || !logged) this.put(precedence.fromCapture(item.event, packet), time, item.event.frame);
    else {
      // Earlier lines come first, except those that wait for a packet of their own.
      for (const earlier of log.upTo(logged.last)) {
        const { source, record } = earlier.event;
        if (earlier === logged.item) {
          log.finish(earlier);
          this.put(precedence.sharedPosition(logged, packet), time, item.event.frame);
          this.put(precedence.refusalOf(logged, packet), time);
        } else if (
          (source === logged.position.source && record === logged.position.record) ||
          earlier.packet === logged
        )
          this.takeLogged(earlier, time);
        else if (!this.awaitsTwin(earlier)) this.takeLogged(earlier, Math.min(earlier.time, time));
      }
    }
    capture.finish(item);
  }

  private captureEnd(): number {
    return this.capture.reader.outcome().summary.durationSeconds ?? 0;
  }

  private put(event: WorldEvent | undefined, captureTime: number, captureFrame = frameAt(captureTime)): void {
    if (!event) return;
    const { delay } = this;
    this.frame = Math.max(this.frame, captureFrame + delay);
    this.time = Math.max(this.time, captureTime + delay / FRAMES_PER_SECOND);
    const frame = toFrame(this.frame);
    const time = event.time === undefined ? undefined : this.time;
    if (frame === event.frame && time === event.time) this.emit(event);
    else if ("begunAt" in event && event.begunAt !== undefined)
      this.emit({ ...event, frame, time, begunAt: event.begunAt + delay });
    else if ("since" in event && event.since !== undefined)
      this.emit({ ...event, frame, time, since: event.since + delay });
    else this.emit({ ...event, frame, time });
  }

  outcome(): Outcome {
    const [capture, log] = [this.capture.reader.outcome(), this.log.reader.outcome()];
    const { summary } = capture;
    const seconds = this.delay / FRAMES_PER_SECOND;
    const offsetSeconds = Math.round(this.logStart * 1000) / 1000;
    const names = { log: this.tracks.log.name, capture: this.tracks.capture.name };
    const joined =
      `${baseName(names.log)} is joined to ${baseName(names.capture)} on the packets that both hold. ` +
      "Where the log gives an arm or a body, it stands in place of the model's.";
    return {
      reports: [...capture.reports, ...log.reports],
      summary: {
        ...summary,
        frames: Math.max(summary.frames + this.delay, this.frame + 1),
        durationSeconds: Math.max((summary.durationSeconds ?? 0) + seconds, this.time),
        startTime: summary.startTime === undefined ? undefined : summary.startTime - seconds,
        players: summary.players?.length ? summary.players : log.summary.players,
        assumptions: [...(summary.assumptions ?? []), ...(log.summary.assumptions ?? []), joined],
        join: { ...names, offsetSeconds, ...this.precedence.tally },
      },
    };
  }
}

export const startJoin = (capture: Track, log: Track, alignment: Alignment, emit: Emit): Reader =>
  new Join({ capture, log }, alignment, emit);
