import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../testing/recordings";
import { openStore } from "./open-store";
import { clearStaleParts, newPartPath } from "./part-files";

const endedPid = spawnSync(process.execPath, ["--version"]).pid;
const ownName = () => basename(newPartPath("."));
const orphanName = () => ownName().replace(`-${process.pid}-`, `-${endedPid}-`);
const otherMachineName = () => `.dreamscope-${"0".repeat(12)}-${endedPid}-${randomUUID()}.part`;

function create(folder: string, name: string, daysOld = 0) {
  const time = Date.now() / 1000 - daysOld * 24 * 3600;
  writeFileSync(join(folder, name), "");
  utimesSync(join(folder, name), time, time);
  return name;
}

it("clears the parts of ended processes and old parts of unknown owners, and nothing else", () => {
  const folder = scratch();
  const kept = [
    create(folder, ownName(), 30),
    create(folder, otherMachineName()),
    create(folder, `.dreamscope-${randomUUID()}.part`),
    create(folder, "film.mkv.part", 30),
    create(folder, `${randomUUID()}.part`, 30),
  ];
  create(folder, orphanName());
  create(folder, otherMachineName(), 2);
  create(folder, `.dreamscope-${randomUUID()}.part`, 2);
  create(folder, `dreamscope-${randomUUID()}.part`, 2);
  clearStaleParts(folder);
  expect(readdirSync(folder).sort()).toEqual(kept.sort());
  expect(() => clearStaleParts(join(folder, "missing"))).not.toThrow();
});

it("a library clears a killed server's upload when it starts, and keeps a running server's", async () => {
  const incoming = join(scratch(), "incoming");
  mkdirSync(incoming);
  create(incoming, orphanName());
  const running = create(incoming, ownName());
  await openStore(join(incoming, ".."), {});
  expect(readdirSync(incoming)).toEqual([running]);
});
