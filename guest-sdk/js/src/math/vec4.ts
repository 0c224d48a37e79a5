import { Vec3, type Vec3Like } from "./vec3";

/** Anything with an x, a y, a z and a w. */
export interface Vec4Like {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

/** Four numbers, such as a shader's parameters or a column of a matrix. No method changes it. */
export class Vec4 {
  declare x: number;
  declare y: number;
  declare z: number;
  declare w: number;

  constructor(x: number, y: number, z: number, w: number) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
  }

  /** (0, 0, 0, 0). Like the other constants, it cannot be changed. */
  static readonly ZERO: Readonly<Vec4> = Object.freeze(new Vec4(0, 0, 0, 0));
  /** (1, 1, 1, 1). */
  static readonly ONE: Readonly<Vec4> = Object.freeze(new Vec4(1, 1, 1, 1));
  /** The x axis. */
  static readonly X: Readonly<Vec4> = Object.freeze(new Vec4(1, 0, 0, 0));
  /** The y axis. */
  static readonly Y: Readonly<Vec4> = Object.freeze(new Vec4(0, 1, 0, 0));
  /** The z axis. */
  static readonly Z: Readonly<Vec4> = Object.freeze(new Vec4(0, 0, 1, 0));
  /** The w axis. */
  static readonly W: Readonly<Vec4> = Object.freeze(new Vec4(0, 0, 0, 1));

  /** A copy of anything with an x, a y, a z and a w. */
  static from({ x, y, z, w }: Vec4Like): Vec4 {
    return new Vec4(x, y, z, w);
  }

  /** From three numbers and a fourth. */
  static fromVec3({ x, y, z }: Vec3Like, w: number): Vec4 {
    return new Vec4(x, y, z, w);
  }

  /** The sum. */
  plus({ x, y, z, w }: Vec4Like): Vec4 {
    return new Vec4(this.x + x, this.y + y, this.z + z, this.w + w);
  }

  /** The difference. */
  minus({ x, y, z, w }: Vec4Like): Vec4 {
    return new Vec4(this.x - x, this.y - y, this.z - z, this.w - w);
  }

  /** Multiplied by a number, or part by part by a vector. */
  times(by: number | Vec4Like): Vec4 {
    const { x, y, z, w } = typeof by === "number" ? vec4(by) : by;
    return new Vec4(this.x * x, this.y * y, this.z * z, this.w * w);
  }

  /** Divided by a number, or part by part by a vector. */
  dividedBy(by: number | Vec4Like): Vec4 {
    const { x, y, z, w } = typeof by === "number" ? vec4(by) : by;
    return new Vec4(this.x / x, this.y / y, this.z / z, this.w / w);
  }

  /** The opposite direction. */
  negated(): Vec4 {
    return this.times(-1);
  }

  /** The dot product. */
  dot({ x, y, z, w }: Vec4Like): number {
    return this.x * x + this.y * y + this.z * z + this.w * w;
  }

  /** How long it is. */
  length(): number {
    return Math.sqrt(this.dot(this));
  }

  /** The square of that, which is quicker. */
  lengthSquared(): number {
    return this.dot(this);
  }

  /** The same direction with length 1, or zero if it has none. */
  normalized(): Vec4 {
    const length = this.length();
    return length > 0 ? this.dividedBy(length) : vec4();
  }

  /** This at 0, and the other at 1. */
  lerp(other: Vec4Like, t: number): Vec4 {
    return Vec4.from(other).minus(this).times(t).plus(this);
  }

  /** Its x, y and z. */
  xyz(): Vec3 {
    return Vec3.from(this);
  }

  /** Whether all parts are the same. */
  equals({ x, y, z, w }: Vec4Like): boolean {
    return this.x === x && this.y === y && this.z === z && this.w === w;
  }

  /** As in `(1, 2, 3, 4)`. */
  toString(): string {
    return `(${this.x}, ${this.y}, ${this.z}, ${this.w})`;
  }
}

/** Four numbers. With one, all are that. */
export function vec4(x = 0, y = x, z = y, w = z): Vec4 {
  return new Vec4(x, y, z, w);
}
