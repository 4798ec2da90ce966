//! The engines, as callers name them.

use crate::error::{Error, Result};
use std::{fmt, str::FromStr};

/// The method of counting. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the board.
    #[default]
    Auto,
    /// A branch-free search, row by row, on vectors of boards.
    Bitmask,
    /// Counts the queens on white and on black squares apart. The fastest on empty and nearly
    /// empty boards.
    ColorSplit,
    /// A plain loop over an array of columns. Slow, and easy to check by eye.
    Array,
    /// A plain recursion over three sets. Slow, and easy to check by eye.
    Sets,
}

impl Engine {
    /// Whether this engine runs on a SIMD kernel.
    pub fn is_tuned(self) -> bool {
        !matches!(self, Self::Array | Self::Sets)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Auto => "auto",
            Self::Bitmask => "bitmask",
            Self::ColorSplit => "color-split",
            Self::Array => "array",
            Self::Sets => "sets",
        })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut engines =
            [Self::Auto, Self::Bitmask, Self::ColorSplit, Self::Array, Self::Sets].into_iter();
        engines.find(|engine| engine.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::invalid(format!(
                "unknown engine {name:?}: use auto, bitmask, color-split, array or sets"
            ))
        })
    }
}
