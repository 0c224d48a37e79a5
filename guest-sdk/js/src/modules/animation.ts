// State machines and sheets in code, and the clips of sheets and models.

import type { Playback } from "../engine-types";
import { host } from "../host";
import { expected } from "../host/checks";
import type { Asset } from "../ids";

/** A way from one state to another. It needs `when` or `exitTime`. */
export interface Transition {
  to: string;
  /** What must hold, as in `"speed > 10 && !grounded"`. */
  when?: string;
  /** Waits until this much of the clip has played: 1 is all of it. */
  exitTime?: number;
  /** The seconds of its cross-fade. */
  fade?: number;
  /** Lets a transition out of every state start its own target again. */
  restart?: boolean;
}

/** A state of a machine. It plays the clip of its own name, unless it names a `clip` or a `blend`. */
export interface State {
  clip?: string;
  blend?: string;
  playback?: Playback;
  /** Multiplies the pace of the clip. */
  speed?: number;
  /** A parameter that multiplies it too. */
  speedBy?: string;
  /** Each on a `frame`, or for a 3D model `at` a share of the clip. */
  events?: readonly { name: string; frame?: number; at?: number }[];
  /** The first that is due is taken. */
  transitions?: readonly Transition[];
}

/** Clips of a 3D model that are mixed by where one or two parameters stand among their points. */
export interface Blend {
  by: string | readonly [string, string];
  points: readonly {
    at: number | readonly [number, number];
    clip?: string;
    blend?: string;
    speed?: number;
    offset?: number;
    sync?: boolean;
  }[];
}

/** A state machine, as its file would have it but for the case of `exitTime` and `speedBy`. */
export interface Machine {
  /** Each with its default. */
  parameters?: Record<string, number | boolean | "trigger">;
  states: Record<string, State>;
  /** By default the first state. */
  start?: string;
  /** Transitions out of every state, which go before their own. */
  any?: readonly Transition[];
  /** The seconds of the cross-fade of every transition that has none of its own. */
  fade?: number;
  blends?: Record<string, Blend>;
}

const spellTransitions = (all: readonly Transition[] | undefined): unknown =>
  all?.map(({ exitTime, ...rest }) => ({ exit_time: exitTime, ...rest }));

function spell(machine: Machine): string {
  const states = Object.entries(machine.states).map(([name, { speedBy, transitions, ...rest }]) => {
    return [name, { speed_by: speedBy, transitions: spellTransitions(transitions), ...rest }];
  });
  return JSON.stringify({ ...machine, states: Object.fromEntries(states), any: spellTransitions(machine.any) });
}

/**
 * Gives the scene a machine, or the JSON of one, in the place of any other of this name. It throws if that has a
 * mistake.
 */
export function define(name: string, machine: Machine | string): Asset {
  return host.animation.defineMachine(name, typeof machine === "string" ? machine : spell(machine));
}

/** The pixels of one frame, from the top left of its image. */
export type Frame = readonly [x: number, y: number, width: number, height: number];

/**
 * Makes a sheet of rectangles of an image, or replaces the one of this name. An `Animator` plays them all, or some by
 * number as in `"4-7"`, at its `fps`.
 */
export function defineSheet(name: string, image: string, frames: readonly Frame[]): Asset {
  const numbers = frames.flatMap((frame) => (frame?.length === 4 ? frame : expected("[x, y, width, height]", frame)));
  return host.animation.defineSheet(name, image, numbers);
}

/**
 * The clips of a sheet or a model, each with the seconds of all of it or of one loop. There are none until it has
 * loaded.
 */
export function clips(source: Asset): { name: string; seconds: number }[] {
  return host.animation.clips(source).map(([name, seconds]) => ({ name, seconds }));
}
