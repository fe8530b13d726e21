import {
  ChevronLeft,
  ChevronRight,
  FastForward,
  Pause,
  Play,
  Repeat,
  SkipBack,
  SkipForward,
} from "lucide-react";
import type { PointerEvent, ReactElement } from "react";
import { Slots } from "../../bindings/Slots";
import { useMoment, useRecording, useStudio, useView } from "../../bindings/use-studio";
import { SPEEDS } from "../../model/player";
import { formatClock, formatCount } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";
import { useValue } from "../../ui/use-value";
import styles from "./playback.module.css";

/** Always in sight, whichever panel is, so it is the playhead that assistive technology gets. */
function Playhead(): ReactElement {
  const studio = useStudio();
  const last = Math.max(useRecording().frames - 1, 0);
  const { frame, event, eventCount, time } = useMoment((moment) => moment);
  const within = event === undefined ? "" : ` · event ${event} of ${eventCount}`;
  const clock = time === null ? "" : ` · ${formatClock(time)}`;
  const text = `frame ${formatCount(frame)} / ${formatCount(last)}${within || clock}`;
  const scrub = ({ currentTarget, clientX, buttons }: PointerEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) studio.player.goTo(((clientX - left) / width) * last);
  };
  return (
    <div
      className={`mono ${styles.playhead}`}
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={frame}
      aria-valuetext={text}
      onKeyDown={(press) => {
        const count = { ArrowUp: 1, ArrowDown: -1, PageUp: 100, PageDown: -100 }[press.key];
        if (count) studio.player.stepFrames(count);
      }}
      onPointerDown={(pointer) => {
        pointer.currentTarget.setPointerCapture(pointer.pointerId);
        scrub(pointer);
      }}
      onPointerMove={(pointer) =>
        pointer.currentTarget.hasPointerCapture(pointer.pointerId) && scrub(pointer)
      }
    >
      {text}
      <span style={{ scale: `${last === 0 ? 1 : frame / last} 1` }} />
    </div>
  );
}

function PlayButton(): ReactElement {
  const studio = useStudio();
  const playing = useValue(studio.player.playing$);
  return (
    <button type="button" className={`button ${styles.play}`} onClick={() => studio.player.togglePlay()}>
      {playing ? <Pause /> : <Play />} {playing ? "Pause" : "Play"}
    </button>
  );
}

export function Transport(): ReactElement {
  const studio = useStudio();
  const speed = useValue(studio.player.speed$);
  const skipIdle = useValue(studio.player.skipIdle$);
  const looping = useView((view) => view.loop !== undefined);
  const speeds = SPEEDS.map((each) => ({
    label: `${each}×`,
    checked: each === speed,
    run: () => studio.player.speed$.next(each),
  }));
  return (
    <div className={styles.transport}>
      <IconButton label="First frame" shortcut="Home" onClick={() => studio.player.goTo(0)}>
        <SkipBack />
      </IconButton>
      <IconButton label="Previous frame" shortcut="←" onClick={() => studio.player.stepFrames(-1)}>
        <ChevronLeft />
      </IconButton>
      <PlayButton />
      <IconButton label="Next frame" shortcut="→" onClick={() => studio.player.stepFrames(1)}>
        <ChevronRight />
      </IconButton>
      <IconButton
        label="Last frame"
        shortcut="End"
        onClick={() => studio.player.goTo(studio.player.lastFrame())}
      >
        <SkipForward />
      </IconButton>
      <Playhead />
      <Menu items={speeds}>
        <button type="button" className="button mono" aria-label={`Speed: ${speed}×`}>
          {speed}×
        </button>
      </Menu>
      <IconButton label="Loop" shortcut="L" aria-pressed={looping} onClick={() => studio.player.toggleLoop()}>
        <Repeat />
      </IconButton>
      <IconButton
        label="Skip idle stretches"
        aria-pressed={skipIdle}
        onClick={() => studio.player.skipIdle$.next(!skipIdle)}
      >
        <FastForward />
      </IconButton>
      <Slots of={studio.contributions.all("transportControls")} />
    </div>
  );
}
