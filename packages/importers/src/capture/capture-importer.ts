// Bytes → records → times → game messages → a modelled client → events. Each stage hands on as it reads,
// so memory does not grow with the file.
import { enforceLimit, FRAMES_PER_SECOND } from "@dreamscope/core";
import { CAPTURE_ASSUMPTIONS } from "@dreamscope/motion";
import type { BinaryImporter } from "../importer";
import { createClient } from "./client/client";
import { frameAt } from "./client/stage";
import { createClock } from "./file/clock";
import { isPcap, pcapFraming } from "./file/pcap";
import { isPcapng, pcapngFraming } from "./file/pcapng";
import { type Framing, readRecords } from "./file/records";
import { readTraffic } from "./wire/traffic";

function captureImporter(
  format: string,
  recognises: (head: Uint8Array) => boolean,
  framing: () => Framing,
): BinaryImporter {
  return {
    format,
    version: 1,
    reads: "bytes",
    recognises,
    start(context) {
      const client = createClient(context);
      const traffic = readTraffic(context, client);
      const clock = createClock((record, seconds) => {
        enforceLimit("frames", frameAt(seconds) + 1, {
          file: context.file,
          place: `packet ${record.number}`,
        });
        traffic.add(record, seconds);
      }, context.warn);
      const reader = readRecords(framing(), context, clock.add);
      return {
        push: reader.push,
        finish() {
          const records = reader.finish();
          const durationSeconds = clock.finish();
          client.runUntil(durationSeconds);
          return {
            ...traffic.finish(),
            records,
            frames: frameAt(durationSeconds) + 1,
            frameRate: FRAMES_PER_SECOND,
            durationSeconds,
            assumptions: CAPTURE_ASSUMPTIONS,
          };
        },
      };
    },
  };
}

export const pcap = captureImporter("pcap", isPcap, pcapFraming);
export const pcapng = captureImporter("pcapng", isPcapng, pcapngFraming);
