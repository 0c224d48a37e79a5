//! Checks the whole storage against itself.

use super::World;
use crate::storage::{Batch, PAGE_ROWS};

impl World {
    /// Checks that ids, rows and columns agree, and that every value is valid. It looks at all of them.
    ///
    /// # Panics
    /// On the first thing that is wrong, which is a bug in the engine.
    #[doc(hidden)]
    pub fn validate(&self) {
        let mut alive = 0;
        for (index, archetype) in (0..).zip(&self.archetypes.all) {
            assert!(archetype.types.is_sorted_by(|a, b| a < b));
            for (first, rows) in archetype.all_spans() {
                assert_eq!(
                    self.columns.batch(first),
                    Batch { archetype: index, page: (rows.start / PAGE_ROWS) as u32 }
                );
                assert!(self.columns.types_at(first).eq(archetype.types.iter().copied()));
            }
            for (row, &entity) in archetype.entities.iter().enumerate() {
                assert_eq!(self.entities.locate(entity), Some(archetype.place(row)));
                for &id in &archetype.types {
                    let (shape, value) = (&self.types[id].shape, self.columns[id].values(archetype.place(row), 1));
                    assert_eq!(value.len(), shape.size(), "{}", shape.name());
                    if !self.types[id].native {
                        let mut sanitized = value.to_vec();
                        shape.sanitize(&mut sanitized);
                        assert_eq!(sanitized, value, "{}", shape.name());
                    }
                }
            }
            alive += archetype.entities.len();
        }
        assert_eq!(alive, self.entities.alive);
        assert!(!self.contains(self.peek_id(0)));
        self.validate_links();
    }
}
