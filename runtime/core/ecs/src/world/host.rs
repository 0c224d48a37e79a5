//! Data of any size that a subsystem keeps in a world, and guests reach only through functions.

use super::World;
use serde::{Serialize, de::DeserializeOwned};
use std::any::Any;
use std::sync::Arc;

/// What decoding one may allocate, whatever its bytes claim.
const MAX_BYTES: usize = 1 << 30;

/// A world has one value of such a type. It is saved and hashed with the world, and is in no scene file.
///
/// What it has for an entity it keeps by the entity's id, and drops once that is gone.
pub trait HostData: Any + Default + Send + Sync {
    /// All of it that decides what happens next, and no cache. Equal states must give equal bytes, so it holds no hash
    /// map and no NaN.
    type Saved: Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What a saved game calls it.
    const NAME: &'static str;
    /// That of `Saved`, whose encoding has no field names. It grows with every change, and `upgrade` reads the earlier.
    const VERSION: u32;

    /// A copy, which another thread encodes. Nothing if it is as a new one.
    fn save(&self) -> Option<Self::Saved>;

    /// Takes what may come from anyone.
    fn load(saved: Self::Saved) -> Result<Self, String>;

    /// Reads the bytes of an earlier version.
    fn upgrade(version: u32, _bytes: &[u8]) -> Result<Self, String> {
        Err(format!("it has version {version}, and this engine reads {}", Self::VERSION))
    }
}

/// One value in a world image.
#[derive(Clone)]
pub(super) struct Section {
    pub(super) name: String,
    pub(super) version: u32,
    pub(super) encode: Arc<dyn Fn() -> Vec<u8> + Send + Sync>,
}

impl Section {
    /// Keeps the bytes in place of the value, and gives their number.
    pub(super) fn settle(&mut self) -> usize {
        let bytes = (self.encode)().into_boxed_slice();
        let count = bytes.len();
        self.encode = Arc::new(move || bytes.to_vec());
        count
    }
}

type Value = Box<dyn Any + Send + Sync>;

#[derive(Default)]
pub(super) struct Hosted {
    /// By name.
    entries: Vec<Entry>,
    /// What a saved game had for subsystems that this world lacks. The next save has it too.
    unclaimed: Vec<Section>,
}

struct Entry {
    name: &'static str,
    /// Absent while it is lent out.
    value: Option<Value>,
    save: fn(&Value) -> Option<Section>,
    load: fn(&Section) -> Result<Value, String>,
}

/// A saved game's values, ready to be put in a world.
pub(super) struct Loaded(Vec<(usize, Value)>, Vec<Section>);

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<MAX_BYTES>()
}

fn save<T: HostData>(value: &Value) -> Option<Section> {
    let saved = value.downcast_ref::<T>()?.save()?;
    let encode = move || bincode::serde::encode_to_vec(&saved, config()).expect("saved state is plain data");
    Some(Section { name: T::NAME.into(), version: T::VERSION, encode: Arc::new(encode) })
}

fn load<T: HostData>(section: &Section) -> Result<Value, String> {
    let bytes = (section.encode)();
    if section.version > T::VERSION {
        return Err(format!("it is of version {}: update Caffeine to open it", section.version));
    }
    if section.version < T::VERSION {
        return Ok(Box::new(T::upgrade(section.version, &bytes)?));
    }
    let (saved, read) =
        bincode::serde::borrow_decode_from_slice(&bytes, config()).map_err(|error| error.to_string())?;
    // Bytes of another layout may decode without an error, and seldom to their end.
    if read < bytes.len() {
        return Err("it has bytes after its value".into());
    }
    Ok(Box::new(T::load(saved)?))
}

impl Hosted {
    pub(super) fn save(&self) -> Vec<Section> {
        let present = self.entries.iter().filter_map(|entry| (entry.save)(entry.value.as_ref()?));
        present.chain(self.unclaimed.iter().cloned()).collect()
    }

    pub(super) fn load(&self, sections: &[Section]) -> Result<Loaded, String> {
        let mut loaded = Loaded(Vec::new(), Vec::new());
        for section in sections {
            match self.entries.iter().position(|entry| entry.name == section.name) {
                Some(index) => {
                    let value = (self.entries[index].load)(section);
                    loaded.0.push((
                        index,
                        value.map_err(|cause| format!("the saved `{}` is unfit: {cause}", section.name))?,
                    ));
                }
                None => loaded.1.push(section.clone()),
            }
        }
        Ok(loaded)
    }

    pub(super) fn take(&mut self, Loaded(values, unclaimed): Loaded) {
        values.into_iter().for_each(|(index, value)| self.entries[index].value = Some(value));
        self.unclaimed = unclaimed;
    }

    fn slot<T: HostData>(&mut self) -> &mut Option<Value> {
        let index = self.entries.binary_search_by_key(&T::NAME, |entry| entry.name).unwrap_or_else(|index| {
            let entry = Entry { name: T::NAME, value: Some(Box::<T>::default()), save: save::<T>, load: load::<T> };
            self.entries.insert(index, entry);
            index
        });
        &mut self.entries[index].value
    }
}

impl World {
    /// A subsystem's data, if [`host_mut`](Self::host_mut) has ever been called for it.
    pub fn host<T: HostData>(&self) -> Option<&T> {
        self.hosted.entries.iter().find(|entry| entry.name == T::NAME)?.value.as_ref()?.downcast_ref()
    }

    /// The same, to change. It starts as the default. Call it before a saved game is restored, to get what that has.
    ///
    /// # Panics
    /// Inside [`with_host`](Self::with_host) for the same type.
    pub fn host_mut<T: HostData>(&mut self) -> &mut T {
        self.hosted.slot::<T>().as_mut().and_then(|value| value.downcast_mut()).expect("it is not lent out")
    }

    /// Lends a subsystem's data together with the world, which meanwhile lacks it.
    #[doc(hidden)]
    pub fn with_host<T: HostData, R>(&mut self, body: impl FnOnce(&mut T, &mut Self) -> R) -> R {
        let mut value = self.hosted.slot::<T>().take().expect("it is not lent out");
        let result = body(value.downcast_mut().expect("a name belongs to one type"), self);
        *self.hosted.slot::<T>() = Some(value);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WorldImage;

    #[derive(Default)]
    struct Notes<const VERSION: u32>(Vec<String>);

    impl<const VERSION: u32> HostData for Notes<VERSION> {
        type Saved = Vec<String>;
        const NAME: &'static str = "notes";
        const VERSION: u32 = VERSION;

        fn save(&self) -> Option<Vec<String>> {
            (!self.0.is_empty()).then(|| self.0.clone())
        }

        fn load(saved: Vec<String>) -> Result<Self, String> {
            Ok(Self(saved))
        }
    }

    fn copy(from: &World, mut to: World) -> Result<World, String> {
        let image = WorldImage::decode("f", &WorldImage::capture(from).encode()).unwrap();
        image.restore("f", &mut to).map(|()| to).map_err(|problem| problem.message)
    }

    fn with_notes<const VERSION: u32>() -> World {
        let mut world = World::new();
        world.host_mut::<Notes<VERSION>>();
        world
    }

    #[test]
    fn it_is_hashed_and_saved_also_through_a_world_that_does_not_know_it() {
        let mut world = with_notes::<1>();
        assert_eq!(world.hash(), World::new().hash());
        world.with_host(|notes: &mut Notes<1>, _| notes.0.push("milk".into()));
        assert_ne!(world.hash(), World::new().hash());

        let back = copy(&copy(&world, World::new()).unwrap(), with_notes::<1>()).unwrap();
        assert_eq!((&back.host::<Notes<1>>().unwrap().0[..], back.hash()), (&["milk".to_owned()][..], world.hash()));
        let refusal = copy(&world, with_notes::<2>()).err().unwrap();
        assert_eq!(refusal, "the saved `notes` is unfit: it has version 1, and this engine reads 2");
    }

    #[test]
    fn a_later_version_and_another_layout_are_refused() {
        let mut world = with_notes::<2>();
        world.host_mut::<Notes<2>>().0.push("milk".into());
        let refusal = copy(&world, with_notes::<1>()).err().unwrap();
        assert_eq!(refusal, "the saved `notes` is unfit: it is of version 2: update Caffeine to open it");

        let longer = Section { name: "notes".into(), version: 1, encode: Arc::new(|| vec![0, 7]) };
        assert_eq!(load::<Notes<1>>(&longer).err().unwrap(), "it has bytes after its value");
    }
}
