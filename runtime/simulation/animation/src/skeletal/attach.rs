//! Children that follow a bone.

use caffeine_assets::Assets;
use caffeine_ecs::{Parent, World};
use caffeine_graphics::model::{Model3D, Poses};
use caffeine_scene::BoneAttachment;
use caffeine_schema::{Asset, Entity};
use glam::Affine3A;

use super::SkeletalSystem;
use crate::lacks;
use crate::sources::Found;

impl SkeletalSystem {
    /// Sets the matrix of every attachment, or only of the new ones. One without a bone is at its parent's origin.
    pub(super) fn attach(&mut self, world: &mut World, assets: &Assets, only_new: bool) {
        let (library, mut moved) = (assets.library(), std::mem::take(&mut self.moved));
        world.read::<(Entity, &Parent, &BoneAttachment)>().for_each_batch(|(entities, parents, attachments)| {
            self.outbox.turn = entities.first().map(|&entity| self.outbox.owner_of(entity, world, &library));
            for ((&entity, link), attachment) in entities.iter().zip(parents).zip(attachments) {
                if only_new && attachment.started {
                    continue;
                }
                let mut placed = BoneAttachment { started: true, ..*attachment };
                self.bone(world, assets, link.parent, attachment).into_iter().for_each(|bone| placed.place(bone));
                // Writing would have the transform system look at the whole batch.
                moved.extend((placed != *attachment).then_some((entity, placed)));
            }
        });
        for (entity, placed) in moved.drain(..) {
            world.get_mut(entity).into_iter().for_each(|attachment| *attachment = placed);
        }
        self.moved = moved;
    }

    /// Nothing if it is to stay where it is.
    fn bone(
        &mut self,
        world: &World,
        assets: &Assets,
        parent: Entity,
        attachment: &BoneAttachment,
    ) -> Option<Affine3A> {
        let asset = world.get::<Model3D>(parent).map(|shown| shown.model).unwrap_or_default();
        let model = match self.models.get(asset, assets) {
            Found::Ready(model) => model,
            Found::Coming => return None,
            Found::Missing => return Some(Affine3A::IDENTITY),
        };
        let name = attachment.bone.as_str();
        let Some(node) = model.find_node(name) else {
            self.outbox.complain(asset, name.into(), || lacks::bone(assets, (asset, model), name));
            return Some(Affine3A::IDENTITY);
        };
        let posed = world.host::<Poses>().and_then(|poses| poses.get(parent, asset, model));
        let payer = self.budget.payer(model, Asset::NONE, assets, &self.outbox);
        self.budget.spend(payer, model.depth(node), &mut self.outbox).then(|| model.place_node(posed, 0.0, node))
    }
}
