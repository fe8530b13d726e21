import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import { describe, expect, test } from "vitest";
import { JUNIT_REPORT, refuseToOverwrite } from "./overwriting";
import { commandLine, dreamscope, scratchFolder } from "./testing/run";

const at = scratchFolder();
const capture = skirmish().pcap();

function file(name: string, content: string | Uint8Array) {
  writeFileSync(at(name), content);
  return at(name);
}

describe("an output file", () => {
  test("does not replace the first capture when its name is forgotten", async () => {
    const [first, second] = [file("s1.pcap", capture), file("s2.pcap", capture)];
    const { status, stderr } = await dreamscope(["import", "-o", first, second]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/s1\.pcap: the output would overwrite a file that is not a recording/);
    expect(readFileSync(first).equals(capture)).toBe(true);
  });

  test.each([
    ["a capture under an output's name", "capture.mcap", capture],
    ["a packed capture", "packed.mcap", gzipSync(capture)],
    ["a log with no known line", "client.log", "Starting up\n"],
    ["a damaged dump", "0xA9B40143.json", '{"CellId":'],
  ])("does not replace %s", async (_, name, content) => {
    await expect(refuseToOverwrite(file(name, content))).rejects.toThrow("is not a recording");
    await expect(refuseToOverwrite(at(name), [], JUNIT_REPORT)).rejects.toThrow("is not a JUnit report");
  });

  test("replaces an empty file, and an earlier output of its own kind only", async () => {
    const [recording, report] = [at("earlier.out"), at("report.out")];
    await dreamscope(["import", file("s.pcap", capture), "-o", recording]);
    await dreamscope(["check", recording, "--junit", report]);
    await refuseToOverwrite(recording);
    await refuseToOverwrite(report, [], JUNIT_REPORT);
    await refuseToOverwrite(file("empty.tmp", ""));
    await refuseToOverwrite(file("stale.mcap", "stale"));
    await expect(refuseToOverwrite(recording, [], JUNIT_REPORT)).rejects.toThrow("overwrite");
    await expect(refuseToOverwrite(report)).rejects.toThrow("overwrite");
  });
});

describe.skipIf(!existsSync("/dev/full"))("standard output", () => {
  const inShell = (script: string) =>
    spawnSync("sh", ["-c", script, "sh", ...commandLine(["check", file("out.pcap", capture), "--json"])], {
      encoding: "utf8",
      env: { ...process.env, OUT: at("cut.json") },
    });

  test("on a full disk exits 2 with the cause, and no stack", () => {
    const { status, stderr } = inShell('"$@" > /dev/full');
    expect(status).toBe(2);
    expect(stderr).toMatch(/error: standard output: the disk is full\n$/);
  });

  test("that takes only a part of the last write exits 2", () => {
    // The limit is in blocks of 512 bytes, and leaves room for 100 bytes more.
    writeFileSync(at("cut.json"), Buffer.alloc(4096 * 512 - 100));
    const { status, stderr } = inShell('ulimit -f 4096; "$@" >> "$OUT"');
    expect(status).toBe(2);
    expect(stderr).toContain("error: standard output: ");
  });
});
