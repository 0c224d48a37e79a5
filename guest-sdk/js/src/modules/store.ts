// Values by key that outlast a scene.

import { host } from "../host";
import { decode, encode, type Reader } from "../values/passed";

/** One of the package's two stores. A value is anything that private state can hold. */
export interface Store {
  /** The value of a key. */
  get: Reader<[key: string]>;
  /** Whether the key has a value. */
  has(key: string): boolean;
  /** Sets the value of a key. It throws if the key is over 256 bytes, or the store would be over 16 MiB. */
  set(key: string, value: unknown): void;
  /** Removes a key. */
  delete(key: string): void;
  /** The keys that begin with `prefix`, in order. */
  keys(prefix?: string): string[];
  /** Removes every key, as for a new game. */
  clear(): void;
}

function open(scope: "session" | "persistent"): Store {
  return {
    get: ((key: string, fallback?: unknown) =>
      decode(host.store.get(scope, key), `the stored value of \`${key}\``, fallback)) as Store["get"],
    has: (key) => host.store.get(scope, key) !== null,
    set: (key, value) => host.store.set(scope, key, encode(value)),
    delete: (key) => host.store.remove(scope, key),
    keys: (prefix = "") => host.store.keys(scope, prefix),
    clear: () => host.store.keys(scope, "").forEach((key) => host.store.remove(scope, key)),
  };
}

/** Lasts from scene to scene, and is part of a saved game: for lives, the inventory, opened doors. */
export const session: Store = open("session");
/** Lasts from run to run, whichever saved game is loaded: for settings and high scores. */
export const persistent: Store = open("persistent");
