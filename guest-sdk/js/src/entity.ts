// Entities one at a time. Each of these is a call into the engine; for many entities, walk a query.

import { Name, OnTeleport, Position2D } from "./engine-types";
import type { Position2D as Position } from "./helpers/plane";
import { transformOf, type WorldTransform } from "./helpers/space";
import { host } from "./host";
import { callable, entity as checked } from "./host/checks";
import type { Entity } from "./ids";
import { Mat4 } from "./math/mat4";
import type { Vec2Like } from "./math/vec2";
import { type Fields, layoutOf } from "./schema/layout";
import { handBack, lend, merge } from "./schema/loans";
import type { AnyType, Made } from "./schema/types";
import { publish } from "./systems/events";
import { fingerprint } from "./utf8";

/** A component's value, or its type for a value with every default. */
export type Part = Made<"component"> | AnyType<"component">;

/** What can be done with an entity. Changing one that is gone does nothing. */
export interface EntityMethods {
  /** Whether it exists. */
  isAlive(): boolean;
  /** Destroys it, and all that are below it. */
  despawn(): void;
  /** Whether it has the component. */
  has(component: AnyType<"component">): boolean;
  /**
   * A copy of a component, if it has one. It throws during a walk that writes this component and has reached the
   * entity's batch.
   */
  get<T extends AnyType<"component">>(component: T): ReturnType<T> | undefined;
  /** Changes a component, and tells whether it has one. It throws as `get` does, and in a parallel system. */
  set(value: Made<"component">): boolean;
  /** Gets a component, lets `change` work on it, and sets it. It tells whether it has one. */
  update<T extends AnyType<"component">>(component: T, change: (value: ReturnType<T>) => unknown): boolean;
  /** Adds components, or replaces those that it has. */
  insert(...parts: Part[]): void;
  /** Takes components away. */
  remove(...components: AnyType<"component">[]): void;
  /** A copy of its `Position2D`, which for a child is in its parent's space. */
  position(): Position | undefined;
  /** Whether it has this `Name`. */
  isNamed(name: string): boolean;
  /** Puts it somewhere else, without its being drawn on the way there. */
  teleport(to: Vec2Like): void;
  /** Its parent, if it has one. */
  parent(): Entity | undefined;
  /** Its children, oldest first. */
  children(): Entity[];
  /** Destroys all that are below it. */
  despawnChildren(): void;
  /** The nearest entity below it with this `Name`, such as a part of a prefab. */
  findBelow(name: string): Entity | undefined;
  /**
   * Moves it under another entity, or with `Entity.NONE` to the top. It throws if either is gone, or the parent is
   * below it.
   */
  setParent(parent: Entity): void;
  /** The same, and it stays where it is in the world: for picking things up and dropping them. */
  setParentInPlace(parent: Entity): void;
  /** Where it is in the world at this moment. For many entities, query `WorldTransform`. */
  worldTransform(): WorldTransform;
}

const NO_FIELDS = {};
const fieldsOf = (part: Part): Fields => (typeof part === "function" ? NO_FIELDS : (part as unknown as Fields));

const methods: EntityMethods & ThisType<Entity> = {
  isAlive() {
    return host.entities.isAlive(checked(this));
  },
  despawn() {
    host.entities.despawn(checked(this));
  },
  has(component) {
    return host.entities.has(checked(this), layoutOf(component, "component").index);
  },
  get(component) {
    const layout = layoutOf(component, "component");
    const bytes = host.entities.get(checked(this), layout.index);
    return (bytes ? layout.decode(bytes) : undefined) as never;
  },
  set(value) {
    const layout = layoutOf(value, "component");
    return host.entities.set(checked(this), layout.index, layout.encode(fieldsOf(value)));
  },
  update(component, change) {
    const layout = layoutOf(component, "component");
    const before = host.entities.get(checked(this), layout.index);
    if (!before) return false;
    const bytes = before.slice();
    const view = new DataView(bytes.buffer);
    const loan = lend(layout, view, 0);
    callable(change)(loan[0] as never);
    handBack(layout, view, 0, loan);
    // What `change` has called may have set it too.
    const present = host.entities.get(this, layout.index);
    if (present && fingerprint(present) !== fingerprint(before)) merge(layout, before, bytes, present);
    return host.entities.set(this, layout.index, bytes);
  },
  insert(...parts) {
    for (const part of parts) {
      const layout = layoutOf(part, "component");
      host.entities.insert(checked(this), layout.index, layout.encode(fieldsOf(part)));
    }
  },
  remove(...components) {
    for (const component of components) host.entities.remove(checked(this), layoutOf(component, "component").index);
  },
  position() {
    return this.get(Position2D) as Position | undefined;
  },
  isNamed(name) {
    return this.get(Name)?.value === name;
  },
  teleport({ x, y }) {
    this.insert(Position2D({ x, y }));
    publish(OnTeleport({ entity: this }));
  },
  parent() {
    return host.hierarchy.parent(this) || undefined;
  },
  children() {
    return host.hierarchy.children(this);
  },
  despawnChildren() {
    for (const child of this.children()) child.despawn();
  },
  findBelow(name) {
    const queue = this.children();
    for (const entity of queue) {
      if (entity.isNamed(name)) return entity;
      for (const child of entity.children()) queue.push(child);
    }
    return undefined;
  },
  setParent(parent) {
    host.hierarchy.setParent(this, parent, false);
  },
  setParentInPlace(parent) {
    host.hierarchy.setParent(this, parent, true);
  },
  worldTransform() {
    return transformOf(Mat4.fromArray(host.hierarchy.worldTransform(this)));
  },
};

// An entity is a bigint, so that it compares by value and costs no object. Its methods must therefore be those of all
// bigints.
for (const [key, value] of Object.entries(methods))
  Object.defineProperty(BigInt.prototype, key, { value, writable: true, configurable: true });

/** Makes an entity. The id works at once; queries see the entity once the system has returned. */
export function spawn(...parts: Part[]): Entity {
  const layouts = parts.map((part) => layoutOf(part, "component"));
  const indices: number[] = [];
  let size = 0;
  for (let at = 0; at < parts.length; at++) size += layouts[at]!.size;
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  for (let at = 0, offset = 0; at < parts.length; at++) {
    const layout = layouts[at]!;
    indices[at] = layout.index;
    layout.put(view, offset, fieldsOf(parts[at]!));
    offset += layout.size;
  }
  return host.entities.spawn(indices, bytes);
}

/**
 * Spawns the entities of a prefab, and gives its root, at a position if one is given. It throws if the file is missing
 * or wrong.
 */
export function spawnPrefab(path: string, at?: Vec2Like): Entity {
  const root = host.scenes.spawnPrefab(path);
  if (at) root.insert(Position2D({ x: at.x, y: at.y }));
  return root;
}

/** The oldest entity that had this `Name` when the system began. It looks at every named entity, so keep the result. */
export function find(name: string): Entity | undefined {
  return host.entities.find(name) ?? undefined;
}

/** As `find`, for one that the scene must have. It throws if there is none. */
export function named(name: string): Entity {
  const entity = find(name);
  if (entity === undefined) throw new Error(`no entity is named \`${name}\``);
  return entity;
}

/** How many entities there were when the system began. */
export function entityCount(): number {
  return host.entities.count();
}
