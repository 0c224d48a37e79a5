//! Every import that touches the engine's state asks here first. The rules are those of the guest's `Permit`; this
//! finds out whose the entities are, as the call has left them.

use super::Scope;
use super::changes::Changes;
use caffeine_ecs::TypeId;
use caffeine_scene::{Deed, Whose};
use caffeine_schema::Entity;
use wasmtime::Result;

impl Scope {
    /// An error here ends the call.
    #[inline]
    pub(super) fn admit(&self, deed: Deed<'_>) -> Result<()> {
        self.links.permit.admit(deed, self.world().types()).map_err(wasmtime::Error::msg)
    }
}

impl Changes {
    /// An id that the world does not have is of this call's making, or else nothing can be done to it.
    #[inline]
    pub(super) fn whose(&self, scope: &Scope, entity: Entity) -> Whose {
        let (permit, world) = (&scope.links.permit, scope.world());
        match permit.of() {
            Some(_) if world.contains(entity) => permit.whose(world.components(entity)),
            Some(_) if let Some(components) = self.growth.components(entity) => permit.whose(components),
            _ => Whose::Own,
        }
    }

    #[inline]
    pub(super) fn admit_read(&self, scope: &Scope, entity: Entity, id: TypeId) -> Result<()> {
        scope.admit(Deed::Read(id, self.whose(scope, entity)))
    }

    /// For adding or removing any component but `Parent`.
    pub(super) fn admit_toggle(&mut self, scope: &Scope, entity: Entity, id: TypeId, gives: bool) -> Result<()> {
        if id == TypeId::DESTROY && gives {
            self.admit_despawn(scope, entity)?;
        }
        scope.admit(Deed::Attach(id, self.whose(scope, entity)))?;
        self.charge_toggle(scope, entity, id, gives)
    }

    pub(super) fn admit_despawn(&mut self, scope: &Scope, entity: Entity) -> Result<()> {
        self.admit_for_tree(scope, entity, |holds| Deed::Destroy(holds))
    }

    /// `parent` may be none.
    pub(super) fn admit_link(&mut self, scope: &Scope, child: Entity, parent: Entity) -> Result<()> {
        if self.whose(scope, parent) == Whose::Others {
            scope.admit(Deed::HangUnder)?;
        }
        self.admit_for_tree(scope, child, |holds| Deed::Move(holds))
    }

    /// Whoever put an entity under one of the mod's own has agreed that it goes where that one goes.
    fn admit_for_tree(&mut self, scope: &Scope, root: Entity, deed: fn(&[TypeId]) -> Deed<'_>) -> Result<()> {
        if scope.links.permit.of().is_none() {
            return Ok(());
        }
        let deed: fn(&[TypeId]) -> Deed<'_> =
            if self.whose(scope, root) == Whose::Own { |holds| Deed::TakeAlong(holds) } else { deed };
        let mut below = self.descendants(scope, root);
        for object in Self::objects_of_maps(scope, std::iter::once(root).chain(below.iter().copied())) {
            below.push(object);
            below.extend(self.descendants(scope, object));
        }
        let mut others =
            std::iter::once(root).chain(below).filter(|&entity| self.whose(scope, entity) == Whose::Others);
        others.try_for_each(|entity| scope.admit(deed(scope.world().components(entity))))
    }
}
