import { applyEvent, copyWorld, createWorld, isDelta } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { expect, it } from "vitest";
import { diffWorlds, patchWorld } from "./world-patch";

function worldsOf(scenario, options) {
  const world = createWorld();
  const worlds = [];
  for (const event of simulate(scenario, options).events) {
    while (worlds.length < event.frame) worlds.push(copyWorld(world));
    applyEvent(world, event);
  }
  return [...worlds, world];
}

it.each([
  ["crowd", { entities: 12, seconds: 2 }],
  ["guid-reuse", {}],
  ["inventory-rollback", {}],
])("mirrors %s on, back and across jumps", (scenario, options) => {
  const worlds = worldsOf(scenario, options);
  expect(worlds.at(-1)).not.toEqual(worlds[0]);
  let sent = createWorld();
  let mirror = createWorld();
  for (const world of [...worlds, ...worlds.toReversed(), ...worlds.filter((_, at) => at % 17 === 16)]) {
    mirror = patchWorld(mirror, diffWorlds(sent, world));
    sent = world;
    expect(mirror).toEqual(world);
  }
});

it("leaves the earlier mirror alone, and keeps the identity of what did not change", () => {
  const [before, after] = worldsOf("crowd", { entities: 12, seconds: 2 }).slice(40);
  const mirror = patchWorld(createWorld(), diffWorlds(createWorld(), before));
  const next = patchWorld(mirror, diffWorlds(before, after));
  const guid = 0x50000002;
  expect(next.entities.get(guid).body).not.toEqual(mirror.entities.get(guid).body);
  expect(next.entities.get(guid).identity.name).toBeTruthy();
  expect(next.entities.get(guid).identity).toBe(mirror.entities.get(guid).identity);
  expect(next.items).toBe(mirror.items);
  expect(mirror).toEqual(before);
});

it.each(["crowd", "guid-reuse", "teleports"])(
  "does not send an old event of %s again after a keyframe",
  (scenario) => {
    const worlds = worldsOf(scenario, scenario === "crowd" ? { entities: 12, seconds: 2 } : {});
    let [at, mirror, saved] = [0, worlds[0], 0];
    for (let jump = 1; jump <= 60; jump++) {
      const to = (jump * 37) % worlds.length;
      const rebuilt = structuredClone(worlds[to]);
      const patch = diffWorlds(worlds[at], rebuilt, Math.min(at, to));
      saved += diffWorlds(worlds[at], rebuilt).packed.words.length - patch.packed.words.length;
      [at, mirror] = [to, patchWorld(mirror, patch)];
      expect(mirror).toEqual(rebuilt);
    }
    expect(saved).toBeGreaterThan(0);
  },
);

it.each(["crowd", "guid-reuse", "teleports"])("leaves out the deltas of %s that are played", (scenario) => {
  const options = scenario === "crowd" ? { entities: 12, seconds: 2 } : {};
  const events = [...simulate(scenario, options).events];
  const world = createWorld();
  let [mirror, saved] = [createWorld(), 0];
  for (let at = 0; at < events.length; at += 50) {
    const before = copyWorld(world);
    const run = events.slice(at, at + 50);
    for (const event of run) applyEvent(world, event);
    const played = run.filter(isDelta);
    const patch = diffWorlds(before, world, 0, played);
    saved += diffWorlds(before, world).packed.words.length - patch.packed.words.length;
    mirror = patchWorld(mirror, patch, structuredClone(played));
    expect(mirror).toEqual(world);
  }
  expect(saved).toBeGreaterThan(0);
});
