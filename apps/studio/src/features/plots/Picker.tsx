import { MEASURES, type MeasureName } from "@dreamscope/core";
import { Command } from "cmdk";
import { type ReactElement, useState } from "react";
import { Dialog } from "../../bindings/Dialog";
import { useAsk } from "../../bindings/use-ask";
import { useRecording, useStudio, useView } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import palette from "../../ui/palette.module.css";
import { MeasureValue, useShownRange } from "../timeline";
import { logMeasure, PlotPicker, titleOf } from "./plot-list";
import { sessionPlotsFor } from "./session-plots";

const MOST_LOG_ITEMS = 100;

const close = (studio: Studio): void => studio.recordingState(PlotPicker).picking$.next(false);

function add(studio: Studio, measure: string): void {
  studio.view.plot(measure);
  close(studio);
}

export function Picker(): ReactElement {
  const studio = useStudio();
  const [text, setText] = useState("");
  const guid = useView((view) => view.entity);
  const range = useShownRange();
  const recording = useRecording();
  const { data: logs, isLoading } = useAsk("logKeys", recording.directory.types.log ? [range] : null);
  const words = text.toLowerCase().split(/\s+/);
  const matches = (name: string): boolean => words.every((word) => name.toLowerCase().includes(word));
  const measures = (Object.keys(MEASURES) as MeasureName[]).filter((name) =>
    matches(`${name} ${titleOf(name)}`),
  );
  const keys = logs?.keys.filter((key) => matches(titleOf(key))) ?? [];
  const ofSession = sessionPlotsFor(studio, recording).filter(({ group, title, measure }) =>
    matches(`${group} ${title} ${measure}`),
  );
  return (
    <Dialog title="Add a plot" bare onClose={() => close(studio)}>
      <Command className={palette.palette} label="Add a plot" shouldFilter={false} loop>
        <Command.Input
          value={text}
          onValueChange={setText}
          placeholder="A measure, or a log line's tag and key"
        />
        <Command.List>
          <Command.Empty className="empty">
            {isLoading ? "Reading the log lines…" : "Nothing matches."}
          </Command.Empty>
          {keys.length > 0 && (
            <Command.Group heading={<span className="heading">Log lines in this range</span>}>
              {keys.slice(0, MOST_LOG_ITEMS).map((key) => (
                <Command.Item
                  key={logMeasure(key)}
                  value={logMeasure(key)}
                  onSelect={() => add(studio, logMeasure(key))}
                >
                  <span className="mono">{titleOf(key)}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {measures.length > 0 && (
            <Command.Group heading={<span className="heading">Measures of the selection</span>}>
              {measures.map((name) => (
                <Command.Item
                  key={name}
                  value={name}
                  className="row"
                  onSelect={(measure) => add(studio, measure)}
                >
                  {titleOf(name)} <span className="mono muted grow">{name}</span>{" "}
                  {guid !== undefined && <MeasureValue guid={guid} measure={name} />}
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {ofSession.length > 0 && (
            <Command.Group heading={<span className="heading">Whole session</span>}>
              {ofSession.map(({ measure, title, group }) => (
                <Command.Item
                  key={measure}
                  value={measure}
                  className="row"
                  onSelect={() => add(studio, measure)}
                >
                  {title} <span className="muted grow">{group}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
        {keys.length > MOST_LOG_ITEMS && <p className="toolbar muted">Type to see the other log keys.</p>}
        {logs?.complete === false && (
          <p className="toolbar muted">
            These keys come from a sample of a long log. Zoom in to find a rare one.
          </p>
        )}
      </Command>
    </Dialog>
  );
}
