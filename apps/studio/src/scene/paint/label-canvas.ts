import { Observable } from "rxjs";
import type { Box } from "./label-layout";
import { forgetWidths, LABEL_FONT } from "./label-text";
import type { Labels } from "./labels";

/** The canvas of labels over the scene. They keep clear of the parts of the scene's section that are marked `data-covers`. */
export class LabelCanvas {
  private covered: Box[] = [];

  /** Emits when the same labels would be set differently. */
  readonly changes$ = new Observable<void>((subscriber) => {
    const parts = [...(this.canvas.closest("section")?.querySelectorAll("[data-covers]") ?? [])];
    const observer = new ResizeObserver(() => {
      const own = this.canvas.getBoundingClientRect();
      this.covered = parts.map((part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return { x: x - own.x, y: y - own.y, width, height };
      });
      subscriber.next();
    });
    for (const part of [this.canvas, ...parts]) observer.observe(part);
    const refresh = (): void => {
      forgetWidths();
      subscriber.next();
    };
    document.fonts.load(LABEL_FONT).then(refresh, refresh);
    return () => observer.disconnect();
  });

  constructor(readonly canvas: HTMLCanvasElement) {}

  /** `under` is the canvas that they label, and `ratio` its device pixels to a CSS pixel. */
  show(labels: Labels, under: HTMLCanvasElement, ratio: number): void {
    const { canvas } = this;
    const { width, height } = under;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (!context) return;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width / ratio, height / ratio);
    const texts = labels.draw(context, this.covered);
    const spoken = `In view: ${texts.join("; ") || "nothing labelled"}`;
    if (canvas.ariaLabel !== spoken) canvas.ariaLabel = spoken;
  }
}
