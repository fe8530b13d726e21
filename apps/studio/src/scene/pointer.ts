import type { Place } from "@dreamscope/core";
import { fromEvent, type Subscription } from "rxjs";
import type { Studio } from "../model/studio";
import type { Pixel } from "./camera/projection";
import { MeasureTool } from "./measure";
import type { Hit } from "./paint/targets";
import { SceneState } from "./scene-state";

/** A press that moves further than this, in pixels, was a drag of the camera. */
const CLICK_SLOP = 4;

const pixelOf = ({ offsetX, offsetY }: MouseEvent): Pixel => ({ x: offsetX, y: offsetY });

/** Hover, click and drag. Hovering draws nothing. */
export class Pointer {
  private resting: Pixel | undefined;
  private readonly listening: Subscription;

  constructor(
    private readonly studio: Studio,
    private readonly element: HTMLElement,
    private readonly hitAt: (pixel: Pixel) => Hit | undefined,
    /** Where the pixel is in the plane through a place that faces the camera. */
    private readonly placeBeside: (place: Place, pixel: Pixel) => Place | undefined,
  ) {
    let pressed: Pixel | undefined;
    let held: Hit | undefined;
    const on = (type: string, handle: (event: PointerEvent) => void): Subscription =>
      fromEvent<PointerEvent>(element, type, { capture: true }).subscribe(handle);
    this.listening = on("pointermove", (event) => {
      this.restAt(event.buttons === 0 ? pixelOf(event) : undefined);
      const to = held && event.buttons !== 0 && this.placeBeside(held.place, pixelOf(event));
      if (to) held?.target?.drag?.(to);
    });
    this.listening.add(on("pointerleave", () => this.restAt(undefined)));
    this.listening.add(
      on("pointerdown", (event) => {
        pressed = event.button === 0 && event.isPrimary ? pixelOf(event) : undefined;
        const hit =
          pressed && !studio.recordingState(MeasureTool).measure$.value ? this.hitAt(pressed) : undefined;
        held = hit?.target?.drag && hit;
        if (!held) return;
        // The camera's controls must not see this press.
        event.stopImmediatePropagation();
        element.setPointerCapture(event.pointerId);
      }),
    );
    this.listening.add(
      on("pointerup", (event) => {
        const { x, y } = pixelOf(event);
        if (pressed && Math.hypot(x - pressed.x, y - pressed.y) <= CLICK_SLOP) this.click(pressed);
      }),
    );
  }

  /** For when the picture has changed under the pointer. */
  refresh(): void {
    const { resting } = this;
    const target = resting && this.hitAt(resting)?.target;
    this.element.style.cursor = this.studio.recordingState(MeasureTool).measure$.value
      ? "crosshair"
      : target?.drag
        ? "grab"
        : target?.select
          ? "pointer"
          : "";
    if (target || this.studio.state(SceneState).hover$.value)
      this.studio.state(SceneState).hover$.next(target ? { ...resting, lines: target.describe() } : null);
  }

  dispose(): void {
    this.listening.unsubscribe();
    this.restAt(undefined);
  }

  private restAt(pixel: Pixel | undefined): void {
    this.resting = pixel;
    this.refresh();
  }

  private click(pixel: Pixel): void {
    const hit = this.hitAt(pixel);
    const guid = hit?.target?.guid;
    if (!this.studio.recordingState(MeasureTool).measure$.value) hit?.target?.select?.();
    else if (hit)
      this.studio.recordingState(MeasureTool).addEnd(guid === undefined ? { place: hit.place } : { guid });
  }
}
