//! Keeps every `WorldTransform` up to date.

use super::rows::{Rows, at, bits, differing, is_same};
use super::{LocalTransform, Placement, WorldTransform};
use crate::{BoneAttachment, Position2D, Rotation2D, Scale2D, Transform3D};
use caffeine_ecs::{Batch, Disabled, Matches, Observer, TypeId, World};
use caffeine_schema::Entity;
use glam::{Affine2, Affine3A};
use rustc_hash::FxHashMap;

/// The transform system of one world.
///
/// A batch that nothing has written costs a few flags. A column that was written is compared with what it was,
/// and only entities that differ, with those below them, are worked out again. All that it keeps follows from the
/// world, so none of it is saved.
pub struct Transforms {
    /// `WorldTransform` first.
    inputs: [TypeId; 7],
    placed: Matches,
    unplaced_children: Matches,
    removals: u64,
    /// The positions, rotations and scales of each batch, as they last were.
    seen: FxHashMap<Batch, [Vec<u8>; 3]>,
    /// By entity index.
    nodes: Vec<Node>,
    /// The same, as far as entities are in 3D. It is apart so that the nodes of a 2D game stay small.
    spatial: Vec<Spatial>,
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
    /// Whether its `Spatial` counts in the place of `local`, and of `world`.
    is_local_3d: bool,
    is_world_3d: bool,
}

#[derive(Clone, Copy, Default)]
struct Spatial {
    local: Affine3A,
    world: Affine3A,
}

impl Transforms {
    /// The system for this world, and no other.
    pub fn new(world: &mut World) -> Self {
        let (transform, disabled) = (world.register::<WorldTransform>(), [world.register::<Disabled>()]);
        let (position, rotation) = (world.register::<Position2D>(), world.register::<Rotation2D>());
        let (space, bone) = (world.register::<Transform3D>(), world.register::<BoneAttachment>());
        Self {
            inputs: [transform, TypeId::PARENT, position, rotation, world.register::<Scale2D>(), space, bone],
            placed: Matches::new(vec![transform], &disabled, Vec::new()),
            unplaced_children: Matches::new(vec![TypeId::PARENT], &disabled, vec![transform]),
            removals: 0,
            seen: FxHashMap::default(),
            nodes: Vec::new(),
            spatial: Vec::new(),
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
        if self.seen.len() > 2 * self.placed.batches().len() + 16 {
            let mut all = std::mem::take(&mut self.seen);
            self.seen.extend(self.placed.batches().iter().filter_map(|batch| all.remove_entry(batch)));
        }
        for index in 0..self.placed.batches().len() {
            let batch = self.placed.batches()[index];
            let written = self.inputs.map(|id| world.take_changed(batch, id, Observer::Transforms));
            if !check_all && !written.contains(&true) {
                continue;
            }
            let (rows, mut seen) = (Rows::of(world, batch), self.seen.remove(&batch).unwrap_or_default());
            // A row that arrives writes every column, so otherwise each row is the entity that it was.
            let same_rows = !(check_all || written[0] || written[1] || rows.is_3d());
            for ((id, written), seen) in self.inputs.into_iter().zip(written).skip(2).zip(&mut seen) {
                let Some(now) = world.batch_column(batch, id).filter(|_| written || !same_rows) else { continue };
                if same_rows {
                    let size = now.len() / rows.entities.len();
                    let differs = |row| self.note(rows.entities[row], rows.local(row));
                    if size == 4 { differing::<4>(now, seen, differs) } else { differing::<8>(now, seen, differs) }
                }
                now.clone_into(seen);
            }
            self.seen.insert(batch, seen);
            if !same_rows {
                self.compare_rows(world, &rows, check_all);
            }
        }
    }

    fn compare_rows(&mut self, world: &World, rows: &Rows<'_>, check_parents: bool) {
        for (row, (&entity, stored)) in rows.entities.iter().zip(rows.stored).enumerate() {
            let (parent, local, index) = (at(rows.parents, row).parent, rows.local(row), entity.index() as usize);
            if index >= self.nodes.len() {
                self.nodes.resize(index + 1, Node::default());
            }
            let node = &mut self.nodes[index];
            let relinked = (node.entity, node.parent) != (entity, parent);
            if (relinked || check_parents) && !parent.is_none() && !world.has::<WorldTransform>(parent) {
                self.pending.push(parent);
            }
            let has_moved = relinked || bits(node.local) != bits(local);
            (node.entity, node.parent) = (entity, parent);
            if self.set_local_3d(index, rows.local_3d(row)) || has_moved || !is_same(*stored, self.placed(index).into())
            {
                self.note(entity, local);
            }
        }
    }

    /// Tells whether that is a change.
    #[inline]
    fn set_local_3d(&mut self, index: usize, local: Option<Affine3A>) -> bool {
        let was_3d = std::mem::replace(&mut self.nodes[index].is_local_3d, local.is_some());
        let Some(local) = local else { return was_3d };
        let before = std::mem::replace(&mut self.spatial_mut(index).local, local);
        !was_3d || !is_same(before.into(), local.into())
    }

    fn spatial_mut(&mut self, index: usize) -> &mut Spatial {
        if index >= self.spatial.len() {
            self.spatial.resize(index + 1, Spatial::default());
        }
        &mut self.spatial[index]
    }

    #[inline]
    fn placed(&self, index: usize) -> Placement {
        let node = &self.nodes[index];
        if node.is_world_3d { Placement::Space(self.spatial[index].world) } else { Placement::Plane(node.world) }
    }

    #[inline]
    fn note(&mut self, entity: Entity, local: LocalTransform) {
        let node = &mut self.nodes[entity.index() as usize];
        node.local = local;
        if std::mem::replace(&mut node.stale_in, self.run + 1) <= self.run {
            self.changed.push(entity);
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
            let index = entity.index() as usize;
            let Node { parent, local, is_local_3d, .. } = self.nodes[index];
            let local = if is_local_3d {
                Placement::Space(self.spatial[index].local)
            } else {
                Placement::Plane(local.to_affine())
            };
            let placed = if parent.is_none() { local } else { self.placed(parent.index() as usize) * local };
            self.nodes[index].is_world_3d = matches!(placed, Placement::Space(_));
            match placed {
                Placement::Plane(plane) => self.nodes[index].world = plane,
                Placement::Space(space) => self.spatial_mut(index).world = space,
            }
            if let Some(transform) = world.get_mut::<WorldTransform>(entity) {
                *transform = placed.into();
            }
            self.changed.extend(world.unordered_children(entity));
            count += 1;
        }
        count
    }
}
