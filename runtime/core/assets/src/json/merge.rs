//! JSON Merge Patch (RFC 7396), but for lists, which an object edits and does not replace.

use std::collections::{HashMap, HashSet};

use caffeine_diagnostics::excerpt;

use super::list::{self, Edit};
use super::{Field, Kind, Mistake, Node};

/// The file with a patch applied, and what the patch names that is not there. It costs the size of the patch and of the
/// containers that it reaches.
pub(crate) fn apply<'t>(file: &Node<'t>, patch: &Node<'t>) -> Result<(Node<'t>, Vec<Mistake>), Mistake> {
    if patch.fields().is_none() {
        return Err(patch.mistake("a patch is an object: { … }; a whole new file goes under `replace`"));
    }
    let mut misses = Vec::new();
    Ok((merge(Some(file), patch, &mut misses)?, misses))
}

pub(super) fn merge<'t>(
    old: Option<&Node<'t>>,
    patch: &Node<'t>,
    misses: &mut Vec<Mistake>,
) -> Result<Node<'t>, Mistake> {
    let Some(changes) = patch.fields() else { return Ok(patch.clone()) };
    distinct(changes)?;
    let old = old.filter(|old| !matches!(old.kind, Kind::Null));
    let kind = if list::is_edit(changes) || old.is_some_and(|old| old.items().is_some()) {
        let no_list = || patch.mistake("this edits a list, and the file has no list here");
        let items = old.map(|old| old.items().ok_or_else(no_list)).transpose()?;
        Kind::List(Edit::read(changes)?.apply(items.unwrap_or_default(), misses)?.into())
    } else {
        Kind::Object(merge_fields(old.and_then(Node::fields).unwrap_or_default(), changes, misses)?.into())
    };
    Ok(Node { offset: patch.offset, kind })
}

fn merge_fields<'t>(
    old: &[Field<'t>],
    changes: &[Field<'t>],
    misses: &mut Vec<Mistake>,
) -> Result<Vec<Field<'t>>, Mistake> {
    // Of a key that the file has twice, the last counts.
    let places: HashMap<&str, usize> = old.iter().enumerate().map(|(index, (key, _))| (&**key, index)).collect();
    let is_last = |index: usize, key: &str| places[key] == index;
    let mut fields: Vec<_> =
        old.iter().enumerate().map(|(at, field)| is_last(at, &field.0).then(|| field.clone())).collect();
    for (key, change) in changes {
        let place = places.get(&**key).copied();
        let new = match change.kind {
            Kind::Null => None,
            _ => Some((key.clone(), merge(place.map(|place| &old[place].1), change, misses)?)),
        };
        match place {
            Some(place) => fields[place] = new,
            None => fields.push(new),
        }
    }
    Ok(fields.into_iter().flatten().collect())
}

pub(super) fn distinct(fields: &[Field<'_>]) -> Result<(), Mistake> {
    let mut seen = HashSet::new();
    let repeated = fields.iter().find(|(key, _)| !seen.insert(key));
    repeated.map_or(Ok(()), |(key, value)| Err(value.mistake(format!("the key `{}` is given twice", excerpt(key)))))
}
