use caffeine_diagnostics::warn;
use caffeine_ecs::World;
use caffeine_scene::Velocity2D;
use caffeine_schema::{Component, Text};
use glam::Vec2;

use crate::InputState;
use crate::map::Kind;

/// A guest can write a new wrong name on every tick.
const MAX_WARNINGS: usize = 32;

/// Lets the player steer an entity with no code: on each tick it sets the entity's `Velocity2D`.
///
/// The defaults suit a game seen from above. For one seen from the side, empty `move_axis_y` and name a
/// `jump_action`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct PlayerInput {
    /// An action that must be held for the axes to move the entity. If empty, they always do.
    pub move_action: Text<32>,
    /// An action whose every press sets the upward speed to `jump_force`, on the ground or not. May be empty.
    pub jump_action: Text<32>,
    /// The axis that moves the entity to the right. If empty, the horizontal speed is left alone.
    pub move_axis_x: Text<32>,
    /// The axis that moves the entity down. If empty, the vertical speed is left to jumps and gravity.
    pub move_axis_y: Text<32>,
    /// The top speed in any direction, in pixels a second.
    pub move_speed: f32,
    /// The upward speed at the start of a jump, in pixels a second.
    pub jump_force: f32,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self {
            move_action: Text::default(),
            jump_action: Text::default(),
            move_axis_x: "MoveX".into(),
            move_axis_y: "MoveY".into(),
            move_speed: 300.0,
            jump_force: 600.0,
        }
    }
}

/// Adds this crate's types to `world`.
pub fn register(world: &mut World) {
    world.register::<PlayerInput>();
}

/// Gives [`PlayerInput`] its effect. A name that is no action or axis counts as empty, and is logged once.
#[derive(Debug, Default)]
pub struct PlayerInputSystem {
    warned: Vec<(Kind, Text<32>)>,
}

impl PlayerInputSystem {
    /// Writes the velocity of each entity that has both components.
    pub fn run(&mut self, world: &mut World, input: &InputState) {
        world.query::<(&PlayerInput, &mut Velocity2D)>().for_each(|(player, velocity)| {
            let [gate, jump] = [player.move_action, player.jump_action]
                .map(|name| input.known_action(name.as_str()).or_else(|| self.missing(input, Kind::Action, name)));
            let [right, down] = [player.move_axis_x, player.move_axis_y]
                .map(|name| input.known_axis(name.as_str()).or_else(|| self.missing(input, Kind::Axis, name)));

            let push = match gate {
                Some(gate) if !gate.pressed => Vec2::ZERO,
                _ => Vec2::new(right.unwrap_or_default().value, down.unwrap_or_default().value),
            };
            let speed = push.clamp_length_max(1.0) * finite(player.move_speed);
            if right.is_some() {
                velocity.x = speed.x;
            }
            if down.is_some() {
                // Not `-speed.y`, which at rest would show as -0 in a saved scene.
                velocity.y = 0.0 - speed.y;
            }
            if jump.is_some_and(|jump| jump.just_pressed) {
                velocity.y = finite(player.jump_force);
            }
        });
    }

    fn missing<T>(&mut self, input: &InputState, kind: Kind, name: Text<32>) -> Option<T> {
        if !name.is_empty() && self.warned.len() < MAX_WARNINGS && !self.warned.contains(&(kind, name)) {
            self.warned.push((kind, name));
            warn!("input", "PlayerInput: {}", input.unknown(kind, &name));
        }
        None
    }
}

fn finite(speed: f32) -> f32 {
    if speed.is_finite() { speed } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Input;
    use crate::tests::tick;

    /// The velocity after each tick, of an entity that starts at (7, 7).
    fn velocities<const N: usize>(player: PlayerInput, ticks: [&str; N]) -> ([Vec2; N], PlayerInputSystem) {
        let mut world = World::new();
        register(&mut world);
        let entity = world.spawn((player, Velocity2D { x: 7.0, y: 7.0 }));
        let (mut input, mut system) = (Input::default(), PlayerInputSystem::default());
        let velocities = ticks.map(|commands| {
            system.run(&mut world, tick(&mut input, commands));
            let velocity = world.get::<Velocity2D>(entity).unwrap();
            Vec2::new(velocity.x, velocity.y)
        });
        (velocities, system)
    }

    #[test]
    fn up_is_up_and_diagonals_are_no_faster() {
        let ticks = ["", "press W", "press D", "unfocus, axis PadLeftX -0.6"];
        let ([rest, up, diagonal, slow], _) = velocities(PlayerInput::default(), ticks);
        assert_eq!(rest.to_array().map(f32::to_bits), [0, 0]);
        assert_eq!(up, Vec2::new(0.0, 300.0));
        assert!(diagonal.abs_diff_eq(Vec2::ONE.normalize() * 300.0, 1e-3));
        assert!(slow.abs_diff_eq(Vec2::new(-150.0, 0.0), 1e-3));
    }

    #[test]
    fn without_a_vertical_axis_only_a_jump_sets_y() {
        let player = PlayerInput { move_axis_y: "".into(), jump_action: "Jump".into(), ..Default::default() };
        let (seen, system) = velocities(player, ["press D, press W", "tap Space", "release D"]);
        assert_eq!(seen, [Vec2::new(300.0, 7.0), Vec2::new(300.0, 600.0), Vec2::new(0.0, 600.0)]);
        assert_eq!(system.warned, []);
    }

    #[test]
    fn a_move_action_must_be_held() {
        let player = PlayerInput { move_action: "Interact".into(), ..Default::default() };
        let (seen, _) = velocities(player, ["press D", "press E", "release E"]);
        assert_eq!(seen, [Vec2::ZERO, Vec2::new(300.0, 0.0), Vec2::ZERO]);
    }

    #[test]
    fn wrong_names_are_logged_once_and_wrong_speeds_are_zero() {
        let player = PlayerInput { move_axis_x: "MovX".into(), move_speed: f32::NAN, ..Default::default() };
        let (seen, system) = velocities(player, ["press D, press W", ""]);
        assert_eq!(seen, [Vec2::new(7.0, 0.0); 2]);
        assert_eq!(system.warned, [(Kind::Axis, "MovX".into())]);
    }
}
