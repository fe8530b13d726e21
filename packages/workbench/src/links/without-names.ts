import type { ImportOptions, Manifest } from "@dreamscope/core";
import { type Link, playerRenamer, type Rename, withFileAliases } from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";

/** Offsets refer to files by name, and a file may be named after a player. */
function renameInOptions(options: ImportOptions, rename: Rename): ImportOptions {
  if (!options.offsets) return options;
  const offsets = Object.entries(options.offsets).map(([file, seconds]) => [rename(file), seconds] as const);
  return { ...options, offsets: Object.fromEntries(offsets) };
}

export function renameInManifest(manifest: Manifest, rename: Rename): Manifest {
  const { title, sources, options, assumptions, join } = manifest;
  return {
    ...manifest,
    title: rename(title),
    sources: sources.map((source) => ({ ...source, name: rename(source.name) })),
    options: renameInOptions(options, rename),
    assumptions: assumptions.map(rename),
    join: join && { ...join, log: rename(join.log), capture: rename(join.capture) },
  };
}

export const withFileAliasesIn = ({ data, compare, ...rest }: Link): Link => ({
  ...rest,
  data: withFileAliases(data),
  compare: compare && { ...compare, data: withFileAliases(compare.data) },
});

/** Replaces players' names in all that the link itself says. */
export async function withoutNames(link: Link, recording: Recording): Promise<Link> {
  const rename = await playerRenamer(recording);
  const { data, view } = link;
  return {
    ...link,
    data: {
      ...data,
      name: data.name && rename(data.name),
      inputs: data.inputs?.map((input) => ({ ...input, name: rename(input.name) })),
      options: data.options && renameInOptions(data.options, rename),
    },
    view: {
      ...view,
      note: view.note && rename(view.note),
      filters: Object.fromEntries(Object.entries(view.filters).map(([list, text]) => [list, rename(text)])),
    },
    // A pin or query with a name in it would give the name away, and with another it would not hold.
    pins: link.pins.filter((pin) => rename(JSON.stringify(pin.value)) === JSON.stringify(pin.value)),
    query:
      link.query && rename(JSON.stringify(link.query)) === JSON.stringify(link.query)
        ? link.query
        : undefined,
    notes: link.notes.map((note) => ({
      ...note,
      text: rename(note.text),
      author: note.author && rename(note.author),
    })),
  };
}
