import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ts from "typescript";

const BASE = ["core", "runtime", "motion", "game-data", "geometry"];
const SHARED = [...BASE, "recording", "importers", "analysis", "evidence", "sql"];
const ALL = [...SHARED, "workbench", "fixtures", "server"];

/** The workspaces that each may import. */
const MAY_IMPORT: Record<string, readonly string[]> = {
  "packages/core": [],
  "packages/runtime": ["core"],
  "packages/motion": ["core"],
  "packages/game-data": ["core"],
  "packages/geometry": ["core", "game-data"],
  "packages/recording": ["core"],
  "packages/importers": BASE,
  "packages/analysis": ["core", "motion", "geometry", "recording"],
  "packages/sql": ["core", "recording", "analysis"],
  "packages/evidence": ["core", "recording"],
  "packages/workbench": SHARED,
  "packages/server": [...SHARED, "workbench"],
  fixtures: BASE,
  "apps/studio": [...SHARED, "workbench", "fixtures"],
  "apps/cli": ALL,
  "apps/bench": [...ALL, "cli"],
  "apps/tasks": ["core", "evidence", "fixtures", "importers", "recording", "workbench"],
};

/** What would keep a package from running both in Node and in a browser's worker. */
const UNPORTABLE = /^(node:|react|three|@react-three\/)/;

const isPortable = (workspace: string): boolean =>
  !workspace.startsWith("apps/") && workspace !== "packages/server";

/** Tests, and what they are built with, may use any workspace. */
const isSource = (path: string): boolean =>
  /\.tsx?$/.test(path) && !/\.test\.tsx?$/.test(path) && !path.split(sep).includes("testing");

function faultOf(workspace: string, file: string, specifier: string): string | undefined {
  const other = /^@dreamscope\/([^/]+)/.exec(specifier)?.[1];
  if (other)
    return MAY_IMPORT[workspace]?.includes(other) ? undefined : `${workspace} may not import ${other}`;
  if (specifier.startsWith(".")) {
    const leaves = relative(workspace, join(dirname(file), specifier)).startsWith("..");
    return leaves && !specifier.endsWith("/package.json")
      ? "a relative import may not leave its workspace"
      : undefined;
  }
  return isPortable(workspace) && UNPORTABLE.test(specifier)
    ? `${workspace} must run in Node and in a worker`
    : undefined;
}

export function importFaults(root: string): string[] {
  const inside = (folder: string): string[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? `${folder}/${entry.name}` : [],
    );
  return [...inside("packages"), ...inside("apps"), "fixtures"].flatMap((workspace) => {
    if (!MAY_IMPORT[workspace]) return `${workspace}: the table of what each workspace may import lacks it`;
    const files = readdirSync(join(root, workspace, "src"), { recursive: true, encoding: "utf8" }).filter(
      isSource,
    );
    return files.flatMap((name) => {
      const file = join(workspace, "src", name);
      return ts
        .preProcessFile(readFileSync(join(root, file), "utf8"))
        .importedFiles.flatMap(({ fileName }) => {
          const fault = faultOf(workspace, file, fileName);
          return fault ? `${file} imports "${fileName}": ${fault}` : [];
        });
    });
  });
}
