// The stack of scenes. All that is asked in one tick makes one change. A value for another scene has up to 4 KiB.

import { host } from "../host";
import { decode, encode, type Reader } from "../values/passed";
import type { Status } from "./assets";
import { type Change, change } from "./change";

export type { Change };

/** How far a change has come. */
export type Phase = "idle" | "covering" | "loading" | "revealing";

const changed: (asked: void) => Change = () => change;

/** Replaces the top scene. Unless told otherwise, it fades through black in half a second. */
const replace = (path: string, value?: unknown): Change => changed(host.scenes.switch(path, encode(value), false));
export { replace as switch };
/** The same, and the scene below is drawn behind the new one. */
export const switchOver = (path: string, value?: unknown): Change =>
  changed(host.scenes.switch(path, encode(value), true));
/** Replaces the whole stack with one scene, as for going back to the title. */
export const switchAll = (path: string, value?: unknown): Change => changed(host.scenes.switchAll(path, encode(value)));
/** Pauses and hides the top scene, and runs another. */
export const push = (path: string, value?: unknown): Change => changed(host.scenes.push(path, encode(value), false));
/** Pauses the top scene, and runs another that is drawn over it, as for a menu. */
export const pushOver = (path: string, value?: unknown): Change => changed(host.scenes.push(path, encode(value), true));
/** Ends the top scene. The one below runs again, and gets the value in `OnSceneReturned`. */
export const pop = (value?: unknown): Change => changed(host.scenes.pop(encode(value)));
/** The value that this scene was opened with. */
export const argument = ((fallback?: unknown) =>
  decode(host.scenes.argument(), "the scene's argument", fallback)) as Reader;
/** The path of this scene. */
export const current = (): string => host.scenes.current();
/** The paths of the scenes in the stack, from the bottom. */
export const stack = (): string[] => host.scenes.stack();
/** Sets how fast this scene's time passes, from the next tick on: from 0, where only `always` systems run, to 100. */
export const setTimeScale = (scale: number): void => host.scenes.setTimeScale(scale);
/** How far the change that is under way has come. */
export const phase = (): Phase => host.scenes.phase();
/** Whether a change or its transition is under way. */
export const isChanging = (): boolean => phase() !== "idle";
/** How much of that change has loaded, from 0 to 1. */
export const changeProgress = (): number => host.scenes.changeProgress();
/** For a scene that drives a transition: lets the change happen as soon as it is loaded. */
export const proceed = (): void => host.scenes.proceed();
/** For a scene that drives a transition: ends this scene once the change has happened. */
export const finish = (): void => host.scenes.finish();
/** Loads a scene, its guests and its assets in the background, so that one later change to it need not wait. */
export const preload = (path: string): void => host.scenes.preload(path, false);
/** The same, but the game stands still until it is ready, which is on the next tick. */
export const preloadNow = (path: string): void => host.scenes.preload(path, true);
/** Drops a scene that was loaded ahead. */
export const dropPreload = (path: string): void => host.scenes.dropPreload(path);
/** How far a scene that is loaded ahead has come. */
export const status = (path: string): Status => host.scenes.status(path);
/** The same as a number from 0 to 1. */
export const progress = (path: string): number => host.scenes.progress(path);

/** Gives the path of a prefab back, and throws if it is missing or wrong. It is for the check of a data file. */
export function checkPrefab(path: string): string {
  host.scenes.checkPrefab(path);
  return path;
}
