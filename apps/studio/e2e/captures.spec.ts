import { mkdirSync, writeFileSync } from "node:fs";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { threeDrudges, twoClients } from "../src/features/opening/testing/captures";
import { expectAccessible } from "./axe";
import { expectReadout } from "./built-recording";
import { jsonFrom, savedBy } from "./command";
import { expect, test } from "./studio";

test("a folder of captures is a table, whose row opens one of two clients to compare with the other", async ({
  studio,
  page,
}, info) => {
  mkdirSync(info.outputPath("week"));
  for (const [name, bytes] of Object.entries({
    "a.pcap": threeDrudges(),
    "b.pcap": "junk",
    "c.pcap": twoClients(),
  }))
    writeFileSync(info.outputPath("week", name), bytes);
  await studio.open();
  await studio.drop(info.outputPath("week"));
  await expect(page.getByRole("table", { name: "Sessions" }).getByRole("row")).toHaveText([
    /Recording/,
    /a\.pcap.*Asheron.*\d+ passed/,
    /b\.pcap.*not checked.*not in a format/,
    /c\.pcap.*Runner.*\d+ passed/,
    /c\.pcap \(0x5000000B\).*Watcher.*\d+ passed/,
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "week/c.pcap (0x5000000B)" }).click();
  await expect(page.getByRole("listbox", { name: "Story" })).toContainText("Watcher logged in");
  await page.getByRole("combobox", { name: "Player to follow" }).selectOption("Runner 0x5000000A");
  await expect(page.getByRole("listbox", { name: "Story" })).toContainText("Runner logged in");

  await page.getByRole("button", { name: "Compare…" }).click();
  await page.getByRole("button", { name: "Watcher 0x5000000B" }).click();
  const moves = page.getByRole("listbox", { name: "Moves" }).getByRole("option");
  await expect(moves).toHaveText([/ 40 ms/, /never arrived/, / 120 ms/]);
  await moves.last().click();
  await studio.isAt(90);
  await expect(page).toHaveURL(/frame=90/);
  await page.reload();
  await expect(moves).toHaveCount(3);
});

test("a real capture opens on its story, and has its network as a lane and as plots", async ({
  studio,
  page,
}) => {
  test.skip(!hasRealData, "The real files are absent.");
  const path = realData("pcap", "training-academy.pcap");
  const teleports = jsonFrom("info", path).story.filter(({ kind }) => kind === "teleport");
  await studio.open();
  await studio.drop(path);
  await studio.shows("training-academy");
  await page.getByRole("button", { name: `${teleports.length} teleports` }).click();
  await page.getByRole("listbox", { name: "Story" }).getByRole("option").first().click();
  await studio.isAt(teleports[0].frame);
  await studio.run("teleport", teleports[2].text);
  await studio.isAt(teleports[2].frame);

  const lanes = page.getByRole("group", { name: /on the timeline$/ });
  await expectReadout(lanes.first(), teleports[1].frame, teleports[1].text);
  await expectReadout(
    page.getByRole("group", { name: "Network on the timeline" }),
    25_000,
    /Round trip: [\d.]+ ms/,
  );
  await expectAccessible(page);
  await page.getByRole("button", { name: "Plot the network" }).click();
  await expect(page.getByRole("listitem", { name: "Round trip" })).toContainText(/[\d.]+ ms recorded/);
  const csv = await savedBy(page, () =>
    page.getByRole("button", { name: "Export this range as CSV" }).click(),
  );
  expect(csv).toMatch(/^frame,seconds,network:roundTripMs,.*\n\d+,[\d.]+,[\d.]+,recorded,\d+,recorded/s);
});
