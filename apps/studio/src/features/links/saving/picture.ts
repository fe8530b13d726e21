import type { RangeSettings } from "@dreamscope/workbench";
import type { OpenRecording } from "../../../model/recordings";
import type { Studio } from "../../../model/studio";
import { SceneState } from "../../../scene/scene-state";
import { download } from "../../../ui/download";
import { createCaptioner } from "./caption";
import { fileName } from "./files";
import { waitForFrame } from "./wait-for-frame";

export async function savePicture(
  studio: Studio,
  recording: OpenRecording,
  { hideFileNames }: RangeSettings = {},
): Promise<void> {
  studio.player.pause();
  const { frame } = studio.view$.value;
  await waitForFrame(studio, frame);
  const scene = await studio.state(SceneState).takeScreenshot();
  const { canvas, paint } = await createCaptioner(studio, recording, scene, { hideFileNames });
  paint(scene);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!png) throw new Error("The browser could not write the picture.");
  download(`${fileName(recording, { from: frame, to: frame }, { hideFileNames })}.png`, png);
}
