// Views of the types of frost 0.1.0, from `caffeine types`.
//
// The build leaves out those that the mod does not import, so it goes on working when they change.
//
// | System | Priority |
// |---|---|
// | `frost.spread` | 75 |
// | `frost.hold` | 160 |

import { component } from "caffeine";

export const Chill = /* @__PURE__ */ (() => component("frost.Chill", {
  amount: 0,
}, { view: true }))();
