// Makes one script of the SDK and the author's modules. It runs in the package's folder.
// Arguments: the folder of the installed tools, the WIT's folder, the entry, the file to write, and `lines` if the
// guest is to mark its lines for the engine.

import { readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const [tools = "", wit = "", entry = "", out = "", detail = ""] = process.argv.slice(2);
const require = createRequire(join(tools, "package.json"));
/** @type {typeof import("esbuild")} */
const esbuild = require("esbuild");
/** @type {typeof import("@jridgewell/sourcemap-codec")} */
const codec = require("@jridgewell/sourcemap-codec");

/** @satisfies {import("esbuild").BuildOptions} */
const COMMON = {
  bundle: true,
  write: false,
  format: "esm",
  platform: "neutral",
  target: "es2024",
  legalComments: "eof",
  logLevel: "silent",
  // The runtime's own promises never settle, so these become generators that use the SDK's.
  supported: {
    "async-await": false,
    "async-generator": false,
    "for-await": false,
    "dynamic-import": false,
    "top-level-await": false,
  },
};

/** It is bundled apart and with short names, so that the author's functions keep theirs. */
async function bundleSdk() {
  const folder = fileURLToPath(new URL("../src", import.meta.url));
  const { outputFiles } = await esbuild.build({
    ...COMMON,
    absWorkingDir: folder,
    entryPoints: ["guest.ts"],
    minifyIdentifiers: true,
    minifyWhitespace: true,
  });
  return outputFiles[0]?.text ?? "";
}

function entryModule() {
  const names = readdirSync(wit)
    .map((file) => basename(file, ".wit"))
    .filter((name) => /^[a-z]+$/.test(name) && name !== "guest")
    .sort();
  return [
    'import { __makeLifecycle } from "caffeine";',
    `import ${JSON.stringify(resolve(entry))};`,
    ...names.map((name) => `import __${name} from "caffeine:engine/${name}";`),
    `export const lifecycle = __makeLifecycle({ ${names.map((name) => `${name}: __${name}`).join(", ")} });`,
  ].join("\n");
}

/**
 * What `Places` of the SDK holds.
 * @param {{ sources: string[], mappings: string }} map
 */
function placesOf({ sources, mappings }) {
  const files = sources.map((source) =>
    /^(?:sdk:|<)/.test(source) ? "" : relative(".", decodeURIComponent(source)).replaceAll(sep, "/"),
  );
  /** @type {Record<number, string>} */
  const lines = {};
  codec.decode(mappings).forEach((segments, line) => {
    const own = segments.filter(([, file]) => file !== undefined && files[file]);
    if (own.length > 0) lines[line] = own.flatMap((segment) => segment.slice(0, 4)).join();
  });
  return { files, lines };
}

/**
 * @param {import("esbuild").Message[]} messages
 * @param {"error" | "warning"} kind
 */
function report(messages, kind) {
  for (const { text, location, notes } of messages) {
    const hints = notes.map((note) => note.text).filter((note) => note.startsWith("Did you mean"));
    const isTopLevelAwait = text.startsWith("Top-level await");
    const message = isTopLevelAwait
      ? "a guest cannot await at the top level"
      : text.replace('"sdk:caffeine"', '"caffeine"');
    if (text.startsWith("Could not resolve") && !text.includes('".'))
      hints.push("A package must be in node_modules, and cannot use the modules of Node.js.");
    console.error(
      `${location ? `${location.file}:${location.line}:${location.column + 1}: ` : ""}${kind}: ${[message, ...hints].join(". ")}`,
    );
    if (location && location.lineText.length < 400) console.error(`    ${location.lineText.trim()}`);
  }
}

try {
  const sdk = await bundleSdk();
  const { outputFiles, warnings } = await esbuild.build({
    ...COMMON,
    stdin: { contents: entryModule(), resolveDir: "." },
    outfile: "bundle.js",
    sourcemap: "external",
    sourcesContent: false,
    // The places take this line.
    banner: { js: "//" },
    mainFields: ["module", "main"],
    external: ["caffeine:engine/*"],
    define: { "process.env.NODE_ENV": '"production"' },
    logOverride: { "import-is-undefined": "error" },
    plugins: [
      {
        name: "sdk",
        setup(build) {
          build.onResolve({ filter: /^caffeine$/ }, () => ({ path: "caffeine", namespace: "sdk" }));
          build.onLoad({ filter: /^/, namespace: "sdk" }, () => ({ contents: sdk }));
        },
      },
    ],
  });
  report(warnings, "warning");
  const output = (/** @type {string} */ ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  const places = JSON.stringify(placesOf(JSON.parse(output(".map"))));
  const head = `globalThis.__caffeinePlaces = ${places}; globalThis.__caffeineMarksLines = ${detail === "lines"};`;
  writeFileSync(out, head + output(".js").slice(2));
} catch (error) {
  if (!(error instanceof Error && "errors" in error)) throw error;
  report(/** @type {import("esbuild").BuildFailure} */ (error).errors, "error");
  process.exitCode = 1;
}
