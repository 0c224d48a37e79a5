//! The machines that guests build. They belong to one scene, and are saved with it as the text that they were given as.

use std::collections::BTreeMap;
use std::sync::Arc;

use caffeine_diagnostics::excerpt;
use caffeine_ecs::HostData;
use caffeine_schema::Asset;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Label, Machine};

/// For each package.
const MAX_MACHINES: usize = 256;
const MAX_TEXT_BYTES: usize = 2 << 20;

/// A machine that a package has given a name.
#[derive(Clone, Debug)]
pub struct Definition {
    package: String,
    name: String,
    text: String,
    handle: Asset,
    machine: Arc<Machine>,
}

impl Definition {
    /// Reads the JSON of a machine.
    pub fn new(package: &str, name: &str, text: &str) -> Result<Self, String> {
        if Label::try_new(name).is_none() {
            return Err(format!("`{}` is no name for a machine, which has at most 32 bytes", excerpt(name)));
        }
        let machine = Arc::new(Machine::parse(name, text).map_err(|problem| problem.to_string())?);
        // No path has a NUL, so this is no file's handle.
        let handle = Asset::from_bits(xxh3_64(format!("{package}\0{name}").as_bytes()).max(1));
        Ok(Self { package: package.into(), name: name.into(), text: text.into(), handle, machine })
    }

    /// What an `AnimationMachine` knows it by. It follows from the package and the name.
    pub fn handle(&self) -> Asset {
        self.handle
    }
}

/// Definitions by their handles: those of a scene, or those that a call is about to add.
#[derive(Default)]
pub struct DefinedMachines(BTreeMap<Asset, Definition>);

impl DefinedMachines {
    /// Adds a machine on top of `below`, in the place of any of the same name, unless its package has too many.
    pub fn define(&mut self, new: Definition, below: Option<&Self>) -> Result<(), String> {
        let below =
            below.into_iter().flat_map(|below| below.0.values()).filter(|old| !self.0.contains_key(&old.handle));
        let (mut count, mut bytes) = (1, new.text.len());
        for old in below.chain(self.0.values()) {
            match (old.package == new.package, old.handle == new.handle) {
                (true, false) => (count, bytes) = (count + 1, bytes + old.text.len()),
                (false, true) => return Err(format!("`{}` has the hash of another's machine; rename it", new.name)),
                _ => {}
            }
        }
        if count > MAX_MACHINES || bytes > MAX_TEXT_BYTES {
            let most = MAX_TEXT_BYTES >> 20;
            return Err(format!("a package defines at most {MAX_MACHINES} machines in a scene, of {most} MiB in all"));
        }
        self.0.insert(new.handle, new);
        Ok(())
    }

    /// Moves all of `newer` here.
    pub fn absorb(&mut self, newer: &mut Self) {
        self.0.append(&mut newer.0);
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, handle: Asset) -> Option<(&Arc<Machine>, &str)> {
        self.0.get(&handle).map(|found| (&found.machine, &*found.name))
    }
}

impl HostData for DefinedMachines {
    /// The package, the name and the text of each.
    type Saved = Vec<[String; 3]>;
    const NAME: &'static str = "machines";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self::Saved> {
        let saved = |it: &Definition| [it.package.clone(), it.name.clone(), it.text.clone()];
        (!self.is_empty()).then(|| self.0.values().map(saved).collect())
    }

    fn load(saved: Self::Saved) -> Result<Self, String> {
        let all =
            saved.iter().map(|[package, name, text]| Definition::new(package, name, text).map(|it| (it.handle, it)));
        all.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_package_has_a_limit_that_a_new_version_does_not_count_against() {
        let machine =
            |package, name: usize| Definition::new(package, &name.to_string(), r#"{"states":{"a":{}}}"#).unwrap();
        let (mut scene, mut call) = (DefinedMachines::default(), DefinedMachines::default());
        (0..200).for_each(|name| scene.define(machine("a", name), None).unwrap());
        (100..MAX_MACHINES).for_each(|name| call.define(machine("a", name), Some(&scene)).unwrap());
        assert!(call.define(machine("a", 999), Some(&scene)).unwrap_err().contains("at most 256 machines"));
        call.define(machine("a", 0), Some(&scene)).unwrap();
        call.define(machine("b", 999), Some(&scene)).unwrap();
        scene.absorb(&mut call);
        assert_eq!(DefinedMachines::load(scene.save().unwrap()).unwrap().0.len(), MAX_MACHINES + 1);
    }
}
