import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { readText } from "./files";
import { writeJUnit } from "./junit";
import { scratchFolder } from "./testing/run";

const scratch = scratchFolder();

it("reads a review saved as big-endian UTF-16", async () => {
  const review = "It [lags here](https://example.com/#frame=100).\r\n";
  writeFileSync(scratch("review.md"), Buffer.from(`\ufeff${review}`, "utf16le").swap16());
  expect(await readText(scratch("review.md"))).toBe(review);
});

it.skipIf(process.platform === "win32")(
  "reads more files at once than may be open",
  () => {
    writeFileSync(scratch("dump.json"), "{}");
    writeFileSync(
      scratch("read.mts"),
      `import { fileSource } from ${JSON.stringify(fileURLToPath(new URL("files.ts", import.meta.url)))};
    const reads = Array.from({ length: 2000 }, () => fileSource(process.argv[2]).read(0, 8));
    console.log((await Promise.all(reads)).length);`,
    );
    const args = [process.execPath, "--import", "tsx", scratch("read.mts"), scratch("dump.json")];
    const { stdout, stderr } = spawnSync("sh", ["-c", 'ulimit -n 256 && exec "$@"', "sh", ...args]);
    expect([`${stdout}`, `${stderr}`]).toEqual(["2000\n", ""]);
  },
  60_000,
);

it("keeps text from a recording as text in JUnit", async () => {
  const text = '"/><a>&amp;\x01';
  const outcome = { kind: "failure", message: text } as const;
  await writeJUnit(scratch("j.xml"), text, [{ name: text, outcome, details: [text] }]);
  const escaped = "&quot;/&gt;&lt;a&gt;&amp;amp;\ufffd";
  expect((await readText(scratch("j.xml"))).split(escaped)).toHaveLength(6);
});
