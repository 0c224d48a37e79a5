use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_ecs::World;
use caffeine_scene::{Position2D, Rotation2D, Scale2D};
use caffeine_schema::{Asset, Color, Entity};

use crate::order::{DrawOrder, SortKey};
use crate::pose::Pose;
use crate::quad::QuadBuilder;
use crate::textures::{Texture, Textures};
use crate::{Filter, Image, PoseHistory, Screen, Sprite, SpriteQuad, View};

/// All that one frame shows, with no tie to the world. Keep one and refill it: it then stops allocating.
pub struct RenderSnapshot {
    /// The colour behind the sprites. Its alpha is ignored.
    pub background: Color,
    /// What [`Filter::Default`] stands for. It is linear unless this is [`Filter::Nearest`].
    pub default_filter: Filter,
    view: View,
    /// In the order of the world's storage, like `keys`.
    quads: Vec<SpriteQuad>,
    keys: Vec<SortKey>,
    order: DrawOrder,
    textures: Textures,
}

impl Default for RenderSnapshot {
    fn default() -> Self {
        Self::new(Color::BLACK, Filter::Linear)
    }
}

impl RenderSnapshot {
    /// An empty snapshot.
    pub fn new(background: Color, default_filter: Filter) -> Self {
        Self {
            background,
            default_filter,
            view: View::default(),
            quads: Vec::new(),
            keys: Vec::new(),
            order: DrawOrder::default(),
            textures: Textures::default(),
        }
    }

    /// Replaces the contents with what the camera sees, `alpha` of the way from `history` (0) to `world` (1).
    ///
    /// Costs O(sprites), sorting included.
    pub fn extract(&mut self, world: &World, history: &PoseHistory, alpha: f32, assets: &Assets) {
        let lag = if alpha < 1.0 { 1.0 - alpha.max(0.0) } else { 0.0 };
        self.view = history.camera(world, lag).view(world.resource::<Screen>());
        self.quads.clear();
        self.keys.clear();
        self.textures.clear();

        let builder = QuadBuilder::new(&self.view, self.default_filter);
        let query = world.read::<(Entity, &Sprite, &Position2D, Option<&Rotation2D>, Option<&Scale2D>)>();
        query.for_each_batch(|(entities, sprites, positions, rotations, scales)| {
            // Neighbours mostly share a texture, which spares the look-up.
            let (mut asset, mut texture) = (Asset::NONE, Texture::WHITE);
            for (row, ((&entity, sprite), position)) in entities.iter().zip(sprites).zip(positions).enumerate() {
                if !(sprite.visible && sprite.tint.a > 0.0) {
                    continue;
                }
                if sprite.texture != asset {
                    (asset, texture) = (sprite.texture, self.textures.get(sprite.texture, assets));
                }
                let mut pose = Pose::new(position, rotations.map(|all| &all[row]), scales.map(|all| &all[row]));
                if lag > 0.0
                    && let Some(before) = history.before(entity, &pose)
                {
                    pose = pose.back_towards(before, lag);
                }
                if let Some(quad) = builder.build(sprite, pose, &texture) {
                    self.quads.push(quad);
                    self.keys.push(SortKey::new(
                        sprite.layer,
                        sprite.y_sort.then_some(pose.position.y),
                        world.birth(entity),
                    ));
                }
            }
        });
        self.order.sort(&self.keys);
    }

    /// The camera for this frame.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// How many sprites are drawn, after culling.
    pub fn sprite_count(&self) -> usize {
        self.quads.len()
    }

    /// The sprites, from the back to the front.
    #[inline]
    pub fn sprites(&self) -> impl ExactSizeIterator<Item = &SpriteQuad> {
        let order = self.order.indices();
        (0..self.quads.len()).map(move |rank| &self.quads[order.map_or(rank, |order| order[rank] as usize)])
    }

    /// The images that the sprites use, culled ones included. A reloaded image is a new `Arc`.
    pub fn images(&self) -> &[Arc<Image>] {
        self.textures.images()
    }
}
