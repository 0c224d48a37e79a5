//! Identifiers that are free in both C and C++, whose types, cases and macros all share one scope.

use std::collections::{BTreeMap, BTreeSet};

use caffeine_schema::{Field, Kind, Layout};

use crate::definitions::items::{Item, Items, identifier, unique};

/// Keywords, and the macros in small letters of the standard headers.
const TAKEN: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return \
    co_yield compl complex concept const const_cast consteval constexpr constinit continue decltype default delete do \
    double dynamic_cast else enum errno explicit export extern false float for friend goto if inline int long \
    math_errhandling mutable namespace new noexcept noreturn not not_eq nullptr operator or or_eq private protected \
    public register reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast \
    stderr stdin stdout struct switch template this thread_local throw true try typedef typeid typename typeof \
    typeof_unqual union unsigned using virtual void volatile while xor xor_eq";
/// How the standard headers' macros begin.
const STANDARD: [&str; 9] = ["CAF_", "CHAR_", "CLOCK_", "DBL_", "EXIT_", "FLT_", "FP_", "MATH_", "SEEK_"];

pub(super) struct Names<'a> {
    pub(super) items: &'a Items<'a>,
    /// Whether the items that are written are the SDK's too.
    is_engine: bool,
    /// By the name of their enum.
    cases: BTreeMap<String, Vec<String>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(items: &'a Items<'a>, is_engine: bool) -> Self {
        let (mut names, mut taken) = (Self { items, is_engine, cases: BTreeMap::new() }, BTreeSet::new());
        for item in items.own() {
            let wishes = names.wishes_of_cases(item);
            let cases = wishes.iter().map(|wish| {
                let is_standard = STANDARD.iter().any(|start| wish.starts_with(start))
                    || ["_MIN", "_MAX", "_WIDTH"].iter().any(|end| wish.ends_with(end));
                let wish = if is_standard && !is_engine { format!("{wish}_CASE") } else { wish.clone() };
                let name = unique(&wish, |name| taken.contains(name));
                taken.insert(name.clone());
                name
            });
            names.cases.insert(names.of_item(item), cases.collect());
        }
        names
    }

    /// A name with a small letter in it is no case's, and no macro's.
    pub(super) fn of_item(&self, item: &Item<'_>) -> String {
        let name = ascii(&item.name);
        if item.is_given || self.is_engine {
            return format!("Caf{name}");
        }
        let is_sdks = name.strip_prefix("Caf").is_some_and(|rest| rest.starts_with(char::is_uppercase));
        let is_free = name == item.name && name.contains(char::is_lowercase) && !is_sdks;
        // Items' own names begin with a capital, so these are apart from them.
        let place = || self.items.own().iter().position(|own| own.name == item.name).unwrap_or_default();
        if is_free { name } else { format!("view{}_{name}", place()) }
    }

    /// `BLEND_MODE_` for `BlendMode`.
    pub(super) fn start_of_cases(&self, item: &Item<'_>) -> String {
        shouted(&self.of_item(item)) + "_"
    }

    pub(super) fn of_cases(&self, item: &Item<'_>) -> &[String] {
        self.cases.get(&self.of_item(item)).map_or(&[], Vec::as_slice)
    }

    /// The name of one case, also of an enum that the SDK has.
    pub(super) fn of_case(&self, item: &Item<'_>, index: usize) -> String {
        self.of_cases(item).get(index).cloned().unwrap_or_else(|| self.wishes_of_cases(item).swap_remove(index))
    }

    fn wishes_of_cases(&self, item: &Item<'_>) -> Vec<String> {
        let Kind::Enum(all) = &item.kind else { return Vec::new() };
        all.cases.iter().map(|case| self.start_of_cases(item) + &shouted(&ascii(&case.name))).collect()
    }
}

/// The fields with their names in C. They are in the order of their bytes, so that a column crosses in one copy.
pub(super) fn members(layout: &Layout) -> Vec<(&Field, String)> {
    let mut members: Vec<(&Field, String)> = Vec::new();
    for field in &layout.fields {
        let name = ascii(&identifier(&field.name));
        let is_free = name.starts_with(|first: char| first.is_ascii_lowercase())
            && !name.starts_with("caf_")
            && !name.ends_with("_t")
            && !TAKEN.split(' ').any(|it| it == name);
        let wish = match &*name {
            "class" => "class_name".into(),
            _ if is_free => name,
            _ => format!("the_{name}"),
        };
        members.push((field, unique(&wish, |name| members.iter().any(|(_, other)| other == name))));
    }
    members.sort_by_key(|(field, _)| field.offset);
    members
}

/// Not every letter is allowed in an identifier, and compilers differ on which.
fn ascii(name: &str) -> String {
    name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }).collect()
}

fn shouted(name: &str) -> String {
    let pairs = std::iter::once(' ').chain(name.chars()).zip(name.chars());
    let gap = |before: char, letter: char| (before.is_ascii_lowercase() && letter.is_ascii_uppercase()).then_some('_');
    pairs.flat_map(|(before, letter)| gap(before, letter).into_iter().chain([letter.to_ascii_uppercase()])).collect()
}
