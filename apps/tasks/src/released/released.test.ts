// A failure here means that something which users have saved or sent no longer opens. Mend the code, not the set.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeLink, findLinks, readNotesFile } from "@dreamscope/evidence";
import { bytesSource, openRecording } from "@dreamscope/recording";
import { createVerifier, openableFrom } from "@dreamscope/workbench";
import { describe, expect, it } from "vitest";
import { ROOT } from "../programs";
import { type Expected, factsOf, fieldsOf } from "./facts";

const released = join(ROOT, "fixtures", "released");
const versions = readdirSync(released).filter((name) => /^\d/.test(name));

it("has a set for this version", () => {
  expect(versions).toContain(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version);
});

describe.each(versions)("what version %s made", (version) => {
  const read = (name: string) => readFileSync(join(released, version, name));
  const expected: Expected = JSON.parse(read("expected.json").toString());
  const links = findLinks(read("links.md").toString()).map(({ fragment }) => fragment);

  it.each(Object.entries(expected.recordings))(
    "opens %s to the same events and states",
    async (name, facts) => {
      const recording = await openRecording(new Uint8Array(read(name)));
      expect(await factsOf(recording)).toMatchObject(facts);
      if (facts.id) await recording.verify();
    },
  );

  it("reads every link to the same fields", () => {
    expect(links.map((link) => decodeLink(link).problems)).toEqual(expected.links.map(() => []));
    expect(links.map((link) => fieldsOf(decodeLink(link).link))).toMatchObject(
      expected.links.map(({ fields }) => fields),
    );
  });

  it("re-checks every link, alone and beside its data", async () => {
    const names = readdirSync(join(released, version));
    const files = await Promise.all(
      names.map((name) => openableFrom(bytesSource(new Uint8Array(read(name)), name))),
    );
    const [alone, beside] = [createVerifier({ files: [] }), createVerifier({ files })];
    for (const [index, link] of links.entries()) {
      expect(await alone(link)).toMatchObject({ status: expected.links[index]?.alone });
      const { status, message } = await beside(link);
      expect(status, message).toBe("verified");
    }
  });

  it("imports the notes", () => {
    expect(readNotesFile(read("notes.json").toString(), "notes.json").notes).toEqual(expected.notes);
  });
});
