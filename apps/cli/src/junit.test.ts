import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { writeJUnit } from "./junit";
import { scratchFolder } from "./testing/run";

const scratch = scratchFolder();

it("keeps a recording's text as text, even what XML cannot hold", async () => {
  const text = '"/><testcase name="x">&\u0000\uD800';
  const escaped = "&quot;/&gt;&lt;testcase name=&quot;x&quot;&gt;&amp;\uFFFD\uFFFD";
  await writeJUnit(scratch("report.xml"), text, [
    { name: "one", outcome: { kind: "failure", message: text }, details: [text] },
  ]);
  const xml = readFileSync(scratch("report.xml"), "utf8");
  expect(xml.match(/<testcase/g)).toHaveLength(1);
  expect(xml).toContain(`<failure message="${escaped}">${escaped}</failure>`);
});
