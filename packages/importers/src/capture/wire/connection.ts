// One connection between the client and a server: the numbers of its packets, and its echoes.
import type { Draft } from "@dreamscope/core";
import type { Direction } from "./message";
import type { Packet } from "./packet";
import { Reassembler } from "./reassembly";

/** A longer leap in the numbers is a hole in the capture or damage, and no loss on the network. */
const MOST_LOST_AT_ONCE = 1000;
/** Numbers start at 1 or 2, and the capture may lack the very first. */
const FIRST_NUMBERS = 4;
/** How many passed-over numbers, open requests and unanswered echoes are kept. */
const MOST_OPEN = 4096;

/** Retail holds an echo until it has something else to send, which is every two seconds at least. */
const LONGEST_HOLD_SECONDS = 4;

type Resend = Pick<Draft<"resend">, "requests" | "begunAt">;

function trim(open: Set<number> | Map<number, unknown>): void {
  for (const oldest of open.keys()) {
    if (open.size <= MOST_OPEN) return;
    open.delete(oldest);
  }
}

/** What one side has sent. */
class Flow {
  readonly reassembler = new Reassembler();
  /** Its packets that the other side has asked for again. */
  readonly owed = new Map<number, Resend>();
  private readonly missing = new Set<number>();
  private highest: number | undefined;

  /** True for a packet that can only be of a new connection between the same two ends. */
  isFromTheStart({ sequence, retransmitted }: Packet): boolean {
    if (sequence === undefined || retransmitted || sequence > FIRST_NUMBERS) return false;
    return (this.highest ?? 0) > sequence + FIRST_NUMBERS && !this.missing.has(sequence);
  }

  /** Returns how many numbers the packet passes over, or -1 if it is one that was passed over. */
  count(sequence: number): number {
    const { highest = sequence - 1 } = this;
    if (sequence <= highest) return this.missing.delete(sequence) ? -1 : 0;
    this.highest = sequence;
    const skipped = sequence - highest - 1;
    if (skipped === 0 || skipped > MOST_LOST_AT_ONCE) return 0;
    for (let number = highest + 1; number < sequence; number++) this.missing.add(number);
    trim(this.missing);
    return skipped;
  }

  askFor(sequence: number, frame: number): Resend {
    const { requests = 0, begunAt = frame } = this.owed.get(sequence) ?? {};
    const resend = { requests: requests + 1, begunAt };
    this.owed.set(sequence, resend);
    trim(this.owed);
    return resend;
  }
}

export class Connection {
  readonly flows: Readonly<Record<Direction, Flow>> = { server: new Flow(), client: new Flow() };
  /** Whether a numbered packet has crossed it, and whether either side has closed it. */
  used = false;
  closed = false;
  /** When the client sent each reading of its clock. */
  private readonly echoes = new Map<number, number>();

  constructor(readonly number: number) {}

  /** Notes an echo request, and gives the round trip in seconds for an answer to one. */
  roundTrip(
    { echoRequest, echo, retransmitted }: Packet,
    direction: Direction,
    now: number,
  ): number | undefined {
    if (direction === "client" && echoRequest !== undefined) {
      // Which of the two sendings an answer is for cannot be told.
      if (retransmitted) this.echoes.delete(echoRequest);
      else trim(this.echoes.set(echoRequest, now));
    }
    const sentAt = direction === "server" && echo ? this.echoes.get(echo.clock) : undefined;
    if (!echo || sentAt === undefined) return undefined;
    this.echoes.delete(echo.clock);
    if (retransmitted) return undefined;
    const elapsed = now - sentAt;
    // ACE answers at once, and sends the difference of the two clocks in place of a time held.
    if (!(echo.held >= 0 && echo.held <= LONGEST_HOLD_SECONDS)) return elapsed;
    return echo.held <= elapsed ? elapsed - echo.held : undefined;
  }
}
