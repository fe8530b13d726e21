// Fiber's <Canvas> registers all of three for JSX, which keeps every class in the bundle. A bare root does not.

import { createRoot, useFrame, useThree } from "@react-three/fiber";
import { type ReactElement, useEffect, useRef } from "react";
import { useErrorBoundary } from "react-error-boundary";
import { fromEvent, merge } from "rxjs";
import { setConsoleFunction } from "three";
import { StudioContext, useFeatureState, useStudio } from "../bindings/use-studio";
import { LabelSheet } from "./paint/label-sheet";
import { Picture } from "./picture";
import styles from "./scene.module.css";
import { SceneState } from "./scene-state";

interface Props {
  readonly labels: HTMLCanvasElement;
  /** Says whether the graphics context is lost. */
  readonly onContext: (lost: boolean) => void;
}

/** The shaders smooth their own edges, and multisampling would quadruple the cost without a GPU. */
const CONTEXT = { antialias: false, alpha: false };

// Fiber makes a clock that three has deprecated, and neither we nor a user can act on that.
setConsoleFunction((type, message, ...details) => {
  if (!message.startsWith("THREE.Clock")) console[type](message, ...details);
});

function Drawing({ labels, onContext }: Props): null {
  const sceneState = useFeatureState(SceneState);
  const studio = useStudio();
  const get = useThree((state) => state.get);
  const picture = useRef<Picture>(undefined);

  useEffect(() => {
    const { gl, scene, invalidate } = get();
    const own = new Picture(studio, gl, scene, new LabelSheet(labels), () => invalidate());
    const screenshot = (): Promise<HTMLCanvasElement> => own.screenshot(() => get().size);
    picture.current = own;
    sceneState.screenshot$.next(screenshot);
    const context$ = merge(
      fromEvent(gl.domElement, "webglcontextlost"),
      fromEvent(gl.domElement, "webglcontextrestored"),
    );
    const watching = context$.subscribe(({ type }) => {
      const lost = type === "webglcontextlost";
      sceneState.screenshot$.next(lost ? null : screenshot);
      onContext(lost);
      invalidate();
    });
    return () => {
      watching.unsubscribe();
      if (sceneState.screenshot$.value === screenshot) sceneState.screenshot$.next(null);
      picture.current = undefined;
      own.dispose();
    };
  }, [get, labels, onContext, studio, sceneState]);

  // A priority takes the rendering over, so that the picture can use its own camera.
  useFrame(({ size }) => picture.current?.draw(size.width, size.height), 1);
  return null;
}

export function Viewport({ labels, onContext }: Props): ReactElement {
  // Fiber's root is apart from the page's, and inherits no context.
  const studio = useStudio();
  const holder = useRef<HTMLDivElement>(null);
  const { showBoundary } = useErrorBoundary();

  useEffect(() => {
    // A canvas serves one root only, so each run of the effect makes its own.
    const canvas = document.createElement("canvas");
    const root = createRoot(canvas);
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width === 0 || height === 0) return;
      root
        .configure({
          gl: CONTEXT,
          frameloop: "demand",
          dpr: [1, 2],
          flat: true,
          size: { width, height, top: 0, left: 0 },
        })
        .then(() => {
          if (!canvas.isConnected) return;
          // A new size blanks the canvas, and the next frame is too late to fill it.
          const state = root
            .render(
              <StudioContext value={studio}>
                <Drawing labels={labels} onContext={onContext} />
              </StudioContext>,
            )
            .getState();
          state.advance(performance.now());
        })
        .catch(showBoundary);
    });
    holder.current?.append(canvas);
    if (holder.current) observer.observe(holder.current);
    return () => {
      observer.disconnect();
      canvas.remove();
      root.unmount();
    };
  }, [labels, onContext, showBoundary, studio]);

  return <div ref={holder} className={styles.viewport} />;
}
