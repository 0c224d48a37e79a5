//! The sheets that guests cut from images. They belong to one scene, and are saved with it as they were given.

use std::sync::Arc;

use caffeine_ecs::HostData;
use caffeine_package::PackagePath;
use caffeine_schema::{Asset, Rect};

use crate::named::{Defined, Kind, Named};
use crate::{DEFAULT_FPS, Frame, Sheet};

/// A sheet that a package has given a name.
pub type Cut = Named<Arc<Sheet>>;
/// Those of a scene, or those that a call is about to add.
pub type DefinedSheets = Defined<Arc<Sheet>>;

impl Kind for Arc<Sheet> {
    const NOUN: &str = "sheet";
    const PREFIX: &str = "\0";
    const MOST_WEIGHT: usize = 1 << 16;
    const MOST_WEIGHT_IN_WORDS: &str = "65536 frames";

    fn weight(&self) -> usize {
        self.frames().len()
    }
}

impl Cut {
    /// Takes the library's path of the image, and the x, y, width and height of each frame.
    pub fn new(package: &str, name: &str, image: PackagePath, frames: &[[u32; 4]]) -> Result<Self, String> {
        Self::make(package, name, || sheet(image, frames).map_err(|cause| format!("the sheet `{name}`: {cause}")))
    }
}

fn sheet(image: PackagePath, frames: &[[u32; 4]]) -> Result<Arc<Sheet>, String> {
    let is_sound = |sides: &[u32; 4]| sides.iter().all(|&side| side <= u16::MAX.into()) && !sides[2..].contains(&0);
    if let Some((number, sides)) = frames.iter().enumerate().find(|(_, sides)| !is_sound(sides)) {
        return Err(format!("frame {number} is {sides:?}; numbers go up to 65535, and sides start at 1"));
    }
    let timed = |sides: &[u32; 4]| {
        let [x, y, width, height] = sides.map(|side| side as f32);
        (Frame::plain(Rect::new(x, y, width, height)), DEFAULT_FPS.recip())
    };
    Sheet::new(image, &Vec::from_iter(frames.iter().map(timed)), Vec::new(), []).map(Arc::new)
}

impl DefinedSheets {
    pub(crate) fn get(&self, handle: Asset) -> Option<&Arc<Sheet>> {
        self.0.get(&handle).map(|found| &found.content)
    }
}

impl HostData for DefinedSheets {
    /// The package, the name and the image of each, and its frames.
    type Saved = Vec<([String; 3], Vec<[u32; 4]>)>;
    const NAME: &'static str = "sheets";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self::Saved> {
        let sides = |&Frame { source: it, .. }: &Frame| [it.x, it.y, it.width, it.height].map(|side| side as u32);
        let saved = |Cut { package, name, content: sheet, .. }: &Cut| {
            ([package.clone(), name.clone(), sheet.image().to_string()], sheet.frames().iter().map(sides).collect())
        };
        (!self.is_empty()).then(|| self.0.values().map(saved).collect())
    }

    fn load(saved: Self::Saved) -> Result<Self, String> {
        let all = saved.iter().map(|([package, name, image], frames)| {
            let image = PackagePath::qualified(image).map_err(|error| error.to_string())?;
            Cut::new(package, name, image, frames)
        });
        all.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::named::MOST;

    fn cut(package: &str, name: usize, frames: &[[u32; 4]]) -> Result<Cut, String> {
        Cut::new(package, &name.to_string(), PackagePath::qualified("hats:a.png").unwrap(), frames)
    }

    #[test]
    fn each_package_has_limits_that_a_new_version_does_not_count_against() {
        let sheet = |package, name, frames| cut(package, name, &vec![[1, 2, 3, 65535]; frames]).unwrap();
        let (mut scene, mut call) = (DefinedSheets::default(), DefinedSheets::default());
        (0..MOST).for_each(|name| scene.define(sheet("a", name, 1), None).unwrap());
        assert!(call.define(sheet("a", 999, 1), Some(&scene)).unwrap_err().contains("at most 256 sheets"));
        call.define(sheet("a", 0, 2), Some(&scene)).unwrap();
        (0..4).for_each(|name| call.define(sheet("b", name, crate::MAX_FRAMES), Some(&scene)).unwrap());
        assert!(call.define(sheet("b", 4, 1), Some(&scene)).unwrap_err().contains("65536 frames"));
        scene.absorb(&mut call);
        let loaded = DefinedSheets::load(scene.save().unwrap()).unwrap();
        assert_eq!(loaded.0.len(), MOST + 4);
        assert!(scene.0.iter().all(|(&handle, cut)| loaded.get(handle) == Some(&cut.content)));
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
