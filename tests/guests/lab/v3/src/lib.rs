//! A version that cannot take over: a field's type has narrowed.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Walker {
    steps: u8,
}

guest!(|_| ());
