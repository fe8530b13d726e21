import { Color, type Scene, Vector2, type WebGLRenderer } from "three";
import type { Projection } from "../camera/projection";
import { managedColourOf, rgbOf } from "../paint/palette";
import { Batch } from "./batch";

/** All that the pen paints is these five draw calls, in this order, after the layers' meshes. */
export class Batches {
  private readonly uniforms = {
    viewport: { value: new Vector2() },
    near: { value: 0 },
    pixelRatio: { value: 1 },
    ground: { value: new Color() },
  };
  /** Pushed back a little, so that a line on a polygon shows. */
  readonly solids = new Batch("triangles", {
    depthWrite: true,
    polygonOffset: true,
    polygonOffsetFactor: 2,
    polygonOffsetUnits: 4,
  });
  readonly translucent = new Batch("triangles", {});
  readonly lines = new Batch("capsules", { uniforms: this.uniforms });
  readonly bodies = new Batch("capsules", { uniforms: this.uniforms, depthWrite: true });
  readonly overlay = new Batch("capsules", { uniforms: this.uniforms, depthTest: false });
  private readonly all = [this.solids, this.translucent, this.lines, this.bodies, this.overlay];

  constructor(private readonly scene: Scene) {
    scene.add(...this.all.map(({ mesh }) => mesh));
    for (const batch of this.all) {
      batch.mesh.onBeforeRender = (renderer) => {
        // No mesh hides what the pen paints. Bodies hide one another, but no wall hides a body.
        if (batch !== this.bodies && batch !== this.all.find(({ mesh }) => mesh.visible)) return;
        renderer.state.buffers.depth.setMask(true);
        renderer.clearDepth();
      };
    }
  }

  clear(): void {
    for (const { rows } of this.all) rows.count = 0;
  }

  render(renderer: WebGLRenderer, projection: Projection): void {
    const { viewport, near, pixelRatio, ground } = this.uniforms;
    viewport.value.set(projection.width, projection.height);
    near.value = projection.camera.near;
    pixelRatio.value = renderer.getPixelRatio();
    ground.value = rgbOf("ground");
    for (const batch of this.all) batch.flush();
    renderer.sortObjects = false;
    renderer.setClearColor(managedColourOf("ground"), 1);
    renderer.render(this.scene, projection.camera);
  }

  dispose(): void {
    for (const batch of this.all) {
      this.scene.remove(batch.mesh);
      batch.dispose();
    }
  }
}
