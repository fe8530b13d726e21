import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";
import { Rows } from "./rows";
import { CAPSULE_FRAGMENT, CAPSULE_VERTEX, TRIANGLE_FRAGMENT, TRIANGLE_VERTEX } from "./shaders";

/** The attributes of a row, in order, with how many floats each takes. */
const KINDS = {
  capsules: {
    layout: { start: 3, end: 3, tint: 4, shape: 2 },
    shaders: { vertexShader: CAPSULE_VERTEX, fragmentShader: CAPSULE_FRAGMENT },
  },
  triangles: {
    layout: { position: 3, tint: 4 },
    shaders: { vertexShader: TRIANGLE_VERTEX, fragmentShader: TRIANGLE_FRAGMENT },
  },
};

function quad(): InstancedBufferGeometry {
  return new InstancedBufferGeometry()
    .setAttribute("position", new Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3))
    .setIndex([0, 1, 2, 0, 2, 3]);
}

/** Any number of capsules, or of triangles' corners, in one draw call. */
export class Batch {
  readonly rows: Rows;
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  private buffer: InterleavedBuffer | undefined;

  constructor(
    private readonly kind: keyof typeof KINDS,
    settings: ShaderMaterialParameters,
  ) {
    const { layout, shaders } = KINDS[kind];
    this.rows = new Rows(Object.values(layout).reduce((sum, floats) => sum + floats));
    const common = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    this.mesh = new Mesh(new BufferGeometry(), new ShaderMaterial({ ...shaders, ...common, ...settings }));
    this.mesh.frustumCulled = false;
  }

  /** Hands the rows to the next render. */
  flush(): void {
    const { data, count, stride } = this.rows;
    const buffer = this.buffer?.array === data ? this.buffer : this.allocate();
    const { geometry } = this.mesh;
    if (geometry instanceof InstancedBufferGeometry) geometry.instanceCount = count;
    else geometry.setDrawRange(0, count);
    this.mesh.visible = count > 0;
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, count * stride);
    buffer.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  private allocate(): InterleavedBuffer {
    const instanced = this.kind === "capsules";
    const Buffer = instanced ? InstancedInterleavedBuffer : InterleavedBuffer;
    const buffer = new Buffer(this.rows.data, this.rows.stride).setUsage(DynamicDrawUsage);
    this.mesh.geometry.dispose();
    this.mesh.geometry = instanced ? quad() : new BufferGeometry();
    let offset = 0;
    for (const [name, floats] of Object.entries(KINDS[this.kind].layout)) {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, floats, offset));
      offset += floats;
    }
    this.buffer = buffer;
    return buffer;
  }
}
