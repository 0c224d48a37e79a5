//! Who has last been told of writes as [`Observer::Pictures`](crate::Observer).

use super::World;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One of several who may take the news for pictures, from one world or from many.
#[derive(Debug, Default)]
pub struct Onlooker(Option<u64>);

impl Onlooker {
    /// Call it before taking news. It tells whether this one has missed none: its last look was at this world, and
    /// nobody else's has been since.
    pub fn look_at(&mut self, world: &World) -> bool {
        static LOOKS: AtomicU64 = AtomicU64::new(1);
        let look = LOOKS.fetch_add(1, Relaxed);
        self.0.replace(look) == Some(world.last_look.swap(look, Relaxed))
    }
}
