import { AudioEmitter } from "../engine-types";
import { host } from "../host";
import type { Vec2Like } from "../math/vec2";
import { handle } from "../values/shape";

const { near: NEAR, far: FAR } = AudioEmitter();

/**
 * One playing of a sound, or of the music. Once that has ended, changing it does nothing. Private state can hold one.
 */
export class Voice {
  /** What tells voices apart. A component keeps it in a `field.u64()`. */
  readonly id: bigint;

  /** The voice with an id, or one that has ended. */
  constructor(id = 0n) {
    this.id = id;
  }

  /** Sets its volume, from 0 to 1. */
  volume(volume: number): this {
    host.audio.setVolume(this.id, volume);
    return this;
  }

  /** Sets its side, from -1 (left) to 1 (right). */
  pan(pan: number): this {
    host.audio.setPan(this.id, pan);
    return this;
  }

  /** Sets how fast and how high it plays, from 0.25 to 4. 2 is an octave up. */
  pitch(pitch: number): this {
    host.audio.setPitch(this.id, pitch);
    return this;
  }

  /** Sets whether it starts again at its end, without a gap. */
  looped(looped = true): this {
    host.audio.setLooped(this.id, looped);
    return this;
  }

  /** When there are too many voices, those of the lowest priority end first. It starts as 0. */
  priority(priority: number): this {
    host.audio.setPriority(this.id, priority);
    return this;
  }

  /** With `false`, the scene's time scale multiplies its pitch, and a scale of 0 holds it. */
  realTime(realTime: boolean): this {
    host.audio.setRealTime(this.id, realTime);
    return this;
  }

  /** Has it play to its end though the scene is paused or ends, as the click that leaves a menu should. */
  linger(): this {
    host.audio.setLingering(this.id, true);
    return this;
  }

  /** Thins out a sound that is played very often: of the new voices that ask for this, one plays in so many seconds. */
  atMostEvery(seconds: number): this {
    host.audio.setSpacing(this.id, seconds);
    return this;
  }

  /**
   * Has it come from a point of the world, at its full volume up to `near` pixels from the listener and silent from
   * `far` on.
   */
  at(position: Vec2Like, near = NEAR, far = FAR): this {
    host.audio.setPosition(this.id, position, near, far);
    return this;
  }

  /** Takes it from silence to its volume over so many seconds. */
  fadeIn(seconds: number): this {
    host.audio.fadeIn(this.id, seconds);
    return this;
  }

  /** Jumps to so many seconds into the sound. */
  seek(seconds: number): this {
    host.audio.seek(this.id, seconds);
    return this;
  }

  /** Holds it where it is. */
  pause(): this {
    host.audio.setPaused(this.id, true);
    return this;
  }

  /** Has it go on from there. */
  resume(): this {
    host.audio.setPaused(this.id, false);
    return this;
  }

  /** Ends it, after a fade of so many seconds. */
  stop(fade = 0): void {
    host.audio.stop(this.id, fade);
  }

  /** Whether it has neither ended nor been paused. */
  isPlaying(): boolean {
    return host.audio.status(this.id)?.paused === false;
  }

  /** Whether it waits for `resume`. */
  isPaused(): boolean {
    return host.audio.status(this.id)?.paused === true;
  }

  /** Seconds into the sound, counted in ticks, unless it has ended. */
  time(): number | undefined {
    return host.audio.status(this.id)?.time;
  }

  /** The seconds of the whole sound, unless it has ended. */
  duration(): number | undefined {
    return host.audio.status(this.id)?.duration;
  }
}

handle.prototype = Object.defineProperty(Voice, "name", { value: "Voice" }).prototype;
