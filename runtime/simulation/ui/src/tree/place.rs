//! A widget's wishes for its own place and for its children's, with every number made safe.

use caffeine_ecs::World;
use caffeine_schema::Entity;
use glam::Vec2;

use super::{Kind, MAX_PIXELS, each_set_or, set_or, tame};
use crate::types::{Align, Anchor, Column, Justify, RectTransform, Row};

#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// The least and the greatest. With none, it flows.
    pub(crate) anchors: Option<[Vec2; 2]>,
    pub(crate) pivot: Vec2,
    pub(crate) offset: Vec2,
    pub(crate) size: Vec2,
    pub(crate) min_size: Vec2,
    pub(crate) max_size: Vec2,
    pub(crate) grow: f32,
}

impl Place {
    pub(super) fn new(own: &RectTransform, kind: Kind, is_root: bool) -> Self {
        let preset = match own.anchor {
            Anchor::Flow if kind == Kind::Canvas => Anchor::Fill,
            Anchor::Flow if is_root => Anchor::Center,
            anchor => anchor,
        };
        let anchors = match own.anchor_min.cmpge(Vec2::ZERO).any() {
            true => {
                let min = each_set_or(own.anchor_min, Vec2::ZERO);
                Some([min, each_set_or(own.anchor_max, min).max(min)])
            }
            false => corners(preset),
        };
        let matching = anchors.map_or(Vec2::ZERO, |[min, max]| Vec2::select(min.cmpeq(max), min, Vec2::splat(0.5)));
        let min_size = each_set_or(own.min_size, Vec2::ZERO);
        Self {
            anchors,
            pivot: each_set_or(own.pivot, matching),
            offset: own.offset.map(tame),
            size: own.size.map(tame),
            min_size,
            max_size: own.max_size.map(|side| if side > 0.0 { tame(side) } else { MAX_PIXELS }).max(min_size),
            grow: set_or(own.grow, 0.0),
        }
    }

    pub(crate) fn stretches(&self, axis: usize) -> bool {
        self.anchors.is_some_and(|[min, max]| max[axis] > min[axis])
    }

    /// The length that it was given, if any.
    pub(crate) fn fixed(&self, axis: usize) -> Option<f32> {
        Some(self.size[axis]).filter(|&length| length > 0.0 && !self.stretches(axis))
    }

    pub(crate) fn limit(&self, length: f32, axis: usize) -> f32 {
        length.min(self.max_size[axis]).max(self.min_size[axis])
    }
}

fn corners(anchor: Anchor) -> Option<[Vec2; 2]> {
    let (x, y) = match anchor {
        Anchor::Flow => return None,
        Anchor::Fill => return Some([Vec2::ZERO, Vec2::ONE]),
        Anchor::TopLeft => (0.0, 0.0),
        Anchor::Top => (0.5, 0.0),
        Anchor::TopRight => (1.0, 0.0),
        Anchor::Left => (0.0, 0.5),
        Anchor::Center => (0.5, 0.5),
        Anchor::Right => (1.0, 0.5),
        Anchor::BottomLeft => (0.0, 1.0),
        Anchor::Bottom => (0.5, 1.0),
        Anchor::BottomRight => (1.0, 1.0),
    };
    Some([Vec2::new(x, y); 2])
}

#[derive(Clone, Copy)]
pub(crate) struct Flow {
    /// 0 for a row, 1 for a column.
    pub(crate) axis: usize,
    pub(crate) gap: f32,
    pub(crate) align: Align,
    pub(crate) justify: Justify,
    pub(crate) wraps: bool,
}

impl Flow {
    pub(super) fn new(entity: Entity, kind: Kind, spacing: f32, world: &World) -> Self {
        let spacing = if kind == Kind::ScrollList { (0.4 * spacing).round() } else { spacing };
        let new = |axis, gap, align, justify, wraps| Self { axis, gap: set_or(gap, spacing), align, justify, wraps };
        match (world.get::<Row>(entity), world.get::<Column>(entity), kind) {
            (Some(&Row { gap, align, justify, wrap }), ..) => new(0, gap, align, justify, wrap),
            (_, Some(&Column { gap, align, justify }), _) => new(1, gap, align, justify, false),
            (.., Kind::Button) => new(0, spacing, Align::Center, Justify::Center, false),
            (.., Kind::Canvas) => new(1, spacing, Align::Center, Justify::Center, false),
            _ => new(1, spacing, Align::Stretch, Justify::Start, false),
        }
    }

    /// The axis along which a list of this flow scrolls. A grid grows downwards.
    pub(crate) fn scroll_axis(&self) -> usize {
        if self.wraps { 1 } else { self.axis }
    }
}
