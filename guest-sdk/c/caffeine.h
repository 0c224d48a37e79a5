/// Caffeine's SDK for C and C++. This is the only header to include, and `caf_setup` the only function to define.
///
/// - A string or a list that a function returns is good until the system or hook returns. Free nothing, and copy what
///   is to last. Nothing that is passed in is kept.
/// - A mistake, such as an unknown name, is a fault: the call is undone, and the log gets the cause. A function that
///   can fail in the ordinary way returns `false`, `NULL` or none, and `caf_last_error` tells why.
/// - A name that ends in an underscore is private.
#pragma once

#if !defined(__clang__) || !defined(__wasm32__)
#error "caffeine.h needs clang with a wasm32 target; `caffeine build` runs that"
#endif

#include "caffeine/animation.h"
#include "caffeine/assets.h"
#include "caffeine/audio.h"
#include "caffeine/camera.h"
#include "caffeine/draw.h"
#include "caffeine/entities.h"
#include "caffeine/events.h"
#include "caffeine/game.h"
#include "caffeine/hierarchy.h"
#include "caffeine/input.h"
#include "caffeine/log.h"
#include "caffeine/models.h"
#include "caffeine/operators.h"
#include "caffeine/physics.h"
#include "caffeine/queries.h"
#include "caffeine/random.h"
#include "caffeine/resources.h"
#include "caffeine/saves.h"
#include "caffeine/scenes.h"
#include "caffeine/systems.h"
#include "caffeine/tiles.h"
#include "caffeine/ui.h"
