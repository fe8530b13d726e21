import { Maximize2, ZoomIn, ZoomOut } from "lucide-react";
import { type CSSProperties, type ReactElement, type ReactNode, useMemo, useRef } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { useSize } from "../../ui/use-size";
import { DamageWatch } from "./DamageWatch";
import { HoverLine } from "./HoverLine";
import { Overview } from "./Overview";
import { Ruler } from "./Ruler";
import { Stretches } from "./Stretches";
import { ScaleContext } from "./Track";
import styles from "./timeline.module.css";
import { useWheel } from "./use-gestures";
import { showAll, useFollowedPlayhead, useShownRange, zoomBy } from "./zoom";

/** The same in the timeline and the plots, so that a frame keeps its place from tab to tab. */
const GUTTER = 272;
const NARROW_GUTTER = 168;
/** Room for a scroll bar beside the tracks. */
const MARGIN = 14;

interface Props {
  /** Buttons beside those for the zoom. */
  readonly tools: ReactNode;
  readonly children: ReactNode;
}

/** The overview, the ruler and the playhead, around rows that share their frames. */
export function TimeAxis({ tools, children }: Props): ReactElement {
  const studio = useStudio();
  const root = useRef<HTMLDivElement>(null);
  const size = useSize(root);
  const { handle } = useRecording();
  const range = useShownRange();
  const gutter = size.width < 3 * GUTTER ? NARROW_GUTTER : GUTTER;
  const width = Math.max(size.width - gutter - MARGIN, 1);
  const scale = useMemo(() => ({ ...range, width }), [range, width]);
  const measures = { "--gutter": `${gutter}px`, "--track": `${width}px`, "--height": `${size.height}px` };
  useWheel(root, scale, gutter);
  useFollowedPlayhead();
  return (
    <div ref={root} className={styles.axis} style={measures as CSSProperties}>
      {size.width > 0 && (
        <ScaleContext key={handle} value={scale}>
          <DamageWatch />
          <Overview />
          <div className={styles.zoomed}>
            <div className={`${styles.row} ${styles.ruler}`}>
              <div className={styles.tools}>
                <IconButton quiet label="Zoom in" shortcut="+" onClick={() => zoomBy(studio, 0.5)}>
                  <ZoomIn />
                </IconButton>
                <IconButton quiet label="Zoom out" shortcut="-" onClick={() => zoomBy(studio, 2)}>
                  <ZoomOut />
                </IconButton>
                <IconButton
                  quiet
                  label="Show the whole recording"
                  shortcut="0"
                  onClick={() => showAll(studio)}
                >
                  <Maximize2 />
                </IconButton>
                <span className="grow" />
                {tools}
              </div>
              <Ruler />
            </div>
            {children}
            <div className={styles.across}>
              <HoverLine />
              <Stretches />
            </div>
          </div>
        </ScaleContext>
      )}
    </div>
  );
}
