//! A guest's declaration, resolved against one world.

use crate::declared::Declared;
use crate::subscriptions::Subscriptions;
use caffeine_ecs::{Matches, Plan, SchemaError, TypeId, World};
use caffeine_schema::{QueryDeclaration, Role, Term};

#[derive(Default)]
pub(crate) struct Links {
    pub(crate) views: Vec<View>,
    pub(crate) systems: Vec<System>,
}

/// How the guest sees one type.
pub(crate) struct View {
    pub(crate) id: TypeId,
    pub(crate) role: Role,
    pub(crate) read: Plan,
    pub(crate) write: Plan,
}

pub(crate) struct System {
    pub(crate) queries: Vec<Query>,
    pub(crate) inboxes: Vec<Inbox>,
}

pub(crate) struct Query {
    pub(crate) terms: Vec<Term>,
    pub(crate) matches: Matches,
}

pub(crate) struct Inbox {
    pub(crate) view: u32,
    /// An index into the guest's `Subscriptions`.
    pub(crate) subscription: usize,
    /// Priorities and serial numbers, for the call that is under way.
    pub(crate) unread: Vec<(i32, u64)>,
}

impl Links {
    pub(crate) fn new(
        declared: &Declared,
        world: &mut World,
        subscriptions: &mut Subscriptions,
    ) -> Result<Self, SchemaError> {
        let mut views = Vec::new();
        for shape in &declared.shapes {
            let role = shape.schema().role;
            let id =
                world.types().resolve(shape.name(), role).map_err(|cause| SchemaError::new(shape.name(), cause))?;
            let (read, write) = world.types()[id].view(shape)?;
            views.push(View { id, role, read, write });
        }
        let mut terms = declared.systems.iter().flat_map(|system| &system.queries).flat_map(|query| &query.terms);
        if terms.any(|term| term.write && views[term.component as usize].id == TypeId::PARENT) {
            return Err(SchemaError::new(
                "Parent",
                "a query can only read it; to change it, insert it or use `set_parent`",
            ));
        }
        let systems = declared.systems.iter().map(|system| {
            let inbox = |&view: &u32| {
                let subscription = subscriptions.open(&system.name, views[view as usize].id, world);
                Inbox { view, subscription, unread: Vec::new() }
            };
            System {
                inboxes: system.events.iter().map(inbox).collect(),
                queries: system.queries.iter().map(|query| Query::new(query, &views)).collect(),
            }
        });
        Ok(Self { systems: systems.collect(), views })
    }
}

impl Query {
    fn new(query: &QueryDeclaration, views: &[View]) -> Self {
        let id = |&index: &u32| views[index as usize].id;
        let terms =
            |optional| query.terms.iter().filter(move |term| term.optional == optional).map(|term| id(&term.component));
        let with = terms(false).chain(query.with.iter().map(id)).collect();
        let matches = Matches::new(with, &terms(true).collect::<Vec<_>>(), query.without.iter().map(id).collect());
        Self { terms: query.terms.clone(), matches }
    }
}

impl System {
    /// Finds this call's batches and events.
    pub(crate) fn prepare(&mut self, world: &World, subscriptions: &Subscriptions) {
        self.queries.iter_mut().for_each(|query| query.matches.refresh(world));
        for inbox in &mut self.inboxes {
            inbox.unread.clear();
            if let Some(subscription) = subscriptions.active(inbox.subscription) {
                world.events().unread(subscription, &mut inbox.unread);
            }
        }
    }
}
