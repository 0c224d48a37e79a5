import { boolean, keys, number, oneOf } from "../host/checks";
import type { TextStyle } from "../host/signatures";
import type { Asset } from "../ids";
import { handle } from "../schema/kinds";

/** All that decides where the glyphs of a text go. */
export interface Style {
  /** A `.ttf` or `.otf` file. With none it is Noto Sans. */
  font?: Asset | string;
  /** Pixels to the em. */
  size?: number;
  /** From one line to the next, as a multiple of `size`. It is 1.25 by default. */
  lineHeight?: number;
  /** The width at which lines are broken. With 0 they are not. */
  wrap?: number;
  /** How the lines line up with one another. */
  align?: "left" | "center" | "right";
  bold?: boolean;
  italic?: boolean;
}

const KEYS = ["font", "size", "lineHeight", "wrap", "align", "bold", "italic"];
const ALIGNS = ["left", "center", "right"] as const;
const checkAlign = oneOf(...ALIGNS);

export function lowerStyle(style: Style, defaultSize: number, otherKeys: readonly string[] = []): TextStyle {
  const {
    font = 0n,
    size = defaultSize,
    lineHeight = 1.25,
    wrap = 0,
    align = "left",
    bold = false,
    italic = false,
  } = keys(style, [...KEYS, ...otherKeys]);
  const options = Number(boolean(bold)) | (Number(boolean(italic)) << 1) | (ALIGNS.indexOf(checkAlign(align)) << 2);
  return { font: handle(font), size: number(size), lineHeight: number(lineHeight), wrap: number(wrap), options };
}
