//! Finds a sheet's image.

use caffeine_assets::Place;
use caffeine_diagnostics::excerpt;
use caffeine_package::{Change, PackagePath};

/// Tools write the path that the image had when it was exported, often on another machine. So after that one come the
/// same name beside the sheet, and the sheet's own name.
pub(crate) fn find(Place { path, library, .. }: Place<'_>, named: Option<&str>) -> Result<PackagePath, String> {
    let (home, own) = (library.home(path), path.local());
    let (folder, name) = own.as_str().rsplit_once('/').unwrap_or((".", own.as_str()));
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let beside = |name: &str| format!("{folder}/{name}");
    // A mod's patch may have written this, so of other packages only the game, which all of them reach, can be named.
    let is_games = |named: &str| named.split_once(':').is_some_and(|it| it.0 == library.game().manifest().name);
    let written = named.filter(|named| !named.starts_with(['/', '\\']));
    let tries = written.map(|named| if is_games(named) { named.into() } else { beside(named) }).into_iter();
    let tries = tries.chain(named.and_then(|named| named.rsplit(['/', '\\', ':']).next()).map(beside));
    let tries = tries.chain(["png", "jpg", "jpeg"].map(|extension| beside(&format!("{stem}.{extension}"))));

    let is_image = |path: &PackagePath| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        ["png", "jpg", "jpeg"].contains(&&*extension) && !path.parts().any(|part| part.starts_with('.'))
    };
    let is_there = |path: &PackagePath| library.has(path) || library.changes(Change::Replace, path).next().is_some();
    let paths = tries.filter_map(|text| library.resolve(home, &text).ok()).map(|path| path.composed());
    paths.filter(is_image).find(is_there).ok_or_else(|| match named {
        Some(named) => format!("its image `{}` is no PNG or JPEG in the package, nor is `{stem}.png`", excerpt(named)),
        None => format!("it names no image, and there is no `{stem}.png` beside it"),
    })
}
