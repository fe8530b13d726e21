// Damage goes the whole way that a reader's link does: parser, slice, recording, pins and verdict.
import { toFrame, toGuid } from "@dreamscope/core";
import {
  DEFAULT_VIEW,
  decodeLink,
  encodeLink,
  findLinks,
  type Link,
  linkMarkdown,
  takePin,
} from "@dreamscope/evidence";
import { bytesSource } from "@dreamscope/recording";
import fc from "fast-check";
import { deflateSync, inflateSync } from "fflate";
import { expect, it } from "vitest";
import { openableFrom, openInputs } from "../open-inputs";
import { embedSlice } from "./embed";
import { makeLink } from "./make-link";
import { pinSourceOf } from "./pin-source";
import { createVerifier } from "./verify-link";

const lines = Array.from({ length: 40 }, (_, frame) =>
  JSON.stringify({
    type: "body",
    frame,
    guid: "0x5000000A",
    place: { cell: "0xA9B40001", x: frame / 8, y: 1, z: 2 },
  }),
);
const log = await openableFrom(bytesSource(new TextEncoder().encode(`${lines.join("\n")}\n`), "walk.jsonl"));
const opened = await openInputs([log]);
const [frame, guid] = [toFrame(20), toGuid(0x5000000a)];
const pin = await takePin(pinSourceOf(opened.recording), {
  frame,
  subject: { kind: "entity", guid },
  path: "body.x",
});
const view = { ...DEFAULT_VIEW, frame, entity: guid, note: "Look" };
const { link } = await embedSlice(
  opened.recording,
  await makeLink(opened, {}, { view, pins: [pin], notes: [] }),
);
const FRAGMENT = encodeLink(link);

const alone = createVerifier({ files: [] });
const withLog = createVerifier({ files: [log] });
const verdicts = async (text: string) => [
  (await alone(`#${text}`)).status,
  (await withLog(`#${text}`)).status,
];

const NAMES =
  "v sum frame event entity item polygon id name bytes scenario live url input record options pin note range loop camera eye target layer.x layer.__proto__ cutaway left plot filter.x probe remark b.id b.url b.slice align match tolerance slice constructor".split(
    " ",
  );
const PARTS = [
  ...",,,:::--".split(""),
  ..."0 1 20 -1 -0 0.5 1e308 1e999 2000000000 9007199254740993 NaN 0x5000000A 0xFFFFFFFFF % %ZZ %00 %ED%A0%80".split(
    " ",
  ),
  ...'world item: probe: body.x last. __proto__ constructor modelled null {} [[ " {"placements":[{"object":1}]}'.split(
    " ",
  ),
  "ab".repeat(32),
];
const field = fc
  .tuple(fc.constantFrom(...NAMES), fc.array(fc.constantFrom(...PARTS), { maxLength: 11 }))
  .map(([name, parts]) => `${name}=${parts.join("")}`);

it("starts from a link that passes", async () => {
  expect(await verdicts(FRAGMENT)).toEqual(["embedded", "verified"]);
});

it("reads any text to a link that it can write again and find in Markdown", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(field, { maxLength: 30 }).map((fields) => fields.join("&")),
  );
  fc.assert(
    fc.property(text, (fragment) => {
      const read = decodeLink(`#${fragment}`).link;
      const written = encodeLink(read);
      const again = decodeLink(`#${written}`);
      expect(again.problems).toEqual([]);
      expect(encodeLink(again.link)).toBe(written);
      expect(findLinks(linkMarkdown(read, `https://studio.example/#${written}`))).toEqual([
        { fragment: `#${written}`, line: 1 },
      ]);
    }),
  );
});

it("fails a link with any characters changed", async () => {
  const edit = fc.tuple(
    fc.nat(FRAGMENT.length),
    fc.nat(40),
    fc.string({ unit: "binary-ascii", maxLength: 4 }),
  );
  await fc.assert(
    fc.asyncProperty(edit, async ([at, removed, inserted]) => {
      const text = FRAGMENT.slice(0, at) + inserted + FRAGMENT.slice(at + removed);
      fc.pre(encodeLink(decodeLink(`#${text}`).link) !== FRAGMENT);
      expect(await verdicts(text)).toEqual(["failed", "failed"]);
    }),
  );
});

it("gives a verdict on wild fields under a good checksum, and passes no false pin", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(field, { maxLength: 12 }), async (fields) => {
      const wild = decodeLink(`#${FRAGMENT}&${fields.join("&")}`).link;
      const lying: Link = { ...wild, pins: [...wild.pins, { ...pin, value: 99 }] };
      for (const status of await verdicts(encodeLink(lying))) expect(["failed", "missing"]).toContain(status);
    }),
  );
});

it("never verifies a pin that only a corrupted slice bears out", async () => {
  const packed = link.data.slice as Uint8Array;
  const plain = inflateSync(packed.subarray(5));
  const damage = fc.array(fc.tuple(fc.nat(plain.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      const corrupted = changes.reduce((bytes, [at, byte]) => bytes.with(at, byte), plain);
      const data = {
        ...link.data,
        slice: Uint8Array.of(...packed.subarray(0, 5), ...deflateSync(corrupted)),
      };
      const shown = (await alone(`#${encodeLink({ ...link, data })}`)).pins[0]?.actual;
      const [, status] = await verdicts(
        encodeLink({ ...link, data, pins: [{ ...pin, value: shown ?? null }] }),
      );
      if (shown !== pin.value) expect(status).toBe("failed");
    }),
  );
});
