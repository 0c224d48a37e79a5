//! `caffeine:engine/random`.

use super::Interface;

pub(super) fn define(random: &mut Interface<'_>) -> wasmtime::Result<()> {
    random.function("next", |call, _, ()| Ok(call.random.next()))
}
