import { messageOf, NO_CELL } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { distinctUntilChanged, merge, Subscription } from "rxjs";
import type { Scene, WebGLRenderer } from "three";
import { moment$ } from "../engine/moment";
import { notify } from "../engine/notices";
import { session$ } from "../engine/session";
import { theme$ } from "../engine/theme";
import { view$ } from "../engine/view";
import { Lens } from "./camera/lens";
import { cameraRequests$ } from "./camera/requests";
import { Rig } from "./camera/rig";
import { captionOf } from "./caption";
import { floorOf } from "./floor";
import { Batches } from "./gpu/batches";
import type { Layer } from "./layers/layer";
import { layerChanges$, shownLayers } from "./layers/switches";
import { measure$, paintMeasure } from "./measure";
import type { LabelSheet } from "./paint/label-sheet";
import { Painter } from "./paint/painter";
import { Pointer } from "./pointer";
import { caption$, measurement$ } from "./readouts";
import { presentStage, type SetStage } from "./stage";

/** The wanted frame is among them: the scene waits for the moment. */
const UNSEEN: ReadonlySet<string> = new Set<keyof View>([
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
  (Object.keys({ ...a, ...b }) as (keyof View)[]).every((key) => UNSEEN.has(key) || a[key] === b[key]);

/** Paints the layers into the renderer and the label sheet, and asks for a picture when one would differ. */
export class Picture {
  private readonly batches: Batches;
  private readonly rig: Rig;
  private readonly pointer: Pointer;
  private readonly watching = new Subscription();
  private readonly failed = new Set<Layer>();
  private last: { readonly painter: Painter; readonly stage: SetStage } | undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    scene: Scene,
    private readonly sheet: LabelSheet,
    invalidate: () => void,
  ) {
    this.batches = new Batches(scene);
    this.rig = new Rig(renderer.domElement, invalidate);
    this.pointer = new Pointer(
      renderer.domElement,
      (pixel) => {
        const { last } = this;
        return last?.painter.targets.at(pixel, floorOf(last.painter, last.stage));
      },
      (place, pixel) => this.last?.painter.lens.besides(place, pixel),
    );
    const seen$ = view$.pipe(distinctUntilChanged(looksSame));
    this.watching.add(
      merge(session$, moment$, seen$, theme$, measure$, sheet.changes$, layerChanges$).subscribe(() =>
        invalidate(),
      ),
    );
    this.watching.add(
      cameraRequests$.subscribe((request) => {
        const stage = presentStage();
        if (!stage) return;
        this.rig.aim(stage, this.last?.painter.lens);
        this.rig.obey(request, stage);
      }),
    );
  }

  draw(width: number, height: number): void {
    const stage = presentStage();
    if (!stage || width === 0 || height === 0) return;
    if (this.last && this.last.stage.session.handle !== stage.session.handle) measure$.next(null);
    const shot = this.rig.aim(stage, this.last?.painter.lens);
    const lens = new Lens(shot, stage.home?.cell ?? NO_CELL, width, height);
    const painter = new Painter(this.batches, lens, stage.holds);
    this.batches.clear();
    for (const layer of shownLayers(stage.session, stage.view)) this.paint(layer, painter, stage);
    measurement$.next(paintMeasure(painter, stage));
    caption$.next(captionOf(stage));
    this.batches.render(this.renderer, lens);
    this.sheet.show(painter.labels, this.renderer.domElement, this.renderer.getPixelRatio());
    this.last = { painter, stage };
    this.pointer.refresh();
  }

  async photograph(size: () => { width: number; height: number }): Promise<HTMLCanvasElement> {
    const stage = presentStage();
    if (stage) await Promise.all(shownLayers(stage.session, stage.view).map((layer) => layer.ready?.(stage)));
    // The drawing buffer can only be read in the task that drew it.
    this.draw(size().width, size().height);
    const { domElement } = this.renderer;
    const photo = Object.assign(document.createElement("canvas"), {
      width: domElement.width,
      height: domElement.height,
    });
    for (const part of [domElement, this.sheet.canvas]) photo.getContext("2d")?.drawImage(part, 0, 0);
    return photo;
  }

  dispose(): void {
    this.watching.unsubscribe();
    for (const part of [this.pointer, this.rig, this.batches]) part.dispose();
  }

  /** A layer that throws is reported once, and does not take the others down. */
  private paint(layer: Layer, painter: Painter, stage: SetStage): void {
    try {
      layer.paint(painter, stage);
    } catch (error) {
      if (!this.failed.has(layer))
        notify(`The ${layer.label} layer could not be drawn: ${messageOf(error)}`, "error");
      this.failed.add(layer);
    }
  }
}
