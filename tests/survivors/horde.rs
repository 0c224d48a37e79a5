//! 20,000 enemies.

use super::Player;
use caffeine::Game;
use caffeine::glam::Vec2;
use caffeine::types::{Collider2D, Enemy, Position2D, Projectile, WorldText};

fn open(player: &Player, workers: usize) -> Game {
    player.embed().scene("scenes/horde.json").workers(workers).open().unwrap()
}

fn run(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.step().unwrap());
}

/// The share of the enemies that reach further than half their radius into another.
fn overlapping(game: &Game) -> f32 {
    let mut circles = Vec::new();
    let enemies = game.world().read::<(&Position2D, &Collider2D)>().with::<Enemy>();
    enemies.for_each(|(&position, collider)| circles.push((Vec2::from(position), collider.radius)));
    assert!(circles.len() > 19_000, "{}", circles.len());

    circles.sort_by(|(a, _), (b, _)| a.x.total_cmp(&b.x));
    let mut overlaps = vec![false; circles.len()];
    for (one, &(at, radius)) in circles.iter().enumerate() {
        let near = circles.iter().enumerate().skip(one + 1).take_while(|(_, (other, _))| other.x - at.x < 28.0);
        for (two, &(other, its_radius)) in near {
            let depth = radius + its_radius - at.distance(other);
            overlaps[one] |= depth > radius / 2.0;
            overlaps[two] |= depth > its_radius / 2.0;
        }
    }
    overlaps.iter().filter(|&&it| it).count() as f32 / circles.len() as f32
}

#[test]
fn twenty_thousand_enemies_keep_apart_in_a_full_fight_whatever_the_workers() {
    let player = Player::new();
    let (mut game, mut alone) = (open(&player, 4), open(&player, 0));
    // They begin at random places, which is how they would lie if they took no notice of one another.
    let scattered = overlapping(&game);
    assert!(scattered > 0.5, "{scattered}");

    run(&mut game, 30);
    run(&mut alone, 30);
    assert_eq!(game.hash(), alone.hash());

    run(&mut game, 80);
    let settled = overlapping(&game);
    assert!(settled < 0.01, "{settled}");
    let shots = game.world().read::<&Position2D>().with::<Projectile>().count();
    let numbers = game.world().read::<&WorldText>().count();
    assert!(shots > 350 && numbers > 200, "{shots} shots, {numbers} numbers");
    assert!(game.guests().all(|guest| guest.faults == 0));
}
