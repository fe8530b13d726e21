import type { Manifest } from "@dreamscope/core";
import { expect, it } from "vitest";
import { fileNamesIn, withoutFileNames } from "./file-names";

const manifest = {
  title: "rowan (1).log and 1 more",
  sources: [{ name: "rowan/rowan (1).log" }, { name: "rowan.zip/rowan.pcap" }],
  options: { offsets: { "rowan.pcap": 2 } },
  assumptions: ["rowan.pcap starts 2 s into the recording."],
  warnings: [
    "Left out rowan's password.txt, line 3: not in a format",
    "rowan (1).log: 1 line could not be read",
  ],
  leftOut: [{ name: "rowan-2.log", reason: "its clock is not that of rowan (1).log" }],
  join: { log: "rowan (1).log", capture: "rowan.pcap" },
} as unknown as Manifest;

it("lists the files that were read, left out or only warned of", () => {
  expect(fileNamesIn(manifest)).toEqual([
    "rowan/rowan (1).log",
    "rowan.zip/rowan.pcap",
    "rowan-2.log",
    "rowan.pcap",
    "rowan's password.txt",
  ]);
});

it("numbers the files wherever they are named", () => {
  const renamed = withoutFileNames(manifest);
  expect(JSON.stringify(renamed)).not.toContain("rowan");
  expect(renamed).toMatchObject({
    options: { offsets: { "file 2": 2 } },
    warnings: ["Left out file 5, line 3: not in a format", "file 1: 1 line could not be read"],
  });
});
