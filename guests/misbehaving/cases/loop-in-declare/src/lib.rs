use caffeine_sdk::prelude::*;
use std::hint::black_box;

guest!(|_| loop {
    black_box(());
});
