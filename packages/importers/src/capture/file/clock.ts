// Gives each record a time that never goes down. One wild timestamp must not drag the rest of the session
// with it, so a record that leaps waits for the next: only a leap that both agree on is believed.
import { type CaptureRecord, type Timestamp, unixTime } from "./records";

/** A change of more than this, either way, needs a second record to confirm it. */
const LEAP_SECONDS = 5;
/** No session pauses for longer: a longer gap is a clock that was set. */
const LONGEST_PAUSE_SECONDS = 7 * 86_400;

interface Clock {
  add(record: CaptureRecord): void;
  /** The Unix time of the first record. */
  startTime(): number | undefined;
  /** Ends a file, after which the next part may follow. Returns the time of the last record. */
  finish(): number;
}

const secondsBetween = (from: Timestamp, to: Timestamp): number =>
  ((to.seconds - from.seconds) * 1e9 + (to.nanoseconds - from.nanoseconds)) / 1e9;

export function createClock(
  onRecord: (record: CaptureRecord, seconds: number) => void,
  warn: (message: string) => void,
): Clock {
  let origin: { timestamp: Timestamp; seconds: number } | undefined;
  let startTime: number | undefined;
  let now = 0;
  let leaping: { record: CaptureRecord; timestamp: Timestamp } | undefined;
  let distrusted: { first: number; count: number } | undefined;

  const read = (timestamp: Timestamp): number => {
    origin ??= { timestamp, seconds: 0 };
    startTime ??= unixTime(timestamp);
    return origin.seconds + secondsBetween(origin.timestamp, timestamp);
  };

  function settleLeap(next: Timestamp | undefined): void {
    if (!leaping) return;
    const { record, timestamp } = leaping;
    leaping = undefined;
    const leap = read(timestamp) - now;
    const nextLeap = next ? read(next) - now : leap;
    const confirmed = leap > 0 ? nextLeap >= leap - LEAP_SECONDS : nextLeap < -LEAP_SECONDS;
    if (confirmed && leap > 0 && leap <= LONGEST_PAUSE_SECONDS) now = read(timestamp);
    else {
      if (confirmed) origin = { timestamp, seconds: now };
      distrusted ??= { first: record.number, count: 0 };
      distrusted.count++;
    }
    onRecord(record, now);
  }

  return {
    add(record) {
      const { timestamp } = record;
      settleLeap(timestamp);
      const seconds = timestamp ? read(timestamp) : now;
      if (timestamp && Math.abs(seconds - now) > LEAP_SECONDS) leaping = { record, timestamp };
      else {
        now = Math.max(now, seconds);
        onRecord(record, now);
      }
    },
    startTime: () => startTime,
    finish() {
      settleLeap(undefined);
      if (distrusted) {
        const others = distrusted.count > 1 ? `, and at ${distrusted.count - 1} more` : "";
        warn(
          `The clock jumps at packet ${distrusted.first}${others}. Time carries on from the packet before.`,
        );
      }
      distrusted = undefined;
      return now;
    },
  };
}
