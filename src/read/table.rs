//! Tables of numbers, as pandas and R write them.

use super::numbers::{Numbers, count};
use super::prose::TELLING_ITEMS;
use super::symbols::{is_layout, is_rule, words};
use super::text::{Lines, before};

/// Blanks each table's header, and makes a label like `0:` of its index. No character moves.
pub(super) fn unframe(file: String) -> String {
    let (mut lines, mut changes) = (Lines::new(&file), Vec::new());
    let range = |text: &str| before(&file, text).len()..before(&file, text).len() + text.len();
    while let Some(header) = lines.next() {
        // R starts each line of a list with the number of its first item, like `[1] `.
        let index = header.split_once("] ").filter(|it| count(it.0) == 1 && count(it.1) > 0);
        changes.extend(
            index.filter(|it| !it.1.contains('[')).map(|it| (range(&header[..=it.0.len()]), b' ')),
        );
        let Some(row) = lines.take(2).find(|line| !is_rule(line)) else { continue };
        let Some(has_index) = has_index(header, row) else { continue };
        changes.push((range(header), b' '));
        while let Some(row) = lines.peek().filter(|it| has_index && (count(it) > 0 || is_rule(it)))
        {
            let (index, Numbers { rest }) = Numbers { rest: row }.split();
            let gap = before(rest, rest.trim_start_matches(is_layout));
            changes.extend(index.map(|_| (range(gap), b':')));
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
fn has_index(header: &str, row: &str) -> Option<bool> {
    let numbers = || Numbers { rest: header }.map(|number| number.value);
    let counts_up = |first| numbers().zip(first..).all(|(number, next)| number == next);
    ((counts_up(0) || counts_up(1)) && !header.contains([':', '[', '(', '{'])).then_some(())?;
    let (fields, has_words) = (count(row), header.contains(char::is_alphabetic));
    let has_corner = header.starts_with([',', ';']) || header.starts_with("row");
    match numbers().count() {
        0 if fields > 2 && words(header).count() + 1 == fields && has_corner => Some(true),
        names @ TELLING_ITEMS.. if names + 1 == fields => Some(true),
        names @ TELLING_ITEMS.. if names == fields && has_words => Some(false),
        _ => None,
    }
}
