//! Keeps every `WorldTransform` up to date.

use super::{LocalTransform, WorldTransform};
use crate::transform::{Position2D, Rotation2D, Scale2D};
use caffeine_ecs::{Batch, Disabled, Matches, Observer, Parent, TypeId, World};
use caffeine_schema::Entity;
use glam::Affine2;

/// The transform system of one world.
///
/// A batch that nothing has written costs a few flags. In one that was written each row is compared with what it was,
/// and only entities that differ, with those below them, are worked out again. All that it keeps follows from the
/// world, so none of it is saved.
pub struct Transforms {
    /// `WorldTransform` first.
    inputs: [TypeId; 5],
    placed: Matches,
    unplaced_children: Matches,
    removals: u64,
    /// By entity index.
    nodes: Vec<Node>,
    /// Counts the runs in which anything changed.
    run: u64,
    changed: Vec<Entity>,
    pending: Vec<Entity>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    entity: Entity,
    parent: Entity,
    local: LocalTransform,
    world: Affine2,
    /// The last run in which it differed or lay below one that did, and the last in which neither was so.
    stale_in: u64,
    fresh_in: u64,
}

impl Transforms {
    /// The system for this world, and no other.
    pub fn new(world: &mut World) -> Self {
        let (transform, disabled) = (world.register::<WorldTransform>(), [world.register::<Disabled>()]);
        let (position, rotation) = (world.register::<Position2D>(), world.register::<Rotation2D>());
        Self {
            inputs: [transform, TypeId::PARENT, position, rotation, world.register::<Scale2D>()],
            placed: Matches::new(vec![transform], &disabled, Vec::new()),
            unplaced_children: Matches::new(vec![TypeId::PARENT], &disabled, vec![transform]),
            removals: 0,
            nodes: Vec::new(),
            run: 0,
            changed: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// Brings the world up to date, and returns how many transforms it had to work out.
    pub fn update(&mut self, world: &mut World) -> usize {
        self.unplaced_children.refresh(world);
        self.pending.extend(self.unplaced_children.batches().iter().flat_map(|&batch| world.batch_entities(batch)));
        // A root whose transform was taken away is found only through its children.
        let mut check_all = std::mem::replace(&mut self.removals, world.removals(self.inputs[0])) != self.removals;
        loop {
            for entity in self.pending.drain(..) {
                if !world.has::<WorldTransform>(entity) {
                    world.insert(entity, WorldTransform::default());
                    // An entity that has had one before may have moved unseen since.
                    self.nodes.get_mut(entity.index() as usize).map(std::mem::take);
                }
            }
            self.find_changes(world, std::mem::take(&mut check_all));
            if self.pending.is_empty() {
                break;
            }
        }
        if self.changed.is_empty() {
            return 0;
        }
        self.keep_topmost_changes();
        let count = self.propagate(world);
        self.placed
            .batches()
            .iter()
            .for_each(|&batch| _ = world.take_changed(batch, self.inputs[0], Observer::Transforms));
        count
    }

    /// Fills `changed`, and `pending` with the parents that lack a `WorldTransform`.
    fn find_changes(&mut self, world: &World, check_all: bool) {
        self.placed.refresh(world);
        for index in 0..self.placed.batches().len() {
            let batch = self.placed.batches()[index];
            let written = self.inputs.map(|id| world.take_changed(batch, id, Observer::Transforms));
            if check_all || written.contains(&true) {
                self.compare(world, batch, check_all);
            }
        }
    }

    fn compare(&mut self, world: &World, batch: Batch, check_parents: bool) {
        let stored = world.batch_values::<WorldTransform>(batch).unwrap_or_default();
        let (parents, positions) = (world.batch_values::<Parent>(batch), world.batch_values(batch));
        let (rotations, scales) = (world.batch_values(batch), world.batch_values(batch));
        for (row, (&entity, stored)) in world.batch_entities(batch).iter().zip(stored).enumerate() {
            let parent = at(parents, row).parent;
            let local =
                LocalTransform { position: at(positions, row), rotation: at(rotations, row), scale: at(scales, row) };
            let index = entity.index() as usize;
            self.nodes.resize(self.nodes.len().max(index + 1), Node::default());
            let node = &mut self.nodes[index];
            let relinked = (node.entity, node.parent) != (entity, parent);
            if (relinked || check_parents) && !parent.is_none() && !world.has::<WorldTransform>(parent) {
                self.pending.push(parent);
            }
            let differs = relinked || bits(node.local) != bits(local) || !is_same(stored, node.world);
            if differs && (relinked || node.stale_in <= self.run) {
                *node = Node { entity, parent, local, stale_in: self.run + 1, ..*node };
                self.changed.push(entity);
            }
        }
    }

    /// Drops from `changed` those below another change. Each ancestor is visited once, however many lie below it.
    fn keep_topmost_changes(&mut self) {
        self.run += 1;
        let (nodes, run, passed) = (&mut self.nodes, self.run, &mut self.pending);
        self.changed.retain(|entity| {
            let mut above = nodes[entity.index() as usize].parent;
            let is_covered = loop {
                match nodes.get(above.index() as usize).filter(|_| !above.is_none()) {
                    Some(node) if node.stale_in == run => break true,
                    Some(node) if node.fresh_in != run => passed.push(std::mem::replace(&mut above, node.parent)),
                    _ => break false,
                }
            };
            for entity in passed.drain(..) {
                let node = &mut nodes[entity.index() as usize];
                *(if is_covered { &mut node.stale_in } else { &mut node.fresh_in }) = run;
            }
            !is_covered
        });
    }

    fn propagate(&mut self, world: &mut World) -> usize {
        let mut count = 0;
        while let Some(entity) = self.changed.pop() {
            let Node { parent, local, .. } = self.nodes[entity.index() as usize];
            let local = local.to_affine();
            let placed = if parent.is_none() { local } else { self.nodes[parent.index() as usize].world * local };
            self.nodes[entity.index() as usize].world = placed;
            if let Some(transform) = world.get_mut::<WorldTransform>(entity) {
                *transform = placed.into();
            }
            self.changed.extend(world.unordered_children(entity));
            count += 1;
        }
        count
    }
}

#[inline]
fn at<T: Copy + Default>(column: Option<&[T]>, row: usize) -> T {
    column.map_or_else(T::default, |column| column[row])
}

/// Comparing bits keeps a NaN from counting as a change for ever, and tells 0 from -0 as the world's hash does.
#[inline]
fn bits(LocalTransform { position, rotation, scale }: LocalTransform) -> [u32; 5] {
    [position.x, position.y, rotation.angle, scale.x, scale.y].map(f32::to_bits)
}

#[inline]
fn is_same(stored: &WorldTransform, known: Affine2) -> bool {
    let bits = |transform: &WorldTransform| transform.matrix.map(|column| column.to_array().map(f32::to_bits));
    bits(stored) == bits(&known.into())
}
