//! The controls.

use crate::gait::{RUN, WALK};
use crate::walker::Walker;
use caffeine_sdk::prelude::*;

/// How far the stick is pushed for a plain walk. The rest of its way leads to a run.
const WALKING_TILT: f32 = 0.5;
/// Radians a second for a stick, and radians a pixel for the mouse.
const STICK_TURN: f32 = 2.4;
const MOUSE_TURN: f32 = 0.006;

/// Where the camera is, as `Camera3D::orbit` takes it.
#[derive(Resource, Clone, Copy)]
pub struct Orbit {
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 0.25,
            distance: 4.5,
        }
    }
}

/// The player has begun to wave.
#[derive(Event, Clone, Copy, Default)]
pub struct Greeting {
    pub from: Vec3,
}

/// The scene has the camera follow the player. This turns it about them.
pub fn orbit(mut orbit: ResMut<Orbit>, mut camera: ResMut<Camera3D>, time: Res<Time>) {
    let mut turn = vec2(input::axis("LookX"), input::axis("LookY")) * STICK_TURN * time.dt;
    if input::action("Drag").pressed {
        turn += input::mouse_delta() * MOUSE_TURN;
    }
    let zoom = 1.5 * input::axis("Zoom") * time.dt - 0.12 * input::mouse_wheel().y;
    orbit.yaw -= turn.x;
    orbit.pitch = (orbit.pitch + turn.y).clamp(0.0, 1.3);
    orbit.distance = (orbit.distance * zoom.exp()).clamp(2.0, 30.0);
    camera.orbit(orbit.yaw, orbit.pitch, orbit.distance);
}

pub fn pilot(
    players: Query<(&mut Walker, &mut AnimationMachine, &Transform3D), With<Player>>,
    camera: Res<Camera3D>,
) {
    players.for_each(|(walker, machine, transform)| {
        walker.wish = camera.on_ground(wish());
        if input::action("Wave").just_pressed && machine.state != "wave" {
            machine.trigger("wave");
            publish(Greeting {
                from: transform.position,
            });
        }
    });
}

/// Metres a second, with y up the screen.
fn wish() -> Vec2 {
    let stick = vec2(input::axis("StickX"), input::axis("StickY"));
    let Some(direction) = stick.try_normalize() else {
        return input::movement()
            * if input::action("Run").pressed {
                RUN
            } else {
                WALK
            };
    };
    let tilt = stick.length().min(1.0);
    if tilt < WALKING_TILT {
        direction * tilt.remap(0.0, WALKING_TILT, 0.0, WALK)
    } else {
        direction * tilt.remap(WALKING_TILT, 1.0, WALK, RUN)
    }
}
