// UTF-8 by way of built-in functions, which are many times faster than a loop in the interpreter.

import { string } from "./host/checks";

declare function escape(text: string): string;
declare function unescape(text: string): string;

/** More arguments than this may not fit in one call. */
const CHUNK = 8192;
const NOT_ASCII = /[\x80-\xff]/;
/** The start of a sequence and as much of the rest as is valid, or else one stray byte. */
const SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]?|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{0,2}|[\x80-\xff]/g;

export function encodeUtf8(text: string): Uint8Array<ArrayBuffer> {
  const from = Uint8Array as unknown as { fromBase64(text: string): Uint8Array<ArrayBuffer> };
  return from.fromBase64(btoa(unescape(encodeURIComponent(string(text)))));
}

export function fromCodes(codes: Uint8Array | Uint16Array): string {
  if (codes.length <= CHUNK) return String.fromCharCode.apply(null, codes as unknown as number[]);
  let text = "";
  for (let at = 0; at < codes.length; at += CHUNK) text += fromCodes(codes.subarray(at, at + CHUNK));
  return text;
}

function strictly(binary: string): string | undefined {
  try {
    return decodeURIComponent(escape(binary));
  } catch {
    return undefined;
  }
}

/** What is not valid becomes U+FFFD, or if it is `fatal` throws. */
export function decodeUtf8(bytes: Uint8Array, fatal = false): string {
  const binary = fromCodes(bytes);
  const text = NOT_ASCII.test(binary) ? strictly(binary) : binary;
  if (text === undefined && fatal) throw new TypeError("it is not text in UTF-8");
  return text ?? binary.replace(SEQUENCE, (part) => strictly(part) ?? "\ufffd");
}

/** Equal for equal bytes, and quick to compare. */
export function fingerprint(bytes: Uint8Array): string {
  return (bytes as Uint8Array & { toHex(): string }).toHex();
}
