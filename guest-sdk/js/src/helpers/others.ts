// Conveniences for the types of sound, tile maps and scenes.

import * as engine from "../engine-types";
import { host } from "../host";
import type { Asset } from "../ids";
import { Vec2 } from "../math/vec2";
import type { ObjectInfo } from "../modules/tiles";
import type { Init, Value } from "../schema/types";
import { decode, type Reader } from "../values/passed";
import { withMethods } from "./extend";

const emitter = withMethods(engine.AudioEmitter, {
  /** Plays from the start. */
  restart(): void {
    Object.assign(this, { playing: true, time: 0 });
  },
  /** Falls silent, and goes back to the start. */
  stop(): void {
    Object.assign(this, { playing: false, time: 0 });
  },
});
export type AudioEmitter = Value<typeof emitter>;
/** Plays a sound from an entity. */
export const AudioEmitter = Object.assign(emitter, {
  /** Plays a sound once, as soon as it is on an entity. */
  once: (sound: string | Asset, more?: Init<AudioEmitter>): AudioEmitter => emitter({ sound, ...more }),
  /** The same, round and round. */
  looping: (sound: string | Asset, more?: Init<AudioEmitter>): AudioEmitter =>
    emitter({ sound, looped: true, ...more }),
});

export type TileMap = engine.TileMap;
/** Shows a map from Tiled, and makes its objects and colliders. */
export const TileMap = Object.assign(engine.TileMap, {
  /** The map of a `.tmx` or `.tmj` file. */
  load: (map: string | Asset, more?: Init<TileMap>): TileMap => engine.TileMap({ map, ...more }),
});

/** Marks an entity that a map has made for one of its objects. */
export const MapObject = withMethods(engine.MapObject, {
  /** All that the map says of the object, unless an edit has removed it. */
  info(): ObjectInfo | undefined {
    const json = host.tiles.describeObject(this.map, this.id);
    if (json === null) return undefined;
    const info: Omit<ObjectInfo, "points"> & { points: [number, number][] } = JSON.parse(json);
    return { ...info, points: info.points.map(([x, y]) => new Vec2(x, y)) };
  },
});
export type MapObject = Value<typeof MapObject>;

/** The scene above this one has ended. */
export const OnSceneReturned = withMethods(engine.OnSceneReturned, {
  /** What that scene gave to `scenes.pop`. */
  value: function (this: engine.OnSceneReturned, fallback?: unknown): unknown {
    return decode(Uint8Array.from(this.bytes), `what \`${this.scene}\` returned`, fallback);
  } as Reader,
});
export type OnSceneReturned = Value<typeof OnSceneReturned>;
