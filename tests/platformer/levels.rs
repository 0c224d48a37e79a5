//! What the hero meets in a level.

use super::session::{FEET, Session};
use caffeine::Entity;
use caffeine::glam::Vec2;
use caffeine::input::Key;
use caffeine::types::{MapObject, Name, UIImage};

impl Session {
    /// The object of this class that is furthest left.
    pub(super) fn first(&self, class: &str) -> Entity {
        let is_one = |&entity: &Entity| self.world().get::<MapObject>(entity).is_some_and(|it| it.class == class);
        self.world().entities().filter(is_one).min_by_key(|&entity| self.place_of(entity).x as i32).expect(class)
    }

    /// Puts the hero so many pixels above that object.
    pub(super) fn visit(&mut self, class: &str, above: f32) -> Entity {
        let object = self.first(class);
        self.put_hero(self.place_of(object) + Vec2::Y * above);
        self.idle(3);
        object
    }

    pub(super) fn tally(&self, field: &str) -> f64 {
        self.world().resource_json("platformer.Tally").unwrap()[field].as_f64().unwrap()
    }

    /// The full ones, and all.
    fn hearts_shown(&self) -> [u32; 2] {
        ["Hearts", "Empty hearts"].map(|name| self.world().get::<UIImage>(self.named(name)).unwrap().count)
    }
}

#[test]
fn the_hud_follows_the_hearts_and_the_sugar() {
    let mut game = Session::open("meadow");
    game.idle(1);
    assert_eq!(game.hearts_shown(), [3, 3]);
    game.visit("coin", 0.0);
    let all = game.tally("all_sugar");
    assert_eq!(game.component("Sugar count", "Label")["text"], format!("1/{all}"));
    game.visit("slug", 0.0);
    assert_eq!(game.hearts_shown(), [2, 3]);
    game.visit("urchin", 0.0);
    assert_eq!(game.hearts_shown(), [2, 3], "nothing hurts just after a hit");
    game.visit("heart", 0.0);
    assert_eq!(game.hearts_shown(), [3, 3]);
}

#[test]
fn landing_on_a_slug_beats_it_and_landing_on_a_burr_hurts() {
    let mut game = Session::open("meadow");
    for (class, is_left, hearts) in [("slug", false, 3), ("urchin", true, 2)] {
        let enemy = game.visit(class, 20.0);
        game.idle(12);
        assert_eq!((game.world().contains(enemy), game.hearts()), (is_left, hearts), "{class}");
    }
}

#[test]
fn a_fall_into_water_leads_back_to_the_last_flag() {
    let mut game = Session::open("meadow");
    let flag = game.visit("flag", 0.0);
    let is_water = |&entity: &Entity| game.world().get::<Name>(entity).is_some_and(|name| name.value == "liquid");
    let water = game.world().entities().find(is_water).unwrap();
    game.put_hero(game.place_of(water));
    game.until(|game| game.hearts() == 0);
    game.idle(2);
    assert_eq!(game.hearts_shown(), [0, 3]);
    game.until(|game| game.hearts() == 3);
    assert!(game.hero().distance(game.place_of(flag)) < 1.0);
    assert_eq!(game.tally("spills"), 1.0);
    let animator = game.world().get_json(flag, "Animator").unwrap();
    assert_eq!([&animator["playing"], &animator["playback"]], ["wave", "default"]);
}

#[test]
fn a_platform_carries_and_a_biscuit_gives_way_and_comes_back() {
    let mut game = Session::open("cave");
    let platform = game.visit("platform", FEET + 4.0);
    let start = game.hero();
    game.idle(60);
    assert!(game.hero().x - start.x > 30.0 && (game.hero().x - game.place_of(platform).x).abs() < 1.0);

    let biscuit = game.visit("biscuit", FEET + 4.0);
    assert_eq!(game.until(|game| !game.is_on_ground()), 35);
    game.until(|game| game.world().get_json(biscuit, "platformer.Biscuit").unwrap()["stage"] == "whole");
    game.visit("biscuit", FEET + 4.0);
    assert!(game.is_on_ground());
}

#[test]
fn a_vent_hurts_only_while_it_blows() {
    let mut game = Session::open("roastery");
    game.visit("vent", -16.0);
    game.until(|game| game.hearts() == 2);
    assert_eq!((game.tally("seconds") * 10.0).round(), 17.0);
}

#[test]
fn the_pause_menu_freezes_the_level() {
    let mut game = Session::open("meadow");
    let before = game.save_to_memory();
    let [brief, long] = [0, 120].map(|ticks| {
        game.load_from_memory(&before).unwrap();
        game.tap(&[Key::ESCAPE]);
        assert_eq!(game.stack(), ["meadow", "pause"]);
        game.idle(ticks);
        game.tap(&[Key::ESCAPE]);
        assert_eq!(game.stack(), ["meadow"]);
        (game.tally("seconds"), game.place_of(game.first("slug")))
    });
    assert_eq!(brief, long);
    game.idle(10);
    assert_ne!(game.place_of(game.first("slug")), long.1);
}
