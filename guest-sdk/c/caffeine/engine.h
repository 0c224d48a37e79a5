// The types that the SDK declares. Only its own library describes them, which keeps them out of authors' objects.
#pragma once

#include "types.h"

#pragma push_macro("CAF_DESCRIBED_")
#pragma push_macro("CAF_ORDER_")
#ifdef CAF_LIBRARY_
#undef CAF_ORDER_
#define CAF_ORDER_ 150
#else
#undef CAF_DESCRIBED_
#define CAF_DESCRIBED_ CAF_REFER_
#endif

// clang-format off
/// Counts simulation time. One that is all zero is not running.
CAF_RECORD(CAF_NAMED(CafTimer, "Timer"),
    /// Seconds from the start to the end.
    (double, duration),
    /// Seconds since the start, or since it last fired.
    (double, elapsed),
    /// Whether it starts again by itself.
    (bool, repeating),
    /// Whether it is counting.
    (bool, running));
// clang-format on

#include "engine_types.h"
#include "map_types.h"

#pragma pop_macro("CAF_ORDER_")
#pragma pop_macro("CAF_DESCRIBED_")
