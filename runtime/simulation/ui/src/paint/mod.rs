//! Draws the widgets.

mod controls;

use caffeine_ecs::World;
use caffeine_graphics::{BoxStyle, ImageStyle, Painter, TextEffects};
use caffeine_schema::{Color, Rect};
use glam::{Affine2, Vec2, Vec4, vec2};

use crate::fades::Fade;
use crate::tree::{Kind, Node, Tree, inset, overlap, rect, tame};
use crate::types::UIImage;
use crate::{Sources, Ui};

/// What is left of a control that is not interactable.
const FADED: f32 = 0.4;

/// Draws a world's widgets. It lays them out for itself, so a picture changes nothing that a tick sees.
#[derive(Default)]
pub struct UiPainter {
    tree: Tree,
}

impl UiPainter {
    /// Only a scene that `has_input` shows hover, presses and the focus.
    pub fn paint(&mut self, world: &World, sources: Sources<'_>, has_input: bool, painter: &mut Painter) {
        let Some(ui) = world.host::<Ui>() else { return };
        self.tree.build(world, sources, &ui.state);
        let tree = &self.tree;
        for (index, node) in tree.nodes.iter().enumerate() {
            if node.is_modal {
                let scrim = tree.theme.scrim_color;
                painter.fill(rect(Vec2::ZERO, tree.screen), scrim.with_alpha(scrim.a * node.look.opacity));
            }
            let reach = Vec2::splat(-2.0 * node.look.shadow - node.em());
            if overlap(inset(node.rect(), reach), node.laid.clip).is_empty() {
                continue;
            }
            let fade_of = |node: &Node| ui.fades.of(node.entity).filter(|_| has_input).unwrap_or(Fade::at_rest(node));
            // What is in a button fades with it.
            let control = tree.line(index).map(|above| &tree.nodes[above]).find(|node| node.kind.is_control());
            let off = control.map_or(0.0, |control| fade_of(control).off);

            painter.push_transform(Affine2::from_scale(Vec2::splat(node.scale)));
            painter.push_clip(node.laid.clip);
            painter.push_opacity(node.look.opacity * (1.0 - off * (1.0 - FADED)));
            let mut brush = Brush { painter, node, fade: fade_of(node), tree };
            match node.kind {
                Kind::Button => brush.button(),
                Kind::Checkbox => brush.checkbox(),
                Kind::Slider => brush.slider(),
                Kind::ProgressBar => brush.progress_bar(),
                Kind::ScrollList => brush.list(),
                Kind::UIImage => world.get(node.entity).into_iter().for_each(|image| brush.image(image, sources)),
                Kind::TextField => {
                    let editing = ui.state.editing().filter(|_| has_input && ui.state.focused() == node.entity);
                    brush.field(tree.text(index), editing, ui.blink);
                }
                Kind::Label | Kind::Panel | Kind::Canvas | Kind::Row | Kind::Column => {
                    brush.backdrop(node.look.shape);
                    brush.text(node.inner(), node.look.alignment, node.look.text_color);
                }
            }
            (0..3).for_each(|_| painter.pop());
        }
    }
}

/// Draws one widget.
struct Brush<'a> {
    painter: &'a mut Painter,
    tree: &'a Tree,
    node: &'a Node,
    fade: Fade,
}

impl Brush<'_> {
    /// Its box, over its shadow.
    fn backdrop(&mut self, shape: BoxStyle) {
        let (area, reach) = (self.node.rect(), self.node.look.shadow);
        if reach > 0.0 {
            let dropped = rect(area.min() + vec2(0.0, reach / 3.0), area.size());
            self.painter.shadow(dropped, shape.radius, reach, Color::BLACK.with_alpha(0.4));
        }
        if shape.fill.a > 0.0 || shape.border_width > 0.0 {
            self.painter.rect(area, shape);
        }
    }

    fn text(&mut self, area: Rect, alignment: Vec2, color: Color) {
        let Some(text) = &self.node.laid.text else { return };
        let corner = area.min() + (area.size() - text.size()) * alignment;
        let mut effects = TextEffects::default();
        if !self.node.look.is_backed {
            effects.shadow = Color::BLACK.with_alpha(0.55 * color.a);
            effects.shadow_offset = vec2(0.0, (self.node.em() / 16.0).round().max(1.0));
        }
        self.painter.text_with(corner, text, color, effects);
    }

    /// The mark of the focus, a little way outside a shape.
    fn ring(&mut self, around: Rect, radius: f32) {
        if self.fade.focus > 0.0 {
            let width = (self.node.em() / 8.0).clamp(1.0, 3.0).round();
            let (away, accent) = (width * (1.0 + self.fade.focus), self.tree.theme.accent_color);
            let radius = if radius > 0.0 { radius + away } else { 0.0 };
            let style = BoxStyle::outlined(accent.with_alpha(accent.a * self.fade.focus), width, radius);
            self.painter.rect(inset(around, Vec2::splat(-away)), style);
        }
    }

    fn image(&mut self, own: &UIImage, sources: Sources<'_>) {
        self.backdrop(self.node.look.shape);
        let (content, is_sliced) = (&self.node.content, own.slice != Vec4::ZERO);
        let mut area = if is_sliced { self.node.rect() } else { self.node.inner() };
        if !own.stretch && !is_sliced && content.image_size.min_element() > 0.0 {
            let size = content.image_size * (area.size() / content.image_size).min_element();
            area = rect(area.center() - size / 2.0, size);
        }
        let UIImage { source, tint, filter, slice, scale, .. } = *own;
        if !content.image.is_none() {
            let style = ImageStyle { source, tint, filter, slice, slice_scale: tame(scale) };
            let size = area.size() / Vec2::new(content.value, 1.0);
            for index in 0..content.value as u32 {
                let corner = area.min() + Vec2::X * size * index as f32;
                self.painter.image(rect(corner, size), content.image, style, sources.assets);
            }
        }
    }
}
