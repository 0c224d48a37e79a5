// The classes that come back as themselves from private state and stores, wherever they lie in a value.

import { Color } from "../math/color";
import { Mat4 } from "../math/mat4";
import { Quat } from "../math/quat";
import { Ray } from "../math/ray";
import { Rect } from "../math/rect";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import { Vec4 } from "../math/vec4";
import { Timer } from "../timer";

/** The key under which a map has its class's name. Readers in other languages pass over it. */
export const CLASS_KEY = "$class";

export const classNames = new Map<unknown, string>();
/** Each gives a value of the class. */
export const samples = new Map<string, () => object>();

export function knowClass(name: string, prototype: object, sample: () => object): void {
  let free = name;
  while (samples.has(free)) free += "'";
  classNames.set(prototype, free);
  samples.set(free, sample);
}

knowClass("Color", Color.prototype, () => new Color(0, 0, 0));
knowClass("Rect", Rect.prototype, () => new Rect());
knowClass("Timer", Timer.prototype, () => new Timer());
knowClass("Mat4", Mat4.prototype, () => Mat4.fromArray(Array.from({ length: 16 }, () => 0)));
knowClass("Ray", Ray.prototype, () => new Ray(Vec3.ZERO, Vec3.Z));

// The build shortens the SDK's names, and `console` shows these.
for (const [name, Class] of Object.entries({ Color, Mat4, Quat, Ray, Rect, Timer, Vec2, Vec3, Vec4 }))
  Object.defineProperty(Class, "name", { value: name });
