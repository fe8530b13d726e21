import type { DirectoryEntity } from "@dreamscope/recording";
import type { ReactElement } from "react";
import { usePacedAsk } from "../../../bindings/use-paced-ask";
import { useRecording, useRecordingState, useStudio } from "../../../bindings/use-studio";
import { formatCount } from "../../../ui/format";
import { describeFrames, type Readout } from "../hover";
import { portalSpaceOf } from "../landmarks";
import { frameAtX, holds } from "../scale";
import { type LaneCanvas, Painting, Track, useScale } from "../Track";
import { LaneExpansion } from "./open-lanes";
import { paintLifetimes, paintPortalSpace, paintTicks } from "./paint-lane";
import { mainTickOf, spotNear } from "./spot-near";
import { type Spot, spotsOf } from "./spots";
import { LANE_HEIGHT, TICKS, ticksIn } from "./ticks";

function describeLife({ lifetimes }: DirectoryEntity, frame: number): string {
  const life = lifetimes.findLast(({ from, to }) => holds({ from, to: to ?? Infinity }, frame));
  if (!life) return "Not in the world";
  const { from, to, incarnation } = life;
  const span = to === null ? `from frame ${formatCount(from)}` : describeFrames({ from, to });
  return `${incarnation === undefined ? "In the world" : `Incarnation ${incarnation}`}, ${span}`;
}

interface Props {
  readonly entity: DirectoryEntity;
  readonly isPlayer: boolean;
  /** The `LANE_BITS` to show. */
  readonly mask?: number;
}

const ALL_BITS = TICKS.reduce((bits, { bit }) => bits | bit, 0);

export function EntityLane({ entity, isPlayer, mask = ALL_BITS }: Props): ReactElement {
  const studio = useStudio();
  const expansion = useRecordingState(LaneExpansion);
  const scale = useScale();
  const recording = useRecording();
  const { guid } = entity;
  const { from, to, width } = scale;
  const { data, error } = usePacedAsk("lane", [guid, { from, to }, width]);
  const spots = data ? spotsOf(data, scale, mask & ALL_BITS) : [];
  const stays = isPlayer ? portalSpaceOf(recording.directory.landmarks, recording.frames - 1) : [];

  async function goToTick(spot: Spot): Promise<void> {
    const clicked = studio.view$.value.frame;
    const frame = await studio.worker.ask(
      recording,
      "firstInLane",
      guid,
      spot.range,
      mainTickOf(spot)?.bit ?? spot.bits,
    );
    if (frame !== null && studio.view$.value.frame === clicked) studio.player.goTo(frame);
  }

  function probe(x: number): Readout {
    const frame = frameAtX(scale, x);
    const spot = spotNear(spots, x);
    const lines = [
      ...ticksIn(spot?.bits ?? 0).map(({ label }) => label),
      ...(stays.some((stay) => holds(stay, frame)) ? ["In portal space"] : []),
      describeLife(entity, frame),
    ];
    function run(): void {
      expansion.selectLane(guid);
      if (spot) goToTick(spot).catch(studio.notices.reportError);
    }
    return { range: spot?.range, lines, run };
  }

  function paint(lane: LaneCanvas): void {
    if (data) paintLifetimes(lane, entity, data.range);
    paintPortalSpace(lane, stays, mask === ALL_BITS);
    paintTicks(lane, spots);
  }

  return (
    <Track probe={probe} error={error} pending={!data}>
      <Painting height={LANE_HEIGHT} paint={paint} />
    </Track>
  );
}
