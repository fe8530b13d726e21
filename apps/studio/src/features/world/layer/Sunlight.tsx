import { add, isIndoors, scale, vec } from "@dreamscope/core";
import { type ReactElement, useRef } from "react";
import type { DirectionalLight } from "three";
import { useEachPicture } from "../../../scene/meshes/picture";

/** From the south-east, so that the two walls that the usual camera sees differ. */
const TOWARDS_SUN = vec(0.6, -0.52, 0.6);
const SUN_DISTANCE = 500;
const SHADOW_TEXELS = 2048;
/** How far about the camera's target shadows fall, in metres. It goes in doublings. */
const SHADOW_REACH = { least: 64, most: 512 };

/**
 * Shadows show what stands on the ground, and what floats. They are drawn again only when `casters` is another, the
 * camera has gone a quarter of their reach, or the cut has moved, so a step does not pay for them.
 */
export function Sunlight({ casters }: { casters: unknown }): ReactElement {
  const sun = useRef<DirectionalLight>(null);
  const drawn = useRef<{ casters: unknown; key: string }>(undefined);

  useEachPicture(({ pen, context: { view, subject } }) => {
    const light = sun.current;
    if (!light) return;
    const wanted = 2 ** Math.ceil(Math.log2(3 * pen.distance));
    const reach = Math.min(Math.max(wanted, SHADOW_REACH.least), SHADOW_REACH.most);
    const snap = (metres: number): number => Math.round((4 * metres) / reach) * (reach / 4);
    const { cell, x, y, z } = pen.focus;
    const middle = { cell, x: snap(x), y: snap(y), z: snap(z) };
    const target = pen.projection.toScene(middle);
    light.target.position.copy(target);
    light.position.copy(add(target, scale(TOWARDS_SUN, SUN_DISTANCE)));
    const { shadow } = light;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: 2 * SUN_DISTANCE,
    });
    // Two texels, or a face that the light grazes shadows itself in stripes.
    shadow.normalBias = (4 * reach) / SHADOW_TEXELS;
    shadow.camera.up.set(0, 0, 1);
    shadow.camera.updateProjectionMatrix();
    // The scene's origin moves with the camera, and the old map holds as long as the light moves with the world.
    light.updateMatrixWorld();
    light.target.updateMatrixWorld();
    shadow.updateMatrices(light);

    const cut = subject && isIndoors(subject.place.cell) && Math.round(2 * subject.place.z);
    const key = JSON.stringify([
      cell >>> 16,
      middle.x,
      middle.y,
      middle.z,
      reach,
      cut,
      view.cutaway,
      view.layers,
    ]);
    if (drawn.current?.key !== key || drawn.current.casters !== casters) shadow.needsUpdate = true;
    drawn.current = { casters, key };
  });

  return (
    <>
      <hemisphereLight args={["#eef4ff", "#b9b2a8", 1.6]} position={[0, 0, 1]} />
      <directionalLight
        ref={sun}
        color="#fff4e0"
        intensity={2.3}
        castShadow
        shadow-autoUpdate={false}
        shadow-mapSize={[SHADOW_TEXELS, SHADOW_TEXELS]}
        shadow-intensity={0.85}
      />
    </>
  );
}
