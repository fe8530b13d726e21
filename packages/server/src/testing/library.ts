import { LibraryClient } from "@dreamscope/workbench";
import { onTestFinished } from "vitest";
import { type LibrarySettings, startLibrary } from "../library/library-server";
import { openStore } from "../storage/open-store";
import { scratch } from "./recordings";

/** A library on loopback that lasts as long as the test; by default on a new folder. */
export async function libraryOn(settings: Partial<LibrarySettings> = {}) {
  const store = settings.store ?? (await openStore(scratch(), {}));
  const defaults = { host: "127.0.0.1", port: 0, uploadLimit: 2 ** 24, report: () => {} };
  const { url, close } = await startLibrary({ ...defaults, ...settings, store });
  onTestFinished(close);
  const client = new LibraryClient(url, settings.token ? { Authorization: `Bearer ${settings.token}` } : {});
  return { url, client, store };
}
