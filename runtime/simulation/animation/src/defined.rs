//! The machines that guests build. They belong to one scene, and are saved with it as the text that they were given as.

use std::sync::Arc;

use caffeine_ecs::HostData;
use caffeine_schema::Asset;

use crate::Machine;
use crate::named::{Defined, Kind, Named};

/// A machine that a package has given a name.
pub type Definition = Named<Written>;
/// Those of a scene, or those that a call is about to add.
pub type DefinedMachines = Defined<Written>;

/// A machine and its JSON.
pub struct Written {
    text: String,
    machine: Arc<Machine>,
}

impl Kind for Written {
    const NOUN: &str = "machine";
    const PREFIX: &str = "";
    const MOST_WEIGHT: usize = 2 << 20;
    const MOST_WEIGHT_IN_WORDS: &str = "2 MiB";

    fn weight(&self) -> usize {
        self.text.len()
    }
}

impl Definition {
    /// Reads the JSON of a machine.
    pub fn new(package: &str, name: &str, text: &str) -> Result<Self, String> {
        Self::make(package, name, || {
            let machine = Machine::parse(name, text).map_err(|problem| problem.to_string())?;
            Ok(Written { text: text.into(), machine: Arc::new(machine) })
        })
    }
}

impl DefinedMachines {
    pub(crate) fn get(&self, handle: Asset) -> Option<(&Arc<Machine>, &str)> {
        self.0.get(&handle).map(|found| (&found.content.machine, &*found.name))
    }
}

impl HostData for DefinedMachines {
    /// The package, the name and the text of each.
    type Saved = Vec<[String; 3]>;
    const NAME: &'static str = "machines";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self::Saved> {
        let saved = |it: &Definition| [it.package.clone(), it.name.clone(), it.content.text.clone()];
        (!self.is_empty()).then(|| self.0.values().map(saved).collect())
    }

    fn load(saved: Self::Saved) -> Result<Self, String> {
        saved.iter().map(|[package, name, text]| Definition::new(package, name, text)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::named::MOST;

    #[test]
    fn each_package_has_a_limit_that_a_new_version_does_not_count_against() {
        let machine =
            |package, name: usize| Definition::new(package, &name.to_string(), r#"{"states":{"a":{}}}"#).unwrap();
        let (mut scene, mut call) = (DefinedMachines::default(), DefinedMachines::default());
        (0..200).for_each(|name| scene.define(machine("a", name), None).unwrap());
        (100..MOST).for_each(|name| call.define(machine("a", name), Some(&scene)).unwrap());
        assert!(call.define(machine("a", 999), Some(&scene)).unwrap_err().contains("at most 256 machines"));
        call.define(machine("a", 0), Some(&scene)).unwrap();
        call.define(machine("b", 999), Some(&scene)).unwrap();
        scene.absorb(&mut call);
        assert_eq!(DefinedMachines::load(scene.save().unwrap()).unwrap().0.len(), MOST + 1);
    }
}
