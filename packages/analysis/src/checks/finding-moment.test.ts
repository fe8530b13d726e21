import { simulate } from "@dreamscope/fixtures";
import { expect, it } from "vitest";
import { recordingOf } from "../testing/recordings";
import { runChecks } from "./run-checks";

it.each(["teleport/hook", "teleport/synthesised-velocity", "route/stale-owner-write"])(
  "a finding of %s leads to the teleport's own packet",
  async (fault) => {
    const recording = await recordingOf(simulate("teleports", { fault }).events);
    const { findings } = await runChecks(recording);
    const { frame, event, guid } = findings.find(({ check }) => check === fault);
    const routeAt = async (applied) => (await recording.worldAt(frame, applied)).entities.get(guid)?.route;
    expect(await routeAt(event)).toMatchObject({ frame, arm: "TeleportPlacement", teleportAdvanced: true });
    expect((await routeAt(event - 1))?.arm).not.toBe("TeleportPlacement");
    expect((await routeAt(undefined))?.arm).not.toBe("TeleportPlacement");
  },
);
