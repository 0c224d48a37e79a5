// Conveniences for the types of physics.

import * as engine from "../engine-types";
import type { Entity } from "../ids";
import type { Vec2Like } from "../math/vec2";
import type { Init, Value } from "../schema/types";
import { withMethods } from "./extend";

const body = withMethods(engine.RigidBody2D, {
  /** Pushes it for one tick. */
  applyForce(force: Vec2Like): void {
    this.force = this.force.plus(force);
  },
  /** Changes its velocity at once, by this over its mass. */
  applyImpulse(impulse: Vec2Like): void {
    this.impulse = this.impulse.plus(impulse);
  },
  /** Whether it touches something on either side. */
  onWall(): boolean {
    return this.onLeftWall || this.onRightWall;
  },
});
export type RigidBody2D = Value<typeof body>;
/** Has physics move an entity. */
export const RigidBody2D = Object.assign(body, {
  /** A body for something that walks: it does not bounce, and neither floors nor walls hold it back. */
  character: (more?: Init<RigidBody2D>): RigidBody2D => body({ restitution: 0, friction: 0, ...more }),
  /** One that only its velocity moves, such as a platform. */
  kinematic: (more?: Init<RigidBody2D>): RigidBody2D => body({ isKinematic: true, ...more }),
});

export type Collider2D = engine.Collider2D;
/** The shape that an entity collides with, centred on it. */
export const Collider2D = Object.assign(engine.Collider2D, {
  /** A box of this width and height. */
  rectangle: (size: Vec2Like, more?: Init<Collider2D>): Collider2D => engine.Collider2D({ size, ...more }),
  /** A circle. */
  circle: (radius: number, more?: Init<Collider2D>): Collider2D =>
    engine.Collider2D({ radius, shape: "circle", ...more }),
});

const pair = {
  /** The entity that this one met, if it is one of the two. */
  other(this: { a: Entity; b: Entity }, entity: Entity): Entity | undefined {
    return entity === this.a ? this.b : entity === this.b ? this.a : undefined;
  },
};

/** Two colliders have begun to touch. */
export const OnCollision2D = withMethods(engine.OnCollision2D, pair);
export type OnCollision2D = Value<typeof OnCollision2D>;

/** Two colliders have parted. */
export const OnCollisionEnd2D = withMethods(engine.OnCollisionEnd2D, pair);
export type OnCollisionEnd2D = Value<typeof OnCollisionEnd2D>;
