// The functions that the engine calls.

import { jobs, runJobs } from "../globals/promise";
import { connect, host, type Imports } from "../host";
import { types } from "../schema/define";
import { type Hook, hooks, systems } from "../systems/app";
import { closeStates, restoreStates, saveStates } from "../values/state";
import { call } from "./call";
import { forgetLine, markingLines } from "./marks";
import { explain, writeEarlyLines } from "./report";

interface Lifecycle {
  declare(): string;
  start(reason: "fresh" | "loaded" | "swapped" | "restarted"): void;
  run(system: number): void;
  save(): Uint8Array;
  restore(state: Uint8Array): void;
  stop(): void;
}

/** JSON, in which a bigint is a number with all its digits. */
function stringify(value: unknown): string {
  const text = JSON.stringify(value, (_, part: unknown) => (typeof part === "bigint" ? { "\0": String(part) } : part));
  return text.replace(/\{"\\u0000":"(-?\d+)"\}/g, "$1");
}

function finish(): void {
  if (jobs.length > 0) runJobs();
  while (call.pending.length > 0) call.pending.shift()!();
}

function fail(error: unknown): never {
  const message = explain(error);
  forgetLine();
  return host.log.fail(message);
}

/** Called once the author's modules have run. */
export function makeLifecycle(imports: Imports): Lifecycle {
  runJobs();
  const declaration = stringify({ version: 1, types, systems: systems.map((system) => system.declaration) });
  const open = connect(markingLines(imports));
  let started = false;

  function enter<R>(hasWorld: boolean, body: () => R): R {
    if (call.id++ === 0) open();
    call.system = -1;
    call.isParallel = false;
    call.hasWorld = hasWorld;
    try {
      return body();
    } catch (error) {
      return fail(error);
    }
  }

  function runHooks(hook: Hook, reason?: string): void {
    for (const run of hooks[hook]) {
      run(reason);
      finish();
    }
  }

  return {
    declare: () => declaration,
    start: (reason) =>
      enter(true, () => {
        started = true;
        writeEarlyLines();
        if (reason === "fresh") runHooks("start");
        else runHooks("resume", reason);
      }),
    // This is `enter` spelt out, which saves an idle system a closure and a call.
    run(index) {
      if (call.id++ === 0) {
        open();
        closeStates();
      }
      const system = systems[index]!;
      call.system = index;
      call.isParallel = system.isParallel;
      call.hasWorld = true;
      try {
        system.run();
        if (jobs.length > 0 || call.pending.length > 0) finish();
      } catch (error) {
        fail(error);
      }
    },
    save: () => enter(false, saveStates),
    restore(state) {
      const refusal = enter(false, () => restoreStates(state, started));
      // The runtime makes a thrown string the error of the result.
      if (refusal !== undefined) throw refusal;
    },
    stop: () => enter(true, () => runHooks("stop")),
  };
}
