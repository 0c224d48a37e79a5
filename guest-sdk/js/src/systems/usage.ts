// Finds where a callback's source names each parameter, and what the words around it say. Whatever is not plain to see
// is `unknown`.

/** One place where a parameter is named. */
export interface Mention {
  /** The properties that follow it. */
  path: string[];
  /**
   * What happens to the last of them. `read` is certain not to assign to it, and `counted` leaves a number a number.
   */
  how: "read" | "counted" | "assigned" | "changed" | "called" | "unknown";
  /** The method of which it is the whole first argument, as a variable and its properties. */
  borrower: string[];
  /** Whether it may be in a string. */
  mayBeText: boolean;
}

/** What a callback does with its parameters. */
export interface Usage {
  names: string[];
  /** For each parameter. */
  mentions: Mention[][];
}

const HEAD = /^(?:function\s*[\w$]*\s*)?\(\s*((?:[\w$]+\s*,\s*)*(?:[\w$]+)?)\s*\)\s*(?:=>|(?=\{))/;
const OPAQUE = /\b(?:arguments|eval)\b|\[native code\]|\\u|[^\s!-~]/;
/** A function inside may run after its row, and a comment hides what a mention stands next to. */
const UNCLEAR = /=>|\b(?:function|class)\b|\/[*/]/;
/** The bundler writes one statement to a line, so any other line that opens a block after a bracket begins a method. */
const BLOCK = /^.*\)\s*\{.*$/gm;
const STATEMENT = /^\s*(?:\} else )?(?:if|for|while|switch|\} catch) \((?:(?!\)\s*\{).)*\) \{$/;

const PATH = /^(?:\??\.[\w$]+)*/;
const CHANGE = String.raw`\s*(?:(?:[-+*/%&|^]|&&|\|\||\?\?|<<|>>>?|\*\*)?=(?!=)|\+\+|--)`;
const CHANGED = new RegExp(`^${CHANGE}`);
const PREFIX = /(?:\+\+|--|\bdelete)[\s(]*$/;
/** `+=` may join texts, unless a product or a literal is all that follows. */
const COUNTED = /^\s*(?:[-*/%]=|\+\+|--|\+= (?:[\w$.]+(?: [*/] [\w$.]+)+|\d[\d.]*)(?:[;)]|$))/;
const OPERAND = /^\s*(?:$|[-+*/%<>=!&|^?:;])/;
const OPERATOR = /[-+*/%<>=!&|^?~]\s*$/;
const LISTED = /^\s*[,)\]}]/;
/** What is in brackets is assigned to, as in `[a, b] = …`. */
const PATTERN = new RegExp(String.raw`[)\]}](?:${CHANGE}|\s*(?:of|in)\b)`);
const BORROWER = /(?:^|[-+*/%<>=!&|^?:;,(){}[]|\b(?:return|else)\s)\s*([\w$]+(?:\??\.[\w$]+)+)\($/;
const MAY_BE_TEXT = /`|["'/].*$/;

const UNKNOWN: Mention = { path: [], how: "unknown", borrower: [], mayBeText: false };

function howUsed(before: string, after: string, hasPattern: boolean): Mention["how"] {
  if (PREFIX.test(before)) return "unknown";
  if (CHANGED.test(after)) return COUNTED.test(after) ? "counted" : /^\s*=/.test(after) ? "assigned" : "changed";
  if (after.startsWith("(")) return "called";
  if (OPERAND.test(after)) return "read";
  return LISTED.test(after) && (!hasPattern || OPERATOR.test(before)) ? "read" : "unknown";
}

function mentionsOf(name: string, body: string): Mention[] {
  const isUnclear = UNCLEAR.test(body) || (body.match(BLOCK) ?? []).some((line) => !STATEMENT.test(line));
  const hasPattern = PATTERN.test(body);
  const word = new RegExp(`(?<![\\w$]|[\\w$)\\]]\\.(?!\\.))${name.replaceAll("$", "\\$")}(?![\\w$])`, "g");
  return Array.from(body.matchAll(word), ({ index }): Mention => {
    if (isUnclear) return UNKNOWN;
    const [before, rest] = [body.slice(0, index), body.slice(index + name.length)];
    const path = PATH.exec(rest)![0];
    const after = rest.slice(path.length);
    const borrower = /^[,)]/.test(after) ? BORROWER.exec(before.slice(before.lastIndexOf(";") + 1))?.[1] : undefined;
    return {
      path: path.split(/\??\./).slice(1),
      how: borrower ? "read" : howUsed(before, after, hasPattern),
      borrower: borrower?.split(/\??\./) ?? [],
      mayBeText: MAY_BE_TEXT.test(before),
    };
  });
}

/** For a callback that is given `count` arguments. */
export function usageOf(source: string, count: number): Usage {
  const head = OPAQUE.test(source) ? null : HEAD.exec(source);
  if (!head) return { names: [], mentions: Array.from({ length: count }, () => [UNKNOWN]) };
  const names = head[1]!.split(",").map((name) => name.trim());
  const body = source.slice(head[0].length).replaceAll("/* @__PURE__ */ ", "");
  return { names, mentions: Array.from({ length: count }, (_, at) => (names[at] ? mentionsOf(names[at], body) : [])) };
}
