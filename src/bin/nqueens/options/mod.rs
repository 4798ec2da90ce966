//! Options that several commands share, and the parsers that clap calls for their values.

pub mod board_file;
pub mod position;
pub mod ranges;
pub mod saving;
pub mod sizes;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use n_queens::{Engine, Kernel, MAX_THREADS};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The engines that are built for speed, which `bench` and `compare` time by default.
pub const TUNED: [Engine; 2] = [Engine::Bitmask, Engine::ColorSplit];

/// The values that a list option was given, or its default if it was given none.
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

/// A parser of whole numbers, whose error says which ones are accepted.
pub fn number(range: RangeInclusive<usize>) -> impl TypedValueParser<Value = usize> {
    move |text: &str| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!(
            "use a whole number from {} to {}",
            range.start(),
            range.end()
        )),
    }
}

/// Parses a length of time above zero.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    /// This is over thirty years, and still safe to add to any clock.
    const MOST_SECONDS: f64 = 1e9;
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MOST_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err("use a number of seconds above 0, like 30 or 0.5"),
    }
}

/// The option that every command with a pool of workers has.
#[derive(clap::Args)]
pub struct ThreadsOption {
    /// Worker threads; 0 means RAYON_NUM_THREADS if set, else every CPU
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = threads())]
    pub threads: usize,
}
