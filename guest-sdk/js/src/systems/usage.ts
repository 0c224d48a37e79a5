// Tells from a callback's source what it does with each parameter. Making an object costs more than all else in a row,
// and so does each field that is read for nothing. Whatever is not plain to see counts as the worst case.

import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";

/** What a callback does with one property of a parameter. */
export interface Use {
  /** Whether nothing but arithmetic such as `+=` follows it or its part. A number then stays one. */
  isArithmetic: boolean;
  /** Whether it is only looked into, or lent to a method of a vector. An object is then not kept or replaced. */
  isLookedInto: boolean;
}

/** What a callback does with one parameter. */
export interface Usage {
  /** Whether it does anything but name properties, such as pass the value on. */
  escapes: boolean;
  properties: Map<string, Use>;
  /** One that it plainly changes. */
  changed: string | undefined;
  /** Whether it seems to change one, though that may be in a string or a comment. */
  mayChange: boolean;
  /** Whether it has a function inside, which may look at the value later. */
  mayKeep: boolean;
}

/** The methods of vectors that change theirs. None keeps it, or an argument. */
export const CHANGING = ["set", "add", "sub"];
const METHODS = [Vec2, Vec3]
  .flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype))
  .filter((name) => name !== "constructor");

const HEAD = /^(?:function\s*[\w$]*\s*)?\(\s*((?:[\w$]+\s*,\s*)*(?:[\w$]+)?)\s*\)\s*(?:=>|(?=\{))/;
const OPAQUE = /\b(?:arguments|eval)\b|\[native code\]|\\u/;
const FUNCTION = /=>|\b(?:function|class)\b/;
/** The bundler writes one statement to a line, so any other line that opens a block after a bracket begins a method. */
const BLOCK = /^.*\)\s*\{.*$/gm;
const STATEMENT = /^\s*(?:\} else )?(?:if|for|while|switch|\} catch) \((?:(?!\)\s*\{).)*\) \{$/;
const AFTER = /^((?:\??\.[\w$]+)*)\s*(?:([-+*/%]=|\+\+|--)|((?:[&|^]|&&|\|\||\?\?|<<|>>>?|\*\*)?=(?!=))|([(),]))?/;
const MAY_BE_TEXT = /`|\/\*|["'/].*$/;
const BORROWER = /(?<![\w$.])([\w$]+)(?:\.[\w$]+)?\.(\w+)\($/;

function usageOf(name: string, names: string[], body: string, mayKeep: boolean): Usage | undefined {
  const usage: Usage = { escapes: false, properties: new Map(), changed: undefined, mayChange: false, mayKeep };
  const mentions = [
    ...body.matchAll(new RegExp(`(?<![\\w$]|[\\w$)\\]]\\.(?!\\.))${name.replaceAll("$", "\\$")}(?![\\w$])`, "g")),
  ];
  for (const { index } of mentions) {
    const [, path = "", arithmetic, assignment, bracket] = AFTER.exec(body.slice(index + name.length)) ?? [];
    const [, borrower = "", method = ""] = BORROWER.exec(body.slice(Math.max(index - 200, 0), index)) ?? [];
    const isLent = (bracket === "," || bracket === ")") && names.includes(borrower) && METHODS.includes(method);
    // To be lent is as if a method that changes nothing were called.
    const [key = isLent ? "dot" : undefined, part] = path.split(/\??\./).slice(1);
    if (key === undefined) {
      usage.escapes = true;
      continue;
    }
    const use = usage.properties.get(key) ?? { isArithmetic: true, isLookedInto: true };
    use.isArithmetic &&= arithmetic !== undefined;
    use.isLookedInto &&=
      part === undefined ? isLent : /^[xyz]$/.test(part) || (METHODS.includes(part) && bracket === "(");
    usage.properties.set(key, use);
    if (!(arithmetic ?? assignment) && !(bracket === "(" && CHANGING.includes(part ?? ""))) continue;
    if (MAY_BE_TEXT.test(body.slice(0, index))) usage.mayChange = true;
    else usage.changed = key;
  }
  return mentions.length > 0 ? usage : undefined;
}

/** For each of `count` parameters its usage, or nothing if it is not used. */
export function usagesOf(source: string, count: number): (Usage | undefined)[] {
  const head = OPAQUE.test(source) ? null : HEAD.exec(source);
  if (!head)
    return Array.from({ length: count }, () => ({
      escapes: true,
      properties: new Map(),
      changed: undefined,
      mayChange: false,
      mayKeep: true,
    }));
  const names = head[1]!.split(",").map((name) => name.trim());
  const body = source.slice(head[0].length);
  const mayKeep = FUNCTION.test(body) || (body.match(BLOCK) ?? []).some((line) => !STATEMENT.test(line));
  return Array.from({ length: count }, (_, index) =>
    names[index] ? usageOf(names[index], names, body, mayKeep) : undefined,
  );
}
