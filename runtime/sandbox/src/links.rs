//! A guest's declaration, resolved against one world.

use crate::declared::Declared;
use crate::error::LoadError;
use crate::settings::GuestSettings;
use crate::subscriptions::Subscriptions;
use caffeine_ecs::{Batch, Matches, Plan, SchemaError, Shape, TypeId, Types, World};
use caffeine_package::{Library, Mod, ModLimits};
use caffeine_scene::{Deed, Permit, Whose, ownership};
use caffeine_schema::{QueryDeclaration, Role, Schema, Term};
use caffeine_ui::WidgetEvent;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Default)]
pub(crate) struct Links {
    pub(crate) views: Vec<View>,
    pub(crate) systems: Vec<System>,
    pub(crate) permit: Permit,
    pub(crate) quotas: Option<ModLimits>,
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
    /// Why it may not meet others' entities, and whether it does in the call that is under way.
    objection: Option<String>,
    trespasses: bool,
}

pub(crate) struct Inbox {
    pub(crate) view: u32,
    /// An index into the guest's `Subscriptions`.
    pub(crate) subscription: usize,
    /// Priorities and serial numbers, for the call that is under way.
    pub(crate) unread: Vec<(i32, u64)>,
    /// Such events are judged one by one, by whose widget each is about.
    of_widgets: Option<(TypeId, WidgetEvent)>,
}

impl Links {
    pub(crate) fn new(
        declared: &Declared,
        settings: &GuestSettings,
        library: &Library,
        world: &mut World,
        subscriptions: &mut Subscriptions,
    ) -> Result<Self, LoadError> {
        let own = settings.of().map(|of| (of, ownership::define_tag(world, of.name())));
        let mut views = Vec::new();
        for shape in &declared.shapes {
            let (name, role) = (shape.name(), shape.schema().role);
            let id = match (own, name.split_once('.')) {
                (Some((_, tag)), None) if name == "Own" => tag,
                (Some((of, _)), Some((package, _))) if !reaches(of, package, library) => {
                    stand_in(of, package, shape, world)?
                }
                _ => world.types().resolve(name, role).map_err(|cause| SchemaError::new(name, cause))?,
            };
            let (read, write) = world.types()[id].view(shape)?;
            views.push(View { id, role, read, write });
        }
        let mut terms = declared.systems.iter().flat_map(|system| &system.queries).flat_map(|query| &query.terms);
        if terms.any(|term| term.write && views[term.component as usize].id == TypeId::PARENT) {
            let cause = "a query can only read it; to change it, insert it or use `set_parent`";
            return Err(SchemaError::new("Parent", cause).into());
        }
        let permit = Permit::new(settings.of(), world.types());
        let mut systems = Vec::new();
        for system in &declared.systems {
            let refused = |cause| LoadError::Refused(format!("system `{}` cannot run: {cause}", system.name));
            let query = |query| Query::new(query, &views, &permit, world.types());
            let queries = system.queries.iter().map(query).collect::<Result<_, _>>().map_err(refused)?;
            let mut inboxes = Vec::new();
            for &view in &system.events {
                let id = views[view as usize].id;
                let of_widgets = WidgetEvent::of(id, world.types()).map(|event| (id, event));
                if of_widgets.is_none() {
                    permit.admit(Deed::Read(id, Whose::Others), world.types()).map_err(refused)?;
                }
                inboxes.push(Inbox {
                    view,
                    subscription: subscriptions.open(&system.name, id, world),
                    unread: Vec::new(),
                    of_widgets,
                });
            }
            systems.push(System { queries, inboxes });
        }
        Ok(Self { views, systems, permit, quotas: settings.quotas().copied() })
    }
}

fn reaches(of: &Mod, package: &str, library: &Library) -> bool {
    package == of.name()
        || package == library.game().manifest().name
        || (of.needs(package) && library.enabled(package).is_some())
}

/// A type of the mod's own in the place of an absent dependency's. Under the real name, its defaults and fields would
/// get into saved games, and from there into the dependency once that is installed.
fn stand_in(of: &Mod, package: &str, view: &Shape, world: &mut World) -> Result<TypeId, SchemaError> {
    if !of.needs(package) {
        let cause = format!("`{package}` is neither the game nor among the `depends` of `{}`", of.name());
        return Err(SchemaError::new(view.name(), cause));
    }
    let hash = xxh3_64(&serde_json::to_vec(view.schema()).expect("a schema is plain data"));
    let name = format!("{}.absent.{hash:016x}", of.name());
    match world.types().find(&name) {
        Some(id) => Ok(id),
        None => world.define(Arc::new(Shape::new(Schema {
            name,
            view: false,
            renamed_from: Vec::new(),
            ..view.schema().clone()
        })?)),
    }
}

impl Query {
    /// It is an error if the query could not even meet the guest's own entities.
    fn new(query: &QueryDeclaration, views: &[View], permit: &Permit, types: &Types) -> Result<Self, String> {
        let id = |&index: &u32| views[index as usize].id;
        let admit = |whose| {
            let deed = |term: &Term| if term.write { Deed::Write } else { Deed::Read }(id(&term.component), whose);
            let filters = query.with.iter().chain(&query.without).map(|filter| Deed::Read(id(filter), whose));
            query.terms.iter().map(deed).chain(filters).try_for_each(|deed| permit.admit(deed, types))
        };
        admit(Whose::Own)?;
        let terms =
            |optional| query.terms.iter().filter(move |term| term.optional == optional).map(|term| id(&term.component));
        let with = terms(false).chain(query.with.iter().map(id)).collect();
        let matches = Matches::new(with, &terms(true).collect::<Vec<_>>(), query.without.iter().map(id).collect());
        Ok(Self { terms: query.terms.clone(), matches, objection: admit(Whose::Others).err(), trespasses: false })
    }

    /// The batches of this call, if the guest may have them all.
    pub(crate) fn batches(&self) -> wasmtime::Result<&[Batch]> {
        match &self.objection {
            Some(cause) if self.trespasses => wasmtime::bail!("{cause}, or keep the query to the mod's `Own`"),
            _ => Ok(self.matches.batches()),
        }
    }
}

impl System {
    /// Finds this call's batches and events.
    pub(crate) fn prepare(&mut self, world: &World, permit: &Permit, library: &Library, subscriptions: &Subscriptions) {
        for query in &mut self.queries {
            query.matches.refresh(world);
            let is_others = |&batch: &Batch| permit.whose(world.batch_components(batch)) == Whose::Others;
            query.trespasses = query.objection.is_some() && query.matches.batches().iter().any(is_others);
        }
        for inbox in &mut self.inboxes {
            inbox.unread.clear();
            if let Some(subscription) = subscriptions.active(inbox.subscription) {
                world.events().unread(subscription, &mut inbox.unread);
            }
            if let Some((id, kind)) = inbox.of_widgets {
                let is_heard = |event| kind.is_heard(event, permit, world.types(), library);
                inbox.unread.retain(|&(_, serial)| world.events().get(id, serial).is_some_and(is_heard));
            }
        }
    }
}
