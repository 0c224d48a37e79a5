// The rest of the log is `console`.

import { printer } from "../globals/console";
import { string } from "../host/checks";
import { note } from "../runtime/marks";

/** These write as those of `console` do. */
export type Logger = Record<"debug" | "log" | "info" | "warn" | "error", (...values: unknown[]) => void>;

/**
 * Logs under `package/guest/name`, which `--log` can show or hide by itself. A name has up to 64 bytes of letters,
 * digits, `-` and `_`, and writing under any other is a fault.
 */
export function category(name: string): Logger {
  const info = printer("info", string(name));
  return { debug: printer("trace", name), log: info, info, warn: printer("warn", name), error: printer("error", name) };
}

/** Notes where the code is, to be shown if this call then fails. The last one counts, and an empty one clears it. */
export function mark(place: string): void {
  note(place);
}
