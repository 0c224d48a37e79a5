//! Refuses a scene that would take too much memory, before it takes any.

use crate::file::load::{Content, Document, SceneFile};
use crate::file::text::Mistake;
use caffeine_diagnostics::Problem;
use caffeine_ecs::Types;
use caffeine_ecs::packed::{LEAST_FOOTPRINT, MAX_FOOTPRINT};
use caffeine_schema::Role;

/// Its place in the order and among the keys, and a `Parent`.
const ENTITY_BYTES: usize = 24;

/// Each prefab is baked once and then copied, so every file counts, with all that is inside it.
pub(super) fn check(scene: &SceneFile, types: &Types) -> Result<(), Problem> {
    let size = |name: &str| types.resolve(name, Role::Component).map_or(0, |id| types[id].shape.size());
    let (mut sizes, mut total) = (Vec::new(), 0_usize);
    let too_large = || format!("the scene would take more than {} MiB of memory", MAX_FOOTPRINT >> 20);
    for unit in &scene.units {
        let before = total;
        match &unit.content {
            Content::Binary(template) => {
                let grown: Vec<_> = template.packed.shapes.iter().map(|shape| size(shape.name())).collect();
                let own = template.packed.footprint(|of| grown[of]);
                total = total.saturating_add(own).saturating_add(template.keys.bytes() + ENTITY_BYTES * unit.len);
                if total > MAX_FOOTPRINT {
                    return Err(Problem::new(&unit.file, too_large()));
                }
            }
            Content::Json(document) => {
                let mentions = document.outline.mentions.iter();
                total += mentions.map(|(name, count)| size(name).max(LEAST_FOOTPRINT) * count).sum::<usize>();
                for (index, entry) in document.outline.entries.iter().enumerate() {
                    total += entry_size(scene, document, index, &sizes);
                    if total > MAX_FOOTPRINT {
                        return Err(document.problem(&unit.file, Mistake::new(entry.offset, too_large())));
                    }
                }
            }
        }
        sizes.push(total - before);
    }
    Ok(())
}

/// All but the components that it names.
fn entry_size(scene: &SceneFile, document: &Document, entry: usize, sizes: &[usize]) -> usize {
    let name = if document.outline.entries[entry].inherits_name { 0 } else { size_of::<caffeine_ecs::Name>() };
    let key = document.keys.get(entry).len();
    name + document.prefab_of(entry).map_or(ENTITY_BYTES + key, |unit| sizes[unit] + (key + 1) * scene.units[unit].len)
}
