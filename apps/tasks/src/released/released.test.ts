// A failure here means that something which users have saved or sent no longer opens. Mend the code, not the set.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeLink, encodeLink, findLinks, readNotesFile } from "@dreamscope/evidence";
import { bytesSource, openRecording } from "@dreamscope/recording";
import { createVerifier, openableFrom } from "@dreamscope/workbench";
import { describe, expect, it } from "vitest";
import { openStore } from "../../../../packages/server/src/storage/open-store";
import { libraryOn } from "../../../../packages/server/src/testing/library";
import { scratch } from "../../../../packages/server/src/testing/recordings";
import { ROOT } from "../programs";
import { type Expected, factsOf, fieldsOf } from "./facts";
import { libraryFacts } from "./library";
import { playScenario } from "./made-again";

const released = join(ROOT, "fixtures", "released");
const versions = readdirSync(released).filter((name) => /^\d/.test(name));

/** It plays a scenario once, however many releases name it by the same id. */
const verifyScenario = createVerifier({ files: [], simulate: playScenario });

it("has a set for this version", () => {
  expect(versions).toContain(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version);
});

describe.each(versions)("what version %s made", (version) => {
  const read = (name: string) => readFileSync(join(released, version, name));
  const expected: Expected = JSON.parse(read("expected.json").toString());
  const linksIn = (name: string) => findLinks(read(name).toString()).map(({ fragment }) => fragment);
  const links = linksIn("links.md");
  const filesIn = (folder: string) =>
    Promise.all(
      readdirSync(join(released, version, folder), { recursive: true, encoding: "utf8" })
        .filter((name) => /\.\w+$/.test(name))
        .map((name) => openableFrom(bytesSource(new Uint8Array(read(join(folder, name))), name))),
    );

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
    const files = await filesIn(".");
    const [alone, beside] = [createVerifier({ files: [] }), createVerifier({ files })];
    for (const [index, link] of links.entries()) {
      expect(await alone(link)).toMatchObject({ status: expected.links[index]?.alone });
      const { status, message } = await beside(link);
      expect(status, message).toBe("verified");
    }
  });

  it("makes each scenario again with the id that its link names", async () => {
    const [first, ...others] = linksIn("scenario-links.txt");
    const { link: right } = decodeLink(first);
    const wrong = { ...right, data: { ...right.data, id: decodeLink(others[0]).link.data.id } };
    expect((await verifyScenario(encodeLink(wrong))).message).toContain("different content");
    for (const link of [first, ...others]) {
      const { status, message } = await verifyScenario(link);
      expect(status, `${JSON.stringify(decodeLink(link).link.data.scenario)}: ${message}`).toBe("verified");
    }
  });

  it("re-checks each link to raw inputs on a new import", async () => {
    const verify = createVerifier({ files: await filesIn("inputs") });
    const all = linksIn("input-links.txt");
    const { link: first } = decodeLink(all[0]);
    const forged = { ...first, pins: [{ ...first.pins[0], value: { ...first.pins[0].value, x: -1 } }] };
    expect((await verify(encodeLink(forged))).message).toContain("was pinned as");
    for (const link of all) {
      const { status, message } = await verify(link);
      expect(status, `${decodeLink(link).link.view.note}: ${message}`).toBe("verified");
    }
  });

  it("serves the library's recording, notes and short link", async () => {
    const folder = scratch();
    cpSync(join(released, version, "library"), folder, { recursive: true });
    const { client } = await libraryOn({ store: await openStore(folder, {}) });
    const facts = JSON.parse(read("library.json").toString());
    expect(await libraryFacts(client, facts.shortLink.code)).toMatchObject(facts);
    const served = await (await fetch(client.recordingUrl(facts.entries[0].id))).arrayBuffer();
    expect(Buffer.from(served).equals(read("run-out-and-back.mcap"))).toBe(true);
  });

  it("imports the notes", () => {
    expect(readNotesFile(read("notes.json").toString(), "notes.json").notes).toEqual(expected.notes);
  });
});
