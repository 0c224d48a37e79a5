import { host } from "../host";

/** Runs a function as a scope of the engine's profiler. It costs two calls to the engine, so put it around a loop. */
export function scope<R>(name: string, body: () => R): R {
  host.profiler.begin(name);
  try {
    return body();
  } finally {
    host.profiler.end();
  }
}
