import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const STUDIO = fileURLToPath(new URL("../../../studio/", import.meta.url));

export interface BuiltStudio {
  readonly folder: string;
  remove(): void;
}

/** A fresh build of the source, unless DREAMSCOPE_STUDIO names one. */
export function buildStudio(): BuiltStudio {
  const given = process.env.DREAMSCOPE_STUDIO;
  if (given) return { folder: given, remove: () => undefined };
  const folder = mkdtempSync(join(tmpdir(), "dreamscope-studio-"));
  const vite = join(
    dirname(createRequire(join(STUDIO, "package.json")).resolve("vite/package.json")),
    "bin",
    "vite.js",
  );
  execFileSync(
    process.execPath,
    [vite, "build", "--outDir", folder, "--emptyOutDir", "--logLevel", "error"],
    { cwd: STUDIO, stdio: "inherit" },
  );
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}
