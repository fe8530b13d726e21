import { InputError } from "@dreamscope/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import type { Note } from "./link/link";
import { describeAnchor, mergeNotes, readNotesFile, writeNotesFile } from "./notes";
import { RUNNER } from "./testing/links";

const NOTES: Note[] = [
  { id: "a", text: "Never lands", guid: RUNNER },
  { id: "b", text: "=1+1\n<b>", range: { from: 4, to: 4 } },
  { id: "c", text: "Stutter", range: { from: 9, to: 30 }, guid: RUNNER },
];
const FILE = writeNotesFile({ recording: "ab", notes: NOTES });

it("reads back the file that it writes, with ids in hex", () => {
  expect(FILE).toContain('"guid": "0x5000000A"');
  expect(readNotesFile(FILE, "n.json")).toEqual({ recording: "ab", notes: NOTES });
});

it.each([
  ["{}", /n\.json: not a Dreamscope notes file/],
  [FILE.replace('"version": 1', '"version": 2'), /version 2 need a newer Dreamscope/],
  [FILE.replace('"to": 30', '"to": 3'), /notes\.2\.range: the range runs backwards/],
])("says what is wrong with a file (%#)", (text, message) => {
  expect(() => readNotesFile(text, "n.json")).toThrow(message);
});

it("gives notes or a clear error for any damage", () => {
  fc.assert(
    fc.property(fc.nat(FILE.length), fc.nat(40), fc.string(), (at, removed, inserted) => {
      try {
        readNotesFile(FILE.slice(0, at) + inserted + FILE.slice(at + removed), "n.json");
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});

it("merges without repeats, and keeps the reader's own wording", () => {
  const edited = { id: "c", text: "Mine", range: { from: 9, to: 30 } };
  expect(mergeNotes([edited], NOTES).map((note) => note.text)).toEqual(["Never lands", "=1+1\n<b>", "Mine"]);
});

it("says what each note is on", () => {
  expect(NOTES.map(describeAnchor)).toEqual(["0x5000000A", "frame 4", "0x5000000A, frames 9–30"]);
});
