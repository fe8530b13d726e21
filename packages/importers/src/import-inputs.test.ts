import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { Session } from "./capture/testing/session";
import { importInputs } from "./import-inputs";
import { filesAwaitingOffset } from "./own-clock";
import { bytesInput } from "./reading/bytes";
import { groupSessions } from "./sessions";
import { asFile, cellDumpText, LINES } from "./testing/acdream-files";
import { importFiles, utf8 } from "./testing/import-files";
import { logOf } from "./testing/openac-lines";
import { walkCapture, walkLog } from "./testing/walk";

const capture = walkCapture(0, 5).pcap();
const otherCapture = walkCapture(20, 25).pcap();
const otherTraffic = walkCapture(0, 3, new Session({ serverPort: 53 })).pcap();

describe("what is left out", () => {
  it("is listed whole, though only the first are warned of", async () => {
    const captures = Array.from({ length: 30 }, (_, n) => [
      `case-${String.fromCharCode(65 + n)}/s.pcap`,
      capture,
    ]);
    const { manifest } = await importFiles({ ...Object.fromEntries(captures), "notes.txt": "hello" });
    expect(manifest.leftOut).toHaveLength(30);
    expect(manifest.leftOut?.[0]).toEqual({
      name: "notes.txt",
      reason: expect.stringContaining("not in a format"),
    });
    expect(filesAwaitingOffset(manifest)).toHaveLength(29);
    expect(manifest.warnings.at(-1)).toBe("Left out 10 more files.");
  });

  it("includes a capture with no game packet", async () => {
    expect((await importFiles({ "s.pcap": capture })).manifest.leftOut).toBeUndefined();
    expect((await importFiles({ "dns.pcap": otherTraffic })).manifest.leftOut).toEqual([
      { name: "dns.pcap", reason: expect.stringContaining("no game packet") },
    ]);
  });

  it("is still found in the warnings of a 0.1.0 recording", () => {
    const warnings = ["Left out a/probe.log: it has a clock of its own, and s.pcap supplies the frames."];
    expect(filesAwaitingOffset({ warnings })).toEqual(["a/probe.log"]);
  });
});

it("warns when a negative offset puts events on frame 0", async () => {
  const files = { "s.pcap": capture, "probe.log": asFile(LINES.packet, LINES.tick) };
  const warningsAt = async (seconds: number) =>
    (await importFiles(files, { options: { offsets: { "probe.log": seconds } } })).manifest.warnings;
  expect(await warningsAt(2)).toEqual([]);
  expect(await warningsAt(-2)).toEqual([
    expect.stringMatching(/^probe.log starts 2 s before s.pcap, so \d+ .* frame 0/),
  ]);
});

describe("sessions among the inputs", () => {
  const files = {
    "a/client.log": utf8(logOf(walkLog(3, 5))),
    "a/client.log.1": utf8(logOf(walkLog(0, 3))),
    "a/session.json": utf8("{}"),
    "b/client.log": utf8(logOf(walkLog(40, 45))),
    "first.pcap": otherCapture,
    "notes.txt": utf8("hello"),
    "room.json": utf8(cellDumpText()),
    "second.pcap": capture,
  };

  it.each([
    ["files", Object.entries(files).map(([name, bytes]) => bytesInput(name, bytes))],
    ["a zip", [bytesInput("all.zip", zipSync(files))]],
  ])("are told apart in %s, and each opens by itself", async (_, inputs) => {
    const sessions = await groupSessions(inputs);
    const plain = (name: string) => name.replace("all.zip/", "");
    expect(sessions.map((session) => session.inputs.map(({ name }) => plain(name)))).toEqual([
      ["b/client.log", "room.json"],
      ["first.pcap", "room.json"],
      ["notes.txt"],
      ["second.pcap", "a/client.log.1", "a/client.log", "a/session.json", "room.json"],
    ]);
    expect(plain(plain(sessions[3]?.name ?? ""))).toBe("second.pcap + a/client.log");
    const manifest = await importInputs(sessions[3]?.inputs ?? [], { options: {}, emit() {} });
    expect(manifest).toMatchObject({ warnings: [], join: { packets: 5 } });
  });
});
