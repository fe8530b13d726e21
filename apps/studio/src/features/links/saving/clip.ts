// A clip is drawn frame by frame and not filmed, so it has every frame however slow the machine is.

import type { FrameRange } from "@dreamscope/core";
import type { RangeSettings } from "@dreamscope/workbench";
import { playbackRateOf } from "../../../model/player";
import type { OpenRecording } from "../../../model/recordings";
import type { Studio } from "../../../model/studio";
import { SceneState } from "../../../scene/scene-state";
import { download } from "../../../ui/download";
import { formatCount } from "../../../ui/format";
import { AddressBar } from "../address-bar";
import { createCaptioner } from "./caption";
import { fileName } from "./files";
import { waitForFrame } from "./wait-for-frame";

/** Ten minutes. The clip is held in memory until it is whole. */
const MOST_FRAMES = 18_000;

async function pictureOf(studio: Studio, frame: number): Promise<HTMLCanvasElement> {
  studio.player.goTo(frame);
  await waitForFrame(studio, frame);
  return studio.state(SceneState).takeScreenshot();
}

async function encode(
  studio: Studio,
  recording: OpenRecording,
  range: FrameRange,
  { hideFileNames }: RangeSettings,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Blob> {
  const { from, to } = range;
  const { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Output, QUALITY_HIGH, WebMOutputFormat } =
    await import("mediabunny");
  const { canvas, paint } = await createCaptioner(studio, recording, await pictureOf(studio, from), {
    range,
    hideFileNames,
  });
  const codec = await getFirstEncodableVideoCodec(["vp9", "vp8", "av1"], {
    width: canvas.width,
    height: canvas.height,
  });
  if (!codec)
    throw new Error("This browser cannot encode WebM here. It needs WebCodecs, and HTTPS or localhost.");
  const frameRate = playbackRateOf(recording);
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const video = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(video, { frameRate });
  await output.start();
  try {
    for (let frame = from; frame <= to; frame++) {
      signal.throwIfAborted();
      paint(await pictureOf(studio, frame));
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
  studio: Studio,
  recording: OpenRecording,
  range: FrameRange,
  settings: RangeSettings,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<void> {
  if (range.to - range.from >= MOST_FRAMES) {
    throw new Error(`A clip holds at most ${formatCount(MOST_FRAMES)} frames. Take fewer.`);
  }
  const before = studio.view$.value;
  const clip = await studio
    .state(AddressBar)
    .withoutHistory(() =>
      encode(studio, recording, range, settings, signal, onProgress).finally(() => studio.view$.next(before)),
    );
  download(`${fileName(recording, range, settings)}.webm`, clip);
}
