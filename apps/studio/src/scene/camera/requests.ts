import type { Place, Vec3 } from "@dreamscope/core";
import type { Camera } from "@dreamscope/evidence";

export type CameraRequest =
  /** Without places, the selection. `from` is the direction from them to the eye. */
  | { readonly kind: "frame"; readonly places?: readonly Place[]; readonly from?: Vec3 }
  | { readonly kind: "frame-all" }
  | { readonly kind: "mode"; readonly mode: Camera["mode"] }
  /** In steps, each as much as one key press moves. */
  | { readonly kind: "turn" | "pan"; readonly right: number; readonly up: number }
  | { readonly kind: "zoom"; readonly steps: number };
