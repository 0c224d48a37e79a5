//! A game's mods, for an embedder. A change takes the way that a guest's does, and lands in a later `step`.

mod landing;
mod roster;
mod scan;
mod snapshot;

pub(crate) use landing::Mods;
pub(crate) use roster::{Choices, Failure, Roster};
pub(crate) use scan::{Installed, Places};
pub(crate) use snapshot::ModsSnapshot;

use crate::error::Error;
use crate::game::Game;
use crate::report::ModReport;
use caffeine_diagnostics::{excerpt, suggest};
use caffeine_package::Mod;
use std::path::{Path, PathBuf};

impl Game {
    /// The mods in load order, and then those that have no place in it.
    pub fn mods(&self) -> Vec<ModReport> {
        self.factory.roster().reports()
    }

    /// Turns a mod on or off in every scene, and for later runs with the same data folder. Turning on one that has
    /// failed gives it another try.
    ///
    /// # Errors
    /// [`Error::Request`] if there is no such mod, and none has been added that may be it.
    pub fn set_mod_enabled(&mut self, name: &str, enabled: bool) -> Result<(), Error> {
        self.check_mod(name)?;
        self.choose_mod(name, enabled);
        Ok(())
    }

    /// The same in the one scene with this index in [`scenes`](Self::scenes). A saved game keeps that.
    pub fn set_mod_enabled_in(&mut self, scene: usize, name: &str, enabled: bool) -> Result<(), Error> {
        self.check_mod(name)?;
        let scene = self
            .stack
            .scenes
            .get_mut(scene)
            .ok_or_else(|| Error::Request(format!("the stack has no scene {scene}")))?;
        scene.choose_mod(name, Some(enabled));
        Ok(())
    }

    /// Adds the mod in a folder or a zip. It is compiled in the background.
    ///
    /// # Errors
    /// [`Error::File`] if its manifest or its zip is broken. Any later trouble shows in [`mods`](Self::mods).
    pub fn add_mod(&mut self, path: impl Into<PathBuf>) -> Result<(), Error> {
        let (path, places) = (path.into(), &mut self.mods.places);
        Mod::open(&path, self.services.manifest())?;
        places.removed.remove(&scan::identity(&path));
        places.folders.retain(|known| *known != path);
        places.folders.push(path);
        self.refresh_mods();
        Ok(())
    }

    /// Takes a mod out of the game, and leaves its files alone. Its data is kept as that of a mod that is off.
    pub fn remove_mod(&mut self, name: &str) -> Result<(), Error> {
        self.check_mod(name)?;
        let copies = self.mods().into_iter().filter(|found| found.name == name);
        self.mods.places.removed.extend(copies.map(|copy| scan::identity(Path::new(&copy.path))));
        self.refresh_mods();
        Ok(())
    }

    /// Looks again for mods that were added, changed or deleted. A changed one gets the data of its old version.
    pub fn refresh_mods(&mut self) {
        self.mods.ask_for_scan(false);
    }

    pub(crate) fn check_mods_left_out(&self) -> Result<(), Error> {
        self.mods.places.left_out.iter().try_for_each(|name| self.check_mod(name))
    }

    fn check_mod(&self, name: &str) -> Result<(), Error> {
        let names: Vec<_> = self.mods().into_iter().map(|found| found.name).collect();
        if names.iter().any(|known| known == name)
            || (self.mods.is_scanning() && caffeine_package::check_name(name).is_ok())
        {
            return Ok(());
        }
        Err(Error::Request(format!("there is no mod `{}`{}", excerpt(name), suggest(name, &names))))
    }
}
