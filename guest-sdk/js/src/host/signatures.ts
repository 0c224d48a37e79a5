// Every function of the WIT, with the checks of its arguments. Those of a `trusted` one are made by the SDK itself.

import type { Asset, Entity } from "../ids";
import type { Vec2Like } from "../math/vec2";
import type { Vec3Like } from "../math/vec3";
import { asset, boolean, entity, i32, listOf, number, oneOf, string, u32, vec2, vec3 } from "./checks";

export type Check<T = never> = (value: T) => unknown;
/** It is no function until `connect` has put one in its place. */
type Signature<A extends unknown[], R> = (...values: A) => R;

function takes<A extends unknown[]>(...checks: { [I in keyof A]: Check<A[I]> }): <R = void>() => Signature<A, R> {
  return () => checks as never;
}

function trusted<F>(): F {
  return null as F;
}

const bytes = (value: Uint8Array): Uint8Array => value;
const voice = entity;
const scope = oneOf("session", "persistent");
const level = oneOf("trace", "info", "warn", "error");
const area = ({ x, y, width, height }: Area): Area => ({
  x: i32(x),
  y: i32(y),
  width: u32(width),
  height: u32(height),
});
const style = (value: TextStyle): TextStyle => value;
const surface = (value: Surface): Surface => value;

export type LoadStatus = "unloaded" | "loading" | "loaded" | "failed";
export type Area = { x: number; y: number; width: number; height: number };
export type TextStyle = { font: bigint; size: number; lineHeight: number; wrap: number; options: number };
export type Surface = { onScreen: boolean; layer: number; follow: bigint };
type ButtonState = { pressed: boolean; justPressed: boolean; justReleased: boolean };
type ModInfo = {
  name: string;
  version: string;
  description: string;
  status: "on" | "off" | "skipped" | "failed";
  reason: string;
};

export const signatures = {
  animation: {
    defineMachine: takes(string, string)<Asset>(),
    defineSheet: takes(string, string, listOf(u32))<Asset>(),
    clips: takes(asset)<[string, number][]>(),
  },
  assets: {
    load: takes(string)<Asset>(),
    loadNow: takes(string)<Asset>(),
    status: takes(asset)<LoadStatus>(),
    progress: takes(asset)<number>(),
    problem: takes(asset)<string | null>(),
    path: takes(asset)<string | null>(),
    kind: takes(asset)<string | null>(),
    imageSize: takes(asset)<[number, number] | null>(),
    retain: takes(asset)(),
    release: takes(asset)(),
    unload: takes(asset)(),
    collect: trusted<() => void>(),
    stats: trusted<() => [string, bigint][]>(),
    read: takes(string)<Uint8Array>(),
    changers: takes(string)<string[]>(),
    readWith: takes(string, listOf(u32))<Uint8Array>(),
    revision: trusted<() => bigint>(),
    list: takes(string)<string[]>(),
  },
  audio: {
    play: takes(asset, number, number)<bigint>(),
    stop: takes(voice, number)(),
    stopAll: takes(number)(),
    fadeIn: takes(voice, number)(),
    seek: takes(voice, number)(),
    setPaused: takes(voice, boolean)(),
    setVolume: takes(voice, number)(),
    setPan: takes(voice, number)(),
    setPitch: takes(voice, number)(),
    setLooped: takes(voice, boolean)(),
    setPriority: takes(voice, i32)(),
    setRealTime: takes(voice, boolean)(),
    setLingering: takes(voice, boolean)(),
    setPosition: takes(voice, vec2, number, number)(),
    setSpacing: takes(voice, number)(),
    status: takes(voice)<{ time: number; duration: number; paused: boolean } | null>(),
    duration: takes(asset)<number | null>(),
    playMusic: takes(asset, number, number, number)<bigint>(),
    stopMusic: takes(number)(),
    music: trusted<() => [bigint, Asset] | null>(),
    setBusVolume: takes(u32, number)(),
    busVolume: takes(u32)<number>(),
    setMasterPaused: takes(boolean)(),
    masterPaused: trusted<() => boolean>(),
  },
  batches: {
    rows: trusted<(query: number) => number[]>(),
    entities: trusted<(query: number, batch: number) => Entity[]>(),
    has: trusted<(query: number, batch: number, term: number) => boolean>(),
    read: trusted<(query: number, batch: number, term: number) => Uint8Array>(),
    write: trusted<(query: number, batch: number, term: number, column: Uint8Array) => void>(),
  },
  camera: {
    worldToScreen: takes(vec2)<Vec2Like>(),
    screenToWorld: takes(vec2)<Vec2Like>(),
    project: takes(vec3)<Vec2Like | null>(),
    rayThrough: takes(vec2)<{ origin: Vec3Like; direction: Vec3Like }>(),
  },
  draw: {
    shapes: trusted<(surface: Surface, shapes: Uint8Array) => void>(),
    text: takes(surface, string, style, vec2, vec2, u32, u32)(),
    colliders: trusted<() => void>(),
  },
  entities: {
    spawn: trusted<(components: number[], values: Uint8Array) => Entity>(),
    despawn: trusted<(entity: bigint) => void>(),
    isAlive: trusted<(entity: bigint) => boolean>(),
    insert: trusted<(entity: bigint, component: number, value: Uint8Array) => void>(),
    remove: trusted<(entity: bigint, component: number) => void>(),
    has: trusted<(entity: bigint, component: number) => boolean>(),
    get: trusted<(entity: bigint, component: number) => Uint8Array | null>(),
    set: trusted<(entity: bigint, component: number, value: Uint8Array) => boolean>(),
    find: takes(string)<Entity | null>(),
    count: trusted<() => number>(),
  },
  events: {
    publish: trusted<(event: number, priority: number, value: Uint8Array) => void>(),
    count: trusted<(inbox: number) => number>(),
    read: trusted<(inbox: number) => Uint8Array>(),
    edit: trusted<(inbox: number, index: number, value: Uint8Array) => void>(),
    cancel: trusted<(inbox: number, index: number) => void>(),
    setSubscribed: trusted<(inbox: number, subscribed: boolean) => void>(),
  },
  game: {
    quit: trusted<() => void>(),
    setFullscreen: takes(boolean)(),
    isFullscreen: trusted<() => boolean>(),
    saveOptions: trusted<() => void>(),
    swap: takes(string, string)(),
  },
  hierarchy: {
    setParent: takes(entity, entity, boolean)(),
    parent: takes(entity)<Entity>(),
    children: takes(entity)<Entity[]>(),
    worldTransform: takes(entity)<number[]>(),
  },
  input: {
    action: takes(string)<ButtonState>(),
    axis: takes(string)<{ value: number; delta: number }>(),
    button: takes(string)<ButtonState>(),
    firstPressed: trusted<() => string | null>(),
    usesGamepad: trusted<() => boolean>(),
    mousePosition: trusted<() => Vec2Like>(),
    mouseDelta: trusted<() => Vec2Like>(),
    mouseWheel: trusted<() => Vec2Like>(),
    setRelativeMouse: takes(boolean)(),
    pads: trusted<() => number[]>(),
    actions: trusted<() => string[]>(),
    axes: trusted<() => string[]>(),
    actionBindings: takes(string)<string[]>(),
    axisBindings: takes(string)<string[]>(),
    bindAction: takes(string, listOf(string))(),
    bindAxis: takes(string, listOf(string))(),
    resetBindings: trusted<() => void>(),
  },
  log: {
    write: takes(level, string)(),
    writeIn: takes(string, level, string)(),
    fail: takes(string)<never>(),
    mark: takes(string)(),
  },
  models: {
    bones: takes(asset)<[string, number | null][]>(),
    findBone: takes(asset, string)<number | null>(),
    boneTransform: takes(entity, u32)<number[]>(),
    bounds: takes(asset)<number[]>(),
    morphTargets: takes(asset)<string[]>(),
  },
  mods: {
    list: trusted<() => ModInfo[]>(),
    isEnabled: takes(string)<boolean>(),
    setEnabled: takes(string, boolean)(),
    setEnabledHere: takes(string, boolean)(),
    refresh: trusted<() => void>(),
  },
  physics: {
    raycast: takes(vec2, vec2, number, u32, u32, entity)<{
      entity: Entity;
      point: Vec2Like;
      normal: Vec2Like;
      distance: number;
    } | null>(),
    overlapCircles: takes(bytes, u32, u32, u32)<Uint8Array>(),
    overlapBoxes: takes(bytes, u32, u32, u32)<Uint8Array>(),
    nearest: takes(bytes, u32, u32, u32)<Uint8Array>(),
  },
  profiler: {
    begin: takes(string)(),
    end: trusted<() => void>(),
  },
  random: {
    next: trusted<() => bigint>(),
  },
  resources: {
    get: trusted<(resource: number) => Uint8Array>(),
    set: trusted<(resource: number, value: Uint8Array) => void>(),
  },
  saves: {
    save: takes(string, bytes)(),
    saveBelow: takes(string, bytes)(),
    load: takes(string)(),
    delete: takes(string)(),
    slots: trusted<() => string[]>(),
    summary: takes(string)<Uint8Array | null>(),
    savedAt: takes(string)<bigint | null>(),
  },
  scenes: {
    switch: takes(string, bytes, boolean)(),
    switchAll: takes(string, bytes)(),
    push: takes(string, bytes, boolean)(),
    pop: takes(bytes)(),
    cut: trusted<() => void>(),
    fade: takes(number, number, number, number)(),
    slide: takes(number, oneOf("left", "right", "up", "down"))(),
    drive: takes(string, bytes)(),
    block: trusted<() => void>(),
    proceed: trusted<() => void>(),
    finish: trusted<() => void>(),
    phase: trusted<() => "idle" | "covering" | "loading" | "revealing">(),
    changeProgress: trusted<() => number>(),
    preload: takes(string, boolean)(),
    dropPreload: takes(string)(),
    status: takes(string)<LoadStatus>(),
    progress: takes(string)<number>(),
    stack: trusted<() => string[]>(),
    current: trusted<() => string>(),
    argument: trusted<() => Uint8Array>(),
    setTimeScale: takes(number)(),
    spawnPrefab: takes(string)<Entity>(),
    checkPrefab: takes(string)(),
  },
  store: {
    get: takes(scope, string)<Uint8Array | null>(),
    set: takes(scope, string, bytes)(),
    remove: takes(scope, string)(),
    keys: takes(scope, string)<string[]>(),
  },
  text: {
    measure: takes(string, style)<Vec2Like>(),
  },
  tiles: {
    describe: takes(entity)<string>(),
    describeTile: takes(entity, u32)<string | null>(),
    describeObject: takes(entity, u32)<string | null>(),
    findLayer: takes(entity, string)<number>(),
    findTile: takes(entity, string)<number>(),
    grid: takes(entity, u32)<[number, number, number, number, number, number]>(),
    get: takes(entity, u32, i32, i32)<number>(),
    read: takes(entity, u32, area)<number[]>(),
    write: takes(entity, u32, area, listOf(u32))(),
  },
  ui: {
    focus: takes(entity)(),
    reveal: takes(entity)(),
    focused: trusted<() => Entity>(),
    hovered: trusted<() => Entity>(),
    rect: takes(entity)<[Vec2Like, Vec2Like] | null>(),
  },
};
