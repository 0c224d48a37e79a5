use std::{fmt, str::FromStr};

use caffeine_diagnostics::excerpt;

use caffeine_schema::Text;

use crate::control::Source;
use crate::map::Name;
use crate::{Control, InputError};

const MAX_SCALE: f32 = 1000.0;

/// A control, and for an axis how far it pushes: `Space`, `-Q`, `+E` or `0.5*MouseWheelY`. An axis may also have the
/// controls of an action: `-@Left`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    origin: Origin,
    scale: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Control(Control),
    Action(Text<{ Name::MAX_BYTES }>),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Control(control) => write!(f, "{control}"),
            Self::Action(name) => write!(f, "@{name}"),
        }
    }
}

impl Binding {
    /// What is pressed or moved, unless it stands for an action.
    pub fn control(self) -> Option<Control> {
        if let Origin::Control(control) = self.origin { Some(control) } else { None }
    }

    pub(crate) fn origin(self) -> Origin {
        self.origin
    }

    /// The factor on the control's value: finite, and never 0.
    pub fn scale(self) -> f32 {
        self.scale
    }
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        Self { origin: Origin::Control(control), scale: 1.0 }
    }
}

impl FromStr for Binding {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        let (scale, name) = match text.split_once('*') {
            Some((scale, name)) if !name.is_empty() => (parse_scale(scale.trim())?, name),
            _ => match text.split_at_checked(1) {
                Some(("-", name)) if !name.is_empty() => (-1.0, name),
                Some(("+", name)) if !name.is_empty() => (1.0, name),
                _ => (1.0, text),
            },
        };
        let origin = match name.trim().strip_prefix('@') {
            // With a `*` it would not read back as it is displayed.
            Some(action) if Name::new(action).is_some() && !action.contains('*') => Origin::Action(action.into()),
            Some(action) => return Err(InputError::BadName(excerpt(action))),
            None => Origin::Control(name.trim().parse()?),
        };
        Ok(Self { origin, scale })
    }
}

/// The controls among some bindings, which for an action's are all of them.
pub(crate) fn sources(bindings: &[Binding]) -> impl Iterator<Item = Source> {
    bindings.iter().filter_map(|binding| Some(binding.control()?.0))
}

fn parse_scale(text: &str) -> Result<f32, InputError> {
    text.parse()
        .ok()
        .filter(|scale: &f32| *scale != 0.0 && scale.abs() <= MAX_SCALE)
        .ok_or_else(|| InputError::BadScale(excerpt(text)))
}

/// The shortest text that parses back to the same binding.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scale {
            1.0 => write!(f, "{}", self.origin),
            -1.0 => write!(f, "-{}", self.origin),
            scale => write!(f, "{scale}*{}", self.origin),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_settle_on_one() {
        for (text, settled) in [
            ("+e", "E"),
            (" - q ", "-Q"),
            ("-1", "-1"),
            ("-1*Space", "-Space"),
            ("+.5 * mousewheely", "0.5*MouseWheelY"),
            ("-2*2", "-2*2"),
            ("-1 * @Left", "-@Left"),
        ] {
            assert_eq!(text.parse::<Binding>().unwrap().to_string(), settled);
        }
    }

    #[test]
    fn a_scale_is_a_sane_number() {
        for scale in ["", "0", "nan", "inf", "1e9", "0,5", "half"] {
            let error = InputError::BadScale(scale.into());
            assert_eq!(format!("{scale}*A").parse::<Binding>(), Err(error));
        }
    }

    #[test]
    fn whatever_parses_survives_display() {
        let mut rng = fastrand::Rng::with_seed(5);
        let pieces = ["-", "+", "*", "*", ".", "0", "7", "e", " ", "é", "Pad", "Mouse", "Left", "X", "@"];
        let mut accepted = 0;
        for _ in 0..1500 {
            let text: String = (0..rng.usize(..5)).map(|_| rng.choice(pieces).unwrap()).collect();
            if let Ok(binding) = text.parse::<Binding>() {
                assert_eq!(binding.to_string().parse(), Ok(binding));
                accepted += 1;
            }
        }
        assert!(accepted > 50);
    }
}
