//! What each body stands on, and which of its sides touch something.

use super::Step;
use super::bodies::Touches;
use super::contacts::Contact;
use super::meeting::LEVEL;
use caffeine_schema::Entity;
use glam::{Vec2, Vec4, Vec4Swizzles};
use std::hint::select_unpredictable;

/// What a party's contacts have shown so far.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// What it stood on, which stays its ground for as long as it touches that.
    before: Entity,
    /// The least of: how far a ground is from lying under the centre, and in the lower half its party.
    ground: u64,
    sides: u8,
}

impl Footing {
    pub(super) fn new(before: Entity) -> Self {
        Self { before, ground: u64::MAX, sides: 0 }
    }
}

/// The sides that touch, of the one that `normal` points to and of the other.
#[inline]
pub(super) fn sides(normal: Vec2, rise: f32) -> [u8; 2] {
    /// By the bits of the comparison below.
    const ALL: [[u8; 2]; 16] = {
        let mut all = [[Touches::ANY; 2]; 16];
        let mut signs = 0;
        while signs < 16 {
            match signs {
                0b0100 => all[signs] = [Touches::ANY | Touches::LEFT, Touches::ANY | Touches::RIGHT],
                0b1000 => all[signs] = [Touches::ANY | Touches::RIGHT, Touches::ANY | Touches::LEFT],
                _ if signs & 1 != 0 => all[signs][1] |= Touches::CEILING,
                _ if signs & 2 != 0 => all[signs][0] |= Touches::CEILING,
                _ => {}
            }
            signs += 1;
        }
        all
    };
    ALL[Vec4::new(rise, -rise, normal.x, -normal.x).cmpgt(Vec4::new(LEVEL, LEVEL, 0.0, 0.0)).bitmask() as usize & 15]
}

impl Step {
    pub(super) fn note_footings(&mut self) {
        self.footings.resize(self.parties.len(), Footing::new(Entity::NONE));
        let (parties, up) = (&self.parties[..], self.up);
        let footings = &mut self.footings[..parties.len()];
        for &Contact { body, other, gap, is_near, .. } in &self.contacts {
            let rise = gap.normal.dot(up);
            for (party, sides) in [body, other].into_iter().zip(sides(gap.normal, rise)) {
                footings[party as usize].sides |= sides * u8::from(is_near);
            }
            let aside = (parties[body as usize].frame - parties[other as usize].frame).xy().dot(up.perp()).abs();
            let (above, below) = select_unpredictable(rise > 0.0, (body, other), (other, body));
            let footing = &mut footings[above as usize];
            let rank = select_unpredictable(parties[below as usize].entity == footing.before, 0, aside.to_bits() + 1);
            let ground = u64::from(rank) << 32 | u64::from(below);
            footing.ground = footing.ground.min(select_unpredictable(is_near & (rise.abs() > LEVEL), ground, u64::MAX));
        }
        for (at, &Footing { ground, sides, .. }) in footings[..self.bodies.len()].iter().enumerate() {
            let mut touches = Touches { sides, ..Touches::default() };
            if let Some(below) = parties.get(ground as u32 as usize) {
                touches.ground = below.entity;
                if self.has_riders || !below.is_active() {
                    let rider = self.bodies.get(ground as u32 as usize).filter(|it| it.is_dynamic());
                    touches.carry = rider.map_or(below.motion.xy(), |it| it.carry);
                }
            }
            self.bodies[at].touches = touches;
        }
    }
}
