/** Anything with an x, a y, a z and a w. */
export interface Vec4Like {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

/** Four numbers, such as a shader's parameters or a column of a matrix. */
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
}

/** Four numbers. With one, all are that. */
export function vec4(x = 0, y = x, z = y, w = z): Vec4 {
  return new Vec4(x, y, z, w);
}
