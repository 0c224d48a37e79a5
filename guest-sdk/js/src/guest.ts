// What the build bundles with the author's modules.

import "./globals/install";

export * from "./index";
export { makeLifecycle as __makeLifecycle } from "./runtime/lifecycle";
