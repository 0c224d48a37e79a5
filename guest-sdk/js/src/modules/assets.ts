// The files of the package. Paths start at the folder of `caffeine.toml`, and one that leaves the package throws.

import { host } from "../host";
import type { Asset } from "../ids";
import { Vec2 } from "../math/vec2";
import { jsonOf, textOf } from "./files";

/** How far a load has come. A background load ends only between ticks. */
export type Status = "unloaded" | "loading" | "loaded" | "failed";

/** What the cache holds. */
export interface Stats {
  /** Bytes in the loaded assets. */
  cachedBytes: number;
  /** Past this, assets that are not in use are dropped. */
  budgetBytes: number;
  loading: number;
  loaded: number;
  failed: number;
  /** Assets that cannot be dropped. */
  inUse: number;
  /** How many are loaded of each kind, such as `image`. */
  kinds: Record<string, number>;
}

/** The handle of a file, which loads in the background unless it has already. A missing or broken one is logged. */
export const load = (file: string): Asset => host.assets.load(file);
/** The same, but it has loaded or failed when this returns. The game stands still meanwhile. */
export const loadNow = (file: string): Asset => host.assets.loadNow(file);
/** How far the load has come. */
export const status = (asset: Asset): Status => host.assets.status(asset);
/** The same as a number from 0 to 1. */
export const progress = (asset: Asset): number => host.assets.progress(asset);
/** Why its last load failed, if it did. */
export const problem = (asset: Asset): string | undefined => host.assets.problem(asset) ?? undefined;
/** The file that a handle stands for. */
export const path = (asset: Asset): string | undefined => host.assets.path(asset) ?? undefined;
/** What a loaded asset is: `image`, `font`, `shader`, `sheet`, `machine`, `map`, `model`, `sound` or `bytes`. */
export const kind = (asset: Asset): string | undefined => host.assets.kind(asset) ?? undefined;
/** Keeps an asset in memory until as many `release`, or until this scene ends. */
export const retain = (asset: Asset): void => host.assets.retain(asset);
/** Undoes one `retain`. */
export const release = (asset: Asset): void => host.assets.release(asset);
/** Drops an asset after this tick, unless it is in use. */
export const unload = (asset: Asset): void => host.assets.unload(asset);
/** Drops every asset that is not in use, after this tick. */
export const collect = (): void => host.assets.collect();
/** The bytes of any file of up to 64 MiB. It throws if there is none. */
export const read = (file: string): Uint8Array => host.assets.read(file);
/** A text file in UTF-8 or UTF-16, without its byte order mark, and with `\n` for each `\r\n`. */
export const readText = (file: string): string => textOf(file, read(file));
/** A JSON file, which may have comments and trailing commas. For one that is needed all the time, see `dataFile`. */
export const readJson = (file: string): unknown => jsonOf(file, read(file));
/** The names in a folder, in order. That of a folder ends in `/`. The package's own folder is `.`. */
export const list = (folder: string): string[] => host.assets.list(folder);

/** The size of an image in pixels, once it is loaded. */
export function imageSize(asset: Asset): Vec2 | undefined {
  const size = host.assets.imageSize(asset);
  return size ? new Vec2(...size) : undefined;
}

/** What the cache holds. */
export function stats(): Stats {
  const all = Object.fromEntries(host.assets.stats().map(([name, figure]) => [name, Number(figure)]));
  const {
    "cached-bytes": cachedBytes = 0,
    "budget-bytes": budgetBytes = 0,
    loading = 0,
    loaded = 0,
    failed = 0,
    "in-use": inUse = 0,
    ...kinds
  } = all;
  return { cachedBytes, budgetBytes, loading, loaded, failed, inUse, kinds };
}
