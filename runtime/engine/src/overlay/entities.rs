//! The list of a scene's entities, as a tree or as those that match a search.

use super::Deeds;
use super::look::{DIM, Look, PLAIN, ROW, TEXT, WELL, cut_top, inset};
use super::scroll::{Rows, Scroll};
use super::value::title;
use caffeine_ecs::{Name, World};
use caffeine_input::{Caret, Key, Stroke};
use caffeine_schema::{Color, Entity, Rect};

/// A list is made again after one look for every so many entities, which keeps its cost about level.
const ENTITIES_A_LOOK: usize = 1000;

#[derive(Default)]
pub(super) struct Entities {
    pub(super) selected: Option<Entity>,
    /// Each with the number of its ancestors.
    listed: Vec<(Entity, usize)>,
    looks_to_skip: usize,
    search: String,
    caret: Caret,
    scroll: Scroll,
}

impl Entities {
    /// Only this changes the list, and no frame does, so that a script's click always finds the same row.
    pub(super) fn point(&mut self, area: Rect, deeds: &Deeds, world: &World) {
        match self.looks_to_skip.checked_sub(1) {
            Some(left) => self.looks_to_skip = left,
            None => self.list(world),
        }
        let rows = self.rows(area);
        self.scroll.act(rows, deeds);
        if let Some((index, _)) = deeds.click.and_then(|click| self.scroll.row_at(rows, click)) {
            self.selected = Some(self.listed[index].0);
        }
    }

    pub(super) fn strike(&mut self, area: Rect, stroke: Stroke, world: &World) {
        let rows = self.rows(area);
        match stroke {
            Stroke::Key { key, .. } if let Some(index) = rows.walk(self.position(), key) => {
                self.select(area, Some(self.listed[index].0));
            }
            Stroke::Key { key: Key::ESCAPE, .. } => {
                (self.search, self.caret) = Default::default();
                self.list(world);
                self.select(area, self.selected);
            }
            _ if self.caret.apply(stroke, &mut self.search, 100) => {
                self.list(world);
                self.select(area, self.listed.first().map(|&(entity, _)| entity));
            }
            _ => {}
        }
    }

    pub(super) fn select(&mut self, area: Rect, entity: Option<Entity>) {
        self.selected = entity;
        if let Some(index) = self.position() {
            self.scroll.reveal(self.rows(area), index);
        }
    }

    pub(super) fn paint(&self, area: Rect, has_focus: bool, world: &World, look: &mut Look<'_>) {
        let (search, rows) = (Rect { height: ROW, ..area }, self.rows(area));
        if has_focus {
            look.field(search, &self.search, self.caret);
        } else {
            look.ground(search, WELL, false);
            look.label(inset(search, 5.0, 0.0), &self.search, &PLAIN, TEXT, 0.0);
        }
        if self.search.is_empty() {
            look.label(inset(search, 8.0, 0.0), "Type a name or a component", &PLAIN, DIM, 0.0);
        }
        look.label(inset(search, 5.0, 0.0), &self.listed.len().to_string(), &PLAIN, DIM, 1.0);

        for (index, place) in self.scroll.shown(rows) {
            let (entity, depth) = self.listed[index];
            look.ground(place, Color::TRANSPARENT, self.selected == Some(entity));
            let indent = 5.0 + 12.0 * depth.min(12) as f32;
            let text = Rect { x: place.x + indent, width: place.width - indent - 4.0, ..place };
            let taken = look.label(text, &title(world, entity), &PLAIN, TEXT, 0.0) + 8.0;
            let names = world.components(entity).iter().rev().map(|&id| world.types()[id].shape.name());
            let names: Vec<_> = names.filter(|name| *name != "Name").collect();
            look.label(
                Rect { x: text.x + taken, width: text.width - taken, ..text },
                &names.join(" "),
                &PLAIN,
                DIM,
                0.0,
            );
        }
        self.scroll.paint_bar(rows, look);
    }

    fn rows(&self, mut area: Rect) -> Rows {
        cut_top(&mut area, ROW);
        Rows { area, count: self.listed.len() }
    }

    fn position(&self) -> Option<usize> {
        self.listed.iter().position(|&(entity, _)| Some(entity) == self.selected)
    }

    fn list(&mut self, world: &World) {
        self.listed.clear();
        self.looks_to_skip = world.entity_count() / ENTITIES_A_LOOK;
        let mut all = world.entities_where(|_| true);
        let search = self.search.trim().to_lowercase();
        if search.is_empty() {
            all.retain(|&entity| world.parent(entity).is_none());
            let mut waiting: Vec<_> = all.into_iter().rev().map(|root| (root, 0)).collect();
            while let Some((entity, depth)) = waiting.pop() {
                self.listed.push((entity, depth));
                waiting.extend(world.children(entity).into_iter().rev().map(|child| (child, depth + 1)));
            }
            return;
        }
        let matches = |name: &str| name.to_lowercase().contains(&search);
        let types: Vec<_> = world.types().iter().filter(|(_, it)| matches(it.shape.name())).map(|(id, _)| id).collect();
        let number = search.trim_start_matches('#').parse().ok();
        let is_named = |entity: Entity| {
            Some(entity.index()) == number || world.get::<Name>(entity).is_some_and(|name| matches(&name.value))
        };
        let (named, mut others): (Vec<_>, Vec<_>) = all.into_iter().partition(|&entity| is_named(entity));
        others.retain(|&entity| world.components(entity).iter().any(|id| types.contains(id)));
        self.listed.extend(named.into_iter().chain(others).map(|entity| (entity, 0)));
    }
}
