//! `inspect` and `view` for sprite sheets and state machines.

use super::view::{IMAGE_WINDOW, showcase};
use super::{Home, Named, Sort};
use caffeine_animation::{Clip, Label, Machine, Sheet};
use caffeine_assets::{Dialect, MAX_DIALECT_BYTES, Outline, Place};
use caffeine_diagnostics::{Problem, decode_text, warn};
use caffeine_package::{Library, Package, PackagePath};
use caffeine_scene::Draft;
use caffeine_sheets::{SheetFile, Sheets};
use glam::Vec2;
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

/// Nothing for other JSON.
pub(super) fn sort_of(bytes: &[u8]) -> Option<Sort> {
    let outline = Outline::of(&decode_text("", Some(bytes).filter(|bytes| bytes.len() <= MAX_DIALECT_BYTES)?).ok()?);
    Sheets::recognizes(&outline).then_some(Sort::Sheet).or(Machine::recognizes(&outline).then_some(Sort::Machine))
}

/// The folder of the package that holds the file, or else its own, and its path in there.
fn locate(file: &Named<'_>, game: Option<&Path>) -> Result<(PathBuf, PackagePath), Problem> {
    let whole = file.path.canonicalize().map_err(|error| Problem::new(&file.name, error.to_string()))?;
    let root = Home::of(file.path, game).ok().and_then(|home| home.root());
    let root = root.filter(|root| whole.starts_with(root)).unwrap_or_else(|| whole.parent().unwrap_or(&whole).into());
    let path = PackagePath::new(&whole.strip_prefix(&root).unwrap_or(&whole).to_string_lossy());
    Ok((root, path.map_err(|error| Problem::new(&file.name, error.to_string()))?))
}

/// A sheet whose image is missing still has its facts.
pub(super) fn sheet_facts(file: &Named<'_>, game: Option<&Path>) -> Result<Value, Problem> {
    let (root, path) = locate(file, game)?;
    let read = SheetFile::parse(&file.name, &decode_text(&file.name, &file.bytes)?)?;
    let image = read.find_image(Place { file: &file.name, path: &path, library: &showcase(&root, "")?.into() });
    let image = image.inspect_err(|problem| warn!("assets", "{problem}")).ok();
    let sheet = read.bake(&file.name, image.clone().unwrap_or(path))?;
    let facts = |clip: &Clip| {
        let events: Vec<_> = clip.marks().iter().map(|mark| format!("{} on {}", mark.name, mark.frame)).collect();
        let (frames, seconds, style) = (clip.frames(), clip.seconds(), clip.style());
        let (loops, ping_pong) = (style.passes == 0, style.ping_pong);
        json!({ "frames": frames, "seconds": seconds, "loops": loops, "ping_pong": ping_pong, "events": events })
    };
    let mut clips = Map::new();
    sheet.clips().iter().for_each(|clip| _ = clips.entry(clip.name()).or_insert_with(|| facts(clip)));
    let image = image.as_ref().map(PackagePath::as_str);
    Ok(json!({ "image": image, "frames": sheet.frames().len(), "tags": read.tags(), "clips": clips }))
}

pub(super) fn machine_facts(file: &Named<'_>) -> Result<Value, Problem> {
    let machine = Machine::parse(&file.name, &decode_text(&file.name, &file.bytes)?)?;
    let (states, parameters): (Vec<_>, Vec<_>) = (machine.states().collect(), machine.parameters().collect());
    Ok(json!({ "start": machine.start(), "states": states, "parameters": parameters }))
}

/// Every clip plays on a blue tile, and then each frame stands on a grey one. A tile is the frame before trimming.
pub(super) fn sheet_scene(file: &Named<'_>, game: Option<&Path>) -> Result<(Package, Draft), Problem> {
    let (root, path) = locate(file, game)?;
    let package = showcase(&root, path.parts().last().unwrap_or_default())?;
    let library = Library::from(package.clone());
    let place = Place { file: &file.name, path: &path, library: &library };
    let sheet: Sheet = Sheets::load(place, &decode_text(&file.name, &file.bytes)?)?;

    let frames = sheet.frames();
    let mut clips: Vec<_> =
        sheet.clips().iter().map(|clip| (clip.name().to_owned(), clip.frames()[0].into())).collect();
    clips.extend(clips.is_empty().then(|| (String::new(), 0)));
    let stills: Vec<_> = (0..frames.len()).map(|number| (format!("{number}-{number}"), number)).collect();
    // A pivot may put a frame's pixels outside its tile.
    let reach = frames.iter().map(|frame| {
        let pixels =
            if frame.rotated { Vec2::new(frame.source.height, frame.source.width) } else { frame.source.size() };
        (frame.size / 2.0 - frame.corner).max(frame.corner + pixels - frame.size / 2.0).max(frame.size / 2.0)
    });
    let cell = (reach.fold(Vec2::ONE, Vec2::max) * 1.05).ceil() * 2.0;
    let extent = |columns: usize| {
        Vec2::new(columns as f32, (clips.len().div_ceil(columns) + stills.len().div_ceil(columns)) as f32) * cell
    };
    let fit = |columns: &usize| (IMAGE_WINDOW / extent(*columns)).min_element();
    let columns = (1..=clips.len().max(stills.len())).max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
    let (zoom, filter) =
        if fit(&columns) >= 1.0 { (fit(&columns).floor(), "nearest") } else { (fit(&columns), "linear") };

    let rows = clips.chunks(columns).map(|row| (row, "#46556e")).chain(stills.chunks(columns).map(|row| (row, "#555")));
    let mut entities = Vec::new();
    for (y, (row, tint)) in rows.enumerate() {
        for (x, (clip, first)) in row.iter().enumerate() {
            let at = (Vec2::new(x as f32, y as f32) + 0.5) * cell - extent(columns) / 2.0;
            let (position, size) = (json!({ "x": at.x, "y": -at.y }), frames[*first].size.to_array());
            let animator = json!({ "sheet": path.as_str(), "clip": Label::from(&**clip), "playback": "loop" });
            entities.extend([
                json!({ "components": { "Position2D": position, "Sprite": { "tint": tint, "scale": size, "layer": -1 } } }),
                json!({ "components": { "Position2D": position, "Sprite": { "filter": filter }, "Animator": animator } }),
            ]);
        }
    }
    let scene = json!({ "version": 1, "resources": { "Camera2D": { "zoom": zoom } }, "entities": entities });
    Ok((package, Draft::parse(&library, &file.name, scene.to_string().as_bytes())?))
}
