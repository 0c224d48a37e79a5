// The running game. Requests take effect after the tick.

import { host } from "../host";

/** Ends the game. */
export const quit = (): void => host.game.quit();
/** Fills the screen, or goes back to a window. */
export const setFullscreen = (fullscreen: boolean): void => host.game.setFullscreen(fullscreen);
/** Whether that is what the game or the player has last asked for. */
export const isFullscreen = (): boolean => host.game.isFullscreen();
/** Keeps the volumes, the bindings and whether the screen is filled. Later runs start with them. */
export const saveOptions = (): void => host.game.saveOptions();
/**
 * Swaps the code of one of this scene's guests for another component of the package. `OnSwapped` tells how that went.
 */
export const swap = (guest: string, file: string): void => host.game.swap(guest, file);
