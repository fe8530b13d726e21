import { messageOf, NO_CELL } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { distinctUntilChanged, merge, Subscription, switchMap, tap } from "rxjs";
import type { Scene, WebGLRenderer } from "three";
import type { Studio } from "../model/studio";
import { CameraController } from "./camera/controller";
import { Projection } from "./camera/projection";
import { captionOf } from "./caption";
import { currentSceneContext, type SceneContext } from "./context";
import { floorOf } from "./floor";
import { Batches } from "./gpu/batches";
import type { Layer } from "./layers/layer";
import { layerChanges, shownLayers } from "./layers/switches";
import { MeasureTool } from "./measure";
import type { PictureListeners } from "./meshes/picture";
import type { LabelCanvas } from "./paint/label-canvas";
import { Painter } from "./paint/painter";
import { forgetColours } from "./paint/palette";
import { Pointer } from "./pointer";
import { SceneState } from "./scene-state";

/** The wanted frame is among them: the scene waits for the moment. */
const NOT_DRAWN: ReadonlySet<string> = new Set<keyof View>([
  "frame",
  "event",
  "range",
  "loop",
  "panels",
  "plots",
  "filters",
  "note",
]);

const looksSame = (a: View, b: View): boolean =>
  (Object.keys({ ...a, ...b }) as (keyof View)[]).every((key) => NOT_DRAWN.has(key) || a[key] === b[key]);

/** Paints the layers into the renderer and the label canvas, and asks for a picture when one would differ. */
export class SceneRenderer {
  private readonly batches: Batches;
  private readonly camera: CameraController;
  private readonly pointer: Pointer;
  private readonly watching = new Subscription();
  private readonly failed = new Set<Layer>();
  private last: { readonly painter: Painter; readonly context: SceneContext } | undefined;

  constructor(
    private readonly studio: Studio,
    private readonly renderer: WebGLRenderer,
    scene: Scene,
    private readonly labelCanvas: LabelCanvas,
    private readonly meshListeners: PictureListeners,
    invalidate: () => void,
  ) {
    this.batches = new Batches(scene);
    this.camera = new CameraController(studio, renderer.domElement, invalidate);
    this.pointer = new Pointer(
      studio,
      renderer.domElement,
      (pixel) => {
        const { last } = this;
        return last?.painter.targets.at(pixel, floorOf(last.painter, last.context));
      },
      (place, pixel) => this.last?.painter.projection.placeBeside(place, pixel),
    );
    const measured$ = studio.recording$.pipe(switchMap(() => studio.recordingState(MeasureTool).measure$));
    const themed$ = studio.shell.theme$.pipe(tap(forgetColours));
    const seen$ = studio.view$.pipe(distinctUntilChanged(looksSame));
    this.watching.add(
      merge(
        measured$,
        studio.moment$,
        seen$,
        themed$,
        studio.state(SceneState).redraw$,
        labelCanvas.changes$,
        layerChanges(studio),
      ).subscribe(() => invalidate()),
    );
    this.watching.add(
      studio.state(SceneState).cameraRequests$.subscribe((request) => {
        const context = currentSceneContext(studio);
        if (!context) return;
        this.camera.aim(context, this.last?.painter.projection);
        this.camera.handle(request, context);
      }),
    );
  }

  draw(width: number, height: number): void {
    const context = currentSceneContext(this.studio);
    if (!context || width === 0 || height === 0) return;

    const before = this.last?.painter.projection;
    const shot = this.camera.aim(context, before);
    const cell = context.home?.cell ?? NO_CELL;
    const projection = before?.suits(shot, cell, width, height)
      ? before
      : new Projection(shot, cell, width, height);
    const painter = new Painter(this.batches, projection, context.holds);
    this.batches.clear();
    for (const layer of shownLayers(this.studio, context.recording, context.view))
      this.paint(layer, painter, context);
    for (const update of this.meshListeners) update({ pen: painter, context });
    this.studio
      .state(SceneState)
      .measurement$.next(this.studio.recordingState(MeasureTool).paintMeasure(painter, context));
    this.studio.state(SceneState).caption$.next(captionOf(context));
    this.batches.render(this.renderer, projection);
    this.labelCanvas.show(painter.labels, this.renderer.domElement, this.renderer.getPixelRatio());
    this.last = { painter, context };
    this.pointer.refresh();
  }

  async screenshot(size: () => { width: number; height: number }): Promise<HTMLCanvasElement> {
    // The layers learn from a picture what they must fetch.
    this.draw(size().width, size().height);
    const context = currentSceneContext(this.studio);
    if (context)
      await Promise.all(
        shownLayers(this.studio, context.recording, context.view).map((layer) => layer.ready?.(context)),
      );
    // The drawing buffer can only be read in the task that drew it.
    this.draw(size().width, size().height);
    const { domElement } = this.renderer;
    const image = Object.assign(document.createElement("canvas"), {
      width: domElement.width,
      height: domElement.height,
    });
    for (const part of [domElement, this.labelCanvas.canvas]) image.getContext("2d")?.drawImage(part, 0, 0);
    return image;
  }

  dispose(): void {
    this.watching.unsubscribe();
    for (const part of [this.pointer, this.camera, this.batches]) part.dispose();
  }

  /** A layer that throws is reported once, and does not take the others down. */
  private paint(layer: Layer, painter: Painter, context: SceneContext): void {
    try {
      layer.paint?.(painter, context);
    } catch (error) {
      if (!this.failed.has(layer))
        this.studio.notices.notify(
          `The ${layer.label} layer could not be drawn: ${messageOf(error)}`,
          "error",
        );
      this.failed.add(layer);
    }
  }
}
