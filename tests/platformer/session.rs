//! One run of the game in an embedded engine.

use crate::support::{Lab, logged};
use caffeine::glam::Vec2;
use caffeine::input::{InputEvent, Key};
use caffeine::log::Level;
use caffeine::types::{Collider2D, Position2D, RigidBody2D, Velocity2D};
use caffeine::ui::Ui;
use caffeine::{Entity, Game};
use serde_json::Value;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use tempfile::TempDir;

/// The top of the floor that [`Session::stand_in_the_sky`] makes. Maps lie below 0.
pub(super) const SKY: f32 = 1000.0;
/// Pixels from the hero's position down to their feet.
pub(super) const FEET: f32 = 8.0;

pub(super) struct Session {
    game: Game,
    data: TempDir,
}

impl Session {
    /// A player's first run.
    pub(super) fn open(scene: &str) -> Self {
        let data = tempfile::tempdir().unwrap();
        Self { game: open(scene, data.path()), data }
    }

    /// Ends this run, and starts the next.
    pub(super) fn reopen(self, scene: &str) -> Self {
        let Self { game, data } = self;
        game.close();
        Self { game: open(scene, data.path()), data }
    }

    /// No tick may log a warning.
    #[track_caller]
    pub(super) fn idle(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step().unwrap());
        let is_bad = |(level, _): &(Level, String)| !matches!(level, Level::Trace | Level::Info);
        assert_eq!(Vec::from_iter(logged().into_iter().filter(is_bad)), []);
    }

    /// The ticks that it takes.
    #[track_caller]
    pub(super) fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..600 {
            if is_so(self) {
                return ticks;
            }
            self.idle(1);
        }
        panic!("it never happened");
    }

    pub(super) fn set_key(&mut self, key: Key, pressed: bool) {
        self.push_input(InputEvent::Key { key, pressed });
    }

    /// Presses each key in turn, and waits for any change of scene that it brings.
    #[track_caller]
    pub(super) fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.set_key(key, true);
            self.idle(1);
            self.set_key(key, false);
            self.idle(3);
            self.until(|game| !game.is_changing());
        }
    }

    /// Goes to a widget with Tab.
    #[track_caller]
    pub(super) fn focus(&mut self, name: &str) {
        let widget = self.named(name);
        for _ in 0..20 {
            if self.world().host::<Ui>().and_then(Ui::focused) == Some(widget) {
                return;
            }
            self.tap(&[Key::TAB]);
        }
        panic!("`{name}` never got the focus");
    }

    #[track_caller]
    pub(super) fn choose(&mut self, name: &str) {
        self.focus(name);
        self.tap(&[Key::ENTER]);
    }

    /// The names of the scenes in the stack.
    pub(super) fn stack(&self) -> Vec<&str> {
        self.scenes().map(|path| path.trim_start_matches("scenes/").trim_end_matches(".json")).collect()
    }

    #[track_caller]
    pub(super) fn named(&self, name: &str) -> Entity {
        self.world().find(name).expect(name)
    }

    #[track_caller]
    pub(super) fn component(&self, name: &str, component: &str) -> Value {
        self.world().get_json(self.named(name), component).expect(component)
    }

    pub(super) fn place_of(&self, entity: Entity) -> Vec2 {
        (*self.world().get::<Position2D>(entity).unwrap()).into()
    }

    pub(super) fn hero(&self) -> Vec2 {
        self.place_of(self.named("Hero"))
    }

    pub(super) fn hearts(&self) -> u64 {
        self.component("Hero", "platformer.Health")["hearts"].as_u64().unwrap()
    }

    pub(super) fn is_on_ground(&self) -> bool {
        self.world().get::<RigidBody2D>(self.named("Hero")).unwrap().on_ground
    }

    pub(super) fn put_hero(&mut self, at: Vec2) {
        let hero = self.named("Hero");
        self.world_mut().insert(hero, Position2D::from(at));
        self.world_mut().insert(hero, Velocity2D::default());
    }

    /// Puts the hero in the middle of a floor of 64 pixels, far from all that a map has.
    pub(super) fn stand_in_the_sky(&mut self) {
        let floor = Collider2D { size: Vec2::new(64.0, 16.0), is_static: true, ..Collider2D::default() };
        self.world_mut().spawn((Position2D { x: 100.0, y: SKY - 8.0 }, floor));
        self.put_hero(Vec2::new(100.0, SKY + FEET));
        self.idle(3);
    }

    /// The pixels that the hero rises while a key is held for so many ticks, and after.
    pub(super) fn jump_height(&mut self, key: Key, held: u32) -> f32 {
        let (floor, mut top) = (self.hero().y, f32::MIN);
        for tick in 0..90 {
            if tick == 0 || tick == held {
                self.set_key(key, tick == 0);
            }
            self.idle(1);
            top = top.max(self.hero().y);
        }
        top - floor
    }
}

fn open(scene: &str, data: &Path) -> Game {
    let mut game = Lab::builder(super::folder()).scene(format!("scenes/{scene}.json")).data(data).open().unwrap();
    game.step().unwrap();
    game
}

impl Deref for Session {
    type Target = Game;
    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
