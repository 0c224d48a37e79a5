import { Vec3, type Vec3Like } from "./vec3";
import { Vec4, type Vec4Like } from "./vec4";

const AXES = ["x", "y", "z", "w"] as const;

/** A matrix from one space to another. No method changes it. */
export class Mat4 {
  /** The x, y and z axes, and then the origin. */
  declare columns: [Vec4, Vec4, Vec4, Vec4];

  constructor(columns: [Vec4, Vec4, Vec4, Vec4]) {
    this.columns = columns;
  }

  /** It changes nothing, and cannot be changed. */
  static readonly IDENTITY: Readonly<Mat4> = Object.freeze(
    new Mat4(Object.freeze([Vec4.X, Vec4.Y, Vec4.Z, Vec4.W]) as Mat4["columns"]),
  );

  /** From 16 numbers, column by column. */
  static fromArray(numbers: readonly number[]): Mat4 {
    const column = (at: number): Vec4 => new Vec4(numbers[at]!, numbers[at + 1]!, numbers[at + 2]!, numbers[at + 3]!);
    return new Mat4([column(0), column(4), column(8), column(12)]);
  }

  /** It moves points. */
  static fromTranslation({ x, y, z }: Vec3Like): Mat4 {
    return Mat4.fromArray([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]);
  }

  /** It stretches along each axis. */
  static fromScale({ x, y, z }: Vec3Like): Mat4 {
    return Mat4.fromArray([x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1]);
  }

  /** It turns about the x axis. */
  static fromRotationX(angle: number): Mat4 {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return Mat4.fromArray([1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1]);
  }

  /** It turns about the y axis. */
  static fromRotationY(angle: number): Mat4 {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return Mat4.fromArray([cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 0, 0, 0, 1]);
  }

  /** It turns about the z axis. */
  static fromRotationZ(angle: number): Mat4 {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return Mat4.fromArray([cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  }

  /** From the world to the space of an eye, which looks along its -z. Where `up` is no help, the world's -z is up. */
  static lookAt(eye: Vec3Like, target: Vec3Like, up: Vec3Like = Vec3.Y): Mat4 {
    const back = Vec3.from(eye).minus(target).normalized(Vec3.Z);
    const sides = [Vec3.from(up).normalized(Vec3.Y).cross(back), back.cross(Vec3.Z)];
    const top = back.cross(sides.find((side) => side.length() > 1e-5) ?? Vec3.X).normalized();
    const row = (axis: Vec3): Vec4 => Vec4.fromVec3(axis, -axis.dot(eye));
    return new Mat4([row(top.cross(back)), row(top), row(back), Vec4.W]).transposed();
  }

  /** From an eye's space to clip space: x and y from -1 to 1, and depth from 0 at `near` to 1 at `far`. */
  static orthographic(left: number, right: number, bottom: number, top: number, near: number, far: number): Mat4 {
    const scale = Mat4.fromScale({ x: 2 / (right - left), y: 2 / (top - bottom), z: 1 / (near - far) });
    return scale.times(Mat4.fromTranslation({ x: -(left + right) / 2, y: -(bottom + top) / 2, z: near }));
  }

  /** The same in perspective. `fov` is the radians from the bottom to the top, and `aspect` the width over the height. */
  static perspective(fov: number, aspect: number, near: number, far: number): Mat4 {
    const [zoom, depth] = [1 / Math.tan(fov / 2), far / (near - far)];
    return Mat4.fromArray([zoom / aspect, 0, 0, 0, 0, zoom, 0, 0, 0, 0, depth, -1, 0, 0, depth * near, 0]);
  }

  /** Its 16 numbers, column by column. */
  toArray(): number[] {
    return this.columns.flatMap(({ x, y, z, w }) => [x, y, z, w]);
  }

  /** One of them. Rows and columns count from 0. */
  at(row: number, column: number): number {
    const [key, numbers] = [AXES[row], this.columns[column]];
    if (!key || !numbers) throw new RangeError(`a matrix has no row ${row}, column ${column}`);
    return numbers[key];
  }

  /** With its rows as columns. */
  transposed(): Mat4 {
    const [a, b, c, d] = this.columns;
    const row = (key: keyof Vec4Like): Vec4 => new Vec4(a[key], b[key], c[key], d[key]);
    return new Mat4([row("x"), row("y"), row("z"), row("w")]);
  }

  /** By how much it multiplies volumes. It is negative for a mirror. */
  determinant(): number {
    const [a, b, c, d] = this.columns;
    const [[ab, abLow], [cd, cdLow]] = [minors(a, b), minors(c, d)];
    return ab.dot(cdLow) + cd.dot(abLow);
  }

  /** The matrix that undoes it, or all zeros if there is none. */
  inverse(): Mat4 {
    const [a, b, c, d] = this.columns;
    const [[ab, abLow], [cd, cdLow]] = [minors(a, b), minors(c, d)];
    const determinant = ab.dot(cdLow) + cd.dot(abLow);
    // A determinant so much smaller than its terms is only what rounding has left of zero.
    if (!(Math.abs(determinant) > 1e-12 * (abs(ab).dot(abs(cdLow)) + abs(cd).dot(abs(abLow)))))
      return Mat4.fromArray(Array.from({ length: 16 }, () => 0));
    const row = (column: Vec4, upper: Vec3, low: Vec3, by: number): Vec4 =>
      Vec4.fromVec3(upper.times(column.w).minus(low.cross(column)), -upper.dot(column)).dividedBy(by);
    return new Mat4([
      row(b, cd, cdLow, determinant),
      row(a, cd, cdLow, -determinant),
      row(d, ab, abLow, determinant),
      row(c, ab, abLow, -determinant),
    ]).transposed();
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

  /** Where it takes a point, divided by w as a perspective needs. */
  projectPoint({ x, y, z }: Vec3Like): Vec3 {
    const product = this.transform({ x, y, z, w: 1 });
    return product.xyz().dividedBy(product.w);
  }

  /** Where it takes a direction. */
  transformVector({ x, y, z }: Vec3Like): Vec3 {
    return Vec3.from(this.transform({ x, y, z, w: 0 }));
  }
}

/** The 2 by 2 minors of two columns: those of the upper three rows, and those with the lowest. */
function minors(a: Vec4Like, b: Vec4Like): [Vec3, Vec3] {
  const [first, second] = [Vec3.from(a), Vec3.from(b)];
  return [first.cross(second), first.times(b.w).minus(second.times(a.w))];
}

function abs({ x, y, z }: Vec3): Vec3 {
  return new Vec3(Math.abs(x), Math.abs(y), Math.abs(z));
}
