//! The one place that decides what a guest may do. Every binding that touches the engine's state asks here first.

use caffeine_ecs::{Time, TypeId, World};
use caffeine_graphics::Screen;
use caffeine_schema::Entity;
use wasmtime::{Result, bail};

/// Something that a guest asks to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// To see a component, a resource or events.
    Read(TypeId),
    /// To change, add or remove a component, or to change a resource.
    Write(TypeId),
    /// To make an entity.
    Spawn,
    /// To destroy an entity, or to change its components one at a time.
    Change(Entity),
    /// To publish an event.
    Publish(TypeId),
    /// To edit or cancel an event.
    Intercept(TypeId),
    /// To use a subsystem, by the name that manifests give it.
    Use(&'static str),
}

/// What one guest is permitted.
pub trait Policy: Send + Sync {
    /// Whether the guest may do this.
    fn allows(&self, access: Access, world: &World) -> bool;
}

/// The policy of a game's own guests.
pub struct AllowAll;

impl Policy for AllowAll {
    fn allows(&self, _: Access, _: &World) -> bool {
        true
    }
}

/// An error here ends the call.
pub(crate) fn admit(policy: &dyn Policy, access: Access, world: &World) -> Result<()> {
    let types = world.types();
    let name = |id: TypeId| types[id].shape.name();
    if let Access::Write(id) = access
        && [types.of::<Time>(), types.of::<Screen>()].contains(&Some(id))
    {
        bail!("only the engine writes `{}`", name(id));
    }
    if policy.allows(access, world) {
        return Ok(());
    }
    let deed = match access {
        Access::Read(id) => format!("read `{}`", name(id)),
        Access::Write(id) => format!("write `{}`", name(id)),
        Access::Spawn => "spawn entities".into(),
        Access::Change(entity) => format!("change entity {entity}"),
        Access::Publish(id) => format!("publish `{}`", name(id)),
        Access::Intercept(id) => format!("edit or cancel `{}`", name(id)),
        Access::Use(subsystem) => format!("use `{subsystem}`"),
    };
    bail!("it has no permission to {deed}")
}
