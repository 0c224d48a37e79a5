// Views of the types of survivors 0.1.0, from `caffeine types`.
//
// The build leaves out those that the mod does not import, so it goes on working when they change.
//
// | System | Priority |
// |---|---|
// | `survivors.walk` | 75 |
// | `survivors.recover` | 75 |
// | `survivors.steer` | 75 |
// | `survivors.bite` | 75 |
// | `survivors.trigger` | 75 |
// | `survivors.launch` | 75 |
// | `survivors.fly` | 75 |
// | `survivors.strike` | 75 |
// | `survivors.attract` | 75 |
// | `survivors.collect` | 75 |
// | `survivors.choose` | 75 |
// | `survivors.float` | 75 |
// | `survivors.show_health` | 75 |
// | `survivors.frame` | 75 |
// | `survivors.show_inventory` | 75 |
// | `survivors.dim_idle_slots` | 75 |
// | `survivors.fade_banner` | 75 |
// | `survivors.pause` | 75 |
// | `survivors.answer` | 75 |
// | `survivors.switch_mods` | 75 |
// | `survivors.describe_mods` | 75 |
// | `survivors.report_failures` | 75 |
// | `survivors.change_volume` | 75 |
// | `survivors.back_out` | 75 |
// | `survivors.leave_once_saved` | 75 |
// | `survivors.withdraw_warning` | 75 |
// | `survivors.advance` | 85 |
// | `survivors.land` | 85 |
// | `survivors.leave` | 85 |
// | `survivors.show` | 85 |
// | `survivors.offer` | 85 |
// | `survivors.judge` | 85 |

import { event, field, vec2 } from "caffeine";

/**
 * A hit on its way to an enemy or to the hero. Nothing else lowers `Health`, so a system that
 * runs before `land` can change or cancel any harm.
 */
export const Damage = /* @__PURE__ */ (() => event("survivors.Damage", {
  target: field.entity(),
  /** Added to an enemy's velocity. */
  push: vec2(0, 0),
  /** The `id` of the weapon, or nothing for a bite. */
  weapon: field.text(24),
  amount: 0,
}, { view: true }))();
