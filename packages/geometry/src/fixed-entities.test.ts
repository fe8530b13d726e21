import { add, facing, PhysicsState, rotate, scale, toCellId, vec, worldFrom } from "@dreamscope/core";
import { openBuiltInWorld, simulate } from "@dreamscope/fixtures";
import { expect, test } from "vitest";
import { blockerReach, explainBlock } from "./blocker";
import { fixedEntitiesNear, obstaclesOf, withObstacles } from "./fixed-entities";
import { createWorldGeometry } from "./world-geometry";

const DOOR = 0x7a9b4001;
const valley = createWorldGeometry([], await openBuiltInWorld("valley"));
const events = [...simulate("valley", { seconds: 1 }).events];
const hinge = { cell: toCellId(0x8c9a0101), ...vec(95.2, 104.55, 20.205) };

// A body half a metre from the face of the door's leaf, 1 m from its hinge, walks into it.
const [along, out] = [vec(1, 0, 0), vec(0, -1, 0)].map((axis) => rotate(facing(280), axis));
const to = { ...hinge, ...add(add(hinge, along), scale(out, 0.53)) };
const resolve = {
  type: "resolve",
  from: to,
  to,
  wanted: { ...to, ...add(to, scale(out, -0.1)) },
  radius: 0.48,
  height: 1.8,
  collisionNormal: out,
};

async function explainAfter(...later) {
  const { entities } = worldFrom([...events, ...later]);
  const reach = blockerReach(resolve);
  const obstacles = await Promise.all(
    fixedEntitiesNear(entities.values(), to, reach).map(async (fixed) =>
      obstaclesOf(fixed, (await valley.shapeOf(fixed.entity.identity)).obstacle),
    ),
  );
  return explainBlock(withObstacles(await valley.near(to, reach), obstacles), resolve).summary;
}

test("a solid door is the likely blocker, and the text says that its pose is the resting one", async () => {
  expect(explainBlock(await valley.near(to, 5), resolve).summary).toContain("No loaded polygon fits");
  expect(await explainAfter()).toMatch(
    /of Door 0x7A9B4001#1, in its resting pose: the (foot|head) sphere stops 0\.010 m short/,
  );
});

test.each(["Ethereal", "Hidden"])("a door that is %s blocks nothing", async (flag) => {
  const change = { type: "physics", frame: 30, guid: DOOR, state: PhysicsState[flag] };
  expect(await explainAfter(change)).toContain("No loaded polygon fits");
});

test("creatures are left out, and so is what stands at the same spot of another landblock's dungeon", () => {
  const { entities } = worldFrom(events);
  const guidsNear = (place) =>
    fixedEntitiesNear(entities.values(), place, 1).map(({ entity }) => entity.guid);
  expect(guidsNear(hinge)).toEqual([DOOR]);
  expect(guidsNear({ ...hinge, cell: toCellId(0x8c9b0100), y: hinge.y - 192 })).toEqual([]);
});
