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
    nodes: Table,
    clips: Table,
    /// Places in a pose's weights. Several meshes often share a name, as a face and its teeth do.
    targets: HashMap<Box<str>, Vec<usize>>,
}

fn cut(name: &str, bytes: usize) -> &str {
    &name[..name.floor_char_boundary(bytes)]
}

/// Each item by every name that fits a component and is its alone.
#[derive(Debug, Default)]
struct Table {
    items: HashMap<Box<str>, usize>,
    /// The best name of each item.
    labels: Vec<Box<str>>,
}

impl Table {
    /// Takes each item's name and the number that it has in its file.
    fn new<'a>(all: impl Iterator<Item = (&'a str, usize)> + Clone, bytes: usize) -> Self {
        // Exporters put the armature's name before a clip's, often several times over.
        let spellings = |name: &'a str| [name, name.rsplit('|').next().unwrap_or(name)].map(|it| cut(it, bytes));
        let mut owners: HashMap<&str, Option<&str>> = HashMap::new();
        for (name, _) in all.clone() {
            for spelling in spellings(name) {
                owners.entry(spelling).and_modify(|owner| _ = owner.take_if(|it| *it != name)).or_insert(Some(name));
            }
        }
        let mut table = Self::default();
        for (index, (name, number)) in all.enumerate() {
            let is_its = |it: &&str| !it.is_empty() && (*it == name || owners[it].is_some());
            let [whole, end] = spellings(name);
            let own =
                if whole == name { [whole, end] } else { [end, whole] }.into_iter().filter(is_its).map(Into::into);
            let number = format!("#{number}");
            let free: Vec<Box<str>> = own.chain([number.into()]).filter(|it| !table.items.contains_key(it)).collect();
            table.labels.push(free.first().cloned().unwrap_or_default());
            table.items.extend(free.into_iter().map(|name| (name, index)));
        }
        table
    }

    fn find(&self, name: &str, bytes: usize) -> Option<usize> {
        let end = || self.items.get(cut(name.rsplit('|').next()?, bytes)).filter(|_| name.len() > bytes);
        self.items.get(cut(name, bytes)).or_else(end).copied()
    }
}

impl Names {
    pub(super) fn of(data: &ModelData, parts: &[Part]) -> Self {
        let nodes = Table::new(data.nodes.iter().map(|node| (&*node.name, node.source as usize)), BONE_BYTES);
        let clips = Table::new(data.clips.iter().map(|clip| &*clip.name).zip(0..), LABEL_BYTES);
        let mut names = Self { nodes, clips, targets: HashMap::new() };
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
    /// A node by its name, by what follows the last `|` in that, or by `#` and its number in the file. A name counts by its
    /// first 64 bytes, unless those begin another's too.
    pub fn find_node(&self, name: &str) -> Option<usize> {
        self.names.nodes.find(name, BONE_BYTES)
    }

    /// The same for a clip and 32 bytes. Its number also does without the `#`, and no name means the first.
    pub fn find_clip(&self, name: &str) -> Option<usize> {
        let numbered = || if name.is_empty() { Some(0) } else { name.parse().ok() };
        let found = self.names.clips.find(name, LABEL_BYTES);
        found.or_else(numbered).filter(|&clip| clip < self.clips().len())
    }

    /// For each node, a name that [`find_node`](Self::find_node) takes for it.
    pub fn node_labels(&self) -> &[Box<str>] {
        &self.names.nodes.labels
    }

    /// For each clip, a name that [`find_clip`](Self::find_clip) takes for it.
    pub fn clip_labels(&self) -> &[Box<str>] {
        &self.names.clips.labels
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_has_a_name_that_fits_and_finds_it() {
        let names = ["Arm|Arm|Idle", "Arm|Arm|Run", "", "Jump", "Jump", "Leg|Jump", "Somersault"];
        let table = Table::new(names.into_iter().zip(10..), 6);
        assert_eq!(table.labels, ["Idle", "Run", "#12", "Jump", "#14", "Leg|Ju", "Somers"].map(Box::from));
        assert!(table.labels.iter().enumerate().all(|(index, label)| table.find(label, 6) == Some(index)));
        let found = ["Arm|Arm|Run", "Arm|Ar", "Somersault", "#11", ""].map(|name| table.find(name, 6));
        assert_eq!(found, [Some(1), None, Some(6), Some(1), None]);
    }
}
