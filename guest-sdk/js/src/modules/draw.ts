// Shapes and text that belong to no entity. What a system draws shows until that system runs again, so draw on every
// tick.

import { host } from "../host";
import * as check from "../host/checks";
import type { Surface } from "../host/signatures";
import type { Entity } from "../ids";
import { Color, type ColorLike } from "../math/color";
import type { RectLike } from "../math/rect";
import { clamp } from "../math/scalar";
import type { Vec2Like } from "../math/vec2";
import { call } from "../runtime/call";
import { lowerStyle, type Style } from "./text-style";

/** Where and how to draw. By default it is in the world, in front of everything there. */
export interface Pen {
  /** Draws on the screen, with y down from its top left, below the widgets. A mod needs `ui`. */
  screen?: boolean;
  /** In front of the sprites of this layer, and behind those of higher ones. */
  layer?: number;
  /** Points count from this entity, and glide with it between ticks. */
  follow?: Entity;
  /** The width of lines. The default, 0, is one pixel of the screen at any zoom. */
  width?: number;
}

/** The same for a text, whose size is 14 by default. */
export interface TextPen extends Pen, Style {
  /**
   * The point of its box that lies on its place, from (0, 0) at the top left to (1, 1): in the world its middle, on the
   * screen (0, 0).
   */
  origin?: Vec2Like;
  /** The colour of its thin outline, which is black by default. */
  outline?: ColorLike;
}

const KEYS = ["screen", "layer", "follow", "width"];
const FRONT = 2 ** 31 - 1;
const THIN: Pen = {};
/** Shapes wait here, so that many cost one call to the engine. Each is seven words. */
const floats = new Float32Array(7 * 256);
const words = new Uint32Array(floats.buffer);
let end = 0;
let surface: Surface = { onScreen: false, layer: FRONT, follow: 0n };

function flush(): void {
  if (end > 0) host.draw.shapes(surface, new Uint8Array(floats.buffer, 0, 4 * end));
  end = 0;
}

function choose({ screen = false, layer = FRONT, follow = 0n as Entity }: Pen): void {
  if (screen === surface.onScreen && layer === surface.layer && follow === surface.follow) return;
  flush();
  surface = { onScreen: check.boolean(screen), layer: check.i32(layer), follow: check.entity(follow) };
}

function bits(color: ColorLike): number {
  const { r, g, b, a } = color instanceof Color ? color : Color.from(color);
  const high = (clamp(r * 255 + 0.5, 0, 255) << 24) | (clamp(g * 255 + 0.5, 0, 255) << 16);
  return (high | (clamp(b * 255 + 0.5, 0, 255) << 8) | clamp(a * 255 + 0.5, 0, 255)) >>> 0;
}

function needSystem(): void {
  if (call.system < 0) throw new Error("only a system can draw");
}

function shape(kind: number, a: Vec2Like, x: number, y: number, color: ColorLike, pen: Pen): void {
  needSystem();
  choose(pen === THIN ? pen : check.keys(pen, KEYS));
  if (end === floats.length) flush();
  if (end === 0) call.pending.push(flush);
  words[end] = kind;
  words[end + 1] = bits(color);
  floats[end + 2] = check.vec2(a).x;
  floats[end + 3] = a.y;
  floats[end + 4] = check.number(x);
  floats[end + 5] = y;
  floats[end + 6] = pen.width ?? 0;
  end += 7;
}

/** A line with round ends. */
export const line = (from: Vec2Like, to: Vec2Like, color: ColorLike, pen = THIN): void =>
  shape(0, from, check.vec2(to).x, to.y, color, pen);
/** A line with a head. */
export const arrow = (from: Vec2Like, to: Vec2Like, color: ColorLike, pen = THIN): void =>
  shape(1, from, check.vec2(to).x, to.y, color, pen);
/** The edge of a box. */
export const rect = (box: RectLike, color: ColorLike, pen = THIN): void =>
  shape(2, box, box.x + box.width, box.y + box.height, color, pen);
/** A box. */
export const filledRect = (box: RectLike, color: ColorLike, pen = THIN): void =>
  shape(3, box, box.x + box.width, box.y + box.height, color, pen);
/** The edge of a circle. */
export const circle = (center: Vec2Like, radius: number, color: ColorLike, pen = THIN): void =>
  shape(4, center, radius, radius, color, pen);
/** A circle. */
export const filledCircle = (center: Vec2Like, radius: number, color: ColorLike, pen = THIN): void =>
  shape(5, center, radius, radius, color, pen);

/** A text of up to 4,096 bytes. */
export function text(at: Vec2Like, content: string, color: ColorLike, pen: TextPen = {}): void {
  needSystem();
  const style = lowerStyle(pen, 14, [...KEYS, "origin", "outline"]);
  const { origin = pen.screen ? { x: 0, y: 0 } : { x: 0.5, y: 0.5 }, outline = Color.BLACK } = pen;
  choose(pen);
  flush();
  host.draw.text(surface, content, style, at, origin, bits(color), bits(outline));
}

/** Every collider and contact, as the overlay shows them. */
export function colliders(): void {
  needSystem();
  flush();
  host.draw.colliders();
}
