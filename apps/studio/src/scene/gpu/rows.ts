/** A growing table of floats that is refilled for each picture and never shrinks. */
export class Rows {
  data: Float32Array;
  count = 0;

  constructor(readonly stride: number) {
    this.data = new Float32Array(stride * 256);
  }

  /** Makes room for one more row, and gives the index of its first value. Read `data` afterwards. */
  add(): number {
    const at = this.count++ * this.stride;
    if (at === this.data.length) {
      const larger = new Float32Array(at * 2);
      larger.set(this.data);
      this.data = larger;
    }
    return at;
  }
}
