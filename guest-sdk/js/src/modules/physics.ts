// Rays, overlaps and neighbours. A query finds colliders with or without a body, where they were when this system
// began.

import { Physics2D } from "../engine-types";
import { host } from "../host";
import * as check from "../host/checks";
import type { Entity } from "../ids";
import { Vec2, type Vec2Like } from "../math/vec2";

/** Which colliders a query finds. By default it is all that are no triggers. */
export interface Filter {
  /** Only those on this layer or these layers, from 0 to 31. */
  layer?: number | readonly number[];
  /** The same with a bit for each layer, as a collider's `mask`. */
  mask?: number;
  /** Triggers too. */
  triggers?: boolean;
  /** All but this entity. */
  except?: Entity;
}

/** Where a ray ends. */
export interface Hit {
  entity: Entity;
  /** In the world. */
  point: Vec2;
  /** A unit vector out of the surface. */
  normal: Vec2;
  /** From the origin. */
  distance: number;
}

/** A collider that a query has found. */
export interface Found {
  entity: Entity;
  /** That of the entity, in the world. */
  position: Vec2;
  /** From the query's shape or point to the collider's surface, and below zero where they overlap. */
  distance: number;
}

/** One of many circles to look in. */
export interface Probe {
  center: Vec2Like;
  radius: number;
  /** An entity that is not found for it, in place of the filter's. */
  except?: Entity;
}

/** The probes that the engine takes at once. */
const BATCH = 256;
const RECORD = 24;
const ALL = 0xffff_ffff;

function lower(filter: Filter): [mask: number, options: number, except: bigint] {
  const {
    layer,
    mask = ALL,
    triggers = false,
    except = 0n,
  } = check.keys(filter, ["layer", "mask", "triggers", "except"]);
  const bit = (it: number): number => (check.u32(it) < 32 ? 1 << it : check.expected("a layer from 0 to 31", it));
  const layers = layer === undefined ? ALL : [layer].flat().reduce((bits, it) => bits | bit(it), 0);
  return [(check.number(mask) & layers) >>> 0, Number(check.boolean(triggers)), except];
}

function gather(
  ask: typeof host.physics.nearest,
  probes: readonly Probe[],
  height: number,
  most: number,
  filter: Filter,
): Found[][] {
  const [mask, options, ignored] = lower(filter);
  const all = probes.map((): Found[] => []);
  for (let first = 0; first < probes.length; first += BATCH) {
    const some = probes.slice(first, first + BATCH);
    const asked = new DataView(new ArrayBuffer(RECORD * some.length));
    some.forEach(({ center, radius, except = ignored }, index) => {
      const at = RECORD * index;
      asked.setBigUint64(at, check.entity(except), true);
      asked.setFloat32(at + 8, check.vec2(center).x, true);
      asked.setFloat32(at + 12, center.y, true);
      asked.setFloat32(at + 16, check.number(radius), true);
      asked.setFloat32(at + 20, height, true);
    });
    const found = new DataView(ask(new Uint8Array(asked.buffer), Math.min(most, ALL), mask, options).buffer);
    for (let at = 0; at < found.byteLength; at += RECORD) {
      const position = new Vec2(found.getFloat32(at + 8, true), found.getFloat32(at + 12, true));
      all[first + found.getUint32(at + 20, true)]!.push({
        entity: found.getBigUint64(at, true) as Entity,
        position,
        distance: found.getFloat32(at + 16, true),
      });
    }
  }
  return all;
}

/** The first collider on a ray. It passes those that it starts in, and one-way ones unless it comes from above. */
export function raycast(
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  filter: Filter = {},
): Hit | undefined {
  const hit = host.physics.raycast(origin, direction, maxDistance, ...lower(filter));
  return hit
    ? { entity: hit.entity, point: Vec2.from(hit.point), normal: Vec2.from(hit.normal), distance: hit.distance }
    : undefined;
}

/** The colliders that overlap or touch a circle, in no particular order. With a radius of zero they hold the point. */
export function overlapCircle(center: Vec2Like, radius: number, filter: Filter = {}): Found[] {
  return withinEach([{ center, radius }], ALL, filter)[0]!;
}

/** The same for a box. */
export function overlapBox(center: Vec2Like, size: Vec2Like, filter: Filter = {}): Found[] {
  return gather(host.physics.overlapBoxes, [{ center, radius: check.vec2(size).x }], size.y, ALL, filter)[0]!;
}

/** The collider whose surface is nearest to a point. */
export function nearest(point: Vec2Like, maxDistance: number, filter: Filter = {}): Found | undefined {
  return nearestEach([{ center: point, radius: maxDistance }], 1, filter)[0]![0];
}

/** For each circle, up to `most` of the colliders that overlap or touch it. */
export function withinEach(circles: readonly Probe[], most: number, filter: Filter = {}): Found[][] {
  return gather(host.physics.overlapCircles, circles, 0, most, filter);
}

/** The same with the nearest `most`, up to 256, nearest first. */
export function nearestEach(circles: readonly Probe[], most: number, filter: Filter = {}): Found[][] {
  return gather(host.physics.nearest, circles, 0, most, filter);
}

/** The scene's gravity, in pixels a second, each second. */
export function gravity(): Vec2 {
  return Physics2D.get().gravity;
}

/** Changes it. */
export function setGravity(to: Vec2Like): void {
  Physics2D.update((physics) => physics.gravity.set(check.vec2(to)));
}
