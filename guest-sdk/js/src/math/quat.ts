import { Mat4 } from "./mat4";
import { Vec2 } from "./vec2";
import { Vec3, type Vec3Like } from "./vec3";
import { Vec4, type Vec4Like } from "./vec4";

/** A rotation in space. Angles are radians, anticlockwise as seen from the tip of the axis. No method changes it. */
export class Quat {
  declare x: number;
  declare y: number;
  declare z: number;
  declare w: number;

  constructor(x = 0, y = 0, z = 0, w = 1) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
  }

  /** No rotation. It cannot be changed. */
  static readonly IDENTITY: Readonly<Quat> = Object.freeze(new Quat());

  /** A turn about an axis of any length. */
  static fromAxisAngle(axis: Vec3Like, angle: number): Quat {
    const { x, y, z } = Vec3.from(axis)
      .normalized()
      .times(Math.sin(angle / 2));
    return new Quat(x, y, z, Math.cos(angle / 2));
  }

  /** A roll about z, then a pitch about x, and then a yaw about y. */
  static fromYawPitchRoll(yaw: number, pitch = 0, roll = 0): Quat {
    return Quat.fromAxisAngle(Vec3.Y, yaw)
      .times(Quat.fromAxisAngle(Vec3.X, pitch))
      .times(Quat.fromAxisAngle(Vec3.Z, roll));
  }

  /** The rotation that points +z in a direction, and +y as near to `up` as it can. If that is no help, it does not roll. */
  static facing({ x, y, z }: Vec3Like, up: Vec3Like = Vec3.Y): Quat {
    const level = Math.hypot(x, z);
    const yaw = level > 0 ? Math.atan2(x, z) : 0;
    const pitch = -Math.atan2(y, level);
    // The parts of `up` along the -x and the +y that those two give.
    const side = up.z * Math.sin(yaw) - up.x * Math.cos(yaw);
    const top = up.y * Math.cos(pitch) + (up.x * Math.sin(yaw) + up.z * Math.cos(yaw)) * Math.sin(pitch);
    const roll = Math.hypot(side, top) > 1e-5 * Math.hypot(up.x, up.y, up.z) ? Math.atan2(side, top) : 0;
    return Quat.fromYawPitchRoll(yaw, pitch, roll);
  }

  /** The Euler angles that give it. The pitch is from -π/2 to π/2, and at either end the roll is 0. */
  toYawPitchRoll(): [yaw: number, pitch: number, roll: number] {
    const { x, y, z, w } = this;
    // Their angles are half of yaw + roll and of yaw - roll. Unlike a matrix, they keep their digits near the poles.
    let sum = new Vec2(w - x, y + z);
    let difference = new Vec2(w + x, y - z);
    const pitch = Math.atan2(2 * (w * x - y * z), sum.length() * difference.length());
    if (sum.length() < 1e-6) sum = difference;
    if (difference.length() < 1e-6) difference = sum;
    const toSum = (from: Vec2): number => Math.atan2(from.cross(sum), from.dot(sum));
    return [toSum(new Vec2(difference.x, -difference.y)), pitch, toSum(difference)];
  }

  /** The matrix that turns as it does. */
  toMat4(): Mat4 {
    const column = (axis: Vec3Like): Vec4 => Vec4.fromVec3(this.rotate(axis), 0);
    return new Mat4([column(Vec3.X), column(Vec3.Y), column(Vec3.Z), new Vec4(0, 0, 0, 1)]);
  }

  /** The other rotation, and then this one. */
  times(other: Vec4Like): Quat {
    const { x, y, z, w } = this;
    return new Quat(
      w * other.x + x * other.w + y * other.z - z * other.y,
      w * other.y - x * other.z + y * other.w + z * other.x,
      w * other.z + x * other.y - y * other.x + z * other.w,
      w * other.w - x * other.x - y * other.y - z * other.z,
    );
  }

  /** A vector, turned by it. */
  rotate(vector: Vec3Like): Vec3 {
    const axis = Vec3.from(this);
    const twice = axis.cross(vector).times(2);
    return twice.times(this.w).plus(vector).plus(axis.cross(twice));
  }

  /** The rotation that undoes it, which is its conjugate. */
  inverse(): Quat {
    return new Quat(-this.x, -this.y, -this.z, this.w);
  }

  /** The dot product. */
  dot(other: Vec4Like): number {
    return this.x * other.x + this.y * other.y + this.z * other.z + this.w * other.w;
  }

  /** It is 1, but for rounding. */
  length(): number {
    return Math.sqrt(this.dot(this));
  }

  /** With length 1, which many products wear away. */
  normalized(): Quat {
    const length = this.length();
    return length > 0 ? new Quat(this.x / length, this.y / length, this.z / length, this.w / length) : new Quat();
  }

  /** The radians of the shortest turn to the other. */
  angleTo(other: Vec4Like): number {
    return 2 * Math.acos(Math.min(Math.abs(this.dot(other)), 1));
  }

  /** This at 0 and the other at 1, by the shortest way and at an even pace. */
  slerp(other: Vec4Like, t: number): Quat {
    const half = this.angleTo(other) / 2;
    const weight = (share: number): number => (half < 1e-6 ? share : Math.sin(half * share));
    const a = weight(1 - t);
    const b = this.dot(other) < 0 ? -weight(t) : weight(t);
    return new Quat(
      this.x * a + other.x * b,
      this.y * a + other.y * b,
      this.z * a + other.z * b,
      this.w * a + other.w * b,
    ).normalized();
  }

  /** Turned towards the target by at most so many radians. */
  rotatedTowards(target: Vec4Like, maxAngle: number): Quat {
    const angle = this.angleTo(target);
    return angle <= maxAngle ? new Quat(target.x, target.y, target.z, target.w) : this.slerp(target, maxAngle / angle);
  }
}
