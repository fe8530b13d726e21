import { CLIENTS, FACING_NORTH } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { CLIENT_RULES, clientOf } from "./clients";
import { explainRoute } from "./explain";
import { gatePosition } from "./gate";
import { spawnMover } from "./mover";
import { resolveSettings } from "./settings";
import { at, CREATURE, only, PLAYER, Rig } from "./testing/rig";

/** What `play` gives under each client's rules. */
const byClient = (play, spec = {}) =>
  Object.fromEntries(
    CLIENTS.map((client) => [client, play(new Rig(spec, { rules: CLIENT_RULES[client] }), client)]),
  );

describe("where the clients differ", () => {
  it("with no player, OpenAC rejects a grounded packet that acdream catches up", () => {
    const outcome = byClient((rig, client) => {
      rig.player = undefined;
      const { route } = rig.packet(at(9));
      return [
        route.disposition,
        route.arm,
        rig.mover.place.x,
        explainRoute(route, undefined, client).verdict,
      ];
    });
    expect(outcome.openac).toEqual([
      "RejectedData",
      undefined,
      0,
      "The body is not moved, because there is no local player to measure from.",
    ]);
    expect(outcome.acdream.slice(0, 3)).toEqual(["Unclassified", "UnroutedCatchUp", 9]);
  });

  it("with no player, OpenAC still places a teleport", () => {
    const arms = byClient((rig, client) => {
      rig.player = undefined;
      const { route } = rig.packet(at(9), { teleportAdvanced: true });
      expect(explainRoute(route, undefined, client).expectedArm).toBe(route.arm);
      return route.arm;
    });
    expect(arms).toEqual({ openac: "TeleportPlacement", acdream: "UnroutedCatchUp" });
  });

  it("only acdream leashes the local player on an ordinary position", () => {
    const steps = byClient((rig) => rig.packet(at(1)).route.steps, { isLocal: true });
    expect(steps).toEqual({ openac: [], acdream: ["arm-leash"] });
  });

  it("OpenAC's airborne snap keeps the queue, and the next tick's landing clears it", () => {
    const outcome = byClient(
      (rig) => {
        rig.enqueue(2, 3).packet(at(1, 0, 1), { grounded: false });
        const { route } = rig.packet(at(1));
        const kept = rig.queued;
        return [route.arm, kept, only(rig.tick(), "queue")[0]?.clearedBy, rig.queued, rig.mover.place.x];
      },
      { guid: PLAYER },
    );
    expect(outcome).toEqual({
      openac: ["AirborneSnap", [2, 3], "landing", [], 1],
      acdream: ["AirborneSnap", [], undefined, [], 1],
    });
  });

  it("OpenAC leashes a remote when its body is made", () => {
    const leashes = byClient((_rig, client) => {
      const spawn = (spec) =>
        spawnMover({ guid: CREATURE, place: at(0), ...spec }, 0, resolveSettings({}, client));
      return [{}, { isLocal: true }, { animated: false }].map(
        (spec) => only(spawn(spec).drafts, "leash").length,
      );
    });
    expect(leashes).toEqual({ openac: [1, 0, 0], acdream: [0, 0, 0] });
  });

  it("only acdream snaps a near packet for want of a tick", () => {
    const effects = byClient((rig) => rig.packet(at(95)).route.effect, { place: at(97) });
    expect(effects).toEqual({ openac: "enqueued", acdream: "snapped" });
  });

  it("an invalid position uses up its stamps in OpenAC alone", () => {
    const stored = { instance: 1, position: 10, teleport: 0, forcePosition: 0 };
    const stamps = { ...stored, position: 11 };
    const packet = { guid: CREATURE, place: at(Number.NaN), rotation: FACING_NORTH, grounded: true, stamps };
    const kept = byClient((_rig, client) => {
      const gated = gatePosition(stored, packet, false, CLIENT_RULES[client]);
      return [gated.accepted, gated.stamps?.position];
    });
    expect(kept).toEqual({ openac: [false, 11], acdream: [false, 10] });
  });
});

it("a recording follows the client that was asked for, else its log's, else acdream", () => {
  const from = (format) => [{ format }];
  expect(clientOf({ options: {}, sources: from("pcap") })).toBe("acdream");
  expect(clientOf({ options: {}, sources: from("openac-log") })).toBe("openac");
  expect(clientOf({ options: { client: "acdream" }, sources: from("openac-log") })).toBe("acdream");
});
