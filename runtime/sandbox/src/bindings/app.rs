//! `caffeine:engine/app`.

use super::Interface;
use crate::request::Request;

pub(super) fn define(app: &mut Interface<'_>) -> wasmtime::Result<()> {
    app.procedure("quit", |call, _, ()| call.request("app", Request::Quit))?;
    app.procedure("set-fullscreen", |call, _, (fullscreen,)| call.request("app", Request::Fullscreen(fullscreen)))
}
