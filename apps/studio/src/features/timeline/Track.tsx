import {
  createContext,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  use,
  useLayoutEffect,
  useRef,
} from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { colourOf } from "../../ui/theme";
import { useValue } from "../../ui/use-value";
import { type Readout, TimelineHover } from "./hover";
import { frameAtX, type Scale } from "./scale";
import styles from "./timeline.module.css";
import { pressTrack } from "./use-gestures";

export const ScaleContext = createContext<Scale>({ from: 0, to: 0, width: 1 });

export const useScale = (): Scale => use(ScaleContext);

interface TrackProps {
  readonly probe?: (x: number) => Readout | undefined;
  /** Why there is nothing to draw. */
  readonly error?: Error | null;
  /** Its data has not come yet, which must not look as if nothing had happened. */
  readonly pending?: boolean;
  readonly children?: ReactNode;
}

/** The part of a row that lies along the frames. It scrubs, and says what is under the pointer. */
export function Track({ probe, error, pending, children }: TrackProps): ReactElement {
  const studio = useStudio();
  const timelineHover = useFeatureState(TimelineHover);
  const scale = useScale();
  function hover({ clientX, clientY, currentTarget }: PointerEvent<HTMLElement>): void {
    const x = clientX - currentTarget.getBoundingClientRect().left;
    timelineHover.hover$.next({ lines: [], ...probe?.(x), frame: frameAtX(scale, x), clientX, clientY });
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: each gesture has a command
    <div
      className={styles.track}
      data-track
      onClick={(click) => click.stopPropagation()}
      onPointerMove={(move) => (move.buttons === 0 ? hover(move) : timelineHover.hover$.next(null))}
      onPointerLeave={() => timelineHover.hover$.next(null)}
      onPointerDown={(press) => {
        hover(press);
        pressTrack(studio, press.nativeEvent, scale, press.currentTarget.getBoundingClientRect().left);
      }}
    >
      {children}
      {pending && !error && <span className={`muted ${styles.note} ${styles.pending}`}>reading…</span>}
      {error && <span className={`bad truncate ${styles.note}`}>{error.message}</span>}
    </div>
  );
}

export interface LaneCanvas {
  readonly pen: CanvasRenderingContext2D;
  readonly scale: Scale;
  readonly height: number;
  /** Fills and strokes in a colour of tokens.css from now on. */
  readonly setColour: (token: string, alpha?: number) => void;
}

/** Paints whenever it renders, so its owner must not render for the playhead. */
export function Painting({
  height,
  paint,
}: {
  height: number;
  paint: (lane: LaneCanvas) => void;
}): ReactElement {
  const studio = useStudio();
  const scale = useScale();
  const canvas = useRef<HTMLCanvasElement>(null);
  useValue(studio.shell.theme$);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const colours: Record<string, string> = {};
    const setColour = (token: string, alpha = 1): void => {
      colours[token] ??= colourOf(token);
      pen.fillStyle = colours[token];
      pen.strokeStyle = colours[token];
      pen.globalAlpha = alpha;
    };
    pen.canvas.width = Math.round(scale.width * devicePixelRatio);
    pen.canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '11px "Inter Variable", sans-serif';
    pen.textBaseline = "middle";
    paint({ pen, scale, height, setColour });
  });
  return <canvas ref={canvas} style={{ width: scale.width, height }} />;
}
