//! Measuring text, and drawing.

use super::{Call, scope};
use caffeine_assets::Status;
use caffeine_graphics::{Drawing, Surface, TextStyle, Writing, layout};
use caffeine_package::{ModLimits, Subsystem};
use caffeine_scene::{Collider2D, Deed, Position2D, Whose};
use glam::Vec2;
use wasmtime::{Result, ensure};

const MAX_SHAPES: usize = 1_000_000;
/// A byte of text is a glyph and its outline, and may have to be shaped.
const SHAPES_A_BYTE: usize = 4;

/// What one call of a system has drawn.
#[derive(Default)]
pub struct Drawn {
    /// Its shapes and texts.
    pub drawing: Drawing,
    /// Whether it wants the colliders shown.
    pub colliders: bool,
    /// What it counts as against the quota.
    pub(crate) shapes: usize,
}

impl Drawn {
    pub(crate) fn clear(&mut self) {
        self.drawing.clear();
        (self.colliders, self.shapes) = (false, 0);
    }

    /// Adds what a batch has drawn.
    pub(crate) fn append(&mut self, other: &Self) {
        self.drawing.append(&other.drawing);
        self.colliders |= other.colliders;
        self.shapes += other.shapes;
    }
}

impl Call {
    pub(crate) fn measure(&self, text: &str, style: &TextStyle, wrap: Option<f32>) -> Result<Vec2> {
        let scope = scope(&self.scope)?;
        if scope.part.is_none() && self.asset_status(style.font)? == Status::Loading {
            let path = scope.assets.path(style.font).or_else(|| self.changes.assets.get(&style.font).cloned());
            // One that fails is logged, and the default takes its place.
            let _ = path.map(|path| scope.assets.load_now(path.as_str()));
        }
        Ok(layout(text, style, wrap, &scope.assets).size())
    }

    /// The drawing, once it is settled that so many shapes may be added to it.
    pub(crate) fn drawing(&mut self, surface: Surface, shapes: usize) -> Result<&mut Drawing> {
        let scope = scope(&self.scope)?;
        ensure!(scope.system.is_some(), "only a system can draw");
        if surface.on_screen {
            scope.admit(Deed::Use(Subsystem::Ui))?;
        }
        if let Some(position) = scope.world().types().of::<Position2D>().filter(|_| !surface.follow.is_none()) {
            self.changes.admit_read(scope, surface.follow, position)?;
        }
        let (drawn, quotas) = (&mut self.changes.drawn, scope.links.quotas.as_ref());
        let most = quotas.map_or(MAX_SHAPES, |quotas| quotas.shapes as usize);
        drawn.shapes += shapes;
        ensure!(
            drawn.shapes <= scope.share(most.saturating_sub(scope.shapes_elsewhere)),
            "it would show more than {most} shapes at once{}",
            quotas.map_or(String::new(), |_| ModLimits::cure("shapes"))
        );
        Ok(&mut drawn.drawing)
    }

    pub(crate) fn write(&mut self, surface: Surface, text: &str, writing: Writing) -> Result<()> {
        self.drawing(surface, 1 + text.len() * SHAPES_A_BYTE)?.add_text(surface, text, writing);
        let scope = scope(&self.scope)?;
        if scope.links.quotas.is_some() {
            // Shaped here, on the mod's time, so that the picture finds it in the cache.
            layout(text, &writing.style, writing.wrap, &scope.assets);
        }
        Ok(())
    }

    pub(crate) fn draw_colliders(&mut self) -> Result<()> {
        let scope = scope(&self.scope)?;
        ensure!(scope.system.is_some(), "only a system can draw");
        let shown = [scope.world().types().of::<Collider2D>(), scope.world().types().of::<Position2D>()];
        shown.into_iter().flatten().try_for_each(|id| scope.admit(Deed::Read(id, Whose::Others)))?;
        self.changes.drawn.colliders = true;
        Ok(())
    }
}
