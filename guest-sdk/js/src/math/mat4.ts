import { Vec3, type Vec3Like } from "./vec3";
import { Vec4, type Vec4Like } from "./vec4";

/** A matrix from one space to another. No method changes it. */
export class Mat4 {
  /** The x, y and z axes, and then the origin. */
  declare columns: [Vec4, Vec4, Vec4, Vec4];

  constructor(columns: [Vec4, Vec4, Vec4, Vec4]) {
    this.columns = columns;
  }

  /** From 16 numbers, column by column. */
  static fromArray(numbers: readonly number[]): Mat4 {
    const column = (at: number): Vec4 => new Vec4(numbers[at]!, numbers[at + 1]!, numbers[at + 2]!, numbers[at + 3]!);
    return new Mat4([column(0), column(4), column(8), column(12)]);
  }

  /** The other matrix, and then this one. */
  times({ columns: [x, y, z, w] }: Mat4): Mat4 {
    return new Mat4([this.transform(x), this.transform(y), this.transform(z), this.transform(w)]);
  }

  /** The product with four numbers. */
  transform({ x, y, z, w }: Vec4Like): Vec4 {
    const [a, b, c, d] = this.columns;
    const part = (key: keyof Vec4Like): number => a[key] * x + b[key] * y + c[key] * z + d[key] * w;
    return new Vec4(part("x"), part("y"), part("z"), part("w"));
  }

  /** Where it takes a point. */
  transformPoint({ x, y, z }: Vec3Like): Vec3 {
    return Vec3.from(this.transform({ x, y, z, w: 1 }));
  }

  /** Where it takes a direction. */
  transformVector({ x, y, z }: Vec3Like): Vec3 {
    return Vec3.from(this.transform({ x, y, z, w: 0 }));
  }
}
