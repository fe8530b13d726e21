import type { Draft } from "@dreamscope/core";
import type { CapturedPacket } from "./arrival";

/** Sums up one second of a client's traffic. */
export class NetworkMeter {
  private readonly sums = {
    packetsIn: 0,
    packetsOut: 0,
    bytesIn: 0,
    bytesOut: 0,
    lostPackets: 0,
    resendRequests: 0,
    retransmissions: 0,
  };
  private echoes = 0;
  private echoSeconds = 0;

  constructor(readonly second: number) {}

  /** `skipped` is what `Flow.count` gave. */
  add({ direction, packet }: CapturedPacket, skipped: number, roundTrip: number | undefined): void {
    const { sums } = this;
    if (direction === "server") {
      sums.packetsIn++;
      sums.bytesIn += packet.bytes;
    } else {
      sums.packetsOut++;
      sums.bytesOut += packet.bytes;
    }
    // A packet that only came out of turn was not lost. One that had to be sent again was.
    if (skipped > 0 || !packet.retransmitted) sums.lostPackets = Math.max(0, sums.lostPackets + skipped);
    if (packet.asksFor?.length) sums.resendRequests++;
    if (packet.retransmitted) sums.retransmissions++;
    if (roundTrip === undefined) return;
    this.echoes++;
    this.echoSeconds += roundTrip;
  }

  draft(): Draft<"network"> {
    const roundTripMs = this.echoes > 0 ? Math.fround((1000 * this.echoSeconds) / this.echoes) : undefined;
    return { type: "network", ...this.sums, roundTripMs };
  }
}
