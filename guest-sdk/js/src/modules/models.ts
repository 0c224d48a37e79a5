// The bones and morph targets of 3D models. Every node of a model counts as a bone, and one that is still loading has
// none.

import { Model3D } from "../engine-types";
import { transformOf, type WorldTransform } from "../helpers/space";
import { host } from "../host";
import type { Asset, Entity } from "../ids";
import { Mat4 } from "../math/mat4";
import { Vec3 } from "../math/vec3";

/** A node of a model. */
export interface Bone {
  /** It may be empty. */
  name: string;
  /** An earlier bone's number. */
  parent: number | undefined;
}

/** The skeleton. A bone's number is its place in this list. */
export const bones = (model: Asset): Bone[] =>
  host.models.bones(model).map(([name, parent]) => ({ name, parent: parent ?? undefined }));
/** The number of the first bone of this name. */
export const findBone = (model: Asset, name: string): number | undefined =>
  host.models.findBone(model, name) ?? undefined;
/** From a bone's space to the entity's, as it was last posed. It throws if the entity has no such bone. */
export const boneTransform = (entity: Entity, bone: number): Mat4 =>
  Mat4.fromArray(host.models.boneTransform(entity, bone));
/** The names that `MorphWeights` takes. */
export const morphTargets = (model: Asset): string[] => host.models.morphTargets(model);

/** Where a bone of the entity's model is in the world, if the model has loaded and has it. */
export function boneInWorld(entity: Entity, name: string): WorldTransform | undefined {
  const model = entity.get(Model3D)?.model;
  const bone = model === undefined ? undefined : findBone(model, name);
  return bone === undefined
    ? undefined
    : transformOf(entity.worldTransform().toMat4().times(boneTransform(entity, bone)));
}

/** The least and the greatest corner of a box that holds the model at rest. */
export function bounds(model: Asset): { min: Vec3; max: Vec3 } | undefined {
  const numbers = host.models.bounds(model);
  const corner = (at: number): Vec3 => new Vec3(numbers[at]!, numbers[at + 1]!, numbers[at + 2]!);
  return numbers.length > 0 ? { min: corner(0), max: corner(3) } : undefined;
}
