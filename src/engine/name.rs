//! [`Engine`], by which callers choose a method of counting. `job.rs` turns it into a plan.

use crate::error::Error;

/// The method of counting. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Engine {
    /// The engine that is fastest for the board.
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

fn unknown(name: &str) -> Error {
    Error::invalid(format!(
        "unknown engine {name:?}: use auto, bitmask, color-split, array or sets"
    ))
}
