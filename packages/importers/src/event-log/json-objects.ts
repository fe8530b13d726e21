// Finds the objects in a log. One to a line is usual, but a serializer may indent them or put them in an array.
import { LIMITS } from "@dreamscope/core";
import { parseJson } from "../dotnet-json";
import { isObject, type Json } from "./members";

interface ObjectSink {
  /** Gets the text before it is parsed. True if it has read it. */
  readDirectly(text: string, line: number): boolean;
  object(json: Json, line: number): void;
  /** `cut` if the file ends in it. */
  unreadable(line: number, cut: boolean): void;
}

interface ObjectReader {
  line(text: string, number: number, terminated: boolean): void;
  end(): void;
}

const NO_CONTENT = ["", "[", "]"];

const indentOf = (line: string): number => line.search(/\S/);

/** Skips whatever a logger put in front, such as a timestamp, and the comma after a member of an array. */
function objectsIn(text: string): Json[] {
  const start = text.startsWith("[{") ? 0 : text.indexOf("{");
  if (start < 0) return [];
  const trimmed = text.slice(start).trimEnd();
  const parsed = parseJson(trimmed.endsWith(",") ? trimmed.slice(0, -1) : trimmed);
  if (!("value" in parsed)) return [];
  const values: unknown[] = Array.isArray(parsed.value) ? parsed.value : [parsed.value];
  return values.every(isObject) ? values : [];
}

export function readObjects(sink: ObjectSink): ObjectReader {
  /** An indented object, which ends at the first line that is no deeper than its brace. */
  let open: { text: string; readonly line: number; readonly indent: number } | undefined;

  function read(text: string, line: number, terminated: boolean): void {
    if (sink.readDirectly(text, line)) return;
    const objects = objectsIn(text);
    for (const json of objects) sink.object(json, line);
    if (objects.length === 0 && !NO_CONTENT.includes(text.trim())) sink.unreadable(line, !terminated);
  }

  function isPartOfOpen(text: string, terminated: boolean): boolean {
    const indent = indentOf(text);
    if (!open || indent < 0) return true;
    const closes = indent <= open.indent && text[indent] === "}";
    const belongs = closes || (indent > open.indent && open.text.length < LIMITS.lineLength.most);
    if (belongs) open.text += text;
    if (belongs && !closes) return true;
    read(open.text, open.line, terminated);
    open = undefined;
    return belongs;
  }

  return {
    line(text, line, terminated) {
      if (open && isPartOfOpen(text, terminated)) return;
      if (text.trim() === "{") open = { text, line, indent: indentOf(text) };
      else read(text, line, terminated);
    },
    end() {
      if (open) read(open.text, open.line, false);
    },
  };
}
