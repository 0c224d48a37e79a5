//! Where the entities without a parent were, as copies of their columns.
//!
//! Most batches hold the same entities from one tick to the next. Remembering one is then a comparison and a `memcpy`,
//! and a picture finds all its rows with one look-up.

use std::ops::Range;

use caffeine_scene::{Position2D, Rotation2D, Scale2D};
use caffeine_schema::Entity;

use crate::pose::Pose;

/// The columns that place some entities.
#[derive(Clone, Copy)]
pub(crate) struct Places<'a> {
    pub(crate) positions: &'a [Position2D],
    pub(crate) rotations: Option<&'a [Rotation2D]>,
    pub(crate) scales: Option<&'a [Scale2D]>,
}

impl Places<'_> {
    /// Whether they are neither turned nor scaled.
    pub(crate) fn only_move(&self) -> bool {
        self.rotations.is_none() && self.scales.is_none()
    }

    #[inline(always)]
    pub(crate) fn pose(&self, row: usize) -> Pose {
        Pose::new(&self.positions[row], self.rotations.map(|all| &all[row]), self.scales.map(|all| &all[row]))
    }
}

/// Entities that were remembered together, and where their other columns start.
struct Run {
    rows: Range<usize>,
    rotations: Option<usize>,
    scales: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Roots {
    /// Those past the length of `positions` are left from the capture before, to compare with.
    entities: Vec<Entity>,
    positions: Vec<Position2D>,
    rotations: Vec<Rotation2D>,
    scales: Vec<Scale2D>,
    runs: Vec<Run>,
    /// By entity index, its row. It counts only if that row has the entity.
    rows: Vec<u32>,
}

impl Roots {
    pub(crate) fn clear(&mut self) {
        self.entities.truncate(self.positions.len());
        self.positions.clear();
        self.rotations.clear();
        self.scales.clear();
        self.runs.clear();
    }

    /// None of them has been added since [`clear`](Self::clear).
    pub(crate) fn add(&mut self, entities: &[Entity], places: Places<'_>) {
        fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> usize {
            all.extend_from_slice(more);
            all.len() - more.len()
        }
        let rows = append(&mut self.positions, places.positions)..self.positions.len();
        if !self.holds(rows.clone(), entities) {
            self.entities.resize(self.entities.len().max(rows.end), Entity::NONE);
            self.entities[rows.clone()].copy_from_slice(entities);
            for (row, entity) in rows.clone().zip(entities) {
                let index = entity.index() as usize;
                if index >= self.rows.len() {
                    self.rows.resize(index + 1, u32::MAX);
                }
                self.rows[index] = row as u32;
            }
        }
        let rotations = places.rotations.map(|more| append(&mut self.rotations, more));
        let scales = places.scales.map(|more| append(&mut self.scales, more));
        self.runs.push(Run { rows, rotations, scales });
    }

    /// Costs O(log batches).
    #[inline]
    pub(crate) fn get(&self, entity: Entity) -> Option<Pose> {
        self.row(entity).map(|row| self.from(row).pose(0))
    }

    /// The places of all these, if they were remembered together and in this order.
    pub(crate) fn all_of(&self, entities: &[Entity]) -> Option<Places<'_>> {
        let first = self.row(*entities.first()?)?;
        let places = self.from(first);
        (entities.len() <= places.positions.len() && self.holds(first..first + entities.len(), entities))
            .then_some(places)
    }

    pub(crate) fn position_mut(&mut self, entity: Entity) -> Option<&mut Position2D> {
        self.row(entity).map(|row| &mut self.positions[row])
    }

    fn holds(&self, rows: Range<usize>, entities: &[Entity]) -> bool {
        // With no early end, which lets it compare several at a time.
        let differences =
            |known: &[Entity]| known.iter().zip(entities).fold(0, |all, (a, b)| all | a.to_bits() ^ b.to_bits());
        self.entities.get(rows).is_some_and(|known| differences(known) == 0)
    }

    #[inline]
    fn row(&self, entity: Entity) -> Option<usize> {
        let row = *self.rows.get(entity.index() as usize)? as usize;
        (row < self.positions.len() && self.entities[row] == entity).then_some(row)
    }

    /// Up to the end of that row's run.
    #[inline]
    fn from(&self, row: usize) -> Places<'_> {
        let run = &self.runs[self.runs.partition_point(|run| run.rows.end <= row)];
        let part = |start: usize| start + row - run.rows.start..start + run.rows.len();
        Places {
            positions: &self.positions[row..run.rows.end],
            rotations: run.rotations.map(|start| &self.rotations[part(start)]),
            scales: run.scales.map(|start| &self.scales[part(start)]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    fn numbers(pose: Pose) -> [f32; 4] {
        [pose.position.x, pose.angle, pose.scale.x, pose.scale.y]
    }

    #[test]
    fn it_knows_the_last_capture_and_no_other() {
        let (mut random, mut roots) = (fastrand::Rng::with_seed(8), Roots::default());
        let mut all = Vec::from_iter((0..12).map(|index| Entity::new(index, 1)));
        for _ in 0..5000 {
            let (one, other) = (random.usize(..all.len()), random.usize(..all.len()));
            let gone = Entity::new(all[one].index(), all[one].generation() + 1);
            match random.u8(..4) {
                0 => all.swap(one, other),
                1 => all[one] = gone,
                _ => {}
            }
            roots.clear();
            let (seen, unseen) = all.split_at(random.usize(..=all.len()));
            let mut expected = Vec::new();
            for batch in seen.chunks(random.usize(1..6)) {
                let positions = Vec::from_iter(batch.iter().map(|_| Position2D::from(vec2(random.f32(), 0.0))));
                let rotations = Vec::from_iter(batch.iter().map(|_| Rotation2D { angle: random.f32() }));
                let scales = Vec::from_iter(batch.iter().map(|_| Scale2D::from(vec2(random.f32(), 2.0))));
                let (rotations, scales) = (random.bool().then_some(&*rotations), random.bool().then_some(&*scales));
                let places = Places { positions: &positions, rotations, scales };
                roots.add(batch, places);
                expected.push((batch, Vec::from_iter((0..batch.len()).map(|row| numbers(places.pose(row))))));
            }
            for (batch, poses) in &expected {
                let skipped = random.usize(..batch.len());
                let together = roots.all_of(&batch[skipped..]).unwrap();
                assert!((skipped..batch.len()).all(|row| numbers(together.pose(row - skipped)) == poses[row]));
                assert_eq!(&Vec::from_iter(batch.iter().map(|&entity| numbers(roots.get(entity).unwrap()))), poses);
                assert!(batch.len() < 2 || roots.all_of(&[batch[1], batch[0]]).is_none());
            }
            assert_eq!(roots.all_of(seen).is_some(), expected.len() == 1);
            assert!(unseen.iter().chain((!all.contains(&gone)).then_some(&gone)).all(|&it| roots.get(it).is_none()));
        }
    }
}
