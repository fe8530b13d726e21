// A capture of every interface sees a datagram on each one that it crosses, perhaps under another address.
import type { CapturedPacket } from "./arrival";

/** Shorter than any wait after which the game itself says the same again. */
const COPY_SECONDS = 0.1;
const REMEMBERED = 64;

type Sighting = Pick<CapturedPacket, "hash" | "seconds" | "direction" | "server">;

const portOf = (endpoint: number): number => endpoint % 0x10000;

/** The last few datagrams of one client. */
export class RecentDatagrams {
  private readonly sightings: Sighting[] = [];
  private count = 0;
  /** A server's other addresses, each with the one by which it was first seen. */
  private readonly aliases = new Map<number, number>();

  /** Undefined for a copy. Otherwise the packet, with its server under one address throughout. */
  firstSight(captured: CapturedPacket): CapturedPacket | undefined {
    const { hash, seconds, direction } = captured;
    const server = (this.aliases.size > 0 && this.aliases.get(captured.server)) || captured.server;
    for (let back = 1; back <= this.sightings.length; back++) {
      const earlier = this.sightings[(this.count - back) % REMEMBERED] as Sighting;
      if (seconds - earlier.seconds > COPY_SECONDS) break;
      if (earlier.hash !== hash || earlier.direction !== direction) continue;
      if (portOf(earlier.server) !== portOf(server)) continue;
      if (earlier.server !== server) this.aliases.set(server, earlier.server);
      return undefined;
    }
    this.sightings[this.count++ % REMEMBERED] = { hash, seconds, direction, server };
    return server === captured.server ? captured : { ...captured, server };
  }
}
