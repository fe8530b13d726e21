import * as say from "@dreamscope/importers/capture/testing/messages";
import { Session } from "@dreamscope/importers/capture/testing/session";
import { zipSync } from "fflate";
import { filter, firstValueFrom } from "rxjs";
import { expect, it } from "vitest";
import { testStudio } from "../../model/testing/test-studio";
import { createHost } from "../../worker/host";
import * as findings from "../findings/service";
import * as network from "../network/service";
import { openFiles } from "../opening";
import { namedFile, threeDrudges, twoClients, WATCHER } from "../opening/testing/captures";
import * as story from "../story/service";
import { sessionsFeature } from ".";
import * as sessions from "./service";
import { SessionTable, statusOf } from "./session-table";

const neverLoads = () =>
  new Session()
    .server(0, say.playerCreate(), say.create(say.PLAYER, { name: "Stuck", at: {}, behaviour: 0x8 }))
    .until(120)
    .pcap();

async function dropped(...files) {
  const { studio } = testStudio({ worker: createHost({ atHand: [findings, network, story, sessions] }) });
  studio.contributions.add(sessionsFeature(studio));
  await openFiles(studio, files);
  const table = studio.state(SessionTable);
  await firstValueFrom(table.reading$.pipe(filter((row) => row === undefined)));
  return { studio, table, rows: table.rows$.value };
}

it("gives a folder a row for each client of each capture, and a bad file costs only its row", async () => {
  const { studio, table, rows } = await dropped(
    namedFile("week/a.pcap", threeDrudges()),
    namedFile("week/b.pcap", "not a capture"),
    namedFile("week/c.pcap", twoClients()),
    namedFile("week/d.pcap", neverLoads()),
  );
  expect(studio.shell.page$.value).toBe("sessions");
  expect(rows.map((row) => [row.name, row.summary?.player, statusOf(row)])).toEqual([
    ["week/a.pcap", "Asheron", "passed"],
    ["week/b.pcap", undefined, "error"],
    ["week/c.pcap", "Runner", "passed"],
    ["week/c.pcap (0x5000000B)", "Watcher", "passed"],
    ["week/d.pcap", "Stuck", "failed"],
  ]);
  expect(rows[1].error).toContain("week/b.pcap");

  await table.open(rows[3]);
  expect(studio.shell.page$.value).toBeNull();
  expect(studio.recording$.value.manifest.options.player).toBe(WATCHER);
});

it("finds the sessions in an archive", async () => {
  const { rows } = await dropped(
    namedFile("week.zip", zipSync({ "a.pcap": threeDrudges(), "d.pcap": neverLoads() })),
  );
  expect(rows.map(statusOf)).toEqual(["passed", "failed"]);
});

it("leaves two files that were chosen together as one recording, which says what was left out", async () => {
  const { studio, rows } = await dropped(
    namedFile("a.pcap", threeDrudges()),
    namedFile("d.pcap", neverLoads()),
  );
  expect(rows).toEqual([]);
  expect(studio.recording$.value.manifest.leftOut).toHaveLength(1);
});
