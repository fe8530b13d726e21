import { escapeMarkdown, formatId, markdownTable } from "@dreamscope/core";
import type { DataRef, Link, Pin } from "./link/link";
import { describeAnchor } from "./notes";
import { describeSubject, formatPinValue } from "./pins";
import { queryMarkdown } from "./query";
import type { View } from "./view";

const titleOf = (data: DataRef): string => data.name ?? data.scenario?.name ?? "a recording";

export const PIN_COLUMNS = ["Of", "Pin", "Value", "Frame", "Provenance"];

/** A pin's row in a review's table, by `PIN_COLUMNS`. */
export const pinCells = (pin: Pin): string[] => [
  describeSubject(pin.subject),
  pin.path,
  formatPinValue(pin.value),
  pin.subject.kind === "probe" ? "any" : String(pin.frame),
  pin.provenance ?? (pin.subject.kind === "probe" ? "computed" : "unknown"),
];

/** "Frame 412, 0x5000000A". */
function describeMoment({ frame, event, entity }: View): string {
  const step = event === undefined ? "" : ` after ${event} of its events`;
  return `Frame ${frame}${step}${entity === undefined ? "" : `, ${formatId(entity)}`}`;
}

/** What to paste into a review: the link under its note, with a row for each pin. */
export function linkMarkdown(link: Link, url: string): string {
  const target = url.replace(/[\s()<>\\]/g, (mark) =>
    encodeURIComponent(mark).replace("(", "%28").replace(")", "%29"),
  );
  const pins = link.pins.map(pinCells);
  const blocks = [
    // Some renderers undo escapes inside a link's text, so the name stays outside it.
    `[${describeMoment(link.view)}](${target}) in ${escapeMarkdown(titleOf(link.data))}`,
    link.view.note
      ?.split(/\r\n?|\n/)
      .map((line) => `> ${escapeMarkdown(line.trim())}`.trimEnd())
      .join("\n"),
    pins.length > 0 && markdownTable(PIN_COLUMNS, pins),
    link.query?.result && queryMarkdown(link.query.sql, link.query.result),
    link.notes.map((note) => `- ${escapeMarkdown(`On ${describeAnchor(note)}: ${note.text}`)}`).join("\n"),
  ];
  return `${blocks.filter((block) => block && block !== ">").join("\n\n")}\n`;
}

export interface FoundLink {
  /** From its `#` on: where the studio was served makes no difference to the evidence. */
  readonly fragment: string;
  readonly line: number;
}

/** An escaped `#` is prose that quotes a link. */
const FRAGMENT = /(?<!\\)#v=\d+\\?&[^\s<>()[\]"'`|#]*/g;

/** Every evidence link in a text, cut ones too: inline, bare, in a reference, a table, code or HTML. */
export function findLinks(markdown: string): FoundLink[] {
  return markdown.split(/\r\n?|\n/).flatMap((text, index) => {
    const fragments = [...text.matchAll(FRAGMENT)].map(([match]) => {
      const plain = match.replace(/\\([&_.-])/g, "$1").replaceAll("&amp;", "&");
      return plain.replace(/(&sum=[0-9a-f]{8})[^&]*$/, "$1");
    });
    // `[url](url)` is one link.
    return [...new Set(fragments)].map((fragment) => ({ fragment, line: index + 1 }));
  });
}
