//! A list of shapes, images and text to draw on the screen.

mod item;
mod style;

pub use item::{Context, Item, Shape};
pub use style::{BoxStyle, ImageStyle, TextEffects};

use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_schema::{Asset, Color, Rect};
use glam::{Affine2, Vec2};

use crate::textures::Textures;
use crate::{Image, SpriteQuad, TextLayout};

/// Collects what to draw, from the back to the front, in logical pixels from the screen's top left with y down.
///
/// All of it is drawn at the real density of the output, and usually in one draw call. What has a number that is not
/// finite is left out. Keep one and refill it: it then stops allocating.
#[derive(Default)]
pub struct Painter {
    items: Vec<Item>,
    /// The plain context has the number 0, and these follow it.
    contexts: Vec<Context>,
    stack: Vec<u32>,
    textures: Textures,
}

impl Painter {
    /// Empties it.
    pub fn clear(&mut self) {
        self.items.clear();
        self.contexts.clear();
        self.stack.clear();
        self.textures.clear();
    }

    /// A rectangle of one colour.
    pub fn fill(&mut self, rect: Rect, colour: Color) {
        self.rect(rect, BoxStyle::filled(colour, 0.0));
    }

    /// A rectangle. While it is upright, its edges and its border lie on whole pixels of the output.
    pub fn rect(&mut self, rect: Rect, style: BoxStyle) {
        self.add(Shape::Rect { rect, style });
    }

    /// A rounded rectangle whose edge fades from `blur` inside it to `blur` outside.
    pub fn shadow(&mut self, rect: Rect, radius: f32, blur: f32, colour: Color) {
        self.add(Shape::Shadow { rect, radius, blur, colour });
    }

    /// A line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        self.add(Shape::Line { from, to, width, colour });
    }

    /// A circle. The style's radius plays no part.
    pub fn circle(&mut self, centre: Vec2, radius: f32, style: BoxStyle) {
        self.add(Shape::Circle { centre, radius, style });
    }

    /// A filled triangle.
    pub fn triangle(&mut self, corners: [Vec2; 3], colour: Color) {
        self.add(Shape::Triangle { corners, colour });
    }

    /// An image, as a sprite shows it: nothing while it loads, checks if it failed, and white if there is none.
    pub fn image(&mut self, rect: Rect, image: Asset, style: ImageStyle, assets: &Assets) {
        if image.is_none() {
            return self.fill(rect, style.tint);
        }
        let texture = self.textures.get(image, assets);
        let Some(image) = SpriteQuad { material: texture.material, ..SpriteQuad::default() }.image() else { return };
        let [left, top, right, bottom] = texture.part(style.source).0.map(f32::from);
        let slice = if texture.is_real { style.slice } else { glam::Vec4::ZERO };
        let columns = slices([rect.x, rect.max().x], [left, right], [slice.x, slice.z], style.slice_scale);
        let rows = slices([rect.y, rect.max().y], [top, bottom], [slice.y, slice.w], style.slice_scale);
        for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
            let [rect, source] = [0, 1].map(|which| {
                let (xs, ys) = (columns[which], rows[which]);
                Rect::new(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])
            });
            if !rect.is_empty() && !source.is_empty() {
                self.add(Shape::Image { rect, image, source, tint: style.tint, filter: style.filter });
            }
        }
    }

    /// A text.
    pub fn text(&mut self, top_left: Vec2, layout: &Arc<TextLayout>, colour: Color) {
        self.text_with(top_left, layout, colour, TextEffects::default());
    }

    /// A text with an outline or a shadow, which fade with its colour.
    pub fn text_with(&mut self, top_left: Vec2, layout: &Arc<TextLayout>, colour: Color, effects: TextEffects) {
        self.add(Shape::Text { top_left, layout: Arc::clone(layout), colour, effects });
    }

    /// Until the next [`pop`](Self::pop), draws only inside the upright box around `rect`.
    pub fn push_clip(&mut self, rect: Rect) {
        let outer = *self.current();
        let middle = outer.transform.transform_point2(rect.center());
        let half = outer.transform.matrix2.abs() * (rect.size() / 2.0);
        let clip = [outer.clip[0].max(middle - half), outer.clip[1].min(middle + half)];
        let is_usable = !rect.is_empty() && (middle + half).is_finite();
        self.push(Context { clip: if is_usable { clip } else { [Vec2::ZERO; 2] }, ..outer });
    }

    /// Until the next [`pop`](Self::pop), multiplies the alpha of each item.
    pub fn push_opacity(&mut self, opacity: f32) {
        let (outer, opacity) = (*self.current(), if opacity > 0.0 { opacity.min(1.0) } else { 0.0 });
        self.push(Context { opacity: outer.opacity * opacity, ..outer });
    }

    /// Until the next [`pop`](Self::pop), moves, turns and scales.
    pub fn push_transform(&mut self, transform: Affine2) {
        self.push_placed(transform, self.current().glides);
    }

    /// Undoes the last push.
    pub fn pop(&mut self) {
        self.stack.pop();
    }

    /// What has been painted.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// What was pushed when one of its items was painted.
    pub fn context(&self, item: &Item) -> &Context {
        self.numbered(item.context)
    }

    /// What the `image` of a [`Shape::Image`] is an index into.
    pub fn images(&self) -> &[(Asset, Arc<Image>)] {
        self.textures.images()
    }

    pub(crate) fn push_placed(&mut self, transform: Affine2, glides: bool) {
        let outer = *self.current();
        self.push(Context { transform: outer.transform * transform, glides, ..outer });
    }

    fn push(&mut self, context: Context) {
        self.contexts.push(context);
        self.stack.push(self.contexts.len() as u32);
    }

    fn add(&mut self, shape: Shape) {
        self.items.push(Item { shape, context: self.stack.last().copied().unwrap_or(0) });
    }

    fn current(&self) -> &Context {
        self.numbered(self.stack.last().copied().unwrap_or(0))
    }

    fn numbered(&self, number: u32) -> &Context {
        number.checked_sub(1).map_or(&Context::PLAIN, |index| &self.contexts[index as usize])
    }
}

/// Along one axis, the four edges of a nine-slice on the screen and in the image. A frame with no room shrinks.
fn slices(place: [f32; 2], texels: [f32; 2], frame: [f32; 2], scale: f32) -> [[f32; 4]; 2] {
    let length = (texels[1] - texels[0]).max(0.0);
    let before = frame[0].max(0.0).min(length).round();
    let after = frame[1].max(0.0).min(length - before).round();
    let scale = if before + after > 0.0 { scale.max(0.0).min((place[1] - place[0]) / (before + after)) } else { 0.0 };
    [(place, scale), (texels, 1.0)]
        .map(|([start, end], scale)| [start, start + before * scale, end - after * scale, end])
}
