// Debian builds parts of the compiler's runtime, such as the division of 128-bit numbers, with a stack protector that
// its C library for WASI lacks.
#include "internal.h"

// NOLINTBEGIN(bugprone-reserved-identifier)

/// Fixed, so that runs repeat. It has the bytes that end a string or a line.
__attribute__((weak)) uintptr_t __stack_chk_guard = 0xff0a0d00;

__attribute__((weak, noreturn)) void __stack_chk_fail(void) {
    caf_misuse_("it wrote past the end of a variable on the stack");
}

// NOLINTEND(bugprone-reserved-identifier)
