use std::{fmt, str::FromStr};

use caffeine_diagnostics::excerpt;

use crate::{Control, InputError};

const MAX_SCALE: f32 = 1000.0;

/// A control, and for an axis how far it pushes: `Space`, `-Q`, `+E` or `0.5*MouseWheelY`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    control: Control,
    scale: f32,
}

impl Binding {
    /// What is pressed or moved.
    pub fn control(self) -> Control {
        self.control
    }

    /// The factor on the control's value: finite, and never 0.
    pub fn scale(self) -> f32 {
        self.scale
    }
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        Self { control, scale: 1.0 }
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
        Ok(Self { control: name.trim().parse()?, scale })
    }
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
            1.0 => write!(f, "{}", self.control),
            -1.0 => write!(f, "-{}", self.control),
            scale => write!(f, "{scale}*{}", self.control),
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
        let pieces = ["-", "+", "*", "*", ".", "0", "7", "e", " ", "é", "Pad", "Mouse", "Left", "X"];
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
