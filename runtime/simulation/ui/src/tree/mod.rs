//! The widgets that show, with all that layout, input and painting need of them.

mod content;
mod gather;
mod kind;
mod look;
mod parts;
mod place;
mod shaping;

pub(crate) use content::Content;
pub(crate) use kind::Kind;
pub(crate) use look::{Look, mix, readable_on};
pub(crate) use place::{Flow, Place};
pub(crate) use shaping::{Allowances, Shaping};

use std::sync::Arc;

use caffeine_graphics::TextLayout;
use caffeine_schema::{Entity, Rect};
use glam::Vec2;

use crate::complaints::Complaints;
use crate::owner::Owner;
use crate::types::UITheme;

pub(crate) const MAX_DEPTH: usize = 64;

/// Far beyond any screen, and small enough that sums stay finite.
const MAX_PIXELS: f32 = 1e6;

/// One widget. Lengths are in the units of its canvas, which `scale` makes pixels of the screen.
pub(crate) struct Node {
    /// None for the text of a button that has children.
    pub(crate) entity: Entity,
    pub(crate) kind: Kind,
    /// An index into the tree's owners.
    pub(crate) owner: usize,
    /// A modal widget has none, wherever its entity is.
    pub(crate) parent: Option<usize>,
    /// The index after its last descendant.
    pub(crate) end: usize,
    pub(crate) scale: f32,
    pub(crate) is_enabled: bool,
    /// Whether the pointer stops at it.
    pub(crate) is_solid: bool,
    pub(crate) is_clickable: bool,
    pub(crate) is_modal: bool,
    pub(crate) autofocus: bool,
    pub(crate) clips: bool,
    pub(crate) look: Look,
    pub(crate) place: Place,
    pub(crate) flow: Flow,
    pub(crate) content: Content,
    pub(crate) laid: Laid,
}

/// What layout works out.
#[derive(Default)]
pub(crate) struct Laid {
    pub(crate) text: Option<Arc<TextLayout>>,
    /// The size that it would like, and the one that it can be squeezed to.
    pub(crate) wanted: Vec2,
    pub(crate) least: Vec2,
    /// Whether it begins a further line of a row that wraps.
    pub(crate) starts_line: bool,
    /// Whether growing has settled its length.
    pub(crate) is_settled: bool,
    pub(crate) corner: Vec2,
    pub(crate) size: Vec2,
    /// What its ancestors cut it to.
    pub(crate) clip: Rect,
    /// For a list, how far it can scroll.
    pub(crate) overflow: f32,
}

/// In the order of drawing, so each node comes before its descendants. It keeps its buffers from one build to the next.
#[derive(Default)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) owners: Vec<Owner>,
    pub(crate) theme: UITheme,
    pub(crate) screen: Vec2,
    pub(crate) complaints: Complaints,
    /// Those of all nodes, one after another.
    pub(crate) texts: String,
    /// For layout.
    pub(crate) siblings: Vec<usize>,
    pub(crate) shaping: Shaping,
    found: Vec<gather::Found>,
    modals: Vec<gather::Modal>,
}

impl Tree {
    pub(crate) fn find(&self, entity: Entity) -> Option<usize> {
        if entity.is_none() { None } else { self.nodes.iter().position(|node| node.entity == entity) }
    }

    pub(crate) fn text(&self, index: usize) -> &str {
        &self.texts[self.nodes[index].content.text.clone()]
    }

    /// A node and its descendants.
    pub(crate) fn subtree(&self, index: usize) -> std::ops::Range<usize> {
        index..self.nodes[index].end
    }

    /// The node itself, and then each above it.
    pub(crate) fn line(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.nodes[index].parent)
    }

    /// The lists that a node is in, from the innermost.
    pub(crate) fn lists_around(&self, index: usize) -> impl Iterator<Item = usize> {
        self.line(index).skip(1).filter(|&above| self.nodes[above].kind == Kind::ScrollList)
    }

    /// A list takes the focus only if it scrolls, and has nothing in it that could.
    pub(crate) fn is_focusable(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        let is_live = |node: &Node| node.is_enabled && node.kind.is_control();
        is_live(node)
            || (node.is_enabled && node.laid.overflow > 0.0 && !self.nodes[index..node.end].iter().any(is_live))
    }
}

impl Node {
    pub(crate) fn rect(&self) -> Rect {
        rect(self.laid.corner, self.laid.size)
    }

    /// Inside its padding.
    pub(crate) fn inner(&self) -> Rect {
        inset(self.rect(), self.look.padding)
    }

    pub(crate) fn on_screen(&self, area: Rect) -> Rect {
        rect(area.min() * self.scale, area.size() * self.scale)
    }

    /// The size of its font, which controls are measured in.
    pub(crate) fn em(&self) -> f32 {
        self.look.text_style.size
    }

    pub(crate) fn text_size(&self) -> Vec2 {
        self.laid.text.as_ref().map_or(Vec2::ZERO, |text| text.size())
    }
}

pub(crate) fn rect(corner: Vec2, size: Vec2) -> Rect {
    Rect::new(corner.x, corner.y, size.x, size.y)
}

/// It keeps its middle, and has no negative side.
pub(crate) fn inset(area: Rect, by: Vec2) -> Rect {
    let by = by.min(area.size() / 2.0);
    rect(area.min() + by, area.size() - 2.0 * by)
}

pub(crate) fn overlap(one: Rect, other: Rect) -> Rect {
    let corner = one.min().max(other.min());
    rect(corner, (one.max().min(other.max()) - corner).max(Vec2::ZERO))
}

/// Any number from a guest, as one that layout can work with.
pub(crate) fn tame(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-MAX_PIXELS, MAX_PIXELS) }
}

/// A number that is negative when it is not set.
fn set_or(number: f32, otherwise: f32) -> f32 {
    if number >= 0.0 { tame(number) } else { otherwise }
}

fn each_set_or(vector: Vec2, otherwise: Vec2) -> Vec2 {
    Vec2::new(set_or(vector.x, otherwise.x), set_or(vector.y, otherwise.y))
}
