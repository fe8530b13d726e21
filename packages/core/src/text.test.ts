import { describe, expect, it } from "vitest";
import { createTextDecoder, decodeText } from "./text";

const utf16 = (text: string) => Buffer.from(text, "utf16le");

const MARKED: [string, (text: string) => Buffer][] = [
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16 with a mark", (text) => utf16(`\ufeff${text}`)],
  ["big-endian UTF-16 with a mark", (text) => utf16(`\ufeff${text}`).swap16()],
];
const UNMARKED: typeof MARKED = [
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-16 with no mark", utf16],
  ["big-endian UTF-16 with no mark", (text) => utf16(text).swap16()],
];

const TEXTS = [
  '{"tick":3630,"x":[12.25,94.0,-0.0001,2847145985,2147483939]}\n'.repeat(40),
  `{\r\n${'        "X": -1.0000001,\r\n'.repeat(80)}}`,
  `${"-".repeat(600)}\n[resolve] ent=0x000F4240\n`,
  '\x1b[32m12:00:01\x1b[0m [objects] created "Drudge Räuber 竜 🐉"\n'.repeat(30),
  `${"plain ASCII first\n".repeat(200)}Пётр`,
  "\x1b[32m-\x1b[32m10012\x1b[2m-\n".repeat(60),
  ...[15, 31, 511, 2047].map((before) => `${"a".repeat(before)}🐉 is cut by the end of a sample\n`),
  `竜の巣の番人" was cut off\n${"[objects] created\n".repeat(40)}`,
];

describe.each([...MARKED, ...UNMARKED])("%s", (_, encode) => {
  it("gives the text back", async () => {
    for (const text of TEXTS) expect(await decodeText(encode(text))).toBe(text);
  });

  it("gives the same from a short head and a few bytes at a time, as a live log comes", async () => {
    for (const text of TEXTS) {
      const bytes = Uint8Array.from(encode(text));
      const decoder = await createTextDecoder(bytes.subarray(0, 32));
      let decoded = "";
      for (let at = 0; at < bytes.length; at += 7) decoded += decoder.write(bytes.subarray(at, at + 7));
      expect(decoded + (decoder.end() ?? "")).toBe(text);
    }
  });
});

it.each(UNMARKED)("%s may start with a line that has no ASCII", async (_, encode) => {
  const text = `クライアントを起動していますのでお待ちください\n${TEXTS[0]}`;
  expect(await decodeText(encode(text))).toBe(text);
});

it.each(MARKED)("%s may be empty, very short or without ASCII", async (_, encode) => {
  for (const text of ["", "[]", "🐉".repeat(600), "日本語のレビュー".repeat(200)])
    expect(await decodeText(encode(text))).toBe(text);
});

it.each(MARKED)(
  "%s keeps its encoding with zeros after the mark, as an emptied log has",
  async (_, encode) => {
    for (const count of [2, 3, 7, 5000]) {
      const text = "\0".repeat(count) + TEXTS[3];
      expect(await decodeText(encode(text))).toBe(text);
    }
  },
);

it.each([2, 40, 500, 5000])(
  "UTF-8 stays so with a run of %i zeros at its start, or after its first 64 bytes",
  async (count) => {
    const zeros = "\0".repeat(count);
    for (const text of TEXTS.flatMap((text) => [zeros + text, text.padEnd(64) + zeros + text]))
      expect(await decodeText(Buffer.from(text))).toBe(text);
  },
);

it("loses only the damaged byte of UTF-8", async () => {
  const bytes = Buffer.concat([Buffer.from([0x9c]), Buffer.from(" Räuber\n")]);
  expect(await decodeText(bytes)).toBe("\ufffd Räuber\n");
});
