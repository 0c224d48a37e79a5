//! Where a patch undoes part of an earlier one.

use std::collections::{HashMap, HashSet};

use caffeine_diagnostics::excerpt;

use super::list::{Edit, is_edit};
use super::{Field, Kind, Mistake, Node};

/// For each pair of patches.
const MAX_OVERLAPS: usize = 20;

/// Each is the place in the earlier patch and that in the later one. The message of both is the name of the field.
pub(crate) fn overlaps(earlier: &Node<'_>, later: &Node<'_>) -> Vec<[Mistake; 2]> {
    let mut found = Overlaps::default();
    found.compare(earlier, later);
    found.places
}

#[derive(Default)]
struct Overlaps {
    path: Vec<String>,
    places: Vec<[Mistake; 2]>,
}

impl Overlaps {
    fn compare(&mut self, earlier: &Node<'_>, later: &Node<'_>) {
        match (earlier.fields(), later.fields()) {
            (Some(first), Some(second)) if is_edit(first) && is_edit(second) => {
                let (Ok(first), Ok(second)) = (Edit::read(first), Edit::read(second)) else { return };
                let removed: HashMap<_, _> = first.remove.iter().copied().collect();
                let changed = by_key(first.change);
                for (name, later) in second.change {
                    self.below(name, changed.get(&**name).or(removed.get(&**name)).copied(), later);
                }
                let mut seen = HashSet::new();
                for &(name, later) in second.remove.iter().filter(|(name, _)| seen.insert(*name)) {
                    self.below(name, changed.get(name).copied(), later);
                }
            }
            (Some(first), Some(second)) => {
                let first = by_key(first);
                second.iter().for_each(|(key, later)| self.below(key, first.get(&**key).copied(), later));
            }
            (None, Some(second)) if is_edit(second) && earlier.items().is_some() => {}
            _ if is_same(earlier, later) || self.places.len() == MAX_OVERLAPS => {}
            _ => self.places.push([earlier, later].map(|node| node.mistake(self.path.join(".")))),
        }
    }

    fn below(&mut self, key: &str, earlier: Option<&Node<'_>>, later: &Node<'_>) {
        if let Some(earlier) = earlier {
            self.path.push(excerpt(key));
            self.compare(earlier, later);
            self.path.pop();
        }
    }
}

fn by_key<'p, 't>(fields: &'p [Field<'t>]) -> HashMap<&'p str, &'p Node<'t>> {
    fields.iter().map(|(key, value)| (&**key, value)).collect()
}

fn is_same(a: &Node<'_>, b: &Node<'_>) -> bool {
    match (&a.kind, &b.kind) {
        (Kind::Null, Kind::Null) => true,
        (Kind::Word(a), Kind::Word(b)) => a == b || a.parse::<f64>().is_ok_and(|a| b.parse() == Ok(a)),
        (Kind::Text(a), Kind::Text(b)) => a == b,
        (Kind::List(a), Kind::List(b)) => a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| is_same(a, b)),
        (Kind::Object(a), Kind::Object(b)) => {
            let (a, b) = (by_key(a), by_key(b));
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => false,
    }
}
