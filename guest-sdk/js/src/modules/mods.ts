// The game's mods, for a mod menu. A change lands before a later tick, and every scene then gets `OnModsChanged`.

import { host } from "../host";

/** One mod. All its text but the status is a stranger's. */
export interface Info {
  /** From its manifest, or if that cannot be read, the name of its folder or zip. */
  name: string;
  /** Empty if the manifest cannot be read. */
  version: string;
  /** One line. */
  description: string;
  /** For the game as a whole. */
  status: "on" | "off" | "skipped" | "failed";
  /** Why it is skipped or has failed. */
  reason: string;
}

/** The mods in load order, and then those that have no place in it. */
export const list = (): Info[] => host.mods.list();
/** Whether a mod is on in this scene. */
export const isEnabled = (name: string): boolean => host.mods.isEnabled(name);
/** Turns a mod on or off in every scene, and for later runs. It throws if there is no such mod. */
export const setEnabled = (name: string, enabled: boolean): void => host.mods.setEnabled(name, enabled);
/** The same in this scene alone. */
export const setEnabledHere = (name: string, enabled: boolean): void => host.mods.setEnabledHere(name, enabled);
/** Looks again for mods that were added, changed or deleted. */
export const refresh = (): void => host.mods.refresh();
