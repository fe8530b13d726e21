import { enforceLimit, formatPolygonId, InputError, type Polygon } from "@dreamscope/core";
import { flawOf } from "@dreamscope/geometry";
import { z } from "zod";
import { parseJson, plane, readJson, vector } from "../dotnet-json";
import type { ImportContext } from "../importer";
import { isLinePrefix } from "../tagged-log/line";

type Context = Pick<ImportContext, "file" | "warn">;

export const shortId = z.int().min(0).max(0xffff);

export const polygons = z.array(
  z
    .object({ id: shortId, sidestype: z.int().nonnegative().optional(), plane, vertices: z.array(vector) })
    .transform(({ sidestype, ...rest }): Polygon => ({ ...rest, sides: sidestype })),
);

/** What a line of indented JSON can be: it opens a member or an object, closes one, or is a number of a list. */
const JSON_LINE = /(?<=^|\s)(?:"\w+"\s*:|\{\s*(?:"|$)|[}\]][,}\]]*\s*$|\d+,?\s*$)/;

/** The JSON in a console's transcript, without its timestamps and other output. */
function withoutConsoleOutput(text: string): string {
  const kept = text.split(/\r?\n/).flatMap((line) => {
    const start = line.search(JSON_LINE);
    return start >= 0 && isLinePrefix(line.slice(0, start)) ? [line.slice(start)] : [];
  });
  return kept.join("\n");
}

function parseDump(text: string, { warn }: Context): unknown {
  const whole = parseJson(text);
  if ("value" in whole) return whole.value;
  const cleaned = withoutConsoleOutput(text);
  const repairs = [
    { text: cleaned, warning: "text around the JSON was left out" },
    {
      text: `${cleaned}}`,
      warning: "the file is cut short after a whole member, so any that followed are missing",
    },
  ];
  for (const repair of repairs) {
    const parsed = parseJson(repair.text);
    if (!("value" in parsed)) continue;
    warn(repair.warning);
    return parsed.value;
  }
  throw new InputError(whole.cause);
}

export function readDump<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  context: Context,
): z.output<Schema> {
  try {
    return readJson(schema, parseDump(text, context));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.reason, { file: context.file }) : error;
  }
}

/** A dump with more flaws than this is damaged, and listing them all would bury the other warnings. */
const MOST_FLAWS_LISTED = 10;

/** A flawed polygon is kept, so that it can be listed, but the scene and its queries pass it over. */
export function inspectPolygons(list: readonly Polygon[], noun: string, { file, warn }: Context): void {
  enforceLimit(
    "vertices",
    list.reduce((sum, { vertices }) => sum + vertices.length, 0),
    { file },
  );
  const flaws = list.flatMap((polygon) => {
    const flaw = flawOf(polygon);
    return flaw ? [`${noun} ${formatPolygonId(polygon.id)} ${flaw}, and is not drawn or tested`] : [];
  });
  for (const flaw of flaws.slice(0, MOST_FLAWS_LISTED)) warn(flaw);
  if (flaws.length > MOST_FLAWS_LISTED) warn(`${flaws.length - MOST_FLAWS_LISTED} more ${noun}s are flawed`);
}
