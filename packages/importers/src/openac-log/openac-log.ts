// Text → lines → the followed session's → in the order of their times → events.
import { FRAMES_PER_SECOND, formatId } from "@dreamscope/core";
import type { FileSummary, ImportContext, ImportSummary, LineImporter, LineParser } from "../importer";
import { warnOfMissingParts } from "../missing-parts";
import { isProbeTag } from "../probe-log/dialect";
import { CONSOLE_MARK } from "../tagged-log/line";
import { sampleLines } from "../tagged-log/parser";
import { ClientEvents } from "./client-events";
import { isClientLogName, liesBesideLog, OPENAC_LOG_HINT, rotationOf } from "./files";
import type { Line } from "./line";
import { readLine } from "./read-line";
import { Sessions } from "./sessions";
import { TimeOrder } from "./time-order";

const ASSUMPTIONS = [
  "OpenAC's log tells of positions within 30 m of the player, and of no queue, leash or rotation. A body stays where its last line put it.",
  "A line of OpenAC's log with no clock is put between its neighbours, and each [net-tick] a second after the one before.",
];

const CUT_SHORT = "the last line is cut short";

const newTally = () => ({ records: 0, unknown: 0, other: 0 });

/** With no line ending, such a line may have lost its last digits or words, and would still be read. */
const mayBeCut = ({ says, tag }: Line): boolean =>
  tag === "net-final" || (says.kind === "lifecycle" && says.player === undefined);

class OpenacParser implements LineParser {
  private readonly events: ClientEvents;
  private readonly order: TimeOrder;
  private readonly sessions: Sessions;
  private tally = newTally();
  /** A file's last line, which the next part may complete. */
  private cut:
    | { readonly text: string; readonly record: number; readonly context: ImportContext }
    | undefined;
  private understood = 0;
  private tellsOfMotion = false;
  private unknown: { readonly file: string; readonly record: number; count: number } | undefined;

  constructor(private context: ImportContext) {
    this.events = new ClientEvents(context);
    this.order = new TimeOrder((entry) => this.events.add(entry));
    this.sessions = new Sessions(context.options.player);
    context.header?.({ frameRate: FRAMES_PER_SECOND, client: context.options.client });
  }

  line(text: string, record: number, terminated: boolean): void {
    const { context, tally, sessions, cut } = this;
    let read = readLine(text);
    if (cut) {
      this.cut = undefined;
      const whole = read ? undefined : readLine(cut.text + text);
      if (whole && "says" in whole) read = whole;
      else cut.context.skip(cut.record, CUT_SHORT);
    }
    if (!read) {
      if (text.trim() !== "") tally.other++;
    } else if (!terminated && ("cause" in read || mayBeCut(read))) this.cut = { text, record, context };
    else if ("cause" in read) context.skip(record, read.cause);
    else {
      tally.records++;
      if (read.wording === "unknown") {
        tally.unknown++;
        this.unknown ??= { file: context.file, record, count: 0 };
        this.unknown.count++;
      }
      if (read.wording !== "unknown" || read.says.kind !== "plain") {
        this.understood++;
        this.tellsOfMotion ||= read.stamp !== undefined;
      }
      const line = sessions.read(read);
      const { player, inWorld: sessionsInWorld } = sessions;
      this.order.add({ line, record, context, player, sessionsInWorld, time: 0, isTimed: false });
    }
  }

  flush(): void {
    this.order.flush();
  }

  nextPart(context: ImportContext): FileSummary {
    const [before, next] = [this.context, context].map(({ file }) => rotationOf(file)?.order ?? 0);
    warnOfMissingParts(context, (next ?? 0) - (before ?? 0) - 1);
    this.context = context;
    return this.endFile();
  }

  private endFile(): FileSummary {
    const { records, unknown, other } = this.tally;
    this.tally = newTally();
    const counts = {
      "lines with an unknown wording": unknown,
      "lines of chat and other output, not kept": other,
    };
    return { records, counts: Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0)) };
  }

  private warnings(): string[] {
    const { unknown, sessions, order, context } = this;
    const { jumps } = order;
    const { player } = context.options;
    const players = [...sessions.players].map((guid) => formatId(guid)).join(", ");
    const lines = (count: number): string => (count === 1 ? "1 line has" : `${count} lines have`);
    return [
      !this.tellsOfMotion &&
        `${this.understood === 0 ? "nothing in it was understood" : "it has no line about positions, objects or motion"}. ${OPENAC_LOG_HINT}`,
      unknown &&
        `${lines(unknown.count)} a wording that this release does not know, perhaps a newer client's, and the text is kept. The first is line ${unknown.record} of ${unknown.file}.`,
      jumps &&
        `The clock jumps at line ${jumps.first.record} of ${jumps.first.context.file}${jumps.count > 1 ? `, and at ${jumps.count - 1} more` : ""}. Time carries on from the line before.`,
      sessions.wereMixed &&
        `several sessions were in the world at once (${players}), and their lines name no session. Each entity shows the body of the first session to log it, and orders and lifetimes stay text. Run one character to a process.`,
      player !== undefined &&
        sessions.players.size > 0 &&
        ![...sessions.players].some((guid) => guid === player) &&
        `${formatId(player)} is not among its players (${players}).`,
    ].filter((warning) => typeof warning === "string");
  }

  finish(): ImportSummary {
    this.cut?.context.skip(this.cut.record, CUT_SHORT);
    this.order.flush();
    for (const warning of this.warnings()) this.context.warn(warning);
    return {
      ...this.endFile(),
      ...this.events.span(),
      frameRate: FRAMES_PER_SECOND,
      assumptions: ASSUMPTIONS,
      players: [...this.sessions.players].map((guid) => ({ guid, name: null })),
      unusable: this.understood === 0 ? `nothing in it was understood. ${OPENAC_LOG_HINT}` : undefined,
    };
  }
}

/** The C# client also printed chat, notices and `[net-tick]`, so those count only where it shows no probe. */
function recognises(sample: string, name = ""): boolean {
  if (!["] ", "-- ", CONSOLE_MARK, "login complete"].some((sign) => sample.includes(sign))) return false;
  let isLikely = false;
  for (const text of sample.split("\n")) {
    const read = readLine(text);
    const line = read && "says" in read ? read : undefined;
    if (line?.stamp !== undefined && line.says.kind !== "plain") return true;
    const isWeakSign = line
      ? line.tag.startsWith("net-") || line.wording === "unknown"
      : text.startsWith("-- ");
    isLikely ||= isWeakSign ? isClientLogName(name) : read !== undefined || text.startsWith(CONSOLE_MARK);
  }
  return isLikely && !sampleLines(sample, isProbeTag).some(({ tag }) => isProbeTag(tag));
}

/** The diagnostics that OpenAC prints into the launcher's client.log. */
export const openacLog: LineImporter = {
  format: "openac-log",
  version: 1,
  reads: "lines",
  client: "openac",
  recognises,
  partOf: rotationOf,
  liesBeside: liesBesideLog,
  explainForeign: (name) =>
    rotationOf(name) ? `nothing in it was understood. ${OPENAC_LOG_HINT}` : undefined,
  start: (context) => new OpenacParser(context),
};
