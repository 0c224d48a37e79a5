// Adds a guest's systems and hooks.

import { host } from "../host";
import * as check from "../host/checks";
import { whileLoading } from "../runtime/call";
import { time } from "../time";
import { type Arguments, bind, type HookParameter, type Parameter } from "./parameters";
import { DEFAULT } from "./priority";

/** When and how a system runs. */
export interface SystemOptions {
  /** Saved games know it by this, and other packages as `package.name`. */
  name: string;
  /** Lower runs earlier. The default is 75; `physics` is at 100, `movement` at 150 and `animation` at 200. */
  priority?: number;
  /** Systems of this package or of the engine, or `package.name`, that it runs before. */
  before?: string | readonly string[];
  /** Those that it runs after. */
  after?: string | readonly string[];
  /** The system in whose place it runs. A mod needs that one under `replace` in its permissions. */
  replaces?: string;
  /** Runs it also while the scene's time scale is zero. `Time.realDt` is its time step. */
  always?: boolean;
  /**
   * Calls it once for each batch of its first query, on all cores. It may write only that query, and must keep nothing.
   */
  parallel?: boolean;
}

/**
 * Why code takes over a world that is under way: a saved game is loaded or this mod is on again, this code replaces
 * another version, or the guest has faulted or was stopped for a change of scene that then failed.
 */
export type ResumeReason = "loaded" | "swapped" | "restarted";

export type Hook = "start" | "resume" | "stop";
type Body = (...values: never[]) => unknown;
type Run = (last?: unknown) => unknown;

export const systems: { declaration: { name: string }; isParallel: boolean; run: Run }[] = [];
export const hooks: Record<Hook, Run[]> = { start: [], resume: [], stop: [] };

const OPTIONS = ["name", "priority", "before", "after", "replaces", "always", "parallel"];
/** What the groups that are being added say. */
let group = { priority: DEFAULT, scenes: [] as RegExp[] };

/** An instance never leaves its scene, so it asks once. */
let scene: string | undefined;

function inGroup(run: Run): Run {
  const { scenes } = group;
  let isHere: boolean | undefined;
  if (scenes.length === 0) return run;
  return (last) => (isHere ??= scenes.every((pattern) => pattern.test((scene ??= host.scenes.current())))) && run(last);
}

function add(given: string | SystemOptions, rest: unknown[], isFirstTick: boolean): void {
  whileLoading("a system");
  if (typeof given !== "string" && typeof given !== "object") check.expected("a system's name or its options", given);
  const options = typeof given === "string" ? { name: given } : check.keys(given, OPTIONS);
  const {
    name,
    priority = group.priority,
    before = [],
    after = [],
    replaces,
    always = isFirstTick,
    parallel = false,
  } = options as SystemOptions;
  try {
    if (systems.some((it) => it.declaration.name === check.string(name)))
      throw new Error("another system has this name");
    const [parameters, body] = rest.length > 1 ? rest : [[], rest[0]];
    const [run, { queries, events, written }] = bind(
      parameters as unknown[],
      check.callable(body as Body),
      systems.length,
    );
    if (parallel && written.length > 0) throw new Error(`it is parallel, so it cannot take write(${written[0]})`);
    if (parallel && queries.length === 0) throw new Error("it is parallel, so it needs a query");
    if (replaces !== undefined && group.scenes.length > 0) {
      throw new Error(
        "a system that replaces another does so in every scene; give its guest `scenes` in caffeine.toml instead",
      );
    }
    const names = (some: string | readonly string[]): string[] => [some].flat().map(check.string);
    const order = { priority: check.i32(priority), before: names(before), after: names(after), replaces };
    const declaration = {
      name: check.string(name),
      ...order,
      always: check.boolean(always),
      parallel: check.boolean(parallel),
      queries,
      events,
    };
    systems.push({
      declaration,
      isParallel: parallel,
      run: inGroup(isFirstTick ? () => time().tick === 0 && run() : run),
    });
  } catch (error) {
    throw check.within(`the system \`${name}\``, error);
  }
}

/** Adds a system. It is given an argument for each of the parameters that it asks for. */
export interface AddSystem {
  (name: string | SystemOptions, run: () => unknown): void;
  <const P extends readonly Parameter[]>(
    name: string | SystemOptions,
    parameters: P,
    run: (...values: Arguments<P>) => unknown,
  ): void;
}

/** Adds a hook. It may ask for resources. */
export interface AddHook<Last extends unknown[] = []> {
  (run: (...last: Last) => unknown): void;
  <const P extends readonly HookParameter[]>(
    parameters: P,
    run: (...values: [...Arguments<P>, ...Last]) => unknown,
  ): void;
}

/** Runs a function on every tick. Systems run by priority, and then in the order in which they are added. */
export const system: AddSystem = (name: string | SystemOptions, ...rest: unknown[]) => add(name, rest, false);

/**
 * Runs a system on the scene's first tick alone. It is for set-up that needs a query, and sees what `onStart` has
 * spawned.
 */
export const onFirstTick: AddSystem = (name: string | SystemOptions, ...rest: unknown[]) => add(name, rest, true);

function hook(which: Hook): (...values: unknown[]) => void {
  return (...values) => {
    whileLoading("a hook");
    const [parameters, body] = values.length > 1 ? values : [[], values[0]];
    const [run, { queries, events }] = bind(parameters as unknown[], check.callable(body as Body), -2);
    if (queries.length + events.length > 0)
      throw new TypeError("onStart, onResume and onStop cannot take a query or events, but onFirstTick can");
    hooks[which].push(inGroup(run));
  };
}

/**
 * Runs a function once, when the scene has been loaded from its file. A swap does not run it again, so spawn things
 * here.
 */
export const onStart: AddHook = hook("start");

/** Runs a function when this code takes over a world that is under way. Its last argument tells why. */
export const onResume: AddHook<[reason: ResumeReason]> = hook("resume");

/** Runs a function when the scene ends, before the next one starts. What it does to the world is dropped. */
export const onStop: AddHook = hook("stop");

function within(changes: Partial<typeof group>, addAll: () => void): void {
  const outer = group;
  group = { ...outer, ...changes };
  try {
    addAll();
  } finally {
    group = outer;
  }
}

/** Gives the systems that `addAll` adds this priority, unless they have their own. */
export function withPriority(priority: number, addAll: () => void): void {
  within({ priority }, addAll);
}

/**
 * Has all that `addAll` adds run only in the scenes whose paths fit a pattern, in which `*` stands for any characters.
 */
export function inScenes(pattern: string, addAll: () => void): void {
  const parts = check
    .string(pattern)
    .split("*")
    .map((part) => part.replace(/[^\w/]/gu, (letter) => `\\u{${letter.codePointAt(0)!.toString(16)}}`));
  within({ scenes: [...group.scenes, new RegExp(`^(?:[^:]*:)?${parts.join(".*")}$`, "su")] }, addAll);
}

/**
 * Makes `second` run after `first`. Where that changes the order of others' systems, a mod needs the permission
 * `order`.
 */
export function order(first: string, second: string): void {
  let name = "order";
  for (let number = 2; systems.some((it) => it.declaration.name === name); number++) name = `order${number}`;
  system({ name, after: first, before: second }, () => {});
}
