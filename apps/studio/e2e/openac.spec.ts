import { mkdirSync } from "node:fs";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { at, bodyAt, placeAt, recordingOf, serve } from "./built-recording";
import { dreamscope } from "./command";
import { expect, type Studio, test } from "./studio";

test.use({ viewport: { width: 1280, height: 1100 }, permissions: ["clipboard-read", "clipboard-write"] });

const group = (studio: Studio, name: string) => studio.inspector.getByRole("region", { name, exact: true });

async function expectClientsOwnValues(studio: Studio) {
  for (const name of ["Why this arm", "Body"]) await expect(group(studio, name)).toContainText("recorded");
  await expect(group(studio, "Why this arm")).toContainText("By the rules ofOpenAC");
}

async function expectGlidedTeleport(studio: Studio) {
  const why = group(studio, "Why this arm");
  await expect(why).toContainText(
    "The decision table says otherwise: Teleport, because the teleport stamp advanced",
  );
  await expect(why).toContainText(/Teleport stamp advanced decidesyes/);
  await expect(studio.page.getByRole("region", { name: "Findings at this frame" })).toContainText(
    "route/wrong-arm",
  );
}

async function followFindingToLink(studio: Studio) {
  const { page } = studio;
  const panel = await studio.tab(/^Findings/);
  await panel
    .getByRole("option", { name: /route\/wrong-arm/ })
    .first()
    .click();
  await expectGlidedTeleport(studio);
  await expectClientsOwnValues(studio);
  for (const name of ["Leash", "Queue"]) await expect(group(studio, name)).toContainText("unknown");
  const position = await studio.playhead.innerText();
  await panel.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByText("Copied the link")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(studio.playhead).toHaveText(position);
  await expectGlidedTeleport(studio);
}

test("a session's folder shows the client's own arms, and its finding leads to the packet and a link", async ({
  studio,
}, info) => {
  const folder = info.outputPath("2026-12-01 20-15-00");
  mkdirSync(folder, { recursive: true });
  dreamscope(
    "simulate",
    "teleports",
    "--fault",
    "route/wrong-arm",
    "--format",
    "openac-log",
    "-o",
    `${folder}/client.log`,
  );
  await studio.open();
  await studio.drop(folder);
  await studio.shows(/client\.log|20-15-00/);
  await expect(await studio.tab("Timeline")).toContainText(/packet to player\s*\d+\.\d+ m/);
  await followFindingToLink(studio);
});

test("the inspector gives both choices, a stale position's cause, and a body that is unknown", async ({
  studio,
}) => {
  const position = { place: placeAt(1), cause: "update", gate: "Apply" };
  const modelChoice = { arm: "SteadyStateInterpolate", effect: "enqueued" };
  const events = [
    at(0, "position", position),
    at(0, "route", { provenance: "recorded", arm: "AirborneSnap", effect: "snapped", modelChoice }),
    bodyAt(0, 1),
    at(0, "presence", { shadow: placeAt(1) }),
    bodyAt(1, 18),
    at(1, "position", { ...position, gate: "Rejected", refusal: "position", staleCause: "retransmitted" }),
    at(2, "presence", { provenance: "modelled", noBody: "falling" }),
  ];
  await serve(studio, await recordingOf(events, { frames: 3 }), "frame=0&entity=0x80000001");
  const why = group(studio, "Why this arm");
  await expect(why).toContainText("The client choseAirborne snap, snapped");
  await expect(why).toContainText("The model choseInterpolate, enqueued");
  await expect(group(studio, "Presence")).toContainText("Collision shadow(1.00");
  await studio.goTo(1);
  await expect(why).toContainText("its packet was retransmitted");
  await expect(group(studio, "Presence")).toContainText("Collision shadow nowunknownShadow at frame 0(1.00");
  await studio.goTo(2);
  await expect(studio.inspector).toContainText("falling where the model knows no ground");
  await expect(group(studio, "Body")).toContainText("Placeunknown");
});

test("a session's folder and its capture open as one, and a glided teleport is found", async ({
  studio,
  page,
}) => {
  test.skip(!hasRealData, "The cases are absent.");
  const cases = (name: string) => realData("cases", "openac", name);
  await studio.open();
  await studio.drop(cases("session"), cases("session.pcap"));
  await studio.shows(/session|client\.log/);
  await studio.run("arm:teleport guid:0x80044CB6", /Teleport/);
  await expectClientsOwnValues(studio);
  await studio.tab("Entities");
  await expect(page.getByRole("listbox", { name: "Entities" })).toContainText("0011 local");
  await studio.drop(cases("teleport-glided.log"));
  await studio.shows("teleport-glided");
  await followFindingToLink(studio);
  await studio.drop(cases("teleport-glided.log"), cases("session.pcap"));
  await studio.shows("session.pcap");
  await studio.tab("Entities");
  await expect(page.getByRole("listbox", { name: "Entities" })).toContainText("0011 local");
  await studio.run("wrong-arm", /route\/wrong-arm/);
  await expect(group(studio, "Why this arm")).toContainText("The client choseInterpolate, enqueued");
  await expect(group(studio, "Why this arm")).toContainText("The model choseTeleport, placed");
  await expect(studio.inspector.getByRole("button", { name: /^Arm Interpolate/ })).toBeVisible();
  await expect(studio.inspector.getByRole("button", { name: /^Leash modelled/ })).toBeVisible();
  // The made-up world has a hill where this made-up session runs.
  await studio.drop(realData("game-data", "client_cell_1.dat"), realData("game-data", "client_portal.dat"));
  await expect(page.getByRole("button", { name: /The body is drawn \d\d m under the ground/ })).toBeVisible();
});
