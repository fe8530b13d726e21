import { formatId, InputError, type Plane, type Rotation, type Vec3, vec } from "@dreamscope/core";

/** A local point `p` lands at `origin + rotate(rotation, p)`. */
export interface Pose {
  readonly origin: Vec3;
  readonly rotation: Rotation;
}

export interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
}

/** A model (`0x01…`) or a setup (`0x02…`) that stands in a landblock. */
export interface PlacedObject {
  readonly id: number;
  readonly pose: Pose;
}

export const POSE_BYTES = 28;

/** Reads one record's little-endian fields in order, and refuses to run past its end. */
export class RecordReader {
  private readonly view: DataView;
  private at = 0;

  constructor(
    bytes: Uint8Array,
    readonly id: number,
    private readonly file: string,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  fail(reason: string): never {
    throw new InputError(reason, { file: this.file, place: `record ${formatId(this.id)}` });
  }

  /** Returns where the skipped bytes began. */
  skip(bytes: number): number {
    const { at } = this;
    if (at + bytes > this.view.byteLength)
      this.fail(`it ends at byte ${this.view.byteLength}, within a field that starts at byte ${at}`);
    this.at += bytes;
    return at;
  }

  align(): void {
    this.skip(-this.at & 3);
  }

  u8(): number {
    return this.view.getUint8(this.skip(1));
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  f32(): number {
    return this.view.getFloat32(this.skip(4), true);
  }

  /** A count in one, two or four bytes. */
  shortCount(): number {
    const first = this.u8();
    if (first < 0x80) return first;
    if (first < 0xc0) return ((first & 0x7f) << 8) + this.u8();
    return ((first & 0x3f) << 24) + (this.u8() << 16) + this.u16();
  }

  vector(): Vec3 {
    return vec(this.f32(), this.f32(), this.f32());
  }

  plane(): Plane {
    return { normal: this.vector(), d: this.f32() };
  }

  sphere(): Sphere {
    return { centre: this.vector(), radius: this.f32() };
  }

  pose(): Pose {
    return {
      origin: this.vector(),
      rotation: { w: this.f32(), x: this.f32(), y: this.f32(), z: this.f32() },
    };
  }

  placedObject(): PlacedObject {
    return { id: this.u32(), pose: this.pose() };
  }

  /** `count` items of at least `leastBytes` each. A wild count is refused before anything is allocated. */
  items<Item>(count: number, what: string, leastBytes: number, read: () => Item): Item[] {
    this.checkCount(count, what, leastBytes);
    return Array.from({ length: count }, read);
  }

  skipItems(count: number, what: string, bytes: number): void {
    this.checkCount(count, what, bytes);
    this.skip(count * bytes);
  }

  expectOwnId(): void {
    const id = this.u32();
    if (id !== this.id) this.fail(`it gives its id as ${formatId(id)}`);
  }

  expectEnd(): void {
    const left = this.view.byteLength - this.at;
    if (left > 0) this.fail(`its fields end at byte ${this.at}, with ${left} more left over`);
  }

  private checkCount(count: number, what: string, leastBytes: number): void {
    const left = this.view.byteLength - this.at;
    if (count * leastBytes > left)
      this.fail(`it claims ${count} ${what} at byte ${this.at}, where only ${left} bytes are left`);
  }
}
