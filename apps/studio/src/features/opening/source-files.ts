// Import options apply as files are read, so a change of them needs the files themselves. The page holds those only
// if they were dropped or fetched here; for any other recording the user is asked.

import type { ImportOptions, Manifest, SourceReport } from "@dreamscope/core";
import { pairwise } from "rxjs";
import { pickFiles } from "../../bindings/files";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { NamedFile, OpenRequest } from "../../worker/protocol";

type Imported = Pick<OpenRecording, "request" | "manifest">;
type Place = Pick<OpenRequest, "origin" | "files">;

const isDump = ({ format }: SourceReport): boolean => format.endsWith("-dump");

export const isCapture = ({ format }: SourceReport): boolean => format.startsWith("pcap");

/** The logs and captures. */
export const timedSources = ({ sources }: Manifest): SourceReport[] =>
  sources.filter((each) => !isDump(each));

const hashesOf = (manifest: Manifest): string =>
  String(
    timedSources(manifest)
      .map(({ sha256 }) => sha256)
      .sort(),
  );

/** Whether both were imported from the same logs and captures, with whatever dumps. */
export const hasSameSources = (a: Manifest, b: Manifest): boolean => hashesOf(a) === hashesOf(b);

/** A source inside an archive has the archive's name in its path. */
function isNamedIn({ name }: SourceReport, path: string): boolean {
  const file = path.replace(/.*\//s, "");
  return name.split("/").some((part) => part === file || part === file.replace(/\.(gz|zst)$/, ""));
}

const holds = ({ origin, files = [] }: Place, source: SourceReport): boolean =>
  (origin?.kind === "url" && isNamedIn(source, origin.url.replace(/[?#].*/s, ""))) ||
  files.some(({ name, file }) => isNamedIn(source, name) || file.size === source.bytes);

export const wrongFilesMessage = (sources: readonly SourceReport[]): string =>
  `This needs the very files that were imported: ${sources.map(({ name }) => name).join(", ")}. Those chosen are others.`;

/** Finds the files that a recording was imported from. */
export class SourceFiles extends FeatureState {
  /** For a request that does not hold the files itself. */
  private readonly places = new WeakMap<OpenRequest, Place>();

  constructor(studio: Studio) {
    super(studio);
    this.own(
      studio.recording$.pipe(pairwise()).subscribe(([before, after]) => {
        const origin = after?.request.origin;
        if (!before || !after || origin?.kind !== "run" || origin.handle !== before.handle) return;
        const place = this.placeOf(before);
        this.places.set(after.request, { ...place, files: joined(place.files, after.request.files) });
      }),
    );
  }

  areAtHand(run: Imported): boolean {
    return timedSources(run.manifest).every((source) => holds(this.placeOf(run), source));
  }

  /** The request that imports the run again with these options changed. Undefined if the user chooses no files. */
  async requestFor(run: Imported, change: ImportOptions): Promise<OpenRequest | undefined> {
    const place = this.areAtHand(run) ? this.placeOf(run) : await this.askFor(run);
    if (!place) return undefined;
    const { placements, ...others } = { ...run.manifest.options, ...change };
    const hasDumps = run.manifest.sources.filter(isDump).every((source) => holds(place, source));
    return { ...place, options: hasDumps && placements ? { ...others, placements } : others };
  }

  /** Call it once the request has given the run's own sources, so that the user is not asked for them again. */
  remember(run: Imported, { origin, files }: OpenRequest): void {
    this.places.set(run.request, { origin, files });
  }

  private placeOf({ request, manifest }: Imported): Place {
    const known = this.places.get(request);
    if (known) return known;
    const { origin, files = [] } = request;
    const isRawUrl = timedSources(manifest).some((source) => holds({ origin }, source));
    // A file that is itself a recording is no source.
    const isRecording = ({ name }: NamedFile): boolean => /\.(mcap|dream)$/i.test(name);
    return { origin: isRawUrl ? origin : undefined, files: files.filter((each) => !isRecording(each)) };
  }

  private async askFor(run: Imported): Promise<Place | undefined> {
    const chosen = await pickFiles();
    if (chosen.length === 0) return undefined;
    const dumps = run.manifest.sources.filter(isDump);
    const added = this.placeOf(run).files?.filter((file) =>
      dumps.some((dump) => holds({ files: [file] }, dump)),
    );
    const place = { files: joined(chosen, added) };
    const missing = timedSources(run.manifest).filter((source) => !holds(place, source));
    if (missing.length > 0) throw new Error(wrongFilesMessage(missing));
    return place;
  }
}

const joined = (files: readonly NamedFile[] = [], more: readonly NamedFile[] = []): NamedFile[] => [
  ...files,
  ...more.filter(({ name }) => !files.some((each) => each.name === name)),
];
