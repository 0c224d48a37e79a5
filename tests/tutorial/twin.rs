//! A second run of the reader's game, which takes the code that `dev` has built and stands still to be looked at.

use caffeine::types::Position2D;
use caffeine::{Entity, Game};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;

pub(super) struct Twin {
    game: Game,
    folder: PathBuf,
}

impl Twin {
    pub(super) fn open(folder: PathBuf) -> Self {
        let mut twin = Self { game: Game::builder(&folder).cache(None).open().unwrap(), folder };
        twin.play(1);
        twin
    }

    pub(super) fn play(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.game.step().unwrap());
        assert_eq!(self.game.guests().next().unwrap().last_error, None);
    }

    pub(super) fn swap(&mut self) {
        self.game.swap("main", &fs::read(self.folder.join("build/main.wasm")).unwrap()).unwrap();
    }

    #[track_caller]
    pub(super) fn swap_keeping_the_world(&mut self) {
        let before = self.game.dump();
        self.swap();
        assert_eq!(self.game.dump(), before);
    }

    pub(super) fn hunters(&self) -> Vec<Value> {
        self.with("hunted.Hunter").map(|(_, hunter)| hunter).collect()
    }

    /// Of the ship.
    pub(super) fn hunters_within(&self, pixels: f32) -> u64 {
        let ship = self.ship();
        let places = self.with("hunted.Hunter").map(|(hunter, _)| self.place(hunter));
        places.filter(|place| (place.x - ship.x).hypot(place.y - ship.y) < pixels).count() as u64
    }

    /// Puts a coin on the ship, and gives the score a tick later.
    pub(super) fn take_a_coin(&mut self) -> u64 {
        let (coin, _) = self.with("hunted.Coin").next().unwrap();
        *self.game.world_mut().get_mut(coin).unwrap() = self.ship();
        self.play(1);
        self.game.world().resource_json("hunted.Score").unwrap()["points"].as_u64().unwrap()
    }

    fn with(&self, component: &str) -> impl Iterator<Item = (Entity, Value)> {
        let world = self.game.world();
        world.entities().filter_map(move |entity| Some((entity, world.get_json(entity, component)?)))
    }

    fn ship(&self) -> Position2D {
        self.place(self.game.world().find("Ship").unwrap())
    }

    fn place(&self, entity: Entity) -> Position2D {
        *self.game.world().get(entity).unwrap()
    }
}
