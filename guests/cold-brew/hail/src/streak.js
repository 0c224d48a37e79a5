// Views of the types of streak 0.1.0, from `caffeine types`.
//
// The build leaves out those that the mod does not import, so it goes on working when they change.
//
// | System | Priority |
// |---|---|
// | `streak.count` | 170 |
// | `streak.heal` | 171 |
// | `streak.show` | 171 |

import { event, field } from "caffeine";

/** The streak has passed a multiple of five. */
export const Milestone = /* @__PURE__ */ (() => event("streak.Milestone", {
  count: field.i32(),
}, { view: true }))();
