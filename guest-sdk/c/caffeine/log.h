/// The log, faults and the profiler. `printf` logs as `caf_info` does, and `stderr` as `caf_warn`, line by line.
#pragma once

#include "preprocessor.h"

/// Logs a detail, which shows only with `--log trace`.
CAF_API_ void caf_trace(const char *format, ...) CAF_PRINTF_(1);
/// Logs a message.
CAF_API_ void caf_info(const char *format, ...) CAF_PRINTF_(1);
/// Logs a warning.
CAF_API_ void caf_warn(const char *format, ...) CAF_PRINTF_(1);
/// Logs an error.
CAF_API_ void caf_error(const char *format, ...) CAF_PRINTF_(1);
/// Each does the same under `package/guest/category`, which `--log` can show or hide by itself. A category has up to 64
/// bytes of letters, digits, `-` and `_`, and any other is a fault.
CAF_API_ void caf_trace_in(const char *category, const char *format, ...) CAF_PRINTF_(2);
CAF_API_ void caf_info_in(const char *category, const char *format, ...) CAF_PRINTF_(2);
CAF_API_ void caf_warn_in(const char *category, const char *format, ...) CAF_PRINTF_(2);
CAF_API_ void caf_error_in(const char *category, const char *format, ...) CAF_PRINTF_(2);

/// Faults, with this file and line and a message as `printf` takes it. All that the system has done is undone.
#define caf_fail(...) caf_fail_at_(__FILE__, __LINE__, __VA_ARGS__)
/// Notes where the code is, to be shown if this call then faults. The last one counts, and an empty one clears it.
CAF_API_ void caf_mark(const char *format, ...) CAF_PRINTF_(1);
/// Why the last function that can fail in this call did, or an empty string.
CAF_API_ const char *caf_last_error(void);

/// Begins a scope of the profiler. It costs a call to the engine, so put it around a loop and not inside one.
CAF_API_ void caf_profiler_begin(const char *name);
/// Ends the innermost scope. Those that are open when the system returns end there.
CAF_API_ void caf_profiler_end(void);

CAF_API_ __attribute__((noreturn)) void caf_fail_at_(const char *file, int line, const char *format, ...)
    CAF_PRINTF_(3);
