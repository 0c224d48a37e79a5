//! Tells how much memory a scene would take, before it takes any.

use crate::file::load::{Content, Document, SceneFile};
use crate::file::text::Mistake;
use caffeine_diagnostics::Problem;
use caffeine_ecs::Types;
use caffeine_ecs::packed::{LEAST_FOOTPRINT, MAX_FOOTPRINT};
use caffeine_schema::Role;

/// Its place in the order and among the keys, and a `Parent`.
pub(crate) const ENTITY_BYTES: usize = 24;

pub(super) fn too_large() -> String {
    format!("the scene would take more than {} MiB of memory", MAX_FOOTPRINT >> 20)
}

/// The size of each unit with all that is inside it, and without patches. Each prefab is baked once and then copied, so
/// every file counts towards the limit. A patch counts once it is applied.
pub(super) fn estimate(scene: &SceneFile, types: &Types) -> Result<Vec<usize>, Problem> {
    let size = |name: &str, role| types.resolve(name, role).map_or(0, |id| types[id].shape.size());
    let (mut sizes, mut room) = (Vec::new(), MAX_FOOTPRINT);
    for (index, unit) in scene.units.iter().enumerate() {
        let check = |own: usize, offset| match index <= scene.top && own > room {
            true => Err(unit.problem(Mistake::new(offset, too_large()))),
            false => Ok(own),
        };
        let own = match &unit.content {
            Content::Binary(template) => {
                let packed = &template.packed;
                let grown: Vec<_> = packed.shapes.iter().map(|shape| size(shape.name(), shape.schema().role)).collect();
                let resources: usize = packed.resources.iter().map(|&(of, _)| grown[of as usize]).sum();
                let rest = resources + template.keys.bytes() + ENTITY_BYTES * unit.len;
                check(packed.footprint(|of| grown[of]).saturating_add(rest), 0)?
            }
            Content::Json(document) => {
                let mentions = document.outline.mentions.iter();
                let mut own: usize =
                    mentions.map(|(name, count)| size(name, Role::Component).max(LEAST_FOOTPRINT) * count).sum();
                for (index, entry) in document.outline.entries.iter().enumerate() {
                    own = check(own.saturating_add(entry_size(scene, document, index, &sizes)), entry.offset)?;
                }
                own
            }
        };
        room = room.saturating_sub(own);
        sizes.push(own);
    }
    Ok(sizes)
}

/// All but the components that it names.
fn entry_size(scene: &SceneFile, document: &Document, entry: usize, sizes: &[usize]) -> usize {
    let name = if document.outline.entries[entry].inherits_name { 0 } else { size_of::<caffeine_ecs::Name>() };
    let key = document.keys.get(entry).len();
    let instance = |unit: usize| sizes[unit].saturating_add(name + (key + 1) * scene.units[unit].len);
    document.prefab_of(entry).map_or(name + ENTITY_BYTES + key, instance)
}
