//! Finding the nodes, clips and morph targets of a model by what components call them.

use std::collections::HashMap;

use super::{Model, ModelData, Part};

/// What `BoneAttachment.bone` holds.
const BONE_BYTES: usize = 64;
/// What the name of a clip or a morph target in a component holds.
const LABEL_BYTES: usize = 32;

/// Files choose the keys, so these keep the default hasher.
#[derive(Debug, Default)]
pub(super) struct Names {
    nodes: HashMap<Box<str>, usize>,
    clips: HashMap<Box<str>, usize>,
    /// Places in a pose's weights. Several meshes often share a name, as a face and its teeth do.
    targets: HashMap<Box<str>, Vec<usize>>,
}

fn cut(name: &str, bytes: usize) -> &str {
    &name[..name.floor_char_boundary(bytes)]
}

impl Names {
    pub(super) fn of(data: &ModelData, parts: &[Part]) -> Self {
        let mut names = Self::default();
        for (index, node) in data.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty()) {
            names.nodes.entry(cut(&node.name, BONE_BYTES).into()).or_insert(index);
        }
        for (index, clip) in data.clips.iter().enumerate().filter(|(_, clip)| !clip.name.is_empty()) {
            names.clips.entry(cut(&clip.name, LABEL_BYTES).into()).or_insert(index);
        }
        for part in parts {
            for (number, name) in data.meshes[part.mesh].targets.iter().enumerate() {
                let name = if name.is_empty() { number.to_string().into() } else { cut(name, LABEL_BYTES).into() };
                names.targets.entry(name).or_default().push(part.weights.start + number);
            }
        }
        names
    }
}

impl Model {
    /// The first node whose name starts with the same 64 bytes.
    pub fn find_node(&self, name: &str) -> Option<usize> {
        self.names.nodes.get(cut(name, BONE_BYTES)).copied()
    }

    /// The first clip whose name starts with the same 32 bytes, or else the one of that number. No name means the first.
    pub fn find_clip(&self, name: &str) -> Option<usize> {
        let numbered = || if name.is_empty() { Some(0) } else { name.parse().ok() };
        let found = self.names.clips.get(cut(name, LABEL_BYTES)).copied();
        found.or_else(numbered).filter(|&clip| clip < self.clips().len())
    }

    /// The places in a pose's weights of the morph targets of this name. One that has none goes by its number in its mesh.
    pub fn find_targets(&self, name: &str) -> &[usize] {
        self.names.targets.get(cut(name, LABEL_BYTES)).map_or(&[], Vec::as_slice)
    }

    /// All that [`find_targets`](Self::find_targets) knows, in the order of the file.
    pub fn target_names(&self) -> Vec<&str> {
        let mut all = Vec::from_iter(&self.names.targets);
        all.sort_unstable_by_key(|(_, places)| places[0]);
        all.into_iter().map(|(name, _)| &**name).collect()
    }
}
