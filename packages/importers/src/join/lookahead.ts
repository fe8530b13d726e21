import type { EventOf, Guid, WorldEvent } from "@dreamscope/core";
import type { Track } from "../merge";
import type { Reader } from "../reader";
import type { Position } from "./packets";
import { trackClock } from "./track-clock";

export interface Item {
  readonly event: WorldEvent;
  /** On the capture's clock. */
  readonly time: number;
  /** Set on a position, and on the route that answers it. */
  packet?: Packet;
  isDone: boolean;
}

export interface Packet {
  readonly position: Position;
  readonly time: number;
  readonly item: Item;
  route?: EventOf<"route">;
  /** The last of the events that its line or its route gave. */
  last: Item;
  /** The same packet in the other input; null once none was found. */
  twin?: Packet | null;
}

/** acdream logs a teleport's route on a line of its own, this soon after its packet. */
const ROUTE_SECONDS = 0.5;

/** The events of one input that have been read and not yet used. */
export class Lookahead {
  readonly reader: Reader;
  hasEnded = false;
  private items: Item[] = [];
  private next = 0;
  private readonly packets = new Map<Guid, Packet[]>();

  constructor(track: Track, toCaptureTime: (time: number) => number) {
    const timeOf = trackClock();
    let latest = Number.NEGATIVE_INFINITY;
    this.reader = track.start((event) => {
      latest = Math.max(latest, toCaptureTime(timeOf(event)));
      this.add({ event, time: latest, packet: undefined, isDone: false });
    });
  }

  private add(item: Item): void {
    const { event, time } = item;
    const previous = this.items.at(-1);
    this.items.push(item);
    if (event.type === "position" && event.cause !== "held") {
      item.packet = { position: event, time, item, last: item };
      const waiting = this.packets.get(event.guid);
      if (waiting) waiting.push(item.packet);
      else this.packets.set(event.guid, [item.packet]);
      return;
    }
    const packet =
      "guid" in event && event.guid !== undefined ? this.packets.get(event.guid)?.at(-1) : undefined;
    if (!packet) return;
    if (event.type === "route" && !packet.route && time - packet.time <= ROUTE_SECONDS) {
      packet.route = event;
      packet.last = item;
      item.packet = packet;
    } else if (packet.last === previous && event.record === previous.event.record) packet.last = item;
  }

  /** The first event that is left. */
  head(): Item | undefined {
    while (this.items[this.next]?.isDone) this.next++;
    if (this.next > 4096 && this.next * 2 > this.items.length) {
      this.items = this.items.slice(this.next);
      this.next = 0;
    }
    return this.items[this.next];
  }

  /** Whether all events up to that time have been read. */
  covers(time: number): boolean {
    return this.hasEnded || (this.items.at(-1)?.time ?? Number.NEGATIVE_INFINITY) > time;
  }

  async read(): Promise<void> {
    this.hasEnded = !(await this.reader.step());
  }

  /** The events that are left, as far as `last`. */
  *upTo(last: Item): Generator<Item> {
    for (let at = this.next; !last.isDone && at < this.items.length; at++) {
      const item = this.items[at];
      if (item && !item.isDone) yield item;
      if (item === last) return;
    }
  }

  waitingPackets(guid: Guid): readonly Packet[] {
    return this.packets.get(guid) ?? [];
  }

  finish(item: Item): void {
    item.isDone = true;
    if (item.packet?.item !== item) return;
    const { guid } = item.packet.position;
    const waiting = this.packets.get(guid) ?? [];
    waiting.splice(waiting.indexOf(item.packet), 1);
    if (waiting.length === 0) this.packets.delete(guid);
  }
}
