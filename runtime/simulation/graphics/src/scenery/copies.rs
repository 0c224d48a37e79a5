//! From the entities that show a model to a list of copies, each placed and paid for.

use caffeine_ecs::Parent;
use caffeine_scene::Transform3D;
use caffeine_schema::{Asset, Entity};
use glam::{Affine3A, Vec3A, Vec4};

use super::budget::{Budgets, STEP};
use super::cast::{Cast, Member};
use super::placement::Placer;
use super::posing::Passes;
use super::{MAX_BUFFER_BYTES, linear};
use crate::model::{Model3D, Poses};

/// A copy's matrix and its tint.
pub(super) const COPY_ROWS: usize = 4;

/// An entity that shows a model.
pub(super) struct Placed {
    /// From the model to the world, with the eye as its origin.
    pub(super) transform: Affine3A,
    /// Linear.
    pub(super) tint: Vec4,
    pub(super) entity: Entity,
    pub(super) member: usize,
    pub(super) account: usize,
    /// Where the rows of its pose are, unless it has a pose of its own.
    pub(super) rest_row: Option<u32>,
    pub(super) casts_shadow: bool,
    /// The work of posing it.
    pub(super) steps: u64,
}

#[derive(Default)]
pub(super) struct Copies {
    pub(super) all: Vec<Placed>,
    /// The rest poses that they share.
    pub(super) rows: Vec<Vec4>,
    /// The rows that the picture may still take.
    room: usize,
}

/// What gathering works with.
pub(super) struct Gathering<'a, 'b> {
    pub(super) placer: &'a mut Placer<'b>,
    pub(super) cast: &'a mut Cast,
    pub(super) budgets: &'a mut Budgets,
    pub(super) passes: &'a Passes,
    pub(super) eye: Vec3A,
}

impl Copies {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.rows.clear();
        self.room = MAX_BUFFER_BYTES / size_of::<Vec4>();
    }

    pub(super) fn gather(&mut self, Gathering { placer, cast, budgets, passes, eye }: Gathering<'_, '_>) {
        let world = placer.moment.world;
        let poses = world.host::<Poses>();
        // Neighbours mostly share a model, which spares the look-up.
        let (mut asset, mut found) = (Asset::NONE, None);
        let query = world.read::<(Entity, &Model3D, Option<&Transform3D>, Option<&Parent>)>();
        query.for_each_batch(|(entities, looks, transforms, parents)| {
            let (owner, roots) = (budgets.of_batch(world, entities), transforms.filter(|_| parents.is_none()));
            for (row, (&entity, look)) in entities.iter().zip(looks).enumerate() {
                if !(look.visible && look.tint.a > 0.0) || look.model.is_none() {
                    continue;
                }
                if look.model != asset {
                    (asset, found) = (look.model, cast.find(look.model, placer.assets, budgets));
                }
                let Some(index) = found else { continue };
                let member = &mut cast.members[index];
                let mut transform = match roots {
                    Some(transforms) => placer.root(entity, &transforms[row]),
                    None => placer.place(entity),
                };
                transform.translation -= eye;
                let mut copy = Placed {
                    transform,
                    tint: Vec4::ONE,
                    entity,
                    member: index,
                    account: if owner == Budgets::GAME { member.account } else { owner },
                    rest_row: None,
                    casts_shadow: look.casts_shadow && look.tint.a >= 0.5,
                    steps: member.layout.steps,
                };
                let is_paid = transform.is_finite()
                    && match poses.and_then(|poses| poses.get(entity, asset, &member.model)) {
                        Some(_) => self.pay(budgets, copy.account, copy.steps, COPY_ROWS + member.layout.rows),
                        None => self.rest(&mut copy, member, budgets, passes).is_some(),
                    };
                if is_paid {
                    self.all.push(Placed { tint: linear(look.tint), ..copy });
                }
            }
        });
    }

    /// Gives a copy the rest pose, if it can be seen. Until then it costs nothing, so a large level is no burden.
    #[inline]
    fn rest(&mut self, copy: &mut Placed, member: &mut Member, budgets: &mut Budgets, passes: &Passes) -> Option<()> {
        let Member { model, layout, is_rest_paid, rest_row, .. } = member;
        *is_rest_paid = *is_rest_paid || self.pay(budgets, copy.account, layout.steps, layout.rows);
        let rest = is_rest_paid.then(|| layout.rest(model)).filter(|rest| !rest.whole.is_empty())?;
        copy.steps = layout.parts.len() as u64;
        let is_seen = passes.meeting(&rest.whole.moved(&copy.transform), copy.casts_shadow) != 0;
        (is_seen && self.pay(budgets, copy.account, copy.steps, COPY_ROWS + layout.parts.len())).then(|| {
            copy.rest_row = Some(*rest_row.get_or_insert_with(|| {
                self.rows.extend(&rest.rows);
                (self.rows.len() - rest.rows.len()) as u32
            }));
        })
    }

    #[inline]
    fn pay(&mut self, budgets: &mut Budgets, account: usize, steps: u64, rows: usize) -> bool {
        if !budgets.take(account, steps * STEP) {
            return false;
        }
        let room = self.room.checked_sub(rows);
        match room {
            Some(room) => self.room = room,
            None => budgets.tell_of_triangles(Budgets::GAME),
        }
        room.is_some()
    }
}
