import type { ReactElement } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { formatCount } from "../../ui/format";
import { PaletteGroup, PaletteItem, type PaletteSourceProps } from "./PaletteItem";

async function goToTime(studio: Studio, recording: OpenRecording, seconds: number): Promise<void> {
  const frame = await studio.query(recording, "frameAt", seconds);
  if (frame === null) studio.notices.notify("This recording has no clock.");
  else studio.player.goTo(frame);
}

export function Places({ query }: PaletteSourceProps): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const frame = /^(?:f(?:rame)?[ :]?)?(\d[\d,]*)$/i.exec(query)?.[1]?.replaceAll(",", "");
  const clock = /^(?:(\d+):)?(\d+(?:\.\d+)?) ?s?$/.exec(query);
  const seconds = clock && Number(clock[1] ?? 0) * 60 + Number(clock[2]);
  const items = [];
  if (frame !== undefined && Number(frame) < recording.frames) {
    items.push(
      <PaletteItem
        key="frame"
        label={`Go to frame ${formatCount(Number(frame))}`}
        run={() => studio.player.goTo(Number(frame))}
      />,
    );
  }
  if (seconds !== null && seconds <= (recording.manifest.durationSeconds ?? -1)) {
    items.push(
      <PaletteItem
        key="time"
        label={`Go to ${seconds} s`}
        run={() => goToTime(studio, recording, seconds)}
      />,
    );
  }
  return <PaletteGroup title="Frames">{items}</PaletteGroup>;
}
