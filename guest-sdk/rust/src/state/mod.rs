//! Private state: what does not fit in a component or a resource.
//!
//! It is saved as a sequence of a type's name and its value, each after its length as a `u32`. A value is MessagePack
//! with field names, which unlike JSON keeps NaNs and maps with any keys.

mod merge;

use crate::system::{Needs, Param, short_name};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// The guest's one value of a [`#[state]`](macro@crate::state) type, which may hold `Vec`s, `String`s and maps.
///
/// It survives a swap. After a panic it goes back to its last checkpoint, up to 60 ticks old, so prefer components
/// and resources for whatever must agree with the world.
pub struct State<T> {
    value: Option<Box<T>>,
    home: Rc<Home<T>>,
}

/// Empty while a system has the value.
type Home<T> = Cell<Option<Box<T>>>;

impl<T> State<T> {
    fn take(home: &Rc<Home<T>>) -> Self {
        Self { value: home.take(), home: home.clone() }
    }
}

impl<T> Deref for State<T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.value.as_ref().expect("a `State` was kept after its call ended")
    }
}

impl<T> DerefMut for State<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("a `State` was kept after its call ended")
    }
}

impl<T> Drop for State<T> {
    fn drop(&mut self) {
        if self.value.is_some() {
            self.home.set(self.value.take());
        }
    }
}

impl<T: Default + Serialize + DeserializeOwned + 'static> Param for State<T> {
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<T> {
        needs.write::<T>();
        let home = needs.states.home::<T>();
        move || Some(Self::take(&home))
    }
}

trait Saved: Any {
    fn save(self: Rc<Self>) -> Vec<u8>;
    fn restore(&self, bytes: &[u8]) -> Result<(), String>;
    /// The bytes, with the fields that they lack taken from the present value.
    fn complete(self: Rc<Self>, bytes: &[u8]) -> Option<Vec<u8>>;
}

impl<T: Serialize + DeserializeOwned + 'static> Saved for Home<T> {
    fn save(self: Rc<Self>) -> Vec<u8> {
        let bytes = rmp_serde::to_vec_named(&*State::take(&self));
        bytes.unwrap_or_else(|error| panic!("cannot save `{}`: {error}", short_name::<T>()))
    }

    fn complete(self: Rc<Self>, bytes: &[u8]) -> Option<Vec<u8>> {
        merge::complete(bytes, &*State::take(&self))
    }

    fn restore(&self, bytes: &[u8]) -> Result<(), String> {
        let value = serde_path_to_error::deserialize(&mut rmp_serde::Deserializer::from_read_ref(bytes));
        self.set(Some(value.map_err(|error| {
            let (name, field, cause) = (short_name::<T>(), error.path(), error.inner());
            let is_of_another_type = matches!(cause, rmp_serde::decode::Error::TypeMismatch(_));
            let cause = if is_of_another_type { "it held another kind of value".into() } else { cause.to_string() };
            format!("the private state `{name}.{field}` no longer fits its type ({cause}); give the field a new name")
        })?));
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct States {
    homes: BTreeMap<&'static str, (TypeId, Rc<dyn Saved>)>,
    renames: BTreeMap<&'static str, &'static str>,
    /// Once it has started, state comes only from a newer version that failed, which may have dropped fields.
    pub(crate) started: Cell<bool>,
    /// Saved by another version and unknown to this one. It is handed on, in case the type comes back.
    unclaimed: RefCell<BTreeMap<String, Vec<u8>>>,
}

impl States {
    fn home<T: Default + Serialize + DeserializeOwned + 'static>(&mut self) -> Rc<Home<T>> {
        let name = short_name::<T>();
        let new = || (TypeId::of::<T>(), Rc::new(Home::new(Some(Box::<T>::default()))) as Rc<dyn Saved>);
        let (id, home) = self.homes.entry(name).or_insert_with(new);
        assert!(*id == TypeId::of::<T>(), "two types of private state are named `{name}`");
        (home.clone() as Rc<dyn Any>).downcast().expect("the type was just checked")
    }

    pub(crate) fn rename(&mut self, old: &'static str, new: &'static str) {
        self.renames.insert(old, new);
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        let mut saved = Vec::new();
        let mut add = |name: &str, value: &[u8]| {
            for part in [name.as_bytes(), value] {
                saved.extend((part.len() as u32).to_le_bytes());
                saved.extend(part);
            }
        };
        self.homes.iter().for_each(|(name, (_, home))| add(name, &home.clone().save()));
        self.unclaimed.borrow().iter().for_each(|(name, value)| add(name, value));
        saved
    }

    pub(crate) fn restore(&self, mut saved: &[u8]) -> Result<(), String> {
        let mut values = BTreeMap::new();
        while !saved.is_empty() {
            let mut part = || {
                let length = u32::from_le_bytes(saved.split_off(..4)?.try_into().ok()?);
                saved.split_off(..length as usize)
            };
            let entry = part().and_then(|name| Some((str::from_utf8(name).ok()?, part()?)));
            values.extend([entry.ok_or("the private state was not saved by one of Caffeine's SDKs")?]);
        }
        for (old, new) in &self.renames {
            if let Some(value) = values.remove(old) {
                values.entry(new).or_insert(value);
            }
        }
        for (name, value) in values {
            match self.homes.get(name) {
                Some((_, home)) => {
                    let completed = self.started.get().then(|| home.clone().complete(value)).flatten();
                    home.restore(completed.as_deref().unwrap_or(value))?;
                }
                None => drop(self.unclaimed.borrow_mut().insert(name.into(), value.into())),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    mod old {
        #[crate::state]
        #[derive(Default)]
        pub(super) struct Bag {
            pub(super) coins: u8,
            pub(super) keys: std::collections::BTreeMap<(i32, i32), f32>,
            pub(super) dropped: String,
        }
    }

    #[crate::state]
    #[derive(Default)]
    struct Purse {
        #[serde(alias = "coins")]
        gold: u64,
        keys: BTreeMap<(i32, i32), f32>,
        added: Vec<u8>,
    }

    fn saved_bag() -> Vec<u8> {
        let mut states = States::default();
        let bag = old::Bag { coins: 7, keys: [((1, -2), f32::INFINITY)].into(), dropped: "x".into() };
        *State::take(&states.home()) = bag;
        states.save()
    }

    #[test]
    fn state_gains_loses_widens_and_renames() {
        let mut states = States::default();
        let home = states.home::<Purse>();
        states.rename("Bag", "Purse");
        states.restore(&saved_bag()).unwrap();
        let purse = State::take(&home);
        assert_eq!((purse.gold, purse.keys[&(1, -2)], purse.added.len()), (7, f32::INFINITY, 0));
    }

    #[test]
    fn a_started_guest_keeps_the_fields_that_a_newer_version_dropped() {
        #[crate::state]
        #[derive(Default)]
        struct Bag {
            coins: u8,
            keys: BTreeMap<(i32, i32), f32>,
        }
        let (old, new) = (&mut States::default(), &mut States::default());
        let home = old.home::<old::Bag>();
        old.restore(&saved_bag()).unwrap();
        old.started.set(true);
        State::take(&new.home::<Bag>()).coins = 8;
        old.restore(&new.save()).unwrap();
        let bag = State::take(&home);
        assert_eq!((bag.coins, bag.keys.len(), bag.dropped.as_str()), (8, 0, "x"));
    }

    #[test]
    fn unknown_state_is_handed_on() {
        let states = States::default();
        states.restore(&saved_bag()).unwrap();
        assert_eq!(states.save(), saved_bag());
    }

    #[test]
    fn a_field_that_no_longer_fits_is_named() {
        #[crate::state]
        #[derive(Default)]
        struct Bag {
            dropped: bool,
        }
        let mut states = States::default();
        states.home::<Bag>();
        let error = states.restore(&saved_bag()).unwrap_err();
        assert!(error.contains("`Bag.dropped`"), "{error}");
    }

    #[test]
    fn cut_state_is_refused() {
        let saved = saved_bag();
        for end in 1..saved.len() {
            assert!(States::default().restore(&saved[..end]).is_err(), "{end}");
        }
    }
}
