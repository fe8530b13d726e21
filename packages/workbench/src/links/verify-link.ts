import { InputError } from "@dreamscope/core";
import {
  type DataRef,
  decodeLink,
  EMPTY_LINK,
  encodeLink,
  type Link,
  namesData,
  type PinVerdict,
  type ScenarioRef,
} from "@dreamscope/evidence";
import type { WorldGeometry } from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";
import type { RunQuery } from "@dreamscope/sql";
import { type Openable, type Opened, type OpenSettings, openableFrom } from "../open-inputs";
import { checkLink, shortHash } from "./check-link";
import { type FoundData, findAmong, openAsLinkData, openSlice } from "./find-data";
import { checkQuery, type QueryVerdict } from "./pinned-query";

/** The places where the reader lets us look. */
export interface DataSources extends OpenSettings {
  readonly files: readonly Openable[];
  fetch?(url: string): Promise<Openable>;
  simulate?(scenario: ScenarioRef): Promise<Opened>;
  /** The recording's dumps with the game's data, or its scenario's own world. */
  geometryFor?(recording: Recording): Promise<WorldGeometry>;
  query?(recording: Recording): RunQuery;
}

export interface Verification {
  readonly status: "verified" | "embedded" | "missing" | "failed";
  readonly frame: number | null;
  readonly message: string;
  readonly pins: readonly PinVerdict[];
  readonly query?: QueryVerdict;
}

/** The whole data, or else why it was out of reach. */
type Search = { readonly found: FoundData } | { readonly found?: undefined; readonly obstacle?: string };

const BEST_TO_WORST = ["verified", "embedded", "missing", "failed"] as const;

const STATUS_OF_QUERY = { holds: "verified", unproved: "missing", differs: "failed" } as const;

const worstOf = (...statuses: Verification["status"][]): Verification["status"] =>
  BEST_TO_WORST.findLast((each) => statuses.includes(each)) ?? "failed";

async function withQuery(
  verification: Verification,
  { query }: Link,
  found: FoundData,
  sources: DataSources,
): Promise<Verification> {
  if (!query?.result || found.match === "different") return verification;
  const verdict: QueryVerdict = sources.query
    ? await checkQuery({ sql: query.sql, result: query.result }, found, sources.query(found.recording))
    : { status: "unproved", message: "its query was not run" };
  const status = worstOf(verification.status, STATUS_OF_QUERY[verdict.status]);
  return { ...verification, status, message: `${verification.message}; ${verdict.message}`, query: verdict };
}

const isRight = (found?: FoundData): found is FoundData =>
  found?.match === "same" || found?.match === "reimported" || found?.match === "continued";

async function searchFor(data: DataRef, sources: DataSources): Promise<Search> {
  const own = await findAmong(data, sources.files, sources);
  if (isRight(own)) {
    // A copy on disk is cheap to read whole. One by URL is checked chunk by chunk, as far as it is read.
    if (own.recording.finished) await own.recording.verify();
    return { found: own };
  }
  let obstacle: string | undefined;
  try {
    if (data.scenario && sources.simulate) {
      const { source } = await sources.simulate(data.scenario);
      return { found: await openAsLinkData(data, [await openableFrom(source)], sources) };
    }
    if (data.url && sources.fetch)
      return { found: await openAsLinkData(data, [await sources.fetch(data.url)], sources) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    obstacle = error.message;
  }
  return own ? { found: own } : { obstacle };
}

function describeWanted(data: DataRef): string {
  const files =
    data.inputs?.map(({ name, bytes }) => `${name} (${bytes.toLocaleString("en-US")} bytes)`) ?? [];
  const recording = data.id && `the recording ${shortHash(data.id)}${data.name ? ` (${data.name})` : ""}`;
  const raw = files.length > 3 ? `${files[0]} with ${files.length - 1} more files` : files.join(" with ");
  return [recording, raw].filter(Boolean).join(" or ") || (data.url ?? "a live session");
}

/** Gives a function that re-checks links, and looks for each recording only once. */
export function createVerifier(sources: DataSources): (text: string) => Promise<Verification> {
  const searches = new Map<string, Promise<Search>>();

  async function verifyRun(link: Link): Promise<Verification> {
    const { data, view } = link;
    const key = encodeLink({ ...EMPTY_LINK, data: { ...data, slice: undefined, record: undefined } });
    if (!searches.has(key)) searches.set(key, searchFor(data, sources));
    try {
      const search = (await searches.get(key)) as Search;
      const found = search.found ?? (data.slice && (await openSlice(data)));
      if (found) {
        const checked = await checkLink(link, found, await sources.geometryFor?.(found.recording));
        const { status, message, pins } = checked;
        return await withQuery(
          { status, frame: checked.link.view.frame, message, pins },
          link,
          found,
          sources,
        );
      }
      const obstacle = "obstacle" in search && search.obstacle ? `: ${search.obstacle}` : "";
      return {
        status: "missing",
        frame: view.frame,
        message: `could not find ${describeWanted(data)}${obstacle}`,
        pins: [],
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { status: "failed", frame: view.frame, message: error.message, pins: [] };
    }
  }

  return async (text) => {
    const { link, problems } = decodeLink(text);
    if (problems.length > 0 || !namesData(link.data)) {
      const frame = /[#&]frame=\d+&/.test(text) ? link.view.frame : null;
      return { status: "failed", frame, message: problems.join(" ") || "the link names no data", pins: [] };
    }
    const first = await verifyRun(link);
    if (!link.compare) return first;
    const second = await verifyRun({ ...EMPTY_LINK, data: link.compare.data });
    const status = worstOf(first.status, second.status);
    return { ...first, status, message: `${first.message}; the second run: ${second.message}` };
  };
}
