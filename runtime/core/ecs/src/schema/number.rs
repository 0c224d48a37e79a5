//! The scalar number types, and conversion among them.

use super::array;
use caffeine_schema::Kind;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Integer { bytes: usize, signed: bool },
    F32,
    F64,
}

#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Integer(i128),
    Float(f64),
}

impl Number {
    pub(super) fn of(kind: &Kind) -> Option<Self> {
        Some(match kind {
            Kind::U8 | Kind::U16 | Kind::U32 | Kind::U64 => Self::Integer { bytes: kind.size(), signed: false },
            Kind::I8 | Kind::I16 | Kind::I32 | Kind::I64 => Self::Integer { bytes: kind.size(), signed: true },
            Kind::F32 => Self::F32,
            Kind::F64 => Self::F64,
            _ => return None,
        })
    }

    /// The run of integers that it holds exactly.
    pub(super) fn integers(self) -> RangeInclusive<i128> {
        match self {
            Self::Integer { bytes, signed: false } => 0..=(1 << (8 * bytes)) - 1,
            Self::Integer { bytes, signed: true } => -(1 << (8 * bytes - 1))..=(1 << (8 * bytes - 1)) - 1,
            Self::F32 => -(1 << f32::MANTISSA_DIGITS)..=1 << f32::MANTISSA_DIGITS,
            Self::F64 => -(1 << f64::MANTISSA_DIGITS)..=1 << f64::MANTISSA_DIGITS,
        }
    }

    /// Whether `wider` holds every value of this.
    pub(super) fn widens_to(self, wider: Self) -> bool {
        let (own, other) = (self.integers(), wider.integers());
        match self {
            Self::Integer { .. } => other.contains(own.start()) && other.contains(own.end()),
            Self::F32 | Self::F64 => wider == Self::F64 || wider == self,
        }
    }

    pub(super) fn read(self, source: &[u8]) -> Scalar {
        match self {
            Self::Integer { bytes, signed } => {
                let mut wide = [if signed && source[bytes - 1] >= 0x80 { 0xff } else { 0 }; 16];
                wide[..bytes].copy_from_slice(&source[..bytes]);
                Scalar::Integer(i128::from_le_bytes(wide))
            }
            Self::F32 => Scalar::Float(f32::from_le_bytes(array(source)).into()),
            Self::F64 => Scalar::Float(f64::from_le_bytes(array(source))),
        }
    }

    /// Writes the nearest value that it holds.
    pub(super) fn write(self, value: Scalar, target: &mut [u8]) {
        let float = || match value {
            Scalar::Integer(integer) => integer as f64,
            Scalar::Float(float) => float,
        };
        match self {
            Self::Integer { bytes, .. } => {
                let integer = if let Scalar::Integer(integer) = value { integer } else { float().round() as i128 };
                let (least, most) = self.integers().into_inner();
                target[..bytes].copy_from_slice(&integer.clamp(least, most).to_le_bytes()[..bytes]);
            }
            Self::F32 => target[..4].copy_from_slice(&(float() as f32).to_le_bytes()),
            Self::F64 => target[..8].copy_from_slice(&float().to_le_bytes()),
        }
    }
}
