//! One test of a parameter, as in `speed > 10`, `grounded` or `!grounded`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use caffeine_diagnostics::excerpt;
use serde::Deserialize;

use crate::Label;

/// The longer signs come first. Each has the outcomes that it accepts.
const SIGNS: [(&str, [Ordering; 2]); 6] = [
    ("<=", [Less, Equal]),
    (">=", [Greater, Equal]),
    ("==", [Equal, Equal]),
    ("!=", [Less, Greater]),
    ("<", [Less, Less]),
    (">", [Greater, Greater]),
];

/// `P` is the parameter's index, or as it is read its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Condition<P = usize> {
    pub(super) parameter: P,
    accepts: [Ordering; 2],
    number: f32,
}

impl Condition {
    #[inline]
    pub(super) fn holds(&self, values: &[f32]) -> bool {
        values[self.parameter].partial_cmp(&self.number).is_some_and(|found| self.accepts.contains(&found))
    }
}

impl Condition<Label> {
    pub(super) fn on(self, parameter: usize) -> Condition {
        Condition { parameter, accepts: self.accepts, number: self.number }
    }

    fn parse(text: &str) -> Option<Self> {
        let compared = SIGNS.iter().find_map(|&(sign, accepts)| Some((text.split_once(sign)?, accepts)));
        let (name, accepts, number) = match (compared, text.strip_prefix('!')) {
            (Some(((name, number), accepts)), _) => {
                (name, accepts, number.trim().parse().ok().filter(|number: &f32| number.is_finite())?)
            }
            (None, Some(name)) => (name, [Equal, Equal], 0.0),
            (None, None) => (text, [Less, Greater], 0.0),
        };
        let parameter = Label::try_new(name.trim()).filter(|name| is_name(name))?;
        Some(Self { parameter, accepts, number })
    }
}

pub(super) fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter))
}

/// Conditions that must all hold, joined by `&&`.
#[derive(Default, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Conditions(pub(super) Vec<Condition<Label>>);

impl TryFrom<String> for Conditions {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let one = |text: &str| {
            Condition::parse(text.trim()).ok_or_else(|| {
                let forms = "`name`, `!name`, or `name > 1` with one of < <= > >= == !=";
                format!("`{}` is no condition; write {forms}, and join several with `&&`", excerpt(text.trim()))
            })
        };
        text.split("&&").map(one).collect::<Result<_, _>>().map(Self)
    }
}
