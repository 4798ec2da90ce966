//! Tables of numbers, as pandas and R write them. Before a file is scanned, `Reader` has their
//! headers and indexes rewritten here, so that only the lists of columns are left:
//!
//! ```text
//! ,0,1,2,3
//! 0,2,0,3,1     becomes     0:2,0,3,1
//! ```
//!
//! No character moves, so errors still give the file's own lines and columns.

use super::numbers::{Numbers, numbers_on_line};
use super::prose::MIN_TELLING_ITEMS;
use super::span::{Span, TrimmedLines};
use super::symbols::{is_blank, is_digit, is_layout, is_rule, words};
use std::ops::Range;

/// The first row of a table is one of this many lines below its header.
const MAX_LINES_TO_FIRST_ROW: usize = 3;

/// What parts the cells of a header, unless only spaces do.
const CELL_SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// A change to the text that keeps its length.
enum Edit {
    /// Fill the bytes with spaces.
    Blank(Range<usize>),
    /// Fill the bytes with a colon and spaces, which makes a label of the number before them.
    EndLabel(Range<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TableKind {
    /// Each row starts with its number.
    Indexed,
    Unindexed,
}

/// Blanks each table's header, and makes a label like `0:` of each index.
pub(super) fn remove_headers(text: String) -> String {
    let edits = find_edits(Span::whole_file(&text));
    let mut bytes = text.into_bytes();
    for edit in edits {
        match edit {
            Edit::Blank(range) => bytes[range].fill(b' '),
            Edit::EndLabel(range) if range.is_empty() => {}
            Edit::EndLabel(range) => {
                bytes[range.clone()].fill(b' ');
                bytes[range.start] = b':';
            }
        }
    }
    String::from_utf8(bytes).expect("only whole characters are replaced")
}

fn find_edits(file: Span) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut lines = TrimmedLines::new(file);
    let mut is_in_indexed_table = false;
    while let Some(line) = lines.next() {
        // A header is looked for first, since that of the next table is a line of numbers too.
        if let Some(kind) = table_under(line, lines, file) {
            edits.push(Edit::Blank(line.range()));
            is_in_indexed_table = kind == TableKind::Indexed;
        } else if is_header_of_untidy_table(line, lines) {
            edits.push(Edit::Blank(line.range()));
            is_in_indexed_table = false;
        } else if is_in_indexed_table && (numbers_on_line(&line) > 0 || is_gap(&line)) {
            edits.push(index_as_label(line));
        } else {
            is_in_indexed_table = false;
            edits.extend(r_index(line).map(|index| Edit::Blank(index.range())));
        }
    }
    edits
}

/// The kind of the table in the lines `below`, if `line` is its header.
fn table_under(line: Span, below: TrimmedLines, file: Span) -> Option<TableKind> {
    let mut nearby = below.take(MAX_LINES_TO_FIRST_ROW);
    let first_row = nearby.find(|line| !is_gap(line))?;
    let is_indented = !file.before(line.start()).ends_with('\n');
    let has_blank_corner = is_indented || line.starts_with(is_layout);
    table_kind(line, has_blank_corner, &first_row)
}

/// Whether `line` names every column of a row close below it. That row may have a remark, and a
/// row of units may come first.
fn is_header_of_untidy_table(line: Span, below: TrimmedLines) -> bool {
    if !counts_up(line) || !line.contains(char::is_alphabetic) {
        return false;
    }
    let columns = Numbers::of(line).count();
    let mut nearby = below.take(MAX_LINES_TO_FIRST_ROW);
    names_every_column(&line, columns) && nearby.any(|row| Numbers::of(row).count() == columns)
}

fn is_gap(line: &str) -> bool {
    is_rule(line) || is_blank(line)
}

/// The `[1]` of `[1] 2 4 1 3`. R starts each line of a list with the number of its first item.
fn r_index(line: Span) -> Option<Span> {
    let (index, items) = line.split_once("] ")?;
    let is_index = numbers_on_line(index) == 1 && numbers_on_line(items) > 0;
    (is_index && !items.contains('[')).then(|| line.prefix(index.len() + 1))
}

/// The edit that makes a label of a row's first number. A row without one is blanked.
fn index_as_label(row: Span) -> Edit {
    let mut numbers = Numbers::of(row);
    match numbers.next() {
        Some(_) => Edit::EndLabel(numbers.rest.eat(is_layout).range()),
        None => Edit::Blank(row.range()),
    }
}

/// The kind of the table, if `header` names the columns of `row`.
fn table_kind(header: Span, has_blank_corner: bool, row: &str) -> Option<TableKind> {
    if header.contains([':', '[', '(', '{']) || !counts_up(header) {
        return None;
    }
    let fields = numbers_on_line(row);
    let has_words = header.contains(char::is_alphabetic);
    let numbered_names = Numbers::of(header).count();
    if numbered_names == 0 {
        // The header is like `,row,col`.
        let fits = fields > 2 && words(&header).count() + 1 == fields;
        return (fits && has_blank_corner && has_words).then_some(TableKind::Indexed);
    }
    if numbered_names < MIN_TELLING_ITEMS || names_squares(header) {
        None
    } else if numbered_names + 1 == fields && (has_blank_corner || has_words) {
        // The header is like `,0,1,2,3` or `"","V1","V2","V3","V4"`.
        Some(TableKind::Indexed)
    } else if numbered_names == fields && has_words {
        // The header is like `c1,c2,c3,c4`.
        Some(TableKind::Unindexed)
    } else {
        None
    }
}

/// Whether a line is a header like `id,c1,c2,c3,c4,remark`, whatever stands below it. Its numbered
/// names must each fill a cell, and count all the columns of a board of `size`. So neither
/// `Blocked: c1,c2,c3,c4` nor `c1,c2,c3` is one.
pub(super) fn names_every_column(line: &str, size: usize) -> bool {
    let names: Vec<&str> = if line.contains(CELL_SEPARATORS) {
        line.split(CELL_SEPARATORS)
            .filter(|cell| cell.contains(is_digit))
            .map(|cell| cell.trim_matches(is_layout))
            .take(size + 1)
            .collect()
    } else {
        line.split_whitespace().take(size + 1).collect()
    };
    if size < MIN_TELLING_ITEMS || names.len() != size {
        return false;
    }
    let stem = names[0].trim_end_matches(is_digit);
    let counts_from = |first: usize| {
        let mut numbered = names.iter().zip(first..);
        numbered.all(|(name, number)| *name == format!("{stem}{number}"))
    };
    !stem.is_empty() && (counts_from(0) || counts_from(1))
}

/// Whether the numbers of a line count up from 0 or from 1.
fn counts_up(line: Span) -> bool {
    [0, 1].into_iter().any(|first| {
        Numbers::of(line)
            .zip(first..)
            .all(|(number, expected)| number.value == expected)
    })
}

/// Whether different letters stand before the numbers, as in `b1 d2 a3 c4`. Those are no header.
fn names_squares(line: Span) -> bool {
    let mut letters = Numbers::of(line).map(|number| {
        let last = number.gap.chars().next_back();
        last.filter(char::is_ascii_alphabetic)
    });
    let first = letters.next();
    letters.any(|letter| Some(letter) != first)
}
