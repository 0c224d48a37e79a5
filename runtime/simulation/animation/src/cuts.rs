//! The sheets that guests cut from images. They belong to one scene, and are saved with it as they were given.

use std::collections::BTreeMap;
use std::sync::Arc;

use caffeine_diagnostics::excerpt;
use caffeine_ecs::HostData;
use caffeine_package::PackagePath;
use caffeine_schema::{Asset, Rect};
use xxhash_rust::xxh3::xxh3_64;

use crate::{DEFAULT_FPS, Frame, Label, Sheet};

/// For each package.
const MAX_SHEETS: usize = 256;
const MAX_FRAMES_IN_ALL: usize = 1 << 16;

/// A sheet that a package has given a name.
pub struct Cut {
    package: String,
    name: String,
    handle: Asset,
    sheet: Arc<Sheet>,
}

impl Cut {
    /// Takes the library's path of the image, and the x, y, width and height of each frame.
    pub fn new(package: &str, name: &str, image: PackagePath, frames: &[[u32; 4]]) -> Result<Self, String> {
        if Label::try_new(name).is_none() {
            return Err(format!("`{}` is no name for a sheet, which has at most 32 bytes", excerpt(name)));
        }
        let refusal = |cause: String| format!("the sheet `{name}`: {cause}");
        let is_sound = |sides: &[u32; 4]| sides.iter().all(|&side| side <= u16::MAX.into()) && !sides[2..].contains(&0);
        if let Some((number, sides)) = frames.iter().enumerate().find(|(_, sides)| !is_sound(sides)) {
            return Err(refusal(format!("frame {number} is {sides:?}; numbers go up to 65535, and sides start at 1")));
        }
        let timed = |sides: &[u32; 4]| {
            let [x, y, width, height] = sides.map(|side| side as f32);
            (Frame::plain(Rect::new(x, y, width, height)), DEFAULT_FPS.recip())
        };
        let sheet = Sheet::new(image, &Vec::from_iter(frames.iter().map(timed)), Vec::new(), []).map_err(refusal)?;
        // No path has a NUL, and no machine's key starts with one.
        let handle = Asset::from_bits(xxh3_64(format!("\0{package}\0{name}").as_bytes()).max(1));
        Ok(Self { package: package.into(), name: name.into(), handle, sheet: Arc::new(sheet) })
    }

    /// What an `Animator` knows it by. It follows from the package and the name.
    pub fn handle(&self) -> Asset {
        self.handle
    }
}

/// Cuts by their handles: those of a scene, or those that a call is about to add.
#[derive(Default)]
pub struct DefinedSheets(BTreeMap<Asset, Cut>);

impl DefinedSheets {
    /// Adds a sheet on top of `below`, in the place of any of the same name, unless its package has too many.
    pub fn define(&mut self, new: Cut, below: Option<&Self>) -> Result<(), String> {
        let below =
            below.into_iter().flat_map(|below| below.0.values()).filter(|old| !self.0.contains_key(&old.handle));
        let (mut count, mut frames) = (1, new.sheet.frames().len());
        for old in below.chain(self.0.values()) {
            match (old.package == new.package, old.handle == new.handle) {
                (true, false) => (count, frames) = (count + 1, frames + old.sheet.frames().len()),
                (false, true) => return Err(format!("`{}` has the hash of another's sheet; rename it", new.name)),
                _ => {}
            }
        }
        if count > MAX_SHEETS || frames > MAX_FRAMES_IN_ALL {
            return Err(format!(
                "a package defines at most {MAX_SHEETS} sheets in a scene, of {MAX_FRAMES_IN_ALL} frames in all"
            ));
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

    pub(crate) fn get(&self, handle: Asset) -> Option<&Arc<Sheet>> {
        self.0.get(&handle).map(|found| &found.sheet)
    }
}

impl HostData for DefinedSheets {
    /// The package, the name and the image of each, and its frames.
    type Saved = Vec<([String; 3], Vec<[u32; 4]>)>;
    const NAME: &'static str = "sheets";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self::Saved> {
        let sides = |&Frame { source: it, .. }: &Frame| [it.x, it.y, it.width, it.height].map(|side| side as u32);
        let saved = |Cut { package, name, sheet, .. }: &Cut| {
            ([package.clone(), name.clone(), sheet.image().to_string()], sheet.frames().iter().map(sides).collect())
        };
        (!self.is_empty()).then(|| self.0.values().map(saved).collect())
    }

    fn load(saved: Self::Saved) -> Result<Self, String> {
        let all = saved.iter().map(|([package, name, image], frames)| {
            let image = PackagePath::qualified(image).map_err(|error| error.to_string())?;
            Cut::new(package, name, image, frames).map(|it| (it.handle, it))
        });
        all.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(package: &str, name: usize, frames: &[[u32; 4]]) -> Result<Cut, String> {
        Cut::new(package, &name.to_string(), PackagePath::qualified("hats:a.png").unwrap(), frames)
    }

    #[test]
    fn each_package_has_limits_that_a_new_version_does_not_count_against() {
        let sheet = |package, name, frames| cut(package, name, &vec![[1, 2, 3, 65535]; frames]).unwrap();
        let (mut scene, mut call) = (DefinedSheets::default(), DefinedSheets::default());
        (0..MAX_SHEETS).for_each(|name| scene.define(sheet("a", name, 1), None).unwrap());
        assert!(call.define(sheet("a", 999, 1), Some(&scene)).unwrap_err().contains("at most 256 sheets"));
        call.define(sheet("a", 0, 2), Some(&scene)).unwrap();
        (0..4).for_each(|name| call.define(sheet("b", name, crate::MAX_FRAMES), Some(&scene)).unwrap());
        assert!(call.define(sheet("b", 4, 1), Some(&scene)).unwrap_err().contains("65536 frames"));
        scene.absorb(&mut call);
        let loaded = DefinedSheets::load(scene.save().unwrap()).unwrap();
        assert_eq!(loaded.0.len(), MAX_SHEETS + 4);
        assert!(scene.0.iter().all(|(&handle, cut)| loaded.get(handle) == Some(&cut.sheet)));
    }

    #[test]
    fn a_bad_frame_is_named() {
        for (frames, cause) in [
            (&[][..], "it has 0 frames"),
            (&[[0, 0, 1, 1], [0, 0, 4, 0]], "frame 1 is [0, 0, 4, 0]"),
            (&[[65536, 0, 1, 1]], "frame 0 is"),
        ] {
            let error = cut("a", 7, frames).err().unwrap();
            assert!(error.starts_with("the sheet `7`: ") && error.contains(cause), "{error}");
        }
    }
}
