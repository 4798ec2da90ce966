//! Sizes as users write them: `8`, `4..12`, `4..=12`, `4-12`, `8,10`.

use n_queens::MAX_SIZE;
use std::str::FromStr;

/// The sizes in one argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes(Vec<usize>);

pub fn flatten(arguments: &[Sizes]) -> Vec<usize> {
    arguments
        .iter()
        .flat_map(|sizes| sizes.0.iter().copied())
        .collect()
}

fn size(text: &str) -> Result<usize, String> {
    let size = text.trim().parse().ok().filter(|&size| size <= MAX_SIZE);
    size.ok_or_else(|| {
        format!("use a size from 0 to {MAX_SIZE}, a range like 4..12 or a list like 8,10")
    })
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut sizes = Vec::new();
        // A last comma is what `8, 10` leaves on its first word.
        for item in text.strip_suffix(',').unwrap_or(text).split(',') {
            let ends = ["..=", "..", "-"]
                .into_iter()
                .find_map(|dash| item.split_once(dash));
            let (first, last) = ends.unwrap_or((item, item));
            let (first, last) = (size(first)?, size(last)?);
            if first > last {
                return Err(format!("the range is reversed: use {last}..{first}"));
            }
            sizes.extend(first..=last);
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
