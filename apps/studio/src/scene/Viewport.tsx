// A bare fiber root, and not <Canvas>, so that a change of size is drawn in the same task and never shows a blank.

import { type Catalogue, createRoot, extend, useFrame, useThree } from "@react-three/fiber";
import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { useErrorBoundary } from "react-error-boundary";
import { fromEvent, merge } from "rxjs";
import * as THREE from "three";
import { StudioContext, useFeatureState, useStudio } from "../bindings/use-studio";
import { MeshLayers } from "./meshes/MeshLayers";
import { PictureContext, type PictureListeners } from "./meshes/picture";
import { useLayers } from "./overlay/use-layers";
import { LabelCanvas } from "./paint/label-canvas";
import { SceneRenderer } from "./renderer";
import styles from "./scene.module.css";
import { SceneState } from "./scene-state";

interface Props {
  readonly labels: HTMLCanvasElement;
  /** Says whether the graphics context is lost. */
  readonly onContext: (lost: boolean) => void;
}

extend(THREE as unknown as Catalogue);

// Fiber makes a clock that three has deprecated, and neither we nor a user can act on that.
THREE.setConsoleFunction((type, message, ...details) => {
  if (!message.startsWith("THREE.Clock")) console[type](message, ...details);
});

function Drawing({ labels, onContext }: Props): ReactElement {
  const sceneState = useFeatureState(SceneState);
  const studio = useStudio();
  const get = useThree((state) => state.get);
  const picture = useRef<SceneRenderer>(undefined);
  const [listeners] = useState<PictureListeners>(() => new Set());

  useEffect(() => {
    const { gl, scene, invalidate } = get();
    gl.localClippingEnabled = true;
    const own = new SceneRenderer(studio, gl, scene, new LabelCanvas(labels), listeners, () => invalidate());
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
  }, [get, labels, listeners, onContext, studio, sceneState]);

  // A priority takes the rendering over, so that the picture can use its own camera.
  useFrame(({ size }) => picture.current?.draw(size.width, size.height), 1);
  return (
    <PictureContext value={listeners}>
      <MeshLayers />
    </PictureContext>
  );
}

export function Viewport({ labels, onContext }: Props): ReactElement {
  // Fiber's root is apart from the page's, and inherits no context.
  const studio = useStudio();
  const holder = useRef<HTMLDivElement>(null);
  const { showBoundary } = useErrorBoundary();
  // The batches smooth their own edges. Multisampling is costly without a GPU, and a canvas cannot change it.
  const antialias = useLayers().some(({ antialias }) => antialias);

  useEffect(() => {
    // A canvas serves one root only, so each run of the effect makes its own.
    const canvas = document.createElement("canvas");
    const root = createRoot(canvas);
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width === 0 || height === 0) return;
      root
        .configure({
          gl: { antialias, alpha: false },
          frameloop: "demand",
          dpr: [1, 2],
          flat: true,
          shadows: "percentage",
          size: { width, height, top: 0, left: 0 },
        })
        .then(() => {
          if (!canvas.isConnected) return;
          // A new size blanks the canvas, and the next frame is too late to fill it.
          const state = root
            .render(
              <StudioContext value={studio}>
                <QueryClientProvider client={studio.queryClient}>
                  <Drawing labels={labels} onContext={onContext} />
                </QueryClientProvider>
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
  }, [antialias, labels, onContext, showBoundary, studio]);

  return <div ref={holder} className={styles.viewport} />;
}
