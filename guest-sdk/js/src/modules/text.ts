import { host } from "../host";
import { Vec2 } from "../math/vec2";
import { lowerStyle, type Style } from "./text-style";

export type { Style };

/**
 * The width of the widest line and the height of all lines, for a text of up to 4,096 bytes. The size is 16 by default.
 */
export function measure(text: string, style: Style = {}): Vec2 {
  return Vec2.from(host.text.measure(text, lowerStyle(style, 16)));
}
