//! `caffeine:engine/app`.

use super::{Interface, with_path, word};
use crate::request::Request;

pub(super) fn define(app: &mut Interface<'_>) -> wasmtime::Result<()> {
    app.procedure("quit", |call, _, ()| call.request("app", Request::Quit))?;
    app.function("swap", |call, memory, (guest, file)| {
        let guest = word(&guest, memory)?.into();
        with_path(&file, memory, |file| call.request("swap", Request::Swap(guest, file)))
    })?;
    app.procedure("set-fullscreen", |call, _, (fullscreen,)| call.request("app", Request::Fullscreen(fullscreen)))
}
