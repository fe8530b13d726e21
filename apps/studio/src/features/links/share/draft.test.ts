import { encodeLink, unpackSlice } from "@dreamscope/evidence";
import { blobSource, openRecording } from "@dreamscope/recording";
import { filter, firstValueFrom } from "rxjs";
import { expect, it, vi } from "vitest";
import { testStudio } from "../../../model/testing/test-studio";
import { createHost } from "../../../worker/host";
import * as libraryServices from "../../library/service";
import { currentLink } from "../current-link";
import { integrityOf } from "../integrity";
import * as linkServices from "../service";
import { LinkSubject } from "../subject";
import { copyLink } from "./copy";
import { chosenFrames, fileNamesOnScreen, firstDraft, linkFor, settingsOf } from "./draft";

vi.stubGlobal("location", new URL("http://127.0.0.1/"));

const NAME = "account-alice.log";
const transit = (x) => `[cell-transit] 0x01010100 -> 0x01010101 pos=(${x}.000,4.000,0.000) reason=walk`;
const LOG = [`${transit(0)} account=hunter2`, ...Array.from({ length: 29 }, (_, x) => transit(x + 1))].join(
  "\n",
);

async function opened(file = new Blob([`${LOG}\n`])) {
  const { studio } = testStudio({ worker: createHost({ atHand: [linkServices, libraryServices] }) });
  const { subject$ } = studio.state(LinkSubject);
  const recording = await studio.recordings.open({ files: [{ name: NAME, file }] });
  await firstValueFrom(subject$.pipe(filter((subject) => subject?.data.id === recording.id)));
  studio.player.goTo(25);
  return { studio, recording, draft: firstDraft(studio, recording) };
}

const read = (file) => openRecording(blobSource(file));

it("embeds, saves and uploads the typed frames, and says that the playhead is outside them", async () => {
  const { studio, recording, draft } = await opened();
  const typed = { ...draft, range: { from: 5, to: 10 } };
  const { range, outside } = chosenFrames(studio, recording, typed);
  expect(outside).toEqual([expect.stringContaining("Frame 25 is outside frames 5 to 10")]);
  const { link, whole } = await linkFor(studio, recording, typed);
  expect(unpackSlice(link.data.slice).choice.range).toEqual(typed.range);
  const settings = settingsOf(studio, recording, typed);
  for (const saved of [
    await studio.worker.ask(recording, "recordingWithLink", whole, range, true, settings),
    await studio.worker.ask(recording, "libraryUpload", whole, range, settings),
  ]) {
    const { manifest, frames } = await read(saved.file);
    expect([manifest.excerpt.from, frames - 1, saved.link.view.frame]).toEqual([5, 10, 10]);
  }
});

it.for([
  [{ from: 10, to: 5 }, /first frame is after the last/],
  [{ from: 100, to: 200 }, /has frames 0 to 29 only/],
  [{ from: 5, to: Number.NaN }, /whole number/],
])("shares no other frames in place of %o", async ([range, message]) => {
  const { studio, recording, draft } = await opened();
  await expect(linkFor(studio, recording, { ...draft, range })).rejects.toThrow(message);
});

it("shows a file's name and an unknown key, and shares each only when it is chosen", async () => {
  const { studio, recording, draft } = await opened();
  expect(fileNamesOnScreen(studio, recording)).toEqual([NAME]);
  expect((await studio.worker.ask(recording, "unknownLines", null)).first.join()).toContain(
    "account=hunter2",
  );
  async function shared(choices) {
    const chosen = { ...draft, range: { from: 0, to: 29 }, ...choices };
    const { link, whole } = await linkFor(studio, recording, chosen);
    const upload = await studio.worker.ask(
      recording,
      "libraryUpload",
      whole,
      null,
      settingsOf(studio, recording, chosen),
    );
    const copy = await read(upload.file);
    return [
      encodeLink(link) + JSON.stringify(unpackSlice(link.data.slice)),
      encodeLink(upload.link) +
        JSON.stringify([copy.manifest, await copy.eventsAt(0), await copy.eventsAt(1)]),
    ];
  }
  for (const text of await shared({})) expect(text).not.toMatch(/alice|hunter2/);
  for (const text of await shared({ fileNames: true, unknownLines: true }))
    expect(text).toMatch(/alice.*hunter2/);
});

it("passes on a pinned query unless it is unticked, and does not call its link verified", async () => {
  const { studio, recording, draft } = await opened();
  const query = { sql: "select 1", result: { columns: ["1"], count: 1, rows: [[1]], hash: "0".repeat(64) } };
  studio.contributions.add({ linkFields: [{ read: () => ({ query }) }] });
  const { link } = await linkFor(studio, recording, draft);
  expect(link.query).toEqual(query);
  expect((await linkFor(studio, recording, { ...draft, query: false })).link.query).toBeUndefined();
  const labelOf = async (opened) =>
    integrityOf(recording, { check: await studio.worker.ask(recording, "checkOpenedLink", opened, "other") })
      .label;
  expect(await labelOf({ ...link, query: undefined })).toMatch(/^Verified/);
  expect(await labelOf(link)).toMatch(/^Data matches/);
});

it("asks for the clipboard before the link is made", async () => {
  const { studio } = await opened();
  const write = vi.fn(async ([item]) => (await item.types["text/plain"]).text());
  vi.stubGlobal("navigator", { clipboard: { write } });
  vi.stubGlobal(
    "ClipboardItem",
    class {
      constructor(public types) {}
    },
  );
  const copied = copyLink(studio, Promise.resolve(currentLink(studio)), "link");
  expect(write).toHaveBeenCalledOnce();
  await copied;
  expect(await write.mock.results[0].value).toContain("#v=1&frame=25");
});
