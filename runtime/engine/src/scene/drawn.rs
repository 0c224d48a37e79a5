//! Gathers what a scene's systems have drawn, and draws its colliders.

use super::Scene;
use crate::schedule::Runner;
use caffeine_ecs::World;
use caffeine_graphics::{Camera2D, Drawing, Figure, FigureKind, Screen, Surface};
use caffeine_physics::{Outline, Part, contacts, outlines};
use caffeine_schema::{Color, Entity};
use glam::Vec2;

const IN_FRONT: Surface = Surface { on_screen: false, layer: i32::MAX, follow: Entity::NONE };
const CONTACT: Color = Color::hex(0xff4d6d);

impl Scene {
    /// Replaces the contents of `drawing`, in the order in which the systems run.
    pub(super) fn gather_drawing(&self, drawing: &mut Drawing) {
        drawing.clear();
        let mut colliders = self.picture.shows_colliders;
        for (_, runner) in self.systems.schedule.systems() {
            if let Runner::Guest { slot, system } = *runner
                && let Some(slot) = self.slots.get(slot).filter(|slot| slot.is_running())
                && let Some(drawn) = slot.guest.drawn(system)
            {
                drawing.append(&drawn.drawing);
                colliders |= drawn.colliders;
            }
        }
        if colliders {
            draw_physics(&self.world, self.picture.fineness, drawing);
        }
    }
}

fn draw_physics(world: &World, fineness: f32, drawing: &mut Drawing) {
    let view = world.resource::<Camera2D>().view(world.resource::<Screen>());
    let pixel = view.screen_to_world_offset(Vec2::X).length() / fineness;
    // Wider than the view, which is somewhere between two ticks when this is shown.
    let is_near = |point: Vec2, reach: Vec2| (point - view.centre()).abs().cmplt(view.reach() * 1.5 + reach).all();
    let figure = |kind, a, b, colour| Figure { kind, a, b, width: pixel, colour };

    outlines(world, |Outline { entity, center, half, radius, part, is_one_way }| {
        if !is_near(center, half + radius) {
            return;
        }
        let colour = Color::hex(match part {
            Part::Fixed => 0x4dabf7,
            Part::Moving => 0x69db7c,
            Part::Asleep => 0xadb5bd,
            Part::Trigger => 0xffd43b,
        });
        // It follows its entity, so that between ticks it stays on the sprite.
        let (surface, center) = (Surface { follow: entity, ..IN_FRONT }, center - place_of(world, entity));
        let (kinds, a, b) = match radius > 0.0 {
            true => ([FigureKind::FilledCircle, FigureKind::Circle], center, Vec2::splat(radius)),
            false => ([FigureKind::FilledRect, FigureKind::Rect], center - half, center + half),
        };
        let top = center + Vec2::Y * (half.y + radius);
        let way = is_one_way.then(|| figure(FigureKind::Arrow, top, top + Vec2::Y * 12.0 * pixel, colour));
        let body = [figure(kinds[0], a, b, colour.with_alpha(0.15)), figure(kinds[1], a, b, colour)];
        drawing.add_figures(surface, body.into_iter().chain(way));
    });
    contacts(world, |point, normal| {
        let dot = figure(FigureKind::FilledCircle, point, Vec2::splat(2.5 * pixel), CONTACT);
        let push = figure(FigureKind::Arrow, point, point + normal * 18.0 * pixel, CONTACT);
        drawing.add_figures(IN_FRONT, [dot, push].into_iter().filter(|_| is_near(point, Vec2::ZERO)));
    });
}

fn place_of(world: &World, entity: Entity) -> Vec2 {
    super::placement(world, entity).map_or(Vec2::ZERO, |placed| placed.translation)
}
