import { toFrame, toGuid } from "@dreamscope/core";
import { DEFAULT_VIEW, encodeLink, takePin } from "@dreamscope/evidence";
import { bytesSource } from "@dreamscope/recording";
import { expect, it } from "vitest";
import { openableFrom, openInputs } from "../open-inputs";
import { makeLink } from "./make-link";
import { pinSourceOf } from "./pin-source";
import { createVerifier } from "./verify-link";

const guid = toGuid(0x80000001);
const lines = [
  { format: "dreamscope-event-log", version: 1 },
  ...[1, 2, 3].map((depth) => ({ type: "queue", frame: 0, guid, depth, failCount: 0 })),
];
const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
const file = await openableFrom(bytesSource(Buffer.from(text), "run.jsonl"));
const opened = await openInputs([file]);
const at = { frame: toFrame(0), event: 2, subject: { kind: "entity", guid } };
const pin = await takePin(pinSourceOf(opened.recording), { ...at, path: "queue.depth" });
const link = await makeLink(opened, {}, { view: DEFAULT_VIEW, pins: [], notes: [] });

async function statusOf(changed, versionsBack) {
  const inputs = link.data.inputs.map((each) => ({
    ...each,
    importerVersion: each.importerVersion - versionsBack,
  }));
  const data = { ...link.data, id: "0".repeat(64), inputs };
  const verify = createVerifier({ files: [file] });
  return (await verify(encodeLink({ ...link, data, pins: [{ ...pin, ...changed }] }))).status;
}

const { failCount, ...fewerFields } = (
  await takePin(pinSourceOf(opened.recording), { ...at, path: "last.queue" })
).value;

it.each([
  ["counted the frame's events otherwise", { event: 1 }],
  ["modelled what is now recorded", { provenance: "modelled" }],
  ["read fewer fields", { path: "last.queue", value: fewerFields }],
])("holds a pin of an older importer that %s, and not of this one", async (_, changed) => {
  expect(await statusOf(changed, 0)).toBe("failed");
  expect(await statusOf(changed, 1)).toBe("verified");
});

it("fails a pin that holds nowhere in its frame", async () => {
  expect(await statusOf({ value: 7 }, 1)).toBe("failed");
});
