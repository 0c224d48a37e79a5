//! `caffeine:engine/game`.

use super::{Interface, with_path, word};
use crate::call::Call;
use crate::request::Request;
use caffeine_diagnostics::excerpt;
use caffeine_package::{PackagePath, Subsystem};
use wasmtime::Result;

pub(super) fn define(game: &mut Interface<'_>) -> Result<()> {
    game.procedure("quit", |call, _, ()| call.request(Request::Quit))?;
    game.function("swap", |call, memory, (guest, file)| {
        let guest = word(&guest, memory)?;
        Ok(with_path(call, &file, memory, |call, file| swap(call, &guest, file))?.flatten())
    })?;
    game.procedure("save-options", |call, _, ()| {
        call.using(Subsystem::Volume)?;
        call.using(Subsystem::Window)?;
        call.request(Request::SaveOptions)
    })?;
    game.function("is-fullscreen", |call, _, ()| Ok(call.looking()?.outlook.is_fullscreen))?;
    game.procedure("set-fullscreen", |call, _, (fullscreen,)| call.request(Request::Fullscreen(fullscreen)))
}

/// Code runs with the permissions of its guest, so it must come from that guest's package.
fn swap(call: &mut Call, guest: &str, file: PackagePath) -> Result<Result<(), String>> {
    let scope = call.using(Subsystem::Swap)?;
    let (package, name) = guest.split_once('/').unwrap_or((&scope.package, guest));
    if scope.links.permit.of().is_some() && package != &*scope.package {
        return Ok(Err(format!("`{}` is not its own guest", excerpt(guest))));
    }
    if scope.setting.library.home(&file) != package {
        return Ok(Err(format!("`{}` is not in the package of `{}`", scope.spell(&file), excerpt(guest))));
    }
    let guest = if file.package().is_some() { format!("{package}/{name}") } else { name.into() };
    call.request(Request::Swap(guest, file)).map(Ok)
}
