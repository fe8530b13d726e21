// A picture travels without its link, so its caption says what it shows, where that came from and what was claimed.

import { type FrameRange, formatId } from "@dreamscope/core";
import { describeVerdict, fitToRange } from "@dreamscope/evidence";
import type { OpenRecording } from "../../../model/recordings";
import type { Studio } from "../../../model/studio";
import { formatClock, formatCount } from "../../../ui/format";
import { colourOf } from "../../../ui/theme";
import { currentLink } from "../current-link";
import { integrityOf } from "../integrity";
import { LinkSubject } from "../subject";

interface Line {
  readonly text: string;
  readonly colour: string;
}

const NARROWEST = 640;
const MARGIN = 14;
const LINE_HEIGHT = 20;
const MOST_NOTE_LINES = 4;
const MOST_PINS = 8;

const fontOf = (weight: number): string => `${weight} 13px ${colourOf("font")}`;

function shortened(context: CanvasRenderingContext2D, text: string, width: number): string {
  if (context.measureText(text).width <= width) return text;
  const letters = [...text].slice(0, width);
  while (letters.length > 0 && context.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

/** The last line takes all that is left, to be shortened. */
function wrapped(context: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const last = lines.at(-1);
    const joins =
      last !== undefined &&
      (lines.length === MOST_NOTE_LINES || context.measureText(`${last} ${word}`).width <= width);
    lines.push(joins ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

function headline(studio: Studio): string {
  const { frame, event, time, world } = studio.moment$.value;
  const { entity } = studio.view$.value;
  return [
    `Frame ${formatCount(frame)}${event === undefined ? "" : ` after ${event} of its events`}`,
    time !== null && formatClock(time),
    entity !== undefined && `${world.entities.get(entity)?.identity?.name ?? ""} ${formatId(entity)}`.trim(),
  ]
    .filter(Boolean)
    .join("  ·  ");
}

async function pinLines(studio: Studio, recording: OpenRecording, range?: FrameRange): Promise<Line[]> {
  const link = currentLink(studio);
  const { pins } = range ? fitToRange(link, range).link : link;
  const verdicts = await studio.worker.ask(
    recording,
    "checkPins",
    pins.slice(0, MOST_PINS),
    studio.state(LinkSubject).subject$.value?.check?.importerChanged ?? false,
  );
  const lines = verdicts.map((verdict) => {
    const { status, pin } = verdict;
    const where = [pin.subject.kind !== "probe" && `frame ${formatCount(pin.frame)}`, pin.provenance]
      .filter(Boolean)
      .join(", ");
    return {
      text: `${status === "holds" ? "Holds" : "Does not hold"}: ${describeVerdict(verdict)}${where && ` (${where})`}`,
      colour: status === "holds" ? "good" : "bad",
    };
  });
  return pins.length > MOST_PINS
    ? [...lines, { text: `and ${pins.length - MOST_PINS} more pins`, colour: "muted" }]
    : lines;
}

export interface Captioner {
  readonly canvas: HTMLCanvasElement;
  /** Draws the scene over a caption for the present moment. */
  paint(scene: HTMLCanvasElement): void;
}

/** `first` sets the size, which is even in both directions, as video encoders need. */
export async function createCaptioner(
  studio: Studio,
  recording: OpenRecording,
  first: HTMLCanvasElement,
  { range, hideFileNames }: { range?: FrameRange; hideFileNames?: boolean },
): Promise<Captioner> {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser cannot draw a picture.");
  const scale = devicePixelRatio;
  const [sceneWidth, sceneHeight] = [first.width / scale, first.height / scale];
  const width = Math.max(sceneWidth, NARROWEST);
  const room = width - 2 * MARGIN;
  const origin = [
    !hideFileNames && recording.manifest.title,
    recording.directory.provenances.join(" + "),
    integrityOf(recording, studio.state(LinkSubject).subject$.value).label,
  ];
  const pins = await pinLines(studio, recording, range);
  context.font = fontOf(400);
  const lines = [
    { text: origin.filter(Boolean).join("  ·  "), colour: "muted" },
    ...wrapped(context, studio.view$.value.note ?? "", room).map((text) => ({ text, colour: "text" })),
    ...pins,
  ].map((line) => ({ ...line, text: shortened(context, line.text, room) }));
  const height = sceneHeight + 2 * MARGIN + (lines.length + 1) * LINE_HEIGHT - 6;
  canvas.width = 2 * Math.ceil((width * scale) / 2);
  canvas.height = 2 * Math.ceil((height * scale) / 2);
  context.scale(scale, scale);
  context.textBaseline = "top";
  const fill = (colour: string, top: number, size: number): void => {
    context.fillStyle = colourOf(colour);
    context.fillRect(0, top, width + 2, size);
  };
  return {
    canvas,
    paint(scene) {
      fill("ground", 0, sceneHeight);
      context.drawImage(scene, (width - sceneWidth) / 2, 0, sceneWidth, sceneHeight);
      fill("panel", sceneHeight, height);
      fill("line-strong", sceneHeight, 1);
      context.font = fontOf(600);
      for (const [index, { text, colour }] of [
        { text: shortened(context, headline(studio), room), colour: "text" },
        ...lines,
      ].entries()) {
        context.fillStyle = colourOf(colour);
        context.fillText(text, MARGIN, sceneHeight + MARGIN + index * LINE_HEIGHT);
        context.font = fontOf(400);
      }
    },
  };
}
