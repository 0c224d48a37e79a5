// Write Caffeine games and mods in JavaScript or TypeScript. This is the module `caffeine`.

import "./globals/declarations";

// A name that is exported on its own line goes over the plain one of the engine's types.
export * from "./engine-types";
export {
  AnimationMachine,
  Animator,
  MorphWeights,
  OnAnimation,
  OnModAnimation,
  SkeletalAnimator,
} from "./helpers/animators";
export { Collider2D, OnCollision2D, OnCollisionEnd2D, RigidBody2D } from "./helpers/bodies";
export { AudioEmitter, MapObject, OnSceneReturned, TileMap } from "./helpers/others";
export {
  Camera2D,
  Name,
  Parent,
  Position2D,
  Rotation2D,
  Scale2D,
  Sprite,
  Velocity2D,
  WorldText,
} from "./helpers/plane";
export { Camera3D, Model3D, Transform3D, WorldTransform } from "./helpers/space";

export { component, event, record, resource, type TypeOptions } from "./schema/define";
export * as field from "./schema/field";
export type { Field } from "./schema/field-base";
export type { ComponentType, EventType, Init, RecordType, ResourceType, Value } from "./schema/types";
export { arrayOf, mapOf, setOf } from "./values/shape";
export { state, type StateOptions } from "./values/state";

export {
  inScenes,
  onFirstTick,
  onResume,
  onStart,
  onStop,
  order,
  type ResumeReason,
  system,
  type SystemOptions,
  withPriority,
} from "./systems/app";
export { type Events, publish } from "./systems/events";
export * as priority from "./systems/priority";
export type { Query } from "./systems/query";
export { optional, query, single, write } from "./systems/terms";

export { entityCount, find, named, type Part, spawn, spawnPrefab } from "./entity";
export { Asset, Entity } from "./ids";
export { time } from "./time";
export { Timer } from "./timer";

export { Color, type ColorLike } from "./math/color";
export { Mat4 } from "./math/mat4";
export { Quat } from "./math/quat";
export { Ray } from "./math/ray";
export { Rect, type RectLike } from "./math/rect";
export * as math from "./math/scalar";
export { Vec2, vec2, type Vec2Like } from "./math/vec2";
export { Vec3, vec3, type Vec3Like } from "./math/vec3";
export { Vec4, vec4, type Vec4Like } from "./math/vec4";

export * as animation from "./modules/animation";
export * as assets from "./modules/assets";
export * as audio from "./modules/audio";
export * as camera from "./modules/camera";
export * as draw from "./modules/draw";
export { type DataFile, dataFile } from "./modules/files";
export * as game from "./modules/game";
export * as input from "./modules/input";
export * as log from "./modules/log";
export * as models from "./modules/models";
export * as mods from "./modules/mods";
export * as physics from "./modules/physics";
export * as profiler from "./modules/profiler";
export * as random from "./modules/random";
export * as saves from "./modules/saves";
export * as scenes from "./modules/scenes";
export * as store from "./modules/store";
export * as text from "./modules/text";
export * as tiles from "./modules/tiles";
export * as ui from "./modules/ui";
export { Voice } from "./modules/voice";
