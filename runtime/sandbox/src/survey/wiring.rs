//! The limits on components, counted as the compiler sees them: with every instantiation written out.
//!
//! Thirty components that each instantiate the one before twice take a kilobyte, and stand for a billion.

use super::quota::{COMPONENTS, CROSSINGS, CodeLimits, WIRING_BYTES};
use crate::error::LoadError;
use wasmparser::{
    ComponentAlias, ComponentExternalKind, ComponentInstance, ComponentOuterAliasKind, ComponentTypeRef, Instance,
    Payload,
};

/// What one instance of a component comes to.
#[derive(Clone, Copy, Default)]
struct Cost {
    bytes: u64,
    instances: u64,
    crossings: u64,
}

impl Cost {
    fn add(&mut self, other: Self, limits: CodeLimits) -> Result<(), LoadError> {
        limits.instances().charge(&mut self.instances, other.instances)?;
        CROSSINGS.charge(&mut self.crossings, other.crossings)?;
        WIRING_BYTES.charge(&mut self.bytes, other.bytes)
    }
}

#[derive(Default)]
struct Component {
    cost: Cost,
    /// Of the components that it defines, by their index.
    inner: Vec<Cost>,
}

#[derive(Default)]
pub(super) struct Wiring {
    /// The components that have begun and not ended, outermost first.
    open: Vec<Component>,
    components: u64,
    /// As written: what is never instantiated is still validated.
    bytes: u64,
}

impl Wiring {
    pub(super) fn read(&mut self, payload: Payload<'_>, limits: CodeLimits) -> Result<(), LoadError> {
        match payload {
            Payload::Version { .. } => {
                COMPONENTS.charge(&mut self.components, 1_u32)?;
                self.open.push(Component::default());
            }
            Payload::End(_) => {
                if let Some((ended, outer)) = self.open.pop().zip(self.open.last_mut()) {
                    outer.inner.push(ended.cost);
                }
            }
            Payload::ModuleSection { .. } | Payload::ComponentSection { .. } | Payload::CustomSection(_) => {}
            section => {
                let bytes = section.as_section().map_or(0, |(_, range)| range.len() as u64);
                WIRING_BYTES.charge(&mut self.bytes, bytes)?;
                if let Some(component) = self.open.last_mut() {
                    component.cost.add(Cost { bytes, ..Cost::default() }, limits)?;
                    component.read(section, limits)?;
                }
            }
        }
        Ok(())
    }
}

impl Component {
    fn read(&mut self, section: Payload<'_>, limits: CodeLimits) -> Result<(), LoadError> {
        let mut passes_component = false;
        match section {
            Payload::ComponentCanonicalSection(all) => CROSSINGS.charge(&mut self.cost.crossings, all.count())?,
            Payload::InstanceSection(instances) => {
                for instance in instances {
                    limits
                        .instances()
                        .charge(&mut self.cost.instances, matches!(instance?, Instance::Instantiate { .. }))?;
                }
            }
            Payload::ComponentInstanceSection(instances) => {
                for instance in instances {
                    if let ComponentInstance::Instantiate { component_index, .. } = instance? {
                        // An index that is out of range does not pass validation.
                        self.cost.add(self.inner.get(component_index as usize).copied().unwrap_or_default(), limits)?;
                    }
                }
            }
            Payload::ComponentImportSection(imports) => {
                for import in imports {
                    passes_component |= matches!(import?.ty, ComponentTypeRef::Component(_));
                }
            }
            Payload::ComponentExportSection(exports) => {
                for export in exports {
                    passes_component |= export?.kind == ComponentExternalKind::Component;
                }
            }
            Payload::ComponentAliasSection(aliases) => {
                for alias in aliases {
                    passes_component |= matches!(
                        alias?,
                        ComponentAlias::InstanceExport { kind: ComponentExternalKind::Component, .. }
                            | ComponentAlias::Outer { kind: ComponentOuterAliasKind::Component, .. }
                    );
                }
            }
            _ => {}
        }
        // What instantiating such a one costs would be known only by doing it.
        if passes_component { Err(LoadError::PassesComponent) } else { Ok(()) }
    }
}
