// The built command against tshark, each as a whole process.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cachedFile } from "../cache";
import type { Row, Section, Settings } from "../section";
import { median } from "../statistics";
import { writeRepeated, writeTown, writeTravel } from "./inputs";
import { peakBytes, processorMs } from "./process-cost";

const inApps = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const COMMAND = inApps("cli/bin/dreamscope.js");
const ACADEMY = join(
  process.env.DREAMSCOPE_DATA ?? inApps("../../shared/data"),
  "pcap",
  "training-academy.pcap",
);
/** Rises when a generator changes, so that no stale input is measured. */
const INPUTS = "v1";

async function* measure({ quick, note }: Settings, output: string): AsyncIterable<Row> {
  const hasTshark = spawnSync("tshark", ["--version"]).status === 0;
  if (!hasTshark) note("tshark is not installed, so the imports have no baseline.");
  const importing = (capture: string): string[] => [COMMAND, "import", capture, "-o", output];

  function race(what: string, capture: string, timesAtMost?: number): Row {
    const samples = Array.from({ length: quick ? 1 : 3 }, () => ({
      ours: processorMs([process.execPath, ...importing(capture)]),
      theirs: hasTshark ? processorMs(["tshark", "-n", "-r", capture]) : 0,
    }));
    const megabytes = (statSync(capture).size / 1e6).toFixed(0);
    const row: Row = {
      measure: `Import ${what} (${megabytes} MB), processor time`,
      unit: "ms",
      ours: median(samples.map(({ ours }) => ours)),
    };
    if (!hasTshark) return row;
    const baseline = { name: "`tshark -n -r`", value: median(samples.map(({ theirs }) => theirs)) };
    return { ...row, baseline, target: timesAtMost === undefined ? undefined : { timesAtMost } };
  }

  if (existsSync(ACADEMY)) {
    const times = quick ? 2 : 10;
    const long = await cachedFile(`academy-${times}-${INPUTS}.pcap`, (sink) =>
      writeRepeated(ACADEMY, times, sink),
    );
    yield race(`a real capture of 22 minutes, ${times} times over`, long, 1.5);
  } else note("The real captures are not at hand.");

  const seconds = quick ? 6 : 60;
  const town = (players: number) =>
    cachedFile(`town-${players}-${seconds}-${INPUTS}.pcap`, (sink) => writeTown(players, seconds, sink));
  const small = await town(500);
  const ofSmall = race(`a town of 500 running players for ${seconds} s`, small, 5);
  yield ofSmall;
  yield {
    measure: "Its recording",
    unit: "bytes",
    ours: statSync(output).size,
    baseline: { name: "the capture", value: statSync(small).size },
    target: { timesAtMost: 2 },
  };
  yield {
    measure: "Import the same with 2,000 players, processor time",
    unit: "ms",
    ours: processorMs([process.execPath, ...importing(await town(2000))]),
    baseline: { name: "with 500", value: ofSmall.ours },
    target: { timesAtMost: 4 },
  };

  const minutes = quick ? 2 : 22;
  const peakFor = async (length: number): Promise<number> =>
    peakBytes(
      importing(await cachedFile(`travel-${length}-${INPUTS}.pcap`, (sink) => writeTravel(length, sink))),
    );
  yield {
    measure: `Peak memory to import ${10 * minutes} minutes of travel, with creatures left behind`,
    unit: "bytes",
    ours: await peakFor(10 * minutes),
    baseline: { name: `${minutes} minutes`, value: await peakFor(minutes) },
    target: { timesAtMost: 1.5 },
  };
}

export const captures: Section = {
  name: "captures",
  title: "Packet captures",
  async *run(settings) {
    if (process.platform === "win32") return settings.note("Left out: it needs a POSIX shell.");
    execFileSync(process.execPath, [inApps("tasks/bin/task.js"), "build"], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    const folder = mkdtempSync(join(tmpdir(), "dreamscope-captures-"));
    try {
      yield* measure(settings, join(folder, "capture.mcap"));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  },
};
