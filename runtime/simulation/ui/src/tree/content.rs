//! What a widget shows: from its binding if that has a value, and otherwise from its own component.

use std::ops::Range;

use caffeine_assets::{Assets, Status};
use caffeine_ecs::World;
use caffeine_graphics::Image;
use caffeine_schema::{Asset, Entity, Kind as FieldKind};
use glam::Vec2;

use super::{Kind, Tree, set_or, tame};
use crate::binding::{Bound, Shown, Value, format};
use crate::types::*;

/// Of the checks that stand in for an image that is missing or broken.
const PLACEHOLDER_SIZE: Vec2 = Vec2::splat(16.0);
/// Of an image.
const MAX_COPIES: u32 = 64;

#[derive(Clone, Default)]
pub(crate) struct Content {
    /// In the tree's texts.
    pub(crate) text: Range<usize>,
    pub(crate) wraps: bool,
    /// The text is a field's placeholder.
    pub(crate) is_hint: bool,
    /// Whether it comes from a binding.
    pub(crate) is_bound: bool,
    /// A bar's or a slider's, 1 or 0 for a checkbox, the offset of a list, or the count of an image.
    pub(crate) value: f32,
    pub(crate) min: f32,
    pub(crate) max: f32,
    pub(crate) step: f32,
    pub(crate) image: Asset,
    pub(crate) image_size: Vec2,
}

/// Reads one widget.
pub(super) struct Reader<'a> {
    pub(super) entity: Entity,
    pub(super) bound: Option<Bound<'a>>,
    /// What is being typed into it, where that is not yet a value of the bound field.
    pub(super) draft: Option<&'a str>,
    pub(super) world: &'a World,
    pub(super) assets: &'a Assets,
    pub(super) texts: &'a mut String,
}

impl Reader<'_> {
    pub(super) fn read(mut self, kind: Kind) -> Option<Content> {
        let (entity, world, start) = (self.entity, self.world, self.texts.len());
        let plain = Content::default();
        let content = match kind {
            Kind::Label => {
                let label = world.get::<Label>(entity)?;
                self.text(&label.text);
                Content { wraps: label.word_wrap, ..plain }
            }
            Kind::Button => {
                self.text(&world.get::<Button>(entity)?.text);
                Content { wraps: true, ..plain }
            }
            Kind::Checkbox => {
                let checkbox = world.get::<Checkbox>(entity)?;
                self.texts.push_str(&checkbox.text);
                let is_checked = self.bound.map_or(checkbox.checked, |bound| bound.field.value.is_set());
                Content { wraps: true, value: is_checked.into(), ..plain }
            }
            Kind::ProgressBar => {
                let &ProgressBar { value, min, max, show_text } = world.get(entity)?;
                self.gauge([value, min, max], show_text.then_some("{percent}%"))
            }
            Kind::Slider => {
                let &Slider { value, min, max, step, show_text } = world.get(entity)?;
                let [min, max] = match self.bound.map(|bound| bound.field.value.kind) {
                    Some(FieldKind::Enum(cases)) => [0.0, cases.cases.len().saturating_sub(1) as f32],
                    _ => [min, max],
                };
                let is_whole = self.bound.is_some_and(|bound| bound.field.value.is_integer());
                let step = if is_whole { set_or(step, 0.0).round().max(1.0) } else { set_or(step, 0.0) };
                Content { step, ..self.gauge([value, min, max], show_text.then_some("{}")) }
            }
            Kind::TextField => self.field(world.get(entity)?),
            Kind::UIImage => self.image(world.get(entity)?),
            Kind::ScrollList => Content { value: world.get::<ScrollList>(entity)?.offset.max(0.0), ..plain },
            Kind::Panel | Kind::Canvas | Kind::Row | Kind::Column => plain,
        };
        Some(Content { text: start..self.texts.len(), is_bound: self.bound.is_some(), ..content })
    }

    fn text(&mut self, own: &str) {
        let Some(bound) = self.bound else { return self.texts.push_str(own) };
        let max = bound.max.and_then(|max| max.value.number()).unwrap_or(1.0);
        let pattern = if bound.format.is_empty() { "{}" } else { bound.format };
        format(pattern, Shown { value: bound.field.value, min: 0.0, max }, self.texts);
    }

    /// `pattern` is that of its text, if it shows one.
    fn gauge(&mut self, [value, min, max]: [f32; 3], pattern: Option<&str>) -> Content {
        let field = self.bound.map(|bound| bound.field.value);
        let bound_max = self.bound.and_then(|bound| bound.max?.value.number());
        let value = field.and_then(Value::number).map_or(value, |number| number as f32);
        let finite = |number: f32| if number.is_nan() { 0.0 } else { number.clamp(-1e30, 1e30) };
        let [value, min, max] = [value, min, bound_max.map_or(max, |number| number as f32)].map(finite);
        let own_pattern = self.bound.map(|bound| bound.format).filter(|format| !format.is_empty());
        if let Some(pattern) = pattern.map(|pattern| own_pattern.unwrap_or(pattern)) {
            let own = Value { kind: &FieldKind::F32, bytes: &value.to_le_bytes() };
            format(pattern, Shown { value: field.unwrap_or(own), min: min.into(), max: max.into() }, self.texts);
        }
        Content { value, min, max, ..Content::default() }
    }

    fn field(&mut self, field: &TextField) -> Content {
        let start = self.texts.len();
        match self.draft.or_else(|| self.bound?.field.value.text()) {
            Some(text) => self.texts.push_str(text),
            None => self.text(&field.text),
        }
        let is_hint = self.texts.len() == start;
        self.texts.push_str(if is_hint { &field.placeholder } else { "" });
        Content { is_hint, ..Content::default() }
    }

    fn image(&self, own: &UIImage) -> Content {
        let image = self.bound.and_then(|bound| bound.field.value.asset()).unwrap_or(own.texture);
        let whole = || match self.assets.get::<Image>(image) {
            Some(image) => image.size().as_vec2(),
            None if matches!(self.assets.status(image), Status::Unloaded | Status::Loading) => Vec2::ZERO,
            None => PLACEHOLDER_SIZE,
        };
        let texels = if own.source.is_empty() { whole() } else { own.source.size() };
        let count =
            self.bound.and_then(|bound| bound.field.value.number()).map_or(own.count, |count| count.ceil() as u32);
        let value = count.min(MAX_COPIES) as f32;
        let image_size = (texels * set_or(own.scale, 1.0) * Vec2::new(value, 1.0)).map(tame);
        Content { image, image_size, value, ..Content::default() }
    }
}

impl Tree {
    /// What a bound node would show now. Its text is added to the tree's.
    pub(crate) fn read_again(
        &mut self,
        index: usize,
        bound: Bound<'_>,
        draft: Option<&str>,
        world: &World,
        assets: &Assets,
    ) -> Option<Content> {
        let node = &self.nodes[index];
        Reader { entity: node.entity, bound: Some(bound), draft, world, assets, texts: &mut self.texts }.read(node.kind)
    }
}

impl Content {
    /// How far `value` is from `min` to `max`, from 0 to 1.
    pub(crate) fn fraction(&self) -> f32 {
        if self.max == self.min { 0.0 } else { ((self.value - self.min) / (self.max - self.min)).clamp(0.0, 1.0) }
    }
}
