// Bytes → records → times → one client's packets → game messages → a modelled client → events. Each step hands
// on as it reads, so memory does not grow with the file.
import { enforceLimit, FRAMES_PER_SECOND } from "@dreamscope/core";
import { CAPTURE_ASSUMPTIONS } from "@dreamscope/motion";
import type { BinaryImporter } from "../importer";
import { warnOfMissingParts } from "../missing-parts";
import { createClient } from "./client/client";
import { createClock } from "./file/clock";
import { partsBetween, ringPartOf } from "./file/parts";
import { isPcap, pcapFraming } from "./file/pcap";
import { isPcapng, pcapngFraming } from "./file/pcapng";
import { type Framing, readRecords } from "./file/records";
import { frameAt } from "./wire/arrival";
import { readTraffic } from "./wire/traffic";

const ASSUMPTIONS = [
  ...CAPTURE_ASSUMPTIONS,
  "A remote that falls below the ground it left has no body until it lands.",
  "An object is forgotten 25 s after it leaves the landblocks about the player. All of the player's own dungeon counts as in sight.",
];

function captureImporter(
  format: string,
  recognises: (head: Uint8Array) => boolean,
  framing: () => Framing,
): BinaryImporter {
  return {
    format,
    version: 2,
    reads: "bytes",
    recognises,
    partOf: (name, head) => ringPartOf(name, head, framing()),
    start(first) {
      let context = first;
      const traffic = readTraffic(first, createClient(first));
      const clock = createClock(
        (record, seconds) => {
          enforceLimit("frames", frameAt(seconds) + 1, {
            file: context.file,
            place: `packet ${record.number}`,
          });
          traffic.add(record, seconds);
        },
        (message) => context.warn(message),
      );
      let reader = readRecords(framing(), context, clock.add);
      return {
        push: (bytes) => reader.push(bytes),
        nextPart(next) {
          const records = reader.finish();
          clock.finish();
          warnOfMissingParts(next, partsBetween(context.file, next.file));
          context = next;
          reader = readRecords(framing(), next, clock.add);
          return { ...traffic.nextPart(next), records };
        },
        finish() {
          const records = reader.finish();
          const durationSeconds = clock.finish();
          return {
            ...traffic.finish(),
            records,
            frames: frameAt(durationSeconds) + 1,
            frameRate: FRAMES_PER_SECOND,
            durationSeconds,
            startTime: clock.startTime(),
            assumptions: ASSUMPTIONS,
          };
        },
      };
    },
  };
}

export const pcap = captureImporter("pcap", isPcap, pcapFraming);
export const pcapng = captureImporter("pcapng", isPcapng, pcapngFraming);
