//! Parents and children.

use crate::bindings::hierarchy;
use crate::helpers::or_panic;
use crate::{Entity, EntityExt, Parent, WorldTransform};
use glam::{Affine2, Mat4, Vec2, Vec4, Vec4Swizzles};

/// An [`Entity`] as a parent or a child. A child's position, rotation and scale are in its parent's space, and it is
/// destroyed with its parent. To spawn one, include `Parent::of(entity)`.
pub trait Hierarchy: Copy {
    /// Its parent, if it has one.
    fn parent(self) -> Option<Entity>;
    /// Its children, oldest first.
    fn children(self) -> Vec<Entity>;
    /// Destroys all that are below it.
    fn despawn_children(self) {
        self.children().into_iter().for_each(Entity::despawn);
    }
    /// The nearest entity below it with this [`Name`](crate::Name), such as a part of a prefab.
    fn find_below(self, name: &str) -> Option<Entity>;
    /// Moves it under another entity, or with [`Entity::NONE`] to the top. Its position, rotation and scale keep their
    /// values, so it jumps. It is an error if either is gone, or the parent is below it.
    fn set_parent(self, parent: Entity) -> Result<(), String>;
    /// The same, but those values are changed so that it stays where it is: for picking things up and dropping them.
    fn set_parent_in_place(self, parent: Entity) -> Result<(), String>;
    /// Where it is in the world at this moment. For many entities, query [`WorldTransform`].
    ///
    /// # Panics
    /// If it is gone, or a walk is writing its or an ancestor's position, rotation or scale.
    fn world_transform(self) -> WorldTransform;
}

impl Hierarchy for Entity {
    fn parent(self) -> Option<Entity> {
        Some(Self::from_bits(hierarchy::parent(self.to_bits()))).filter(|parent| !parent.is_none())
    }

    fn children(self) -> Vec<Entity> {
        hierarchy::children(self.to_bits()).into_iter().map(Self::from_bits).collect()
    }

    fn find_below(self, name: &str) -> Option<Entity> {
        let mut queue = std::collections::VecDeque::from(self.children());
        while let Some(entity) = queue.pop_front() {
            if entity.is_named(name) {
                return Some(entity);
            }
            queue.extend(entity.children());
        }
        None
    }

    fn set_parent(self, parent: Entity) -> Result<(), String> {
        hierarchy::set_parent(self.to_bits(), parent.to_bits(), false)
    }

    fn set_parent_in_place(self, parent: Entity) -> Result<(), String> {
        hierarchy::set_parent(self.to_bits(), parent.to_bits(), true)
    }

    #[track_caller]
    fn world_transform(self) -> WorldTransform {
        let numbers = or_panic(hierarchy::world_transform(self.to_bits()));
        WorldTransform { matrix: std::array::from_fn(|column| Vec4::from_slice(&numbers[column * 4..])) }
    }
}

impl Parent {
    /// The component that makes an entity a child of this one.
    pub const fn of(parent: Entity) -> Self {
        Self { parent }
    }
}

impl WorldTransform {
    /// Where the entity is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.matrix[3].xy()
    }

    /// Where its x axis points, as a unit vector. That is backwards if it is mirrored left to right.
    pub fn direction(&self) -> Vec2 {
        self.matrix[0].xy().normalize_or_zero()
    }

    /// The angle of [`direction`](Self::direction), in radians.
    pub fn angle(&self) -> f32 {
        self.matrix[0].xy().to_angle()
    }

    /// How long its axes are. Neither is negative.
    pub fn scale(&self) -> Vec2 {
        Vec2::new(self.matrix[0].xy().length(), self.matrix[1].xy().length())
    }

    /// Where a point of the entity's own space is in the world.
    #[inline]
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.plane().transform_point2(point)
    }

    /// Where a point of the world is in the entity's own space.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        self.plane().inverse().transform_point2(point)
    }

    /// The whole matrix.
    pub fn to_mat4(&self) -> Mat4 {
        let [x, y, z, w] = self.matrix;
        Mat4::from_cols(x, y, z, w)
    }

    #[inline]
    fn plane(&self) -> Affine2 {
        Affine2::from_cols(self.matrix[0].xy(), self.matrix[1].xy(), self.position())
    }
}
