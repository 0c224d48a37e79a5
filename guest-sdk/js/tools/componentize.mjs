// Runs a bundle's top level in QuickJS, and makes a component of the result.
// Arguments: the folder of the installed tools, the WIT's folder, the bundle, and the file to write.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [tools = "", wit = "", bundle = "", out = ""] = process.argv.slice(2);
const require = createRequire(join(tools, "package.json"));
/** @type {typeof import("componentize-qjs")} */
const { componentize } = require("componentize-qjs");
const source = readFileSync(bundle, "utf8");

/**
 * What the top level threw, with its place first.
 * @param {string} message
 */
async function explain(message) {
  if (/call stack exhausted|out of bounds memory access/.test(message))
    return "error: the top level of a module ran out of stack: look for endless recursion";
  /** @type {typeof import("esbuild")} */
  const esbuild = require("esbuild");
  const { code } = await esbuild.transform(readFileSync(new URL("../src/runtime/places.ts", import.meta.url)), {
    loader: "ts",
  });
  /** @type {typeof import("../src/runtime/places")} */
  const { translate } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const places = JSON.parse(source.slice(source.indexOf("{"), source.lastIndexOf("}", source.indexOf("\n")) + 1));
  const text = translate(
    places,
    message.replace(
      /^[^]*?JavaScript module(?: evaluation| job failed)?: (?:Failed to \w+ JavaScript module(?: evaluation)?: )?(?:Error: )?/,
      "",
    ),
  );
  const place = /^ {4}at (?:.*? \((.*:\d+:\d+)\)|(.*:\d+:\d+))$/m.exec(text);
  return `${place ? `${place[1] ?? place[2]}: ` : ""}error: ${text}`;
}

try {
  writeFileSync(out, (await componentize({ witPath: wit, world: "guest", jsSource: source, sync: true })).component);
} catch (error) {
  console.error(await explain(error instanceof Error ? error.message : String(error)));
  process.exitCode = 1;
}
