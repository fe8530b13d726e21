import { BehaviorSubject } from "rxjs";

/** Set by the scene while it can draw. */
export const photographer$ = new BehaviorSubject<(() => Promise<HTMLCanvasElement>) | null>(null);

/** A new canvas with the present moment as the scene shows it, labels included, in device pixels. */
export async function drawScene(): Promise<HTMLCanvasElement> {
  const photograph = photographer$.value;
  if (!photograph) throw new Error("The scene is not being drawn, so there is no picture to take.");
  return photograph();
}
