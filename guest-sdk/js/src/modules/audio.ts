// Sounds and music. A sound that is not in memory is loaded at once, and the game stands still meanwhile.

import { host } from "../host";
import { oneOf } from "../host/checks";
import type { Asset } from "../ids";
import { handle } from "../schema/kinds";
import { Voice } from "./voice";

/** A path in the package, or a handle. */
export type Sound = string | Asset;
/** A volume that a player sets: of everything, of the music, or of all voices and emitters. */
export type Bus = "master" | "music" | "effects";

const BUSES: Bus[] = ["master", "music", "effects"];
const busOf = (bus: Bus): number => BUSES.indexOf(oneOf(...BUSES)(bus));

/**
 * Plays a sound once. Nothing is heard until the system returns, so all that is set on the voice holds from its first
 * sample.
 */
export const play = (sound: Sound): Voice => new Voice(host.audio.play(handle(sound), 1, 0));
/** Ends all of this package's voices in the scene, after a fade of so many seconds. The music plays on. */
export const stopAll = (fade = 0): void => host.audio.stopAll(fade);
/** The seconds of a sound, unless it is broken. */
export const duration = (sound: Sound): number | undefined => host.audio.duration(handle(sound)) ?? undefined;
/**
 * Changes the music at once. It loops, and goes on through every change of scene. If this is the music already, it
 * plays on.
 */
export const playMusic = (sound: Sound): Voice => crossFade(sound, 0);
/** The same, with the new piece fading in while the old one fades out. */
export const crossFade = (sound: Sound, seconds: number): Voice =>
  new Voice(host.audio.playMusic(handle(sound), seconds, 0, seconds));
/** Ends the music after a fade of so many seconds. */
export const stopMusic = (fade = 0): void => host.audio.stopMusic(fade);
/** The sound that the music plays. */
export const musicSound = (): Asset | undefined => host.audio.music()?.[1];
/** Sets a volume, from 0 to 1, for all scenes. To keep it for the next run, call `game.saveOptions`. */
export const setVolume = (bus: Bus, level: number): void => host.audio.setBusVolume(busOf(bus), level);
/** What `setVolume` has set. It is 1 at first. */
export const volume = (bus: Bus): number => host.audio.busVolume(busOf(bus));
/** Holds every voice, emitter and the music where they are, or has them go on. */
export const setPaused = (paused: boolean): void => host.audio.setMasterPaused(paused);
/** What `setPaused` has set. */
export const isPaused = (): boolean => host.audio.masterPaused();

/** Changes the music, with the new piece fading in once the old one has faded out. */
export function fadeMusic(fadeOut: number, next: Sound, fadeIn: number): Voice {
  const wait = host.audio.music() ? fadeOut : 0;
  return new Voice(host.audio.playMusic(handle(next), fadeOut, wait, fadeIn));
}

/** The voice of the music, unless there is none or it is fading out. */
export function music(): Voice | undefined {
  const playing = host.audio.music();
  return playing ? new Voice(playing[0]) : undefined;
}
