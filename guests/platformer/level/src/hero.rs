//! Running and jumping.

use crate::effects::{self, Squash};
use crate::goal::Cheering;
use crate::tuning::TUNING;
use caffeine_sdk::prelude::*;

/// Pixels from the position of the hero, or of an enemy, to its feet.
pub const FEET: Vec2 = vec2(0.0, -8.0);

#[derive(Component, Clone, Copy, Default)]
pub struct Hero {
    pub faces_left: bool,
    /// Runs while a jump is allowed: on the ground, and for a moment after.
    coyote: Timer,
    /// Runs while a press of Jump waits for its chance.
    buffer: Timer,
    /// Runs while a hit has taken the controls away.
    pub stun: Timer,
    /// Whether letting go of Jump ends this rise.
    can_cut: bool,
}

impl Hero {
    /// Throws the hero up by `height` pixels at the most.
    pub fn launch(&mut self, velocity: &mut Velocity2D, height: f32, can_cut: bool) {
        velocity.y = TUNING.get().speed_to_rise(height);
        (self.coyote, self.buffer) = Default::default();
        self.can_cut = can_cut;
    }

    pub fn knock_back(&mut self, velocity: &mut Velocity2D, side: f32) {
        let tuning = TUNING.get();
        velocity.set(tuning.knockback * vec2(side, 1.0));
        *self = Self {
            faces_left: self.faces_left,
            stun: Timer::once(tuning.stun_seconds),
            ..Self::default()
        };
    }
}

/// The box that the hero takes up, for what must be felt all the while and not only as a touch begins.
pub fn touching(position: &Position2D, collider: &Collider2D) -> Vec<physics::Found> {
    physics::overlap_box(
        position.vec() + collider.offset,
        collider.size,
        physics::Filter::SOLID.with_triggers(),
    )
}

pub fn run(
    mut hero: Single<(&mut Hero, &mut Velocity2D, &RigidBody2D), Without<Cheering>>,
    time: Res<Time>,
) {
    let ((hero, velocity, body), tuning) = (hero.get_mut(), TUNING.get());
    hero.stun.tick();
    if hero.stun.running {
        return;
    }
    let wish = input::axis("Run");
    let acceleration = if body.on_ground {
        tuning.ground_acceleration
    } else {
        tuning.air_acceleration
    };
    velocity.x = math::approach(velocity.x, wish * tuning.run_speed, acceleration * time.dt);
    if wish != 0.0 {
        hero.faces_left = wish < 0.0;
    }
}

pub fn jump(
    mut hero: Single<
        (
            &mut Hero,
            &mut Velocity2D,
            &mut RigidBody2D,
            &mut Squash,
            &Position2D,
        ),
        Without<Cheering>,
    >,
) {
    let ((hero, velocity, body, squash, position), tuning) = (hero.get_mut(), TUNING.get());
    let button = input::action("Jump");
    hero.coyote.tick();
    hero.buffer.tick();
    if body.on_ground && velocity.y <= 1.0 {
        hero.coyote = Timer::once(tuning.coyote_seconds);
    }
    if button.just_pressed {
        hero.buffer = Timer::once(tuning.buffer_seconds);
    }

    let is_on_ledge = body
        .ground
        .get::<Collider2D>()
        .is_some_and(|ground| ground.is_one_way);
    body.drops_through = is_on_ledge && button.just_pressed && input::action("Down").pressed;
    if body.drops_through {
        hero.launch(velocity, 0.0, false);
        effects::dust(position.vec() + FEET);
        audio::play("sounds/step.wav").pitch(0.7);
    } else if hero.buffer.running && hero.coyote.running {
        hero.launch(velocity, tuning.jump_height, true);
        squash.amount = -0.3;
        effects::dust(position.vec() + FEET);
        audio::play("sounds/jump.wav").pitch(random::range(0.95..1.05));
    }

    // Falling faster than rising feels less floaty than one gravity does.
    body.acceleration.y = -if velocity.y <= 0.0 {
        tuning.fall_gravity
    } else if hero.can_cut && !button.pressed {
        tuning.cut_gravity
    } else {
        tuning.rise_gravity
    };
    velocity.y = velocity.y.max(-tuning.fall_speed);
}
