//! Edits of a list. Items go by name and never by position, so one mod's edit does not shift another's.

use std::collections::HashMap;

use caffeine_diagnostics::{excerpt, suggest};

use super::merge::{distinct, merge};
use super::{Field, Kind, Mistake, Node};

const WORDS: [&str; 5] = ["$add", "$change", "$remove", "$before", "$by"];
/// For each patch.
const MAX_MISSES: usize = 8;

#[derive(Default)]
pub(super) struct Edit<'p, 't> {
    by: Option<&'p str>,
    pub(super) change: &'p [Field<'t>],
    pub(super) remove: Vec<(&'p str, &'p Node<'t>)>,
    add: &'p [Node<'t>],
    before: Option<(&'p str, &'p Node<'t>)>,
}

pub(super) fn is_edit(fields: &[Field<'_>]) -> bool {
    fields.iter().any(|(key, _)| WORDS.contains(&&**key))
}

impl<'p, 't> Edit<'p, 't> {
    pub(super) fn read(fields: &'p [Field<'t>]) -> Result<Self, Mistake> {
        let named = |node: &'p Node<'t>| Ok((node.label().ok_or_else(|| node.mistake("expected a name"))?, node));
        let mut edit = Self::default();
        for (key, value) in fields {
            let items = || value.items().ok_or_else(|| value.mistake(format!("`{key}` takes a list: [ … ]")));
            match &**key {
                "$add" => edit.add = items()?,
                "$remove" => edit.remove = items()?.iter().map(named).collect::<Result<_, _>>()?,
                "$before" => edit.before = Some(named(value)?),
                "$by" => edit.by = Some(named(value)?.0),
                "$change" => {
                    let wrong = || value.mistake("`$change` takes the items by their names: { \"sword\": { … } }");
                    edit.change = value.fields().ok_or_else(wrong)?;
                    distinct(edit.change)?;
                }
                _ => {
                    let cause = format!("`{}` is no way to edit a list{}", excerpt(key), suggest(key, WORDS));
                    return Err(value.mistake(cause));
                }
            }
        }
        Ok(edit)
    }

    pub(super) fn apply(&self, old: &[Node<'t>], misses: &mut Vec<Mistake>) -> Result<Vec<Node<'t>>, Mistake> {
        let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, name) in old.iter().enumerate().filter_map(|(index, item)| Some((index, self.name_of(item)?))) {
            places.entry(name).or_default().push(index);
        }
        // Another mod may have removed it, so the rest of the patch holds.
        let miss = |name: &str, at: &Node<'_>, misses: &mut Vec<Mistake>| {
            if misses.len() < MAX_MISSES {
                let hint = suggest(name, old.iter().take(1000).filter_map(|item| self.name_of(item)));
                misses.push(at.mistake(format!("the list has no item `{}`{hint}", excerpt(name))));
            }
        };
        let mut items: Vec<_> = old.iter().cloned().map(Some).collect();
        for (name, change) in self.change {
            match places.get(&**name).map(Vec::as_slice) {
                _ if matches!(change.kind, Kind::Null) => return Err(change.mistake("name it under `$remove` instead")),
                Some(&[only]) => items[only] = Some(merge(Some(&old[only]), change, misses)?),
                Some(several) => {
                    let cause = format!("the list has {} items `{}`", several.len(), excerpt(name));
                    return Err(change.mistake(format!("{cause}; name a field that tells them apart with `$by`")));
                }
                None => miss(name, change, misses),
            }
        }
        let before = self.before.and_then(|(name, at)| {
            let found = places.get(name).map(|places| places[0]);
            found.is_none().then(|| miss(name, at, misses));
            found
        });
        for &(name, at) in &self.remove {
            match places.get_mut(name) {
                Some(places) => places.drain(..).for_each(|place| items[place] = None),
                None => miss(name, at, misses),
            }
        }
        let before = before.unwrap_or(items.len());
        items.splice(before..before, self.add.iter().cloned().map(Some));
        Ok(items.into_iter().flatten().collect())
    }

    fn name_of<'n>(&self, item: &'n Node<'_>) -> Option<&'n str> {
        let Some(fields) = item.fields() else { return item.label() };
        let field = |wanted: &str| fields.iter().rfind(|(key, _)| key == wanted)?.1.label();
        self.by.map_or_else(|| field("id").or_else(|| field("name")), field)
    }
}
