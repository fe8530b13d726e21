// A clip is drawn frame by frame and not filmed, so it has every frame however slow the machine is.
import type { FrameRange } from "@dreamscope/core";
import type { Session } from "../../engine/session";
import { goTo, UNTIMED_FRAMES_PER_SECOND } from "../../engine/transport";
import { view$ } from "../../engine/view";
import { drawScene } from "../../scene/snapshot";
import { download } from "../../ui/download";
import { formatCount } from "../../ui/format";
import { withoutHistory } from "../address-bar";
import { arrival } from "./arrival";
import { createCaptioner } from "./caption";
import { fileName } from "./files";

/** Ten minutes. The clip is held in memory until it is whole. */
const MOST_FRAMES = 18_000;

async function pictureOf(frame: number): Promise<HTMLCanvasElement> {
  goTo(frame);
  await arrival(frame);
  return drawScene();
}

async function encode(
  session: Session,
  { from, to }: FrameRange,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Blob> {
  const { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Output, QUALITY_HIGH, WebMOutputFormat } =
    await import("mediabunny");
  const { canvas, paint } = await createCaptioner(session, await pictureOf(from));
  const codec = await getFirstEncodableVideoCodec(["vp9", "vp8", "av1"], {
    width: canvas.width,
    height: canvas.height,
  });
  if (!codec)
    throw new Error("This browser cannot encode WebM here. It needs WebCodecs, and HTTPS or localhost.");
  const frameRate = session.manifest.frameRate ?? UNTIMED_FRAMES_PER_SECOND;
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const video = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(video, { frameRate });
  await output.start();
  try {
    for (let frame = from; frame <= to; frame++) {
      signal.throwIfAborted();
      paint(await pictureOf(frame));
      await video.add((frame - from) / frameRate, 1 / frameRate);
      onProgress((frame - from + 1) / (to - from + 1));
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([output.target.buffer ?? ""], { type: "video/webm" });
}

export async function saveClip(
  session: Session,
  range: FrameRange,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<void> {
  if (range.to - range.from >= MOST_FRAMES) {
    throw new Error(`A clip holds at most ${formatCount(MOST_FRAMES)} frames. Take fewer.`);
  }
  const before = view$.value;
  const clip = await withoutHistory(() =>
    encode(session, range, signal, onProgress).finally(() => view$.next(before)),
  );
  download(`${fileName(session, range)}.webm`, clip);
}
