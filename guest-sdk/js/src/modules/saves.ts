// Saved games, in named slots. A name is any text of 1 to 64 bytes without control characters, and another throws.

import { host } from "../host";
import { decode, encode, type Reader } from "../values/passed";
import { type Change, change } from "./change";

/**
 * Saves the game as it is at the end of this tick, with a value of up to 4 KiB for a menu. `OnSaved` tells how that
 * went.
 */
export const save = (slot: string, value?: unknown): void => host.saves.save(slot, encode(value));
/** For a pause menu: saves the game without this scene, unless it is the only one, and without any change of scene. */
export const saveBelow = (slot: string, value?: unknown): void => host.saves.saveBelow(slot, encode(value));
/** Deletes a saved game, if there is one. */
const remove = (slot: string): void => host.saves.delete(slot);
export { remove as delete };
/** The slots that hold a game, by name. */
export const slots = (): string[] => host.saves.slots();
/** Whether a slot holds a game. */
export const exists = (slot: string): boolean => host.saves.savedAt(slot) !== null;
/** The value that a slot was saved with. */
export const summary = ((slot: string, fallback?: unknown) =>
  decode(host.saves.summary(slot), `the summary of \`${slot}\``, fallback)) as Reader<[slot: string]>;

/** Replaces all scenes with a saved game. If that fails, this scene runs on and gets `OnLoadFailed`. */
export function load(slot: string): Change {
  host.saves.load(slot);
  return change;
}

/** When a slot was saved. */
export function savedAt(slot: string): Date | undefined {
  const seconds = host.saves.savedAt(slot);
  return seconds === null ? undefined : new Date(Number(seconds) * 1000);
}
