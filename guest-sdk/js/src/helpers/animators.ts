// Conveniences for the types of animation.

import * as engine from "../engine-types";
import type { Asset } from "../ids";
import type { Vec2Like } from "../math/vec2";
import type { Init, Value } from "../schema/types";
import { withMethods } from "./extend";

type Player = Pick<
  engine.Animator,
  "clip" | "next" | "playback" | "fade" | "started" | "finished" | "time" | "playing" | "paused"
>;

function rewind(player: Player): void {
  Object.assign(player, { started: false, finished: false, time: 0 });
}

const controls = {
  /** Changes to a clip. One that is playing already goes on, so this can be called in every tick. */
  play(this: Player, clip: string): void {
    this.clip = clip;
  },
  /** Plays a clip once from its start, and then goes on with another. */
  playThen(this: Player, clip: string, next: string): void {
    rewind(Object.assign(this, { clip, next, playback: "once" }));
  },
  /** As `play`, and sets `fade`, which holds for later changes too. */
  crossFade(this: Player, clip: string, seconds: number): void {
    Object.assign(this, { clip, fade: seconds });
  },
  /** Plays the clip from its start. */
  restart(this: Player): void {
    rewind(this);
  },
  /** Holds the frame or the pose. */
  pause(this: Player): void {
    this.paused = true;
  },
  /** Goes on from there. */
  resume(this: Player): void {
    this.paused = false;
  },
  /** Whether the clip that was asked for has played to its end. */
  isDone(this: Readonly<Player>): boolean {
    return this.finished && this.started && this.clip === this.playing;
  },
};

const animator = withMethods(engine.Animator, controls);
export type Animator = Value<typeof animator>;
/** Plays the clips of a sprite sheet. */
export const Animator = Object.assign(animator, {
  /** Plays a clip of a sheet. */
  load: (sheet: string | Asset, clip = "", more?: Init<Animator>): Animator => animator({ sheet, clip, ...more }),
  /** Loops over the cells of an image, row by row. `play` picks some of them, as in `"4-7"`. */
  grid: (image: string | Asset, frameSize: Vec2Like, fps: number, more?: Init<Animator>): Animator =>
    animator({ sheet: image, frameSize, fps, ...more }),
});

/** Plays the clips of the entity's 3D model. */
export const SkeletalAnimator = withMethods(engine.SkeletalAnimator, controls);
export type SkeletalAnimator = Value<typeof SkeletalAnimator>;

/** Without changing the old list, so that on a frozen value it is the assignment that fails. */
function withEntry<T extends { name: string; value: number }>(entries: readonly T[], entry: T): T[] {
  const at = entries.findIndex(({ name }) => name === entry.name);
  if (at < 0 && entries.length >= 16)
    throw new RangeError(`\`${entry.name}\` is one more than the 16 that there is room for`);
  return at < 0 ? [...entries, entry] : entries.with(at, entry);
}

const machine = withMethods(engine.AnimationMachine, {
  /** Sets a number or a flag. */
  set(name: string, value: number | boolean): void {
    this.parameters = withEntry(this.parameters, engine.AnimationParameter({ name, value: Number(value) }));
  },
  /** Sets a trigger. The machine clears it, when a transition has used it or none can. */
  trigger(name: string): void {
    this.set(name, 1);
  },
  /** A parameter, if it has been set. */
  get(name: string): number | undefined {
    return this.parameters.find((parameter) => parameter.name === name)?.value;
  },
  /** Goes to a state whatever the transitions say, with the animator's `fade`. In that state already, it stays. */
  goTo(state: string): void {
    this.state = state;
  },
});
export type AnimationMachine = Value<typeof machine>;
/** Chooses the clips of the animator beside it. */
export const AnimationMachine = Object.assign(machine, {
  /** Runs a machine from its start: a file, or what `animation.define` gave. */
  load: (source: string | Asset): AnimationMachine => machine({ machine: source }),
});

/** Sets the weights of a model's morph targets, over those of its clips. */
export const MorphWeights = withMethods(engine.MorphWeights, {
  /** Sets a target's weight. */
  set(name: string, value: number): void {
    this.weights = withEntry(this.weights, engine.MorphWeight({ name, value }));
  },
  /** Leaves a target to the clips again. */
  unset(name: string): void {
    this.weights = this.weights.filter((weight) => weight.name !== name);
  },
});
export type MorphWeights = Value<typeof MorphWeights>;

type Moment = Readonly<Pick<engine.OnAnimation, "kind" | "name">>;

const tests = {
  /** Whether it is the frame event of this name. */
  isFrame(this: Moment, name: string): boolean {
    return this.kind === "frame" && this.name === name;
  },
  /** Whether it is the end of this clip. */
  isEndOf(this: Moment, clip: string): boolean {
    return this.kind === "ended" && this.name === clip;
  },
  /** Whether it is the entry into this state. */
  isEntryTo(this: Moment, state: string): boolean {
    return this.kind === "entered" && this.name === state;
  },
};

/** A clip has reached a marked frame or its end, or a machine has entered a state. */
export const OnAnimation = withMethods(engine.OnAnimation, tests);
export type OnAnimation = Value<typeof OnAnimation>;

/** The same for the animations of mods. */
export const OnModAnimation = withMethods(engine.OnModAnimation, tests);
export type OnModAnimation = Value<typeof OnModAnimation>;
