import { Vec2, type Vec2Like } from "./vec2";

/** Anything with a corner and a size. */
export type RectLike = Readonly<Pick<Rect, "x" | "y" | "width" | "height">>;

/** A rectangle, from the corner with the least coordinates. */
export class Rect {
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;

  constructor(x = 0, y = 0, width = 0, height = 0) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }

  /** The smallest upright one that holds the points. */
  static around(points: readonly Vec2Like[]): Rect {
    const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return new Rect(x, y, Math.max(...xs) - x, Math.max(...ys) - y);
  }

  /** The corner with the least coordinates. */
  min(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  /** The corner with the greatest. */
  max(): Vec2 {
    return new Vec2(this.x + this.width, this.y + this.height);
  }

  /** All four corners. */
  corners(): Vec2[] {
    const [min, max] = [this.min(), this.max()];
    return [min, new Vec2(max.x, min.y), max, new Vec2(min.x, max.y)];
  }

  /** The width and height. */
  size(): Vec2 {
    return new Vec2(this.width, this.height);
  }

  /** The middle. */
  center(): Vec2 {
    return new Vec2(this.x + this.width / 2, this.y + this.height / 2);
  }

  /** Whether it has no area. */
  isEmpty(): boolean {
    return !(this.width > 0 && this.height > 0);
  }

  /** Whether the point is inside or on the edge. */
  contains({ x, y }: Vec2Like): boolean {
    return x >= this.x && y >= this.y && x <= this.x + this.width && y <= this.y + this.height;
  }
}
