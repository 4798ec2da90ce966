//! The board sizes that `count` and `bench` take, such as `8`, `4..12` or `8,10`.

use super::ranges;
use n_queens::MAX_SIZE;
use std::str::FromStr;

/// The sizes in one argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes(Vec<usize>);

/// The sizes of all the arguments, in the order given.
pub fn flatten(arguments: &[Sizes]) -> Vec<usize> {
    arguments
        .iter()
        .flat_map(|sizes| sizes.0.iter().copied())
        .collect()
}

fn parse_size(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(size) if size <= MAX_SIZE => Ok(size),
        _ => Err(format!(
            "use a size from 0 to {MAX_SIZE}, a range like 4..12 or a list like 8,10"
        )),
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut sizes = Vec::new();
        for item in ranges::items(text) {
            sizes.extend(ranges::parse(item, parse_size)?);
        }
        Ok(Self(sizes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends() {
        for text in ["4..6", "4..=6", "4-6", "4,5,6", "4, 5..6,"] {
            assert_eq!(text.parse(), Ok(Sizes(vec![4, 5, 6])), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "", ",", "-1", "33", "abc", "4..", "..4", "6..4", "4...6", "1,,2", "8.0", "1-2-3",
        ] {
            assert!(text.parse::<Sizes>().is_err(), "{text}");
        }
    }
}
