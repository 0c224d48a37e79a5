//! The others. Each strolls or runs from one place to the next, and rests there.

use crate::gait::{RUN, WALK};
use crate::meadow;
use crate::obstacles::{Circle, Circles, Obstacle};
use crate::player::Greeting;
use crate::walker::Walker;
use caffeine_sdk::prelude::*;

const FURS: [u32; 8] = [
    0xffc9a3, 0xffe98f, 0xb4f0c0, 0xa8dcff, 0xd5bcff, 0xffb3cf, 0xc9a58a, 0xa9adbd,
];
/// Metres: the gap at which one starts to steer round another, and how far a wave is seen.
const COMFORT: f32 = 1.1;
const GREETING_RANGE: f32 = 8.0;

/// The scene sets this.
#[derive(Resource, Clone, Copy, Default)]
pub struct Crowd {
    size: u32,
}

#[derive(Component, Clone, Copy, Default)]
pub struct Wanderer {
    goal: Vec3,
    /// Its own speed.
    pace: f32,
    /// It stands while this runs.
    rest: Timer,
}

/// On one who has seen the player wave, until it waves back.
#[derive(Component, Clone, Copy, Default)]
pub struct Greeted {
    from: Vec3,
    delay: Timer,
}

pub fn gather(crowd: Res<Crowd>) {
    for index in 0..crowd.size {
        // The spiral of a sunflower's seeds fills the meadow evenly. Its middle is left to the player.
        let distance = meadow::RADIUS * ((index + 5) as f32 / (crowd.size + 5) as f32).sqrt();
        let position = meadow::level(Vec2::from_angle(index as f32 * 2.399_963) * distance);
        let goal = meadow::anywhere();
        let pace = if random::chance(0.15) {
            random::range(0.7..1.0) * RUN
        } else {
            random::range(0.75..1.3) * WALK
        };
        let rest = Timer::once(random::range(0.0..0.8));

        let walker = spawn_prefab("prefabs/walker.json");
        walker.insert(Wanderer { goal, pace, rest });
        walker.insert(Transform3D::at(position).facing(goal - position));
        walker.update(|model: &mut Model3D| {
            model.tint = Color::hex(FURS[index as usize % FURS.len()])
        });
        walker.update(|animator: &mut SkeletalAnimator| {
            animator.time = random::range(0.0..1.6).into()
        });
    }
}

pub fn wander(
    crowd: Query<(Entity, &Transform3D, &Obstacle, &mut Wanderer, &mut Walker)>,
    obstacles: Query<(Entity, &Transform3D, &Obstacle)>,
) {
    let circles = Circles::new(obstacles.rows().iter().map(Circle::from));
    crowd.for_each(|(entity, transform, obstacle, wanderer, walker)| {
        let way = wanderer.goal - transform.position;
        // Not closer, since the goal may lie in a tree.
        if way.length() < 2.0 {
            wanderer.goal = meadow::anywhere();
            wanderer.rest = Timer::once(random::range(1.0..6.0));
        }
        wanderer.rest.tick();
        walker.wish = if wanderer.rest.running {
            Vec3::ZERO
        } else {
            let own = Circle::from((entity, transform, obstacle));
            steer(way.normalize_or_zero(), circles.around(own)) * wanderer.pace
        };
    });
}

/// Bends a direction round the obstacles ahead. Each is passed on the side that is nearer, so two who meet do not stall.
fn steer(heading: Vec3, obstacles: impl Iterator<Item = (Vec3, f32)>) -> Vec3 {
    let across = heading.cross(Vec3::Y);
    let swerve = |(away, gap): (Vec3, f32)| {
        let in_the_way = (-away.dot(heading)).max(0.0);
        let aside = across * away.dot(across).signum();
        (0.7 * away + 1.5 * in_the_way * aside) * math::smoothstep(COMFORT, 0.0, gap)
    };
    (heading + obstacles.map(swerve).sum::<Vec3>()).clamp_length_max(1.0)
}

/// Those near the player notice a wave, each in its own time.
pub fn notice(greetings: Events<Greeting>, crowd: Query<(Entity, &Transform3D), With<Wanderer>>) {
    for &Greeting { from } in &greetings {
        crowd.for_each(|(entity, transform)| {
            if transform.position.distance(from) < GREETING_RANGE {
                entity.insert(Greeted {
                    from,
                    delay: Timer::once(random::range(0.4..1.0)),
                });
            }
        });
    }
}

pub fn wave_back(
    crowd: Query<(
        Entity,
        &Transform3D,
        &mut Greeted,
        &mut Wanderer,
        &mut Walker,
        &mut AnimationMachine,
    )>,
) {
    crowd.for_each(|(entity, transform, greeted, wanderer, walker, machine)| {
        // A shuffle towards the player, which turns it that way.
        walker.wish = (greeted.from - transform.position).normalize_or_zero() * 0.3;
        if greeted.delay.tick() {
            machine.trigger("wave");
            wanderer.rest = Timer::once(random::range(1.8..3.0));
            entity.remove::<Greeted>();
        }
    });
}
