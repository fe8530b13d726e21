import { strToU8, zipSync } from "fflate";
import { expect, test } from "./studio";

const logNaming = (name: string) =>
  [
    { type: "identity", frame: 0, guid: 7, name },
    { type: "body", frame: 0, guid: 7, place: { cell: 0xa9b40001, x: 1, y: 2, z: 3 } },
  ]
    .map((event) => `${JSON.stringify(event)}\n`)
    .join("");

/** One frame with one uncompressed block. */
function zstdOf(bytes: Uint8Array) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  head.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([head, bytes]);
}

test("the libraries for text, zip and zstd work in the worker", async ({ studio, page }) => {
  await studio.open();
  const bigEndian = Buffer.from(logNaming("Räuber"), "utf16le").swap16();
  for (const [name, buffer, entity] of [
    ["zipped.zip", Buffer.from(zipSync({ "zipped.jsonl": bigEndian })), "Räuber"],
    ["packed.zst", zstdOf(strToU8(logNaming("Пётр"))), "Пётр"],
  ] as const) {
    await studio.choose({ name, mimeType: "application/octet-stream", buffer });
    await studio.shows(name.slice(0, 6));
    await expect(page.getByText(entity).first()).toBeVisible();
  }
});
