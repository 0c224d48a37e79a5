//! Questions about colliders.

use super::{Call, scope};
use caffeine_physics::{Filter, Found, Space};
use caffeine_scene::{Collider2D, Deed, Position2D, Whose};
use caffeine_schema::Entity;
use glam::Vec2;
use wasmtime::{Result, ensure};

/// One of them may look at every collider, and the guest's time is looked at only between imports.
const MAX_PROBES: usize = 256;
const MAX_FOUND: usize = 1 << 20;
const FOUND_BYTES: usize = 24;

/// What a call keeps from one query to the next.
#[derive(Default)]
pub(super) struct Probing {
    space: Option<Space>,
    found: Vec<Found>,
}

impl Probing {
    /// The world can then change its trees in place.
    pub(super) fn end(&mut self) {
        self.space = None;
        self.found.shrink_to(MAX_PROBES);
    }
}

impl Call {
    pub(crate) fn space(&mut self) -> Result<&Space> {
        let scope = scope(&self.scope)?;
        if self.probing.space.is_none() {
            let types = scope.world().types();
            let shown = [types.of::<Collider2D>(), types.of::<Position2D>()];
            shown.into_iter().flatten().try_for_each(|id| scope.admit(Deed::Read(id, Whose::Others)))?;
        }
        Ok(self.probing.space.get_or_insert_with(|| Space::seen_by(scope.world(), scope.links.permit.tag())))
    }

    /// Runs a query for each probe, given as its place and its size, and returns what they found as the WIT lays it out.
    pub(crate) fn probe(
        &mut self,
        probes: &[u8],
        most: u32,
        filter: Filter,
        query: impl Fn(&Space, [Vec2; 2], Filter, usize, &mut Vec<Found>),
    ) -> Result<&[u8]> {
        let (space, (probes, rest)) = (self.space()?.clone(), probes.as_chunks::<24>());
        ensure!(rest.is_empty() && probes.len() <= MAX_PROBES, "a query takes up to {MAX_PROBES} probes of 24 bytes");
        self.bytes.clear();
        for (index, probe) in (0_u32..).zip(probes) {
            let number = |word: usize| f32::from_le_bytes(probe.as_chunks().0[word]);
            let shape = [2, 4].map(|word| Vec2::new(number(word), number(word + 1)));
            let filter = filter.ignoring(Entity::from_bits(u64::from_le_bytes(probe.as_chunks().0[0])));
            let (found, room) = (&mut self.probing.found, MAX_FOUND - self.bytes.len() / FOUND_BYTES);
            found.clear();
            query(&space, shape, filter, (most as usize).min(room + 1), found);
            ensure!(
                found.len() <= room,
                "one query found more than {MAX_FOUND} colliders; ask for fewer for each probe"
            );
            for Found { entity, position, distance, .. } in found.drain(..) {
                let mut record = [0; FOUND_BYTES];
                record[..8].copy_from_slice(&entity.to_bits().to_le_bytes());
                let words =
                    [position.x.to_bits(), position.y.to_bits(), distance.to_bits(), index].map(u32::to_le_bytes);
                record[8..].copy_from_slice(words.as_flattened());
                self.bytes.extend_from_slice(&record);
            }
        }
        Ok(&self.bytes)
    }
}
