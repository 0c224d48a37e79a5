//! The files and folders of a zip, by name.

use std::collections::BTreeMap;

use super::content::Packed;
use super::refusal::Flaw;
use crate::Manifest;
use crate::tree::composed;

/// A file or a folder of an [`Index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node(usize);

const TOP: Node = Node(0);

#[derive(Debug)]
pub(super) struct Index {
    /// By the folder, and the name with its accents composed.
    children: BTreeMap<(Node, String), Node>,
    /// By node. A folder has `None`.
    files: Vec<Option<Packed>>,
}

impl Index {
    pub(super) fn new() -> Self {
        Self { children: BTreeMap::new(), files: vec![None] }
    }

    /// Without the top.
    pub(super) fn len(&self) -> usize {
        self.children.len()
    }

    /// Adds a file, or with `None` a folder, and the folders on the way to it. A folder may come any number of times.
    pub(super) fn insert(&mut self, parts: &[&str], mut file: Option<Packed>) -> Result<(), Flaw> {
        if parts.is_empty() && file.is_some() {
            return Err(Flaw::Nameless);
        }
        let mut node = TOP;
        for (depth, part) in parts.iter().enumerate() {
            let file = file.take_if(|_| depth + 1 == parts.len());
            let fresh = Node(self.files.len());
            node = *self.children.entry((node, composed(part))).or_insert(fresh);
            match (self.files.get(node.0), file) {
                (None, file) => self.files.push(file),
                (Some(None), None) => {}
                (Some(Some(_)), Some(_)) => return Err(Flaw::Duplicate),
                _ => return Err(Flaw::FileAndFolder),
            }
        }
        Ok(())
    }

    pub(super) fn file(&self, node: Node) -> Option<&Packed> {
        self.files[node.0].as_ref()
    }

    pub(super) fn child(&self, folder: Node, name: &str) -> Option<Node> {
        self.children.get(&(folder, composed(name))).copied()
    }

    pub(super) fn children(&self, folder: Node) -> impl Iterator<Item = (&str, Node)> {
        let all = (folder, String::new())..(Node(folder.0 + 1), String::new());
        self.children.range(all).map(|((_, name), node)| (name.as_str(), *node))
    }

    /// The package's folder: the top, or the one folder that wraps it, as zipping a folder whole makes.
    pub(super) fn package(&self) -> Node {
        // In any case of letters, so that a manifest which is spelt wrongly gets its hint.
        let has_manifest =
            |folder: &Node| self.children(*folder).any(|(name, _)| name.eq_ignore_ascii_case(Manifest::FILE_NAME));
        let mut wrappers = self.children(TOP).map(|(_, node)| node).filter(has_manifest);
        match (wrappers.next(), wrappers.next()) {
            (Some(wrapper), None) if !has_manifest(&TOP) => wrapper,
            _ => TOP,
        }
    }
}
