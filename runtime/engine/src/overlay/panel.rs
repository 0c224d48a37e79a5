//! The tools on F3: their tabs and buttons, and where each part lies.

use super::entities::Entities;
use super::fields::Subject;
use super::inspector::{Inspector, Target};
use super::look::{BOLD, Look, PADDING, ROW, TEXT, column, cut_top, inset};
use super::stats::Stats;
use super::{Deeds, picking, value};
use crate::game::Game;
use caffeine_graphics::Camera2D;
use caffeine_input::{Key, Stroke};
use caffeine_schema::Rect;
use glam::{Affine2, Vec2};

const WIDTH: f32 = 340.0;
const BUTTON: f32 = 22.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Stats,
    Entities,
    Resources,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Button {
    Tab(Tab),
    NextTab,
    Colliders,
    Pause,
    Step,
    NextScene,
}

pub(super) const SHORTCUTS: [(Key, Button); 5] = [
    (Key::F4, Button::NextTab),
    (Key::F5, Button::Colliders),
    (Key::F6, Button::Pause),
    (Key::F7, Button::Step),
    (Key::F9, Button::NextScene),
];

/// In two rows of three, each with its text and its key.
const BUTTONS: [(Button, &str, &str); 6] = [
    (Button::Tab(Tab::Stats), "Stats", ""),
    (Button::Tab(Tab::Entities), "Entities", ""),
    (Button::Tab(Tab::Resources), "Resources", ""),
    (Button::Colliders, "Colliders", "F5"),
    (Button::Pause, "Pause", "F6"),
    (Button::Step, "Step", "F7"),
];

/// What its buttons show as on.
#[derive(Clone, Copy)]
pub(super) struct Switches {
    pub(super) colliders: bool,
    pub(super) is_paused: bool,
    pub(super) timeline_height: f32,
}

/// Where the parts lie on a screen.
#[derive(Clone, Copy, Default)]
struct Areas {
    left: Rect,
    buttons: [Rect; 6],
    /// Below the buttons.
    body: Rect,
    /// The two parts of the body when a scene is looked into.
    scene: Rect,
    list: Rect,
    /// The panel of the selected entity, and its two parts.
    right: Rect,
    title: Rect,
    fields: Rect,
}

impl Areas {
    fn new(screen: Vec2, timeline_height: f32) -> Self {
        let size = screen - Vec2::Y * timeline_height;
        let left = Rect::new(PADDING, PADDING, WIDTH.min((size.x - 3.0 * PADDING) / 2.0), size.y - 2.0 * PADDING);
        let mut body = inset(left, PADDING, PADDING);
        let rows = [(); 2].map(|()| cut_top(&mut body, BUTTON));
        let buttons = std::array::from_fn(|index| column(rows[index / 3], index % 3, 3));
        let right = Rect { x: size.x - PADDING - left.width, ..left };
        let (mut list, mut fields) = (body, inset(right, PADDING, PADDING));
        let (scene, title) = (cut_top(&mut list, BUTTON), cut_top(&mut fields, ROW));
        Self { left, buttons, body, scene, list, right, title, fields }
    }
}

pub(super) struct Panel {
    pub(super) stats: Stats,
    tab: Tab,
    areas: Areas,
    /// How far below the top of the stack the scene is that is looked into.
    depth: usize,
    /// Changes when the stack does.
    stack: (u64, usize),
    entities: Entities,
    inspector: Inspector,
}

impl Panel {
    pub(super) fn new(game: &Game) -> Self {
        let (areas, depth, stack, entities, inspector) = Default::default();
        Self { stats: Stats::new(game), tab: Tab::Stats, areas, depth, stack, entities, inspector }
    }

    /// The keys and the mouse are then all its own.
    pub(super) fn is_inspecting(&self) -> bool {
        self.tab != Tab::Stats
    }

    pub(super) fn covers(&self, point: Vec2) -> bool {
        self.areas.left.contains(point)
    }

    pub(super) fn act(&mut self, deeds: &Deeds, game: &mut Game) {
        self.areas = Areas::new(game.services.screen.size * game.overlay.scale, game.overlay.scrubber.height());
        self.follow_stack(game);
        let is_clicked = |area: Rect| deeds.click.is_some_and(|click| area.contains(click));
        let clicked = BUTTONS.iter().zip(self.areas.buttons).find(|&(_, area)| is_clicked(area)).map(|(it, _)| it.0);
        let clicked = clicked.or((self.is_inspecting() && is_clicked(self.areas.scene)).then_some(Button::NextScene));
        deeds.shortcuts.iter().copied().chain(clicked).for_each(|button| self.press(button, game));
        if self.is_inspecting() { self.inspect(deeds, game) } else { self.stats.point(self.areas.body, deeds) }
    }

    pub(super) fn paint(&mut self, game: &Game, scale: f32, switches: Switches, look: &mut Look<'_>) {
        let areas = Areas::new(game.services.screen.size * scale, switches.timeline_height);
        let scene = &game.stack.scenes[self.scene(game)];
        let selected = self.entities.selected.filter(|_| self.tab == Tab::Entities);
        if let Some(entity) = selected {
            let to_overlay = Affine2::from_scale(Vec2::splat(scale)) * scene.picture.snapshot.view().to_screen();
            picking::mark(&scene.world, entity, to_overlay, look);
        }

        look.panel(areas.left);
        for (&(button, text, key), area) in BUTTONS.iter().zip(areas.buttons) {
            let is_on = match button {
                Button::Colliders => switches.colliders,
                Button::Pause => switches.is_paused,
                _ => button == Button::Tab(self.tab),
            };
            look.button(area, text, key, is_on);
        }
        if self.tab == Tab::Stats {
            self.stats.refresh(game);
            return self.stats.paint(areas.body, game, look);
        }
        look.button(areas.scene, scene.name(), if game.stack.scenes.len() > 1 { "F9" } else { "" }, false);
        if self.tab == Tab::Resources {
            return self.inspector.paint(areas.list, &scene.world, look);
        }
        self.entities.paint(areas.list, !self.inspector.has_focus(), &scene.world, look);
        if let Some(entity) = selected {
            look.panel(areas.right);
            look.label(areas.title, &value::title(&scene.world, entity), &BOLD, TEXT, 0.0);
            self.inspector.paint(areas.fields, &scene.world, look);
        }
    }

    fn scene(&self, game: &Game) -> usize {
        game.stack.scenes.len().saturating_sub(self.depth + 1)
    }

    /// An id means nothing in another world.
    fn follow_stack(&mut self, game: &Game) {
        let stack = (game.stack.started, game.stack.scenes.len());
        if std::mem::replace(&mut self.stack, stack) != stack {
            (self.depth, self.entities, self.inspector) = Default::default();
        }
    }

    fn press(&mut self, button: Button, game: &mut Game) {
        match button {
            Button::Tab(tab) => self.tab = tab,
            Button::NextTab => self.tab = [Tab::Entities, Tab::Resources, Tab::Stats][self.tab as usize],
            Button::Colliders => game.overlay.shows_colliders ^= true,
            Button::Pause => game.overlay.playback.toggles = true,
            Button::Step => game.overlay.playback.steps = true,
            Button::NextScene => {
                self.depth = (self.depth + 1) % game.stack.scenes.len();
                (self.entities, self.inspector) = Default::default();
            }
        }
    }

    fn inspect(&mut self, deeds: &Deeds, game: &mut Game) {
        let (index, Areas { left, list, right, fields, .. }) = (self.scene(game), self.areas);
        let (scene, assets, has_list) =
            (&mut game.stack.scenes[index], &game.services.assets, self.tab == Tab::Entities);
        let mut target =
            Target { world: &mut scene.world, assets, area: if has_list { fields } else { list }, edited: Vec::new() };
        if has_list {
            self.entities.point(list, deeds, target.world);
            let is_covered = |at: Vec2| left.contains(at) || self.entities.selected.is_some() && right.contains(at);
            if let Some(click) = deeds.click.filter(|&at| !is_covered(at)) {
                let view = target.world.resource::<Camera2D>().view(&game.services.screen);
                let picked =
                    picking::pick(target.world, &view, click / game.overlay.scale, self.entities.selected, assets);
                self.entities.select(list, picked);
            }
        }
        let subject = self.subject();
        // The click that has selected an entity is not also one on the fields that now appear under it.
        if self.inspector.look_at(subject) {
            self.inspector.point(deeds, &mut target);
        }
        for &stroke in &deeds.strokes {
            if matches!(stroke, Stroke::Copy | Stroke::Cut) {
                game.overlay.copied = self.inspector.selected_text().map(Into::into);
            }
            let enters = matches!(stroke, Stroke::Key { key: Key::TAB | Key::ENTER | Key::KEYPAD_ENTER, .. });
            if !has_list || enters || self.inspector.has_focus() {
                self.inspector.strike(stroke, &mut target);
            } else {
                self.entities.strike(list, stroke, target.world);
                self.inspector.look_at(self.subject());
            }
        }
        let edited = target.edited;
        game.note_edits(index, &edited);
    }

    fn subject(&self) -> Option<Subject> {
        if self.tab == Tab::Entities { self.entities.selected.map(Subject::Entity) } else { Some(Subject::Resources) }
    }
}
