import type { Place, Vec3 } from "@dreamscope/core";
import { BehaviorSubject, Subject } from "rxjs";
import { FeatureState } from "../model/feature";
import type { CameraRequest } from "./camera/requests";

export interface Hover {
  /** CSS pixels from the scene's top left. */
  readonly x: number;
  readonly y: number;
  readonly lines: readonly string[];
}

/** What the scene and the rest of the studio tell each other. It does not load three. */
export class SceneState extends FeatureState {
  /** What the pointer rests on. */
  readonly hover$ = new BehaviorSubject<Hover | null>(null);
  /** The measurement, or what it still needs. */
  readonly measurement$ = new BehaviorSubject<string | undefined>(undefined);
  /** What the picture leaves out, or why it is empty. */
  readonly caption$ = new BehaviorSubject("");
  /** Lets the rest of the studio move the camera without loading the scene. */
  readonly cameraRequests$ = new Subject<CameraRequest>();
  /** Set by the scene while it can draw. */
  readonly screenshot$ = new BehaviorSubject<(() => Promise<HTMLCanvasElement>) | null>(null);
  /** Asks for a new picture, where something that a layer paints has arrived late. */
  readonly redraw$ = new Subject<void>();

  frameSelection(): void {
    this.cameraRequests$.next({ kind: "frame" });
  }

  framePlaces(places: readonly Place[], from?: Vec3): void {
    this.cameraRequests$.next({ kind: "frame", places, from });
  }

  /** A new canvas with the present moment as the scene shows it, labels included, in device pixels. */
  async takeScreenshot(): Promise<HTMLCanvasElement> {
    const screenshot = this.screenshot$.value;
    if (!screenshot) throw new Error("The scene is not being drawn, so there is no picture to take.");
    return screenshot();
  }
}
