// Text, JSON and data files.

import { host } from "../host";
import { callable, string } from "../host/checks";
import { call } from "../runtime/call";
import { write } from "../runtime/report";
import { decodeUtf8, fromCodes } from "../utf8";

/** The mods that are tried one by one when a file is unfit. Each try reads all of it. */
const MAX_TRIED = 32;
const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/.*|\/\*[^]*?\*\//g;
const STRING_OR_LAST_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"|,(?=\s*[\]}])/g;

function inFile<T>(path: string, make: () => T): T {
  try {
    return make();
  } catch (error) {
    const thrown = error instanceof Error ? error : new Error(String(error));
    throw Object.assign(thrown, { message: `${path}: ${thrown.message}` });
  }
}

function utf16(bytes: Uint8Array, isLittleEndian: boolean): string {
  if (bytes.length % 2 === 1) throw new TypeError("it is not text in UTF-16");
  const view = new DataView(bytes.buffer);
  return fromCodes(Uint16Array.from({ length: bytes.length / 2 }, (_, at) => view.getUint16(2 * at, isLittleEndian)));
}

export function textOf(path: string, bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const text = inFile(path, () =>
    mark === 0xfffe || mark === 0xfeff ? utf16(bytes, mark === 0xfffe) : decodeUtf8(bytes, true),
  );
  return text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
}

/** With spaces, so that an error keeps its line and column. */
const blank = (part: string): string => (part.startsWith('"') ? part : part.replace(/./g, " "));

export function jsonOf(path: string, bytes: Uint8Array): unknown {
  const text = textOf(path, bytes);
  try {
    return JSON.parse(text);
  } catch {
    return inFile(path, () => JSON.parse(text.replace(STRING_OR_COMMENT, blank).replace(STRING_OR_LAST_COMMA, blank)));
  }
}

/** A JSON file that is always at hand, in any system. */
export interface DataFile<T> {
  /** What it holds. It is read on its first use, and again once it is edited or the mods change. */
  get(): T;
}

/**
 * Declares a data file. `check` is given the JSON, and returns the value or throws. A mod whose changes make it throw
 * is named in the log, and those are left out. If the package's own file is broken, the last good value stays.
 */
// oxlint-disable-next-line typescript/no-explicit-any -- as from JSON.parse
export function dataFile<T = unknown>(path: string, check: (json: any) => T = (json) => json): DataFile<T> {
  string(path);
  callable(check);
  let known: { value: T; revision: bigint; call: number } | undefined;

  function parse(bytes: Uint8Array): T {
    const json = jsonOf(path, bytes);
    return inFile(path, () => check(json));
  }

  /** The package's own file, with the changes of each mod in turn that leave it fit. */
  function readWhatFits(): T {
    let kept: number[] = [];
    let good: { value: T } | undefined;
    let failure: unknown;
    const attempt = (changers: number[]): boolean => {
      try {
        good = { value: parse(host.assets.readWith(path, changers)) };
        kept = changers;
        return true;
      } catch (error) {
        failure = error;
        return false;
      }
    };
    attempt([]);
    host.assets.changers(path).forEach((name, place) => {
      if (place >= MAX_TRIED) failure = new Error(`${path}: too many mods change it`);
      else if (attempt([...kept, place])) return;
      if (good) write("error", `${(failure as Error).message}; so the changes of the mod \`${name}\` are left out`);
    });
    if (!good) throw failure;
    return good.value;
  }

  function read(): T {
    try {
      return parse(host.assets.read(path));
    } catch {
      // Some of the changes may still fit.
    }
    try {
      return readWhatFits();
    } catch (error) {
      if (!known) throw error;
      write("error", `${(error as Error).message}; its last good version stays`);
      return known.value;
    }
  }

  return {
    get() {
      if (known?.call === call.id) return known.value;
      const revision = host.assets.revision();
      known = { value: known?.revision === revision ? known.value : read(), revision, call: call.id };
      return known.value;
    },
  };
}
