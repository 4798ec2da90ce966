//! Tables of numbers, as pandas and R write them.

use super::numbers::{Numbers, count};
use super::prose::TELLING_ITEMS;
use super::symbols::{is_blank, is_layout, is_rule, words};
use super::text::{Lines, before};

/// Blanks each table's header, and makes a label like `0:` of its index. No character moves.
pub(super) fn unframe(file: String) -> String {
    let (mut lines, mut changes) = (Lines::new(&file), Vec::new());
    let range = |text: &str| before(&file, text).len()..before(&file, text).len() + text.len();
    let is_gap = |line: &str| is_rule(line) || is_blank(line);
    while let Some(header) = lines.next() {
        // R starts each line of a list with the number of its first item, like `[1] `.
        let index = header
            .split_once("] ")
            .filter(|it| count(it.0) == 1 && count(it.1) > 0);
        let index = index
            .filter(|it| !it.1.contains('['))
            .map(|it| &header[..=it.0.len()]);
        changes.extend(index.map(|index| (range(index), b' ')));
        let Some(row) = lines.take(3).find(|line| !is_gap(line)) else {
            continue;
        };
        let has_corner = header.starts_with(is_layout) || !before(&file, header).ends_with('\n');
        let Some(has_index) = has_index(header, has_corner, row) else {
            continue;
        };
        changes.push((range(header), b' '));
        let is_row = |line: &&str| has_index && (count(line) > 0 || is_gap(line));
        while let Some(row) = lines.peek().filter(is_row) {
            let (index, Numbers { rest }) = Numbers { rest: row }.split();
            let gap = before(rest, rest.trim_start_matches(is_layout));
            changes.push(index.map_or((range(row), b' '), |_| (range(gap), b':')));
            lines.next();
        }
    }
    let mut bytes = file.into_bytes();
    for (range, first) in changes.into_iter().filter(|(range, _)| !range.is_empty()) {
        bytes[range.clone()].fill(b' ');
        bytes[range.start] = first;
    }
    String::from_utf8(bytes).expect("only whole characters are replaced")
}

/// If `header` names the columns of `row`, whether an index stands before them. The names count up,
/// or else leave the corner above the index blank.
fn has_index(header: &str, has_corner: bool, row: &str) -> Option<bool> {
    let numbers = || Numbers { rest: header }.map(|number| number.value);
    let counts_up = |first| numbers().zip(first..).all(|(number, next)| number == next);
    ((counts_up(0) || counts_up(1)) && !header.contains([':', '[', '(', '{'])).then_some(())?;
    let (fields, has_words) = (count(row), header.contains(char::is_alphabetic));
    match numbers().count() {
        0 if fields > 2 && words(header).count() + 1 == fields && has_corner && has_words => {
            Some(true)
        }
        names @ TELLING_ITEMS.. if names + 1 == fields && (has_corner || has_words) => Some(true),
        names @ TELLING_ITEMS.. if names == fields && has_words => Some(false),
        _ => None,
    }
}
