//! The names in `--log`.

use caffeine::Game;
use caffeine_diagnostics::{excerpt, named_categories, nearest, suggest, warn};

/// Any library's name is a category too, so only those count as mistakes that look like a guest's or a package's.
pub(crate) fn warn_of_mistakes(game: &Game) {
    let manifest = game.assets().package().manifest();
    let guests = Vec::from_iter(manifest.guests.iter().map(|guest| format!("{}/{}", manifest.name, guest.name)));
    let mods = Vec::from_iter(game.mods().into_iter().map(|found| found.name));
    let packages = || mods.iter().chain([&manifest.name]);
    for name in named_categories() {
        let package = name.split('/').next().unwrap_or_default();
        // A guest may have categories of its own below its name.
        let guest = name.match_indices('/').nth(1).map_or(&*name, |(end, _)| &name[..end]);
        if name == manifest.name || guests.iter().any(|known| known == guest) || mods.iter().any(|of| of == package) {
            continue;
        }
        let in_full = guests.iter().find(|guest| guest.split_once('/').is_some_and(|(_, short)| short == name));
        let hint = match in_full.or_else(|| nearest(&name, packages())) {
            _ if name.contains('/') => suggest(guest, &guests),
            Some(meant) => format!("; did you mean `{meant}`?"),
            None => continue,
        };
        warn!("engine", "`{}` in `--log` is no guest or package{hint}", excerpt(&name));
    }
}
