//! Option values that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use n_queens::{Engine, Kernel, MAX_THREADS};
use std::ops::RangeInclusive;

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["auto", "bitmask", "color-split", "array", "sets"]).try_map(|name| name.parse())
}

pub fn kernel() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(["auto", "scalar", "avx2", "avx512", "neon"])
        .try_map(|name| name.parse())
}

pub fn threads() -> impl TypedValueParser<Value = usize> {
    number(0..=MAX_THREADS)
}

/// A whole number, with an error that says which ones are accepted.
pub fn number(range: RangeInclusive<usize>) -> impl TypedValueParser<Value = usize> {
    move |text: &str| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| format!("use a whole number from {} to {}", range.start(), range.end()))
    }
}
