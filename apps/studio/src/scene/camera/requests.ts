import type { Place, Vec3 } from "@dreamscope/core";
import type { Camera } from "@dreamscope/evidence";
import { Subject } from "rxjs";

export type CameraRequest =
  /** Without places, the selection. `from` is the direction from them to the eye. */
  | { readonly kind: "frame"; readonly places?: readonly Place[]; readonly from?: Vec3 }
  | { readonly kind: "frame-all" }
  | { readonly kind: "mode"; readonly mode: Camera["mode"] }
  /** In steps, each as much as one key press moves. */
  | { readonly kind: "turn" | "pan"; readonly right: number; readonly up: number }
  | { readonly kind: "zoom"; readonly steps: number };

/** Lets the rest of the studio move the camera without loading the scene. */
export const cameraRequests$ = new Subject<CameraRequest>();

export const frameSelection = (): void => cameraRequests$.next({ kind: "frame" });
export const framePlaces = (places: readonly Place[], from?: Vec3): void =>
  cameraRequests$.next({ kind: "frame", places, from });
