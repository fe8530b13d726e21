import { z } from "zod";
import { bits, count, defineEvent, f32, flag } from "./fields";

const direction = z.enum(["server", "client"]);

export const network = defineEvent("network", "A second of a client's traffic, told at its last frame.", {
  /** In is from the server. Bytes are those of the UDP payload. */
  packetsIn: count,
  packetsOut: count,
  bytesIn: count,
  bytesOut: count,
  /** Packets whose numbers were passed over, in either direction, and that did not just come out of turn. */
  lostPackets: count,
  /** Packets that ask for others again, and packets that are sent again. */
  resendRequests: count,
  retransmissions: count,
  /** The mean of the echoes that came back in this second, less the time that the server held each. */
  roundTripMs: f32.optional(),
});

export const resend = defineEvent("resend", "A stage in the life of a packet that was asked for again.", {
  /** Who owes the packet. */
  direction,
  /** Counts the client's connections to servers from 1. */
  connection: count,
  /** Its sequence number. */
  packet: count,
  /** `refused` is the sender's word that it has dropped it. `unanswered` is told as its connection ends. */
  stage: z.enum(["requested", "received", "refused", "unanswered"]),
  /** How often it has been asked for, and the frame of the first time. */
  requests: count,
  begunAt: count,
});

export const disconnect = defineEvent("disconnect", "One side closed a connection.", {
  /** Who closed it. */
  direction,
  connection: count,
  cause: z.enum(["closed", "error", "booted"]),
  /** The id of the error's text in the game's data. */
  error: bits.optional(),
  /** False if the world comes by another connection, as after a change of world server. */
  inUse: flag,
});
