//! Reads the names of controls.

use std::str::FromStr;

use caffeine_diagnostics::{excerpt, nearest};

use crate::control::{NAMED_PADS, PadControl, Source};
use crate::{Control, InputError, Key, PadButton};

/// What SDL, browsers and key caps call the same keys.
const KEY_ALIASES: &[(Key, &str)] = &[
    (Key::ENTER, "Return"),
    (Key::ESCAPE, "Esc"),
    (Key::UP, "ArrowUp"),
    (Key::DOWN, "ArrowDown"),
    (Key::LEFT, "ArrowLeft"),
    (Key::RIGHT, "ArrowRight"),
];

/// An Xbox pad's labels.
const PAD_ALIASES: &[(PadButton, &str)] =
    &[(PadButton::South, "A"), (PadButton::East, "B"), (PadButton::West, "X"), (PadButton::North, "Y")];

impl FromStr for Control {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        parse(name).map(Self).ok_or_else(|| {
            let hint = match nearest(name, named().map(|control| control.to_string())) {
                Some(near) => format!("; did you mean `{near}`?"),
                None => "; names look like `A`, `Space`, `Left`, `F5`, `MouseLeft` and `PadSouth`".into(),
            };
            InputError::UnknownControl { name: excerpt(name), hint }
        })
    }
}

fn parse(name: &str) -> Option<Source> {
    if let Some(rest) = after(name, "Mouse") {
        find(rest, Source::of_mouse())
    } else if let Some((pad, rest)) = split_pad(name) {
        let names = PadControl::all().map(|control| (control, control.name()));
        let aliases = PAD_ALIASES.iter().map(|&(button, name)| (PadControl::Button(button), name));
        Some(Source::Pad(pad, find(rest, names.chain(aliases))?))
    } else if let Some(number) = after(name, "Scancode") {
        Key::from_scancode(number.parse().ok()?).map(Source::Key)
    } else {
        find(name, Key::NAMED.iter().chain(KEY_ALIASES).copied()).map(Source::Key)
    }
}

/// `Pad2South` as 2 and `South`; `PadSouth` as 0 and `South`.
pub(crate) fn split_pad(name: &str) -> Option<(u8, &str)> {
    let rest = after(name, "Pad")?;
    Some(match rest.bytes().next().map(|digit| digit.wrapping_sub(b'0')) {
        Some(pad @ 1..=NAMED_PADS) => (pad, &rest[1..]),
        _ => (0, rest),
    })
}

fn after<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn find<T>(wanted: &str, mut names: impl Iterator<Item = (T, &'static str)>) -> Option<T> {
    names.find(|(_, name)| name.eq_ignore_ascii_case(wanted)).map(|(item, _)| item)
}

/// Every control that has a name of its own.
pub(crate) fn named() -> impl Iterator<Item = Control> {
    let keys = Key::NAMED.iter().map(|&(key, _)| Source::Key(key));
    let mouse = Source::of_mouse().map(|(source, _)| source);
    let pads = (0..=NAMED_PADS).flat_map(|pad| PadControl::all().map(move |c| Source::Pad(pad, c)));
    keys.chain(mouse).chain(pads).map(Control)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_control_has_its_own_name_and_slot() {
        let keys = (0..600).filter_map(Key::from_scancode).map(|key| Control(Source::Key(key)));
        let mut slots = HashSet::new();
        for control in named().chain(keys).collect::<HashSet<_>>() {
            let name = control.to_string();
            assert_eq!(name.parse(), Ok(control));
            assert_eq!(name.to_uppercase().parse(), Ok(control));
            if let Some(slot) = control.0.slot() {
                assert!(slot < Source::SLOTS && slots.insert(slot), "{name}");
            }
        }
        assert!(Key::NAMED.is_sorted());
    }

    #[test]
    fn aliases_display_as_the_usual_name() {
        for (alias, name) in [("return", "Enter"), ("Pad2A", "Pad2South"), ("Scancode44", "Space")] {
            assert_eq!(alias.parse::<Control>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn unknown_names_get_a_hint() {
        for (wrong, meant) in [
            ("Spcae", "Space"),
            ("Left Shift", "LeftShift"),
            ("Shift", "LeftShift"),
            ("Pad9South", "PadSouth"),
            ("mouse_left", "MouseLeft"),
        ] {
            let hint = format!("; did you mean `{meant}`?");
            let error = InputError::UnknownControl { name: wrong.into(), hint };
            assert_eq!(wrong.parse::<Control>(), Err(error));
        }
        for wrong in ["", "Pad", "Paé", "Padé", "Mouse", "Scancode0", "Scancode512"] {
            assert!(matches!(wrong.parse::<Control>(), Err(InputError::UnknownControl { .. })));
        }
    }
}
