// What the commands that keep running have in common.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@dreamscope/core";
import { STOP_SIGNALS } from "./files";

/** Beside the bundle, or else in the checkout. */
const STUDIO_FOLDERS = ["studio", "../../studio/dist"];

export function studioFolder(): string {
  const { DREAMSCOPE_STUDIO: stated } = process.env;
  const folders = stated
    ? [stated]
    : STUDIO_FOLDERS.map((path) => fileURLToPath(new URL(path, import.meta.url)));
  const found = folders.find((folder) => existsSync(join(folder, "index.html")));
  if (found) return found;
  throw new InputError("the studio is not built; run `npm run build` first", { file: folders.at(-1) });
}

/** Resolves at the first Ctrl-C, so that the command can end in order. A second one ends it at once. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    let asked = false;
    for (const signal of STOP_SIGNALS) {
      process.removeAllListeners(signal).on(signal, () => {
        if (asked) process.exit(130);
        asked = true;
        resolve();
      });
    }
  });
}
