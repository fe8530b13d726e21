import { mkdirSync } from "node:fs";
import { SCENARIOS } from "@dreamscope/fixtures";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { dreamscope, savedBy } from "./command";
import { expect, type Studio, test } from "./studio";

const ACADEMY = realData("pcap", "training-academy.pcap");

const fileOf = (name: string, text: string) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(text),
});

test("with no file, a built-in scenario is on screen, labelled as simulated", async ({ studio, page }) => {
  await studio.open();
  await expect(page.getByRole("banner")).toContainText("simulated");
  await expect(studio.inspector).toContainText("Courier");
});

test("the start page offers every scenario, and opens one", async ({ studio, page }) => {
  await studio.open();
  await page.getByRole("button", { name: "Open…" }).click();
  const scenarios = page.getByRole("region", { name: "Scenarios" });
  await expect(scenarios.getByRole("button")).toHaveCount(SCENARIOS.length);
  await scenarios.getByRole("button", { name: /^Inventory with a rollback/ }).click();
  await studio.shows("Inventory with a rollback");
});

for (const [name, text, cause] of [
  ["nothing.pcap", "", /is empty/],
  ["letter.txt", "Dear reader,\nthis is no log.\n", /not in a format/],
  ["later.jsonl", '{"format":"dreamscope-event-log","version":99}\n', /version 99.*Update Dreamscope/],
] as const) {
  test(`${name} gets one message, and what was open stays`, async ({ studio, page }) => {
    await studio.open();
    await studio.choose(fileOf(name, text));
    await expect(page.getByRole("alert")).toContainText(name);
    await expect(page.getByRole("alert")).toContainText(cause);
    await studio.goTo(25);
  });
}

test("a name from a file stays text", async ({ studio, page }) => {
  const name = '<img src=x alt="injected"><b>Bob</b>';
  await studio.open();
  await studio.choose(
    fileOf("names.jsonl", JSON.stringify({ type: "identity", frame: 0, guid: "0x50000009", name })),
  );
  await expect(page.getByRole("listbox", { name: "Entities" })).toContainText(name);
  await expect(studio.inspector).toContainText(name);
  await expect(page.getByAltText("injected")).toHaveCount(0);
});

const traceOf = (log: string) => log.trimEnd().split("\n").slice(1);
const printedTrace = (input: string) =>
  traceOf(dreamscope("events", input, "--where", "type:entity,inventory"));

async function savedTrace(studio: Studio) {
  const deltas = await studio.tab("Deltas");
  return traceOf(await savedBy(studio.page, () => deltas.getByRole("button", { name: /^Save all/ }).click()));
}

test("the command and the browser produce the same trace", async ({ studio }, info) => {
  const [same, other] = ["delta-stream", "guid-reuse"].map((scenario) => {
    dreamscope("simulate", scenario, "-o", info.outputPath(`${scenario}.mcap`));
    return printedTrace(info.outputPath(`${scenario}.mcap`));
  });
  await studio.open("scenario=delta-stream");
  const trace = await savedTrace(studio);
  expect(trace).not.toEqual(other);
  expect(trace).toEqual(same);
});

test.describe("a real capture", () => {
  test.skip(!hasRealData, "The real files are absent.");

  test.beforeEach(async ({ studio }) => {
    await studio.open();
    await studio.drop(ACADEMY);
    await studio.shows("training-academy");
  });

  test("opens where there is something to see, and the address bar reopens a moment", async ({
    studio,
    page,
  }) => {
    await expect.poll(() => studio.frame()).toBeGreaterThan(10_000);
    const opensAt = await studio.frame();
    await studio.run("arm:interpolate queue.depth>0", /Interpolate/);
    await expect.poll(() => studio.frame()).not.toBe(opensAt);
    for (const name of ["Why this arm", "Leash", "Queue"]) {
      await expect(studio.inspector.getByRole("region", { name, exact: true })).toContainText("modelled");
    }
    await expect(studio.inspector.getByRole("region", { name: "Server's position" })).toContainText(
      "recorded",
    );

    const frame = await studio.frame();
    const who = await studio.inspector.getByText(/^0x\w{8} · /).innerText();
    await expect(page).toHaveURL(new RegExp(`frame=${frame}\\b`));
    await page.reload();
    await studio.isAt(frame);
    await expect(studio.inspector).toContainText(who);
  });

  test("gives the same trace as the command", async ({ studio }) => {
    const trace = await savedTrace(studio);
    expect(trace.length).toBeGreaterThan(1000);
    expect(trace).toEqual(printedTrace(ACADEMY));
  });

  test("shows the decoded packet behind an event", async ({ studio, page }) => {
    await studio.tab("Source");
    await studio.run("arm:interpolate", /Interpolate/);
    const record = page.getByRole("region", { name: "Record behind the event" });
    await expect(record).toContainText(/training-academy\.pcap, packet [\d,]+/);
    await expect(record).toContainText("0xF748");
  });
});

test("an empty folder gets a message, and a URL that fails stays in its field", async ({
  studio,
  page,
}, info) => {
  await studio.open();
  mkdirSync(info.outputPath("empty"));
  await studio.drop(info.outputPath("empty"));
  await expect(page.getByRole("alert")).toContainText("The folder is empty");

  await page.getByRole("button", { name: "Open…" }).click();
  await expect(page.getByRole("figure", { name: "PowerShell" })).toContainText(
    '$env:OPENAC_POSITION_LOG = "1"',
  );
  const url = new URL("letter.txt", page.url()).href;
  await page.context().route(url, (route) => route.fulfill({ body: "Dear reader,\nthis is no log.\n" }));
  await page.getByLabel("URL or evidence link").fill(url);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("letter.txt");
  await expect(page.getByLabel("URL or evidence link")).toHaveValue(url);
});

test("a log with no line about motion says what to set, and its network counters are plotted", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.choose(
    fileOf(
      "client.log",
      "[net-tick] in/s=5 q=3 budget-breaks=1 maxgap=17ms out/s=4 acks/s=1 resend/s=2 nak-out/s=3 nak-in/s=4 rej-in/s=1 dup-drop/s=5 parked/s=6 reclaim/s=1 cache=5 nakset=7 st=InWorld\n",
    ),
  );
  await expect(page.getByRole("region", { name: "Not in this recording" })).toContainText(
    "OPENAC_POSITION_LOG=1",
  );
  await studio.tab("Plots");
  await page.getByRole("button", { name: "The log's network counters" }).click();
  await expect(page.getByRole("listitem", { name: "[net-tick] maxgap" })).toContainText(/Whole session\s*17/);
});

test("a session's folder and its capture open as one, and the report says how they agree", async ({
  studio,
  page,
}) => {
  test.skip(!hasRealData, "The real files are absent.");
  await studio.open();
  await studio.drop(realData("cases", "openac", "session"));
  await studio.shows("client.log");
  await studio.drop(realData("cases", "openac", "session"), realData("cases", "openac", "session.pcap"));
  await studio.shows("session.pcap");
  await studio.run("Import report");
  await expect(page.getByRole("region", { name: "Log and capture joined" })).toContainText(
    "21 of 21 arms (100%)",
  );
  await expect(page.getByRole("combobox", { name: "Client's rules" })).toHaveValue("openac");
});
