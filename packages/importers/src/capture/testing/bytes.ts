import { joinBytes } from "@dreamscope/core";

/** Writes the game's primitives, little-endian unless told otherwise. */
export class Bytes {
  private readonly parts: Uint8Array[] = [];
  private length = 0;

  constructor(private readonly littleEndian = true) {}

  private each(size: number, values: number[], write: (view: DataView, value: number) => void): this {
    for (const value of values) {
      const view = new DataView(new ArrayBuffer(size));
      write(view, value);
      this.raw(new Uint8Array(view.buffer));
    }
    return this;
  }

  raw(bytes: ArrayLike<number>): this {
    this.parts.push(Uint8Array.from(bytes));
    this.length += bytes.length;
    return this;
  }

  u8(...values: number[]): this {
    return this.raw(values);
  }

  u16(...values: number[]): this {
    return this.each(2, values, (view, value) => view.setUint16(0, value, this.littleEndian));
  }

  u32(...values: number[]): this {
    return this.each(4, values, (view, value) => view.setUint32(0, value, this.littleEndian));
  }

  f32(...values: number[]): this {
    return this.each(4, values, (view, value) => view.setFloat32(0, value, this.littleEndian));
  }

  f64(...values: number[]): this {
    return this.each(8, values, (view, value) => view.setFloat64(0, value, this.littleEndian));
  }

  zeros(count: number): this {
    return this.raw(new Uint8Array(count));
  }

  align(): this {
    return this.zeros(-this.length & 3);
  }

  /** One byte for each character, with no length. */
  text(text: string): this {
    return this.raw([...text].map((character) => character.charCodeAt(0)));
  }

  string(text: string): this {
    return this.u16(text.length).text(text).align();
  }

  done(): Uint8Array {
    return joinBytes(this.parts);
  }
}
