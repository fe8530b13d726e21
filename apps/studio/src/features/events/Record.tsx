import { eventToJson, formatId, type Manifest, stringifyExact, type WorldEvent } from "@dreamscope/core";
import { ChartLine } from "lucide-react";
import type { ReactElement } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import type { IndexedEvent } from "../../worker/indexed-events";
import { logMeasure } from "../plots";
import styles from "./source.module.css";

function originOf({ source = 0, record, provenance }: WorldEvent, { sources }: Manifest): string {
  const file = sources[source];
  if (!file || record === undefined) {
    return provenance === "modelled"
      ? "A tick of the model, with no record behind it"
      : provenance === "simulated"
        ? "The scenario"
        : "No record is named";
  }
  return `${file.name}, ${file.format.startsWith("pcap") ? "packet" : "line"} ${formatCount(record)}`;
}

/** A list in one record can be any length, and is for reading. */
const MOST_CHARACTERS = 600;

function valueText(value: unknown): string {
  const text =
    typeof value === "string"
      ? value
      : stringifyExact(value)
          .replace(/"(\w+)":/g, " $1: ")
          .replaceAll('"', "");
  return text.length > MOST_CHARACTERS
    ? `${text.slice(0, MOST_CHARACTERS)}… (${formatCount(text.length)} characters)`
    : text;
}

function Fields({
  fields,
  tag,
}: {
  fields: readonly { key: string; value: unknown }[];
  tag?: string;
}): ReactElement {
  const studio = useStudio();
  return (
    <dl className={`mono ${styles.fields}`}>
      {fields.map(({ key, value }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line can repeat a key
        <div key={index}>
          <dt className="muted">{key}</dt>
          <dd>
            {value === null ? "n/a" : valueText(value)}
            {tag !== undefined && typeof value === "number" && (
              <button
                type="button"
                className="link"
                aria-label={`Plot ${key}`}
                title="Plot over time"
                onClick={() => studio.view.plot(logMeasure({ tag, key }))}
              >
                <ChartLine />
              </button>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Original({ event }: { event: WorldEvent }): ReactElement | null {
  if (event.type === "log") {
    return (
      <>
        <pre className={styles.line}>{event.text}</pre>
        <Fields fields={event.fields} tag={event.tag} />
      </>
    );
  }
  if (event.type !== "message") return null;
  return (
    <>
      <p>
        <b>{event.name}</b> <span className="mono muted">{formatId(event.opcode, 4)}</span>{" "}
        <span className="muted">
          {event.outerOpcode !== undefined && `inside ${formatId(event.outerOpcode, 4)}, `}from the{" "}
          {event.direction}
          {event.size !== undefined && `, ${plural(event.size, "byte")}`}
        </span>
      </p>
      {event.decoded === false && <p className="muted">Not decoded. Its payload is not in the recording.</p>}
      <Fields fields={event.fields} />
    </>
  );
}

/** The log line or decoded packet behind an event, then the event as the event log writes it. */
export function Record({ event, index }: IndexedEvent): ReactElement {
  const { manifest } = useRecording();
  const { frame, record, type, provenance } = event;
  const isOriginal = type === "log" || type === "message";
  const { data = [], isPlaceholderData } = useAsk(
    "recordBehind",
    record === undefined || isOriginal ? null : [frame, index],
  );
  const originals = isOriginal ? [event] : isPlaceholderData ? [] : data;
  const fields = Object.entries(eventToJson(event)).flatMap(([key, value]) =>
    value === undefined || ["type", "provenance", "source", "record"].includes(key) ? [] : { key, value },
  );
  return (
    <div className="stack">
      <h3>{originOf(event, manifest)}</h3>
      {originals.map((original, order) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a line have only their order
        <Original key={order} event={original} />
      ))}
      {!isOriginal && (
        <>
          <h4 className="heading">
            The {type} event, {provenance}
          </h4>
          <Fields fields={fields} />
        </>
      )}
    </div>
  );
}
