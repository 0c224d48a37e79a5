import { expected } from "../host/checks";
import { lerp } from "./scalar";

/** A colour, or its text: `"#rgb"` or `"#rrggbb"`, each with an optional alpha. */
export type ColorLike = Readonly<Pick<Color, "r" | "g" | "b" | "a">> | `#${string}`;

/** An sRGB colour with straight alpha. Channels go from 0 to 1. The named ones cannot be changed. */
export class Color {
  declare r: number;
  declare g: number;
  declare b: number;
  declare a: number;

  constructor(r: number, g: number, b: number, a = 1) {
    this.r = r;
    this.g = g;
    this.b = b;
    this.a = a;
  }

  static readonly TRANSPARENT: Readonly<Color> = Object.freeze(new Color(0, 0, 0, 0));
  static readonly BLACK: Readonly<Color> = Object.freeze(new Color(0, 0, 0));
  static readonly WHITE: Readonly<Color> = Object.freeze(new Color(1, 1, 1));
  static readonly RED: Readonly<Color> = Object.freeze(new Color(1, 0, 0));
  static readonly GREEN: Readonly<Color> = Object.freeze(new Color(0, 1, 0));
  static readonly BLUE: Readonly<Color> = Object.freeze(new Color(0, 0, 1));
  static readonly YELLOW: Readonly<Color> = Object.freeze(new Color(1, 1, 0));

  /** An opaque colour from `0xRRGGBB`. */
  static hex(rgb: number): Color {
    return new Color(((rgb >> 16) & 255) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255);
  }

  /** A copy of a colour, or the one that a text such as `"#f80"` stands for. */
  static from(color: ColorLike | string): Color {
    if (typeof color === "object" && color !== null) {
      const { r, g, b, a } = color;
      if (typeof r === "number" && typeof g === "number" && typeof b === "number" && typeof a === "number")
        return new Color(r, g, b, a);
    } else if (typeof color === "string" && /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(color)) {
      const digits = color.length <= 5 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
      const channel = (at: number): number => parseInt(digits.slice(at, at + 2) || "ff", 16) / 255;
      return new Color(channel(0), channel(2), channel(4), channel(6));
    }
    return expected('a colour, such as Color.RED or "#ff8800"', color);
  }

  /** The same colour with another alpha. */
  withAlpha(a: number): Color {
    return new Color(this.r, this.g, this.b, a);
  }

  /** This at 0, and the other at 1. */
  lerp(other: ColorLike, t: number): Color {
    const { r, g, b, a } = Color.from(other);
    return new Color(lerp(this.r, r, t), lerp(this.g, g, t), lerp(this.b, b, t), lerp(this.a, a, t));
  }
}
