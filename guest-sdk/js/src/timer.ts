import { number } from "./host/checks";

/** Far less than a tick, and far more than the rounding of a sum of ticks. */
const SLACK = 1e-5;

/** The seconds of this tick. `time.ts` sets it, since the engine's types, which it needs, need this module. */
export const clock = { step: (): number => 0 };

/**
 * Counts simulation time. It can be a field of a component, a resource or private state. `new Timer()` is not running.
 */
export class Timer {
  /** Seconds from the start to the end. */
  duration = 0;
  /** Seconds since the start, or since it last fired. */
  elapsed = 0;
  /** Whether it starts again by itself. */
  repeating = false;
  /** Whether it is counting. */
  running = false;

  /** Fires once. */
  static once(seconds: number): Timer {
    return Object.assign(new Timer(), { duration: Math.fround(number(seconds)), running: true });
  }

  /** Fires again and again, without drifting, and at most once a tick. */
  static repeating(seconds: number): Timer {
    return Object.assign(Timer.once(seconds), { repeating: true });
  }

  /** Counts one tick, and tells whether the timer fired. Call it once in each. It follows the time scale. */
  tick(): boolean {
    return this.advance(clock.step());
  }

  /** Counts some seconds, and tells whether the timer fired. */
  advance(seconds: number): boolean {
    if (!this.running) return false;
    const late = (this.elapsed += seconds) - this.duration;
    if (late < -SLACK) return false;
    this.running = this.repeating;
    if (this.repeating) this.elapsed = late > SLACK ? Math.min(late, this.duration) : 0;
    else this.elapsed = this.duration;
    return true;
  }

  /** Counts from the start again. */
  restart(): void {
    this.elapsed = 0;
    this.running = true;
  }

  /** How far it has come, from 0 to 1. */
  fraction(): number {
    return this.duration > 0 ? Math.min(Math.max(this.elapsed / this.duration, 0), 1) : 1;
  }
}
