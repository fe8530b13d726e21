import { type FrameRange, InputError } from "@dreamscope/core";
import {
  checkPin,
  cutSlice,
  describeSubject,
  encodeLink,
  fileNamesOf,
  fitToRange,
  grownToHold,
  isChosen,
  LENGTH_BUDGET,
  type Link,
  type Pin,
  packSlice,
  requireRange,
  type SliceChoice,
  suggestChoice,
} from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";
import { pinNeedsGameData } from "../world/link-geometry";
import { openSlice } from "./find-data";
import { pinSourceOf } from "./pin-source";
import { recountEvents } from "./recount";
import { withFileAliasesIn, withoutNames } from "./without-names";

/** What the user asked for. Anything unstated is included if the link stays short enough. */
export interface EmbedOptions {
  /** Taken as it is. What the link says of other frames is left out. */
  readonly range?: FrameRange;
  /** Beyond those selected, pinned or plotted. */
  readonly guids?: readonly number[];
  readonly player?: boolean;
  readonly sources?: boolean;
  readonly geometry?: boolean;
  readonly unknownLines?: boolean;
  readonly replaceNames?: boolean;
  readonly hideFileNames?: boolean;
}

export interface Embedding {
  readonly link: Link;
  readonly choice: SliceChoice;
  /** The log lines with unknown tags that the slice holds, for a preview. */
  readonly unknownLines: readonly string[];
  /** The files' names that the link holds, for a preview. */
  readonly fileNames: readonly string[];
  /** What fell outside the range that was asked for, a sentence each. */
  readonly outside: readonly string[];
}

type Attempt = Omit<Embedding, "fileNames" | "outside">;

/** Room for the studio's address before the fragment. */
const BASE_URL_LENGTH = 100;

async function embedChoice(recording: Recording, link: Link, choice: SliceChoice): Promise<Attempt> {
  const slice = await cutSlice(recording, choice);
  const counted = await recountEvents(link, recording, (event) => isChosen(choice, event), "part");
  return {
    link: { ...counted, data: { ...link.data, slice: packSlice(slice) } },
    choice,
    unknownLines: slice.events.flatMap((event) => (event.type === "log" && !event.known ? [event.text] : [])),
  };
}

/** From the largest slice to the smallest: it drops the sources, then the farther cells, the player, and most of the range. */
async function* choicesFor(
  recording: Recording,
  link: Link,
  options: EmbedOptions,
): AsyncIterable<SliceChoice> {
  const { unknownLines, replaceNames } = options;
  const suggested = await suggestChoice(recording, link, options);
  let choice: SliceChoice = {
    ...suggested,
    player: options.player === false ? undefined : suggested.player,
    geometry: options.geometry === false ? [] : suggested.geometry,
    sources: options.sources ?? true,
    unknownLines,
    replaceNames,
  };
  yield choice;
  choice = { ...choice, sources: options.sources ?? false };
  yield choice;
  if (choice.geometry.length > 0) {
    choice = {
      ...choice,
      geometry: (await suggestChoice(recording, link, { ...options, portalsAway: 1 })).geometry,
    };
    yield choice;
  }
  const needsPlayer = link.pins.some(({ path }) => path === "distance" || path === "player");
  if (!options.player && !needsPlayer) choice = { ...choice, player: undefined };
  yield choice;
  const { frame } = link.view;
  for (let share = 1 / 2; !options.range && share >= 1 / 8; share /= 2) {
    const { from, to } = suggested.range;
    const shorter = {
      from: frame - Math.floor((frame - from) * share),
      to: frame + Math.floor((to - frame) * share),
    };
    yield { ...choice, range: grownToHold(link, shorter) };
  }
}

async function firstBrokenPin({ data, pins }: Link): Promise<Pin | undefined> {
  const { recording } = await openSlice(data);
  const [source, dumped] = [pinSourceOf(recording), await recording.geometry()];
  for (const pin of pins.filter((each) => !pinNeedsGameData(each, dumped)))
    if ((await checkPin(source, pin)).status !== "holds") return pin;
  return undefined;
}

/** Puts a slice into the link: the largest that fits the budget or, if none does, the largest of all. */
export async function embedSlice(
  recording: Recording,
  whole: Link,
  options: EmbedOptions = {},
): Promise<Embedding> {
  const { link: fitted, outside } = options.range
    ? fitToRange(whole, requireRange(recording, options.range))
    : { link: whole, outside: [] };
  const aliased = options.hideFileNames ? withFileAliasesIn(fitted) : fitted;
  const link = options.replaceNames ? await withoutNames(aliased, recording) : aliased;
  let best: Attempt | undefined;
  for await (const choice of choicesFor(recording, link, options)) {
    const embedding = await embedChoice(recording, link, choice);
    const fits = encodeLink(embedding.link).length + BASE_URL_LENGTH <= LENGTH_BUDGET;
    if (fits || !best) best = embedding;
    if (fits) break;
  }
  const chosen = best as Attempt;
  const broken = await firstBrokenPin(chosen.link);
  if (!broken) return { ...chosen, fileNames: options.hideFileNames ? [] : fileNamesOf(link.data), outside };
  throw new InputError(
    `the pin ${broken.path} of ${describeSubject(broken.subject)} does not hold on this slice`,
  );
}
