import type { Session } from "../../engine/session";
import { pause } from "../../engine/transport";
import { view$ } from "../../engine/view";
import { drawScene } from "../../scene/snapshot";
import { download } from "../../ui/download";
import { arrival } from "./arrival";
import { createCaptioner } from "./caption";
import { fileName } from "./files";

export async function savePicture(session: Session): Promise<void> {
  pause();
  const { frame } = view$.value;
  await arrival(frame);
  const scene = await drawScene();
  const { canvas, paint } = await createCaptioner(session, scene);
  paint(scene);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!png) throw new Error("The browser could not write the picture.");
  download(`${fileName(session, { from: frame, to: frame })}.png`, png);
}
