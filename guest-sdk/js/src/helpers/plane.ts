// Conveniences for the engine's types of the 2D world.

import * as engine from "../engine-types";
import type { Asset, Entity } from "../ids";
import type { ColorLike } from "../math/color";
import { Vec2, type Vec2Like } from "../math/vec2";
import { measure } from "../modules/text";
import type { Init, Value } from "../schema/types";
import { inheriting, withMethods } from "./extend";

/** Where an entity is, in pixels with y up. It is a `Vec2`, and is made from one with `Position2D(vector)`. */
export const Position2D = inheriting(engine.Position2D, Vec2);
export type Position2D = Value<typeof Position2D>;

/** Pixels a second. It is a `Vec2`. */
export const Velocity2D = inheriting(engine.Velocity2D, Vec2);
export type Velocity2D = Value<typeof Velocity2D>;

/** How many times its natural size an entity is. It is a `Vec2`. */
export const Scale2D = inheriting(engine.Scale2D, Vec2);
export type Scale2D = Value<typeof Scale2D>;

const rotation = withMethods(engine.Rotation2D, {
  /** Where the x axis points. */
  direction(): Vec2 {
    return Vec2.fromAngle(this.angle);
  },
});
export type Rotation2D = Value<typeof rotation>;
/** Radians anticlockwise. */
export const Rotation2D = Object.assign(rotation, {
  /** The turn that points the x axis along a direction. */
  towards: ({ x, y }: Vec2Like): Rotation2D => rotation({ angle: Math.atan2(y, x) }),
});

export type Name = engine.Name;
/** What `find` knows an entity by. */
export const Name = Object.assign(engine.Name, {
  /** The component with this name. */
  of: (value: string): Name => engine.Name({ value }),
});

export type Parent = engine.Parent;
/** Makes an entity a child. A query can read it, and cannot write it. */
export const Parent = Object.assign(engine.Parent, {
  /** The component that makes an entity a child of this one. */
  of: (parent: Entity): Parent => engine.Parent({ parent }),
});

export type Sprite = engine.Sprite;
/** An image, or a box of one colour. */
export const Sprite = Object.assign(engine.Sprite, {
  /** A sprite that shows an image of the package. */
  load: (texture: string | Asset, more?: Init<Sprite>): Sprite => engine.Sprite({ texture, ...more }),
  /** A box of one colour. */
  solid: (size: Vec2Like, color: ColorLike, more?: Init<Sprite>): Sprite =>
    engine.Sprite({ scale: size, tint: color, ...more }),
});

/** A text in the world. */
export const WorldText = withMethods(engine.WorldText, {
  /** The size of its box, before any `Scale2D`. */
  measure(): Vec2 {
    const { font, size, lineHeight, wrap, align, bold, italic } = this;
    return measure(this.text, { font, size, lineHeight, wrap, align, bold, italic });
  },
});
export type WorldText = Value<typeof WorldText>;

/** What of the 2D world is in sight. */
export const Camera2D = withMethods(engine.Camera2D, {
  /** Follows an entity, about `smoothing` seconds behind it, by default as before. `Entity.NONE` stops following. */
  follow(target: Entity, smoothing?: number): void {
    this.target = target;
    this.smoothing = smoothing ?? this.smoothing;
  },
  /** Shakes by up to `intensity` pixels, dying away over `duration` seconds, unless it is shaking harder already. */
  shake(intensity: number | Vec2Like, duration: number): void {
    const pixels = Vec2.ONE.times(intensity);
    if (pixels.length() * this.shakeDuration < Vec2.from(this.shakeIntensity).length() * this.shakeTime) return;
    this.shakeIntensity = pixels;
    this.shakeDuration = this.shakeTime = duration;
  },
});
export type Camera2D = Value<typeof Camera2D>;
