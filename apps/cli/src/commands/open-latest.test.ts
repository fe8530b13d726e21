import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../testing/run";
import { findLatestSession } from "./open-latest";

const at = scratchFolder();
let home = "";
beforeEach(({ task }) => {
  home = at(task.id);
});

function write(path: string, text = "") {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
  return dirname(join(home, path));
}

const SESSION = "logs/Coldeve/Rowan/2026-12-01 20-00-00";
const find = (platform: NodeJS.Platform = "linux", env = {}, mayBeEmpty = false) =>
  findLatestSession({ mayBeEmpty }, { platform, env, home });

it.for([
  ["win32", { LOCALAPPDATA: "local" }, "local/openac-rust"],
  ["win32", {}, "AppData/Local/openac-rust"],
  ["darwin", { XDG_DATA_HOME: "xdg" }, "Library/Application Support/openac-rust"],
  ["linux", {}, ".local/share/openac-rust"],
  ["linux", { XDG_DATA_HOME: "xdg" }, "xdg/openac-rust"],
  ["darwin", { OPENAC_ROOT_DIR: "root" }, "root"],
  ["win32", { OPENAC_ROOT_DIR: "root", OPENAC_DATA_DIR: "data" }, "data"],
] as const)("on %s with %o, looks in %s", async ([platform, folders, root]) => {
  const env = Object.fromEntries(Object.entries(folders).map(([name, folder]) => [name, join(home, folder)]));
  const folder = write(`${root}/${SESSION}/client.log`);
  expect(await find(platform, { OPENAC_ROOT_DIR: " ", ...env })).toMatchObject({ folder });
});

it("follows the pointer to a moved install, and names a pointer that it cannot read", async () => {
  const folder = write(`games/${SESSION}/client.log`);
  write(".local/share/openac-rust/root.json", JSON.stringify({ version: 1, root: join(home, "games") }));
  expect(await find()).toMatchObject({ folder });
  for (const text of ["{", "null", '{"root":"relative"}']) {
    write(".local/share/openac-rust/root.json", text);
    await expect(find()).rejects.toThrow(/root\.json: it does not name/);
  }
});

it("takes the latest start of any server and character, with its rotations and no other file", async () => {
  const names = [
    "client.log",
    "client.log.1",
    "client.log.3",
    "client.log.bak",
    "session.json",
    "plugins/a.log",
  ];
  const [folder] = names.map((name) => write(`logs/Asheron/Åsa the Red/2026-12-02 09-00-00/${name}`));
  for (const other of [SESSION, "logs/Zed/Zed/2026-12-02 08-59-59", "logs/Zed/Zed/chat", "logs/launcher"])
    write(`${other}/client.log`);
  const env = { OPENAC_ROOT_DIR: home };
  const session = await find("linux", env);
  expect(session.folder).toBe(folder);
  expect(session.files.map((file) => basename(file))).toEqual(["client.log.3", "client.log.1", "client.log"]);

  const starting = write("logs/Zed/Zed/2026-12-03 00-00-00/session.json");
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  expect(await find("linux", env)).toMatchObject({ folder });
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining(`Passed over ${starting}`));
  expect(await find("linux", env, true)).toMatchObject({ folder: starting });
});

it("says where it looked when there is no session", async () => {
  await expect(find()).rejects.toThrow(/openac-rust.logs: .*does not exist.*OPENAC_ROOT_DIR/);
  write(".local/share/openac-rust/logs/launcher/launcher.log");
  await expect(find("linux", {}, true)).rejects.toThrow("holds no SERVER/CHARACTER");
});
