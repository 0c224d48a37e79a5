//! The types that a world knows.

use crate::schema::{Conversion, Plan, SchemaError, Shape};
use caffeine_diagnostics::{excerpt, suggest};
use caffeine_schema::{Data, Role};
use rustc_hash::FxHashMap;
use std::ops::Index;
use std::sync::Arc;

/// A type's number in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub(crate) u32);

impl TypeId {
    /// The id of [`Name`](crate::Name), in every world.
    pub const NAME: Self = Self(0);
    /// The id of [`Disabled`](crate::Disabled), in every world.
    pub const DISABLED: Self = Self(1);
    /// The id of [`Destroy`](crate::Destroy), in every world.
    pub const DESTROY: Self = Self(2);
    /// The id of [`OnEntityCreated`](crate::OnEntityCreated), in every world.
    pub const CREATED: Self = Self(3);
    /// The id of [`OnEntityDestroyed`](crate::OnEntityDestroyed), in every world.
    pub const DESTROYED: Self = Self(4);
    /// The id of [`Parent`](crate::Parent), in every world.
    pub const PARENT: Self = Self(5);
    /// What an unregistered Rust type maps to. No archetype has it.
    pub(crate) const UNKNOWN: Self = Self(u32::MAX);

    /// A small number, for tables by type.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A registered type.
#[derive(Clone, Debug)]
pub struct TypeInfo {
    /// Its schema.
    pub shape: Arc<Shape>,
    /// Whether a Rust type is laid over its bytes. Such a type never changes.
    pub native: bool,
    /// Whether only a saved game has defined it. Whoever defines it next takes it over.
    pub unclaimed: bool,
}

impl TypeInfo {
    /// The plans that read and write the type through a view.
    pub fn view(&self, view: &Shape) -> Result<(Plan, Plan), SchemaError> {
        let (role, viewed) = (self.shape.schema().role, view.schema().role);
        if role != viewed {
            return Err(SchemaError::new(view.name(), format!("its role is {role}, but is declared here as {viewed}")));
        }
        let read = if self.native { Conversion::ReadNative } else { Conversion::Read };
        Ok((Plan::new(&self.shape, view, read)?, Plan::new(view, &self.shape, Conversion::Write)?))
    }
}

/// Every component, resource and event type of a world.
#[derive(Default)]
pub struct Types {
    infos: Vec<TypeInfo>,
    by_name: FxHashMap<String, TypeId>,
    by_slot: Vec<TypeId>,
}

impl Types {
    /// The type with this public name.
    pub fn find(&self, name: &str) -> Option<TypeId> {
        self.by_name.get(name).copied()
    }

    /// The type that has this name or once had it, if it has this role. The error suggests another.
    pub fn resolve(&self, name: &str, role: Role) -> Result<TypeId, String> {
        let renamed = || self.iter().find(|(_, info)| info.shape.schema().renamed_from.iter().any(|old| old == name));
        match self.find(name).or_else(|| Some(renamed()?.0)).map(|id| (id, self[id].shape.schema().role)) {
            Some((id, found)) if found == role => Ok(id),
            Some((_, found)) => Err(format!("`{name}` is no {role}: its role is {found}")),
            None => {
                let names = || self.with_role(role).map(|(_, info)| info.shape.name());
                // The likeliest slip is to leave out the package.
                let hint = match names().find(|full| full.rsplit_once('.').is_some_and(|(_, short)| short == name)) {
                    Some(full) => format!("; did you mean `{full}`?"),
                    None if name.contains('.') && self.by_name.keys().all(|known| !known.contains('.')) => {
                        "; no guest of this scene defines any type, so check its `guests`".into()
                    }
                    None => suggest(name, names()),
                };
                Err(format!("there is no {role} `{}`{hint}", excerpt(name)))
            }
        }
    }

    /// The id of a Rust type, if it is registered.
    pub fn of<T: Data>(&self) -> Option<TypeId> {
        Some(self.id::<T>()).filter(|&id| id != TypeId::UNKNOWN)
    }

    /// The types, in the order of their registration.
    pub fn iter(&self) -> impl Iterator<Item = (TypeId, &TypeInfo)> {
        let all = (0..).map(TypeId).zip(&self.infos);
        all.filter(|(id, info)| self.find(info.shape.name()) == Some(*id))
    }

    /// The types of one role.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (TypeId, &TypeInfo)> {
        self.iter().filter(move |(_, info)| info.shape.schema().role == role)
    }

    #[inline]
    pub(crate) fn id<T: Data>(&self) -> TypeId {
        self.by_slot.get(T::slot().get()).copied().unwrap_or(TypeId::UNKNOWN)
    }

    pub(crate) fn add(&mut self, shape: Arc<Shape>) -> TypeId {
        let id = TypeId(self.infos.len() as u32);
        self.by_name.insert(shape.name().into(), id);
        self.infos.push(TypeInfo { shape, native: false, unclaimed: false });
        id
    }

    pub(crate) fn lay_over<T: Data>(&mut self, id: TypeId) {
        let slot = T::slot().claim();
        self.by_slot.resize(self.by_slot.len().max(slot + 1), TypeId::UNKNOWN);
        self.by_slot[slot] = id;
        self.infos[id.index()].native = true;
    }

    pub(crate) fn set_unclaimed(&mut self, id: TypeId, unclaimed: bool) {
        self.infos[id.index()].unclaimed = unclaimed;
    }

    pub(crate) fn replace(&mut self, id: TypeId, shape: Arc<Shape>) {
        self.forget(id);
        self.by_name.insert(shape.name().into(), id);
        self.infos[id.index()].shape = shape;
    }

    /// Frees the name. The id is not used again.
    pub(crate) fn forget(&mut self, id: TypeId) {
        self.by_name.retain(|_, named| *named != id);
    }
}

impl Index<TypeId> for Types {
    type Output = TypeInfo;
    #[inline]
    fn index(&self, id: TypeId) -> &TypeInfo {
        &self.infos[id.index()]
    }
}
