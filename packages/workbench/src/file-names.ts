// A file's name can hold an account, a character or a bug's story, so it is shown before a recording is shared.
import type { Manifest } from "@dreamscope/core";

/** Release 0.1.0 named the files that it left out only in such a warning. */
const LEFT_OUT = /^Left out (.+?)(?:, [a-z]+ \d+)?: /;

/** Every file that the recording names, with those that were left out of it. */
export function fileNamesIn({ sources, leftOut = [], options, warnings }: Manifest): string[] {
  const names = [...sources, ...leftOut].map(({ name }) => name);
  const warnedOf = warnings.flatMap((warning) => warning.match(LEFT_OUT)?.[1] ?? []);
  return [...new Set([...names, ...Object.keys(options.offsets ?? {}), ...warnedOf])];
}

/** Calls the files "file 1", "file 2" and so on. The title goes too, since it usually is a file's name. */
export function withoutFileNames(manifest: Manifest): Manifest {
  const numbered = new Map<string, string>();
  for (const [at, name] of fileNamesIn(manifest).entries()) {
    // Messages often name a file without its folder.
    for (const form of [name, name.replace(/.*[\\/]/s, "")]) {
      if (form && !numbered.has(form)) numbered.set(form, `file ${at + 1}`);
    }
  }
  const escaped = [...numbered.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyName = new RegExp(`(?<!\\w)(?:${escaped.join("|")})(?!\\w)`, "g");
  const rename = (text: string): string => text.replace(anyName, (name) => numbered.get(name) ?? name);
  const { sources, leftOut, join, options } = manifest;
  const offsets = Object.entries(options.offsets ?? {}).map(
    ([name, seconds]) => [rename(name), seconds] as const,
  );
  return {
    ...manifest,
    title: "Recording",
    sources: sources.map((source) => ({ ...source, name: rename(source.name) })),
    options: { ...options, ...(options.offsets && { offsets: Object.fromEntries(offsets) }) },
    assumptions: manifest.assumptions.map(rename),
    warnings: manifest.warnings.map(rename),
    leftOut: leftOut?.map(({ name, reason }) => ({ name: rename(name), reason: rename(reason) })),
    join: join && { ...join, log: rename(join.log), capture: rename(join.capture) },
  };
}
