//! Option values that several commands share.

pub mod board_file;
pub mod position;
pub mod saving;
pub mod sizes;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use n_queens::{Engine, Kernel, MAX_THREADS};
use std::ops::RangeInclusive;
use std::time::Duration;

pub const TUNED: [Engine; 2] = [Engine::Bitmask, Engine::ColorSplit];

/// The values of a list option, or its default.
pub fn or<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
    if given.is_empty() { default } else { given }
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["auto", "bitmask", "color-split", "array", "sets"])
        .try_map(|name| name.parse())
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
        number.ok_or_else(|| {
            format!(
                "use a whole number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

/// A length of time above zero.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e9);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("use a number of seconds above 0, like 30 or 0.5")
}

/// The option that every command with a pool of workers has.
#[derive(clap::Args)]
pub struct Threads {
    /// Worker threads; 0 means RAYON_NUM_THREADS if set, else every CPU
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = threads())]
    pub threads: usize,
}
