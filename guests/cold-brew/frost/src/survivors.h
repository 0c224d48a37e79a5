/// Views of the types of survivors 0.1.0, from `caffeine types`.
///
/// Delete what the mod has no use for: it then goes on working when that changes.
///
/// | System | Priority |
/// |---|---|
/// | `survivors.walk` | 75 |
/// | `survivors.recover` | 75 |
/// | `survivors.steer` | 75 |
/// | `survivors.bite` | 75 |
/// | `survivors.trigger` | 75 |
/// | `survivors.launch` | 75 |
/// | `survivors.fly` | 75 |
/// | `survivors.strike` | 75 |
/// | `survivors.attract` | 75 |
/// | `survivors.collect` | 75 |
/// | `survivors.choose` | 75 |
/// | `survivors.float` | 75 |
/// | `survivors.show_health` | 75 |
/// | `survivors.frame` | 75 |
/// | `survivors.show_inventory` | 75 |
/// | `survivors.dim_idle_slots` | 75 |
/// | `survivors.fade_banner` | 75 |
/// | `survivors.pause` | 75 |
/// | `survivors.answer` | 75 |
/// | `survivors.switch_mods` | 75 |
/// | `survivors.describe_mods` | 75 |
/// | `survivors.report_failures` | 75 |
/// | `survivors.change_volume` | 75 |
/// | `survivors.back_out` | 75 |
/// | `survivors.leave_once_saved` | 75 |
/// | `survivors.withdraw_warning` | 75 |
/// | `survivors.advance` | 85 |
/// | `survivors.land` | 85 |
/// | `survivors.leave` | 85 |
/// | `survivors.show` | 85 |
/// | `survivors.offer` | 85 |
/// | `survivors.judge` | 85 |
#pragma once

#include <caffeine.h>

// clang-format off
CAF_COMPONENT(CAF_VIEW(Boss, "survivors.Boss"));
// clang-format on
