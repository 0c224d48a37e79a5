//! Notes lie in the persistent store, which outlasts scenes and loaded games, and end up as entities.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Note {
    text: Text<256>,
}

/// A value as words. A float is rounded to hundredths, and written as a whole number of them.
pub trait Words {
    fn words(&self) -> String;
}

macro_rules! plain {
    ($($kind:ty),*) => {$(
        impl Words for $kind {
            fn words(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
plain!(bool, i8, i32, u32, u64, usize, String, &str);

impl Words for f32 {
    fn words(&self) -> String {
        ((f64::from(*self) * 100.0).round() as i64).to_string()
    }
}

impl Words for Vec2 {
    fn words(&self) -> String {
        format!("{} {}", self.x.words(), self.y.words())
    }
}

impl Words for Vec3 {
    fn words(&self) -> String {
        format!("{} {}", self.truncate().words(), self.z.words())
    }
}

#[macro_export]
macro_rules! note {
    ($name:expr, $($value:expr),+) => {{
        let words = [$($crate::notes::Words::words(&$value)),+];
        store::persistent().set(&format!("note/{}", $name), &words.join(" "))
    }};
}

pub fn spawn_all() {
    for key in store::persistent().keys("note/") {
        let text: String = store::persistent().get(&key).unwrap();
        spawn((
            Name::from(key.as_str()),
            Note {
                text: text.as_str().into(),
            },
        ));
    }
}
