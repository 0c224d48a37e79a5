//! Where entities are in the world, as the call has left them.

use super::Scope;
use super::changes::Changes;
use super::entities::Found;
use caffeine_scene::{BoneAttachment, Deed, LocalTransform, Placement, Position2D, Rotation2D, Scale2D};
use caffeine_scene::{Transform3D, WorldTransform, compose};
use caffeine_schema::{Component, Entity, bytes_of};
use wasmtime::Result;

impl Changes {
    /// The error says that it is out in a writable column.
    pub(super) fn value<T: Component>(&mut self, scope: &Scope, entity: Entity) -> Result<Option<T>, String> {
        let Some(id) = scope.world().types().of::<T>() else { return Ok(None) };
        Ok(self.look(scope, entity, id, |bytes| scope.world().decode(bytes))?.flatten())
    }

    fn has<T: Component>(&mut self, scope: &Scope, entity: Entity) -> bool {
        !matches!(self.value::<T>(scope, entity), Ok(None))
    }

    pub(super) fn place_in_world(&mut self, scope: &Scope, entity: Entity) -> Result<Placement, String> {
        let (mut line, mut next) = (Vec::new(), Some(entity));
        while let Some(entity) = next {
            next = self.parent(scope, entity);
            let plane = LocalTransform {
                position: self.value(scope, entity)?.unwrap_or_default(),
                rotation: self.value(scope, entity)?.unwrap_or_default(),
                scale: self.value(scope, entity)?.unwrap_or_default(),
            };
            let (space, bone) = (self.value(scope, entity)?, next.and(self.value(scope, entity)?));
            line.push(Placement::local(plane, space.as_ref(), bone.as_ref()));
        }
        Ok(compose(&line))
    }

    /// Changes the child's components so that it will be where it is now, once it is under `parent`.
    pub(super) fn keep_place(&mut self, scope: &Scope, child: Entity, parent: Entity) -> Result<Result<(), String>> {
        [child, parent].into_iter().try_for_each(|entity| self.admit_reading_place(scope, entity))?;
        let (above, place) = match self.places(scope, child, parent) {
            Ok(places) => places,
            Err(error) => return Ok(Err(error)),
        };
        let flat = || Ok(Err(format!("entity {child} cannot keep its place under {parent}, whose scale is zero")));
        if self.has::<Transform3D>(scope, child) {
            let Some(local) = Some(above.in_space().inverse() * place.in_space()).filter(|it| it.is_finite()) else {
                return flat();
            };
            return self.put(scope, child, Transform3D::from_affine(local)).map(Ok);
        }
        let [above, place] = [above, place].map(|it| WorldTransform::from(it).to_affine());
        let Some(LocalTransform { position, rotation, scale }) = LocalTransform::between(above, place) else {
            return flat();
        };
        self.put(scope, child, position)?;
        self.put(scope, child, rotation)?;
        self.put(scope, child, scale).map(Ok)
    }

    /// The space that the child is to be in, and where it is.
    fn places(&mut self, scope: &Scope, child: Entity, parent: Entity) -> Result<(Placement, Placement), String> {
        if scope.part.is_some() {
            return Err("a `parallel` system cannot keep an entity in its place when it changes the parent".into());
        }
        let mut above = self.place_in_world(scope, parent)?;
        if let Some(bone) = self.value::<BoneAttachment>(scope, child)?.filter(|_| !parent.is_none()) {
            above = above * Placement::Space(bone.to_affine());
        }
        Ok((above, self.place_in_world(scope, child)?))
    }

    /// An entity's place in the world tells of the places of all above it.
    pub(super) fn admit_reading_place(&mut self, scope: &Scope, entity: Entity) -> Result<()> {
        let mut next = scope.links.permit.of().map(|_| entity);
        while let Some(entity) = next {
            let plane = [
                scope.engine_type::<Position2D>()?,
                scope.engine_type::<Rotation2D>()?,
                scope.engine_type::<Scale2D>()?,
            ];
            let space = [scope.engine_type::<Transform3D>()?];
            let local = if self.has::<Transform3D>(scope, entity) { &space[..] } else { &plane };
            local.iter().try_for_each(|&id| self.admit_read(scope, entity, id))?;
            if self.has::<BoneAttachment>(scope, entity) {
                self.admit_read(scope, entity, scope.engine_type::<BoneAttachment>()?)?;
            }
            next = self.parent(scope, entity);
        }
        Ok(())
    }

    /// Writes a component that is not out. One that the entity lacks is added only if it would make a difference.
    fn put<T: Component + PartialEq>(&mut self, scope: &Scope, entity: Entity, value: T) -> Result<()> {
        let id = scope.engine_type::<T>()?;
        scope.admit(Deed::Write(id, self.whose(scope, entity)))?;
        self.charge(scope, size_of::<T>())?;
        match self.find(scope, entity, id) {
            Found::Queued(target) => target.copy_from_slice(bytes_of(&value)),
            Found::Stored(batch, row) => {
                self.values.row_mut(&scope.shared, batch, id, row).copy_from_slice(bytes_of(&value));
            }
            Found::Nowhere if value != T::default() => {
                self.admit_toggle(scope, entity, id, true)?;
                self.commands.insert_bytes(entity, id, bytes_of(&value));
            }
            Found::Nowhere | Found::Out => {}
        }
        Ok(())
    }
}
