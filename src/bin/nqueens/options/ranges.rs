//! Lists of numbers and ranges, as users write sizes and thread counts: `4`, `1,2,4`, `1..4,8`.

use std::ops::RangeInclusive;

/// The signs between the ends of a range. A longer one comes before one that it starts with.
const RANGE_SIGNS: [&str; 3] = ["..=", "..", "-"];

/// The items of a list that is separated by commas.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    // The shell splits `8, 10` into two words, and leaves a comma at the end of the first.
    let list = list.strip_suffix(',').unwrap_or(list);
    list.split(',').map(str::trim)
}

/// Parses one item: a range that includes both of its ends, or a single number.
pub fn parse(
    item: &str,
    parse_number: fn(&str) -> Result<usize, String>,
) -> Result<RangeInclusive<usize>, String> {
    let ends = RANGE_SIGNS.iter().find_map(|sign| item.split_once(sign));
    let (first, last) = ends.unwrap_or((item, item));
    let first = parse_number(first.trim())?;
    let last = parse_number(last.trim())?;
    if first > last {
        return Err(format!("the range is reversed: use {last}..{first}"));
    }
    Ok(first..=last)
}
