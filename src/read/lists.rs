//! Finding solutions among the numbers of a text, by the gaps between those.
//!
//! | List | Its gaps | Example |
//! |---|---|---|
//! | Names | Each ends with a file's letter | `a2 b4 c1 d3` |
//! | Pairs | Two take turns, whatever they are | `q(1,2) q(2,4)`, `{0: 1, 1: 3}` |
//! | Columns | Only separators | `2, 4, 1, 3` |

use super::findings::Findings;
use super::found::{Found, no_solution};
use super::frame::Label;
use super::numbers::{Number, Numbers, OFF_BOARD, has_high_digit};
use super::parameters::{is_size, statement};
use super::prose::{FORMS, TELLING_ITEMS, is_name, unread_board};
use super::symbols::{is_closer, is_delimiter, is_filler, is_layout, is_opener, is_wall};
use super::text::{Fault, Parsed, before, push};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Names,
    /// With the count of numbers in each item.
    Pairs(usize),
    Columns,
}

/// It may hold several solutions, or none.
struct List<'a> {
    text: &'a str,
    form: Form,
    /// Rows and columns as they are written. A list of columns has each for its row too.
    queens: Vec<(u32, u32)>,
    /// From its least number to its largest.
    range: usize,
    /// Whether it has a line or a name of its own, and so was surely meant as a list.
    is_set_apart: bool,
}

/// Hands on the lists in some prose. `declared` is the size that a line like `n = 8` gave.
pub(super) fn search<T>(
    mut text: &str,
    declared: &mut Option<usize>,
    found: &mut Findings<T>,
) -> Parsed<()> {
    let (mut numbers, mut size) = (Numbers { rest: text }, None);
    while let Some(first) = numbers.peek() {
        // A number on a line of its own is the size of a list right below it.
        let is_below = !first.gap.trim_end_matches(first.lead()).contains(char::is_alphabetic);
        let (expected, value) =
            (size.take().filter(|_| is_below).or(*declared), first.value as usize);
        if let Some(list) = List::next(&mut numbers, first, expected)? {
            unread_board(before(text, list.text)).map_or(Ok(()), |why| found.skip(why, true))?;
            text = numbers.rest;
            list.hand_on(expected, found)?;
        } else if first.starts_line()
            && statement(first.lead()).is_some_and(|it| is_size(it.0) && it.1.is_empty())
        {
            *declared = Some(value);
        } else if first.has_line(numbers) && first.lead().is_empty() && (2..100).contains(&value) {
            size = Some(value);
            let why =
                || Fault::new(first.text, format!("no board follows the size {value}: {FORMS}"));
            numbers.peek().map_or_else(|| found.skip(why(), false), |_| Ok(()))?;
        }
    }
    unread_board(text).map_or(Ok(()), |why| found.skip(why, true))
}

impl<'a> List<'a> {
    /// The list that starts at `first`, the next number. What has been read is passed in any case.
    fn next(
        numbers: &mut Numbers<'a>,
        first: Number<'a>,
        size: Option<usize>,
    ) -> Parsed<Option<Self>> {
        let name = first.lead().trim_end_matches(is_layout);
        for form in [Form::Names, Form::Pairs(2), Form::Pairs(3), Form::Columns] {
            let mut after = *numbers;
            let queens = match form {
                Form::Names => names(&mut after)?,
                Form::Pairs(period) => pairs(&mut after, period)?,
                Form::Columns => columns(&mut after, size)?,
            };
            let values = || queens.iter().flat_map(|&(row, column)| [row, column]);
            let Some((least, most)) = values().min().zip(values().max()) else { continue };
            let (text, range) = (before(first.onward, after.rest), (most - least) as usize + 1);
            let is_closed = after.rest.trim_start().starts_with(is_closer);
            let is_set_apart =
                (name.is_empty() || is_name(name)) && (is_closed || after.ends_line());
            let is_bare = is_set_apart && !text.contains(char::is_alphabetic);
            // A stray letter must not cut a list down to a shorter one.
            let is_letter = |gap: &str| gap.len() == 1 && gap.contains(char::is_alphabetic);
            let is_cut = after
                .peek()
                .is_some_and(|it| !it.starts_line() && is_letter(it.gap.trim_matches(is_loose)));
            let is_list = !is_cut
                && match queens.len() {
                    1 => (text == "1" || text == "0" && is_closed) && first.has_line(after),
                    2..TELLING_ITEMS => {
                        let has_own_line = name.is_empty() && first.starts_line();
                        has_high_digit(text)
                            && is_bare
                            && form != Form::Pairs(3)
                            && (is_closed || has_own_line)
                    }
                    // After a name, ones and zeros are more likely a row.
                    _ => has_high_digit(text) || is_set_apart && (name.is_empty() || least > 0),
                };
            // Columns that are wrapped after every second look like pairs, but have twice their range.
            let is_wrapped = is_bare
                && !text.contains(|c| is_opener(c) || c == ':')
                && range / 2 == queens.len();
            if form == Form::Columns || (is_list || queens.len() >= TELLING_ITEMS) && !is_wrapped {
                *numbers = after;
                return Ok(is_list.then_some(Self { text, form, queens, range, is_set_apart }));
            }
        }
        Ok(None)
    }

    /// A solution has as many different numbers as queens, so a multiple of that many pairs is
    /// several, however they are laid out. `expected` is the size that the file gives.
    fn hand_on<T>(&self, expected: Option<usize>, found: &mut Findings<T>) -> Parsed<()> {
        let Self { text, form, ref queens, range, .. } = *self;
        let is_several =
            form != Form::Columns && range >= TELLING_ITEMS && queens.len().is_multiple_of(range);
        let size = if is_several { range } else { queens.len() };
        for written in queens.chunks(size) {
            // A solution has either a 0 or its size among its numbers. With neither it has two
            // queens in one column, wherever they count from.
            let has_zero = written.iter().any(|&(row, column)| row == 0 || column == 0);
            let first = u32::from(form == Form::Names || !has_zero);
            let mut queens = Vec::new();
            for (&(row, column), index) in written.iter().zip(0..) {
                let (row, column) = (row.wrapping_sub(first), column.wrapping_sub(first));
                match form {
                    _ if row.max(column) as usize >= size => {}
                    Form::Names => push(&mut queens, (size as u32 - 1 - row, column), text)?,
                    Form::Pairs(_) => push(&mut queens, (row, column), text)?,
                    Form::Columns => push(&mut queens, (index, column), text)?,
                }
            }
            let flaw = match expected.filter(|&expected| expected != size && size > 1) {
                Some(expected) => format!("{size} queens for the size {expected}"),
                None if queens.len() < size => {
                    format!("{size} queens, not all on a board of that size")
                }
                None => {
                    found.notation(&Found {
                        at: text,
                        size,
                        queens,
                        blocked: Vec::new(),
                        is_list: true,
                    })?;
                    continue;
                }
            };
            // It may be a solution with a slip, or one that has run into the next.
            let is_near = TELLING_ITEMS * (size - queens.len()) <= size
                || form == Form::Columns && text.contains('\n');
            let pass = if self.is_set_apart { Findings::refuse } else { Findings::skip };
            pass(found, no_solution(text, &flaw), is_near && size >= TELLING_ITEMS)?;
        }
        Ok(())
    }
}

fn is_loose(symbol: char) -> bool {
    is_filler(symbol) || is_delimiter(symbol)
}

/// Each square's rank and file, from 1. A queen's symbol may stand before its name.
fn names(numbers: &mut Numbers) -> Parsed<Vec<(u32, u32)>> {
    let mut values = Vec::new();
    while let (Some(rank), after) = numbers.split() {
        let gap = rank.gap.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
        let letters = &rank.gap[gap.len()..];
        let file = Label::of(letters).or_else(|| Label::of(letters.strip_prefix(['Q', 'q'])?));
        let is_joint = |word| ["", "and", "Q", "♛", "♕", "-"].contains(&word);
        let is_apart =
            gap.contains("\n\n") || gap.contains(']') || !gap.split(is_layout).all(is_joint);
        // In `q1 = 2`, the name is a label.
        let is_label = after.rest.trim_start().starts_with(['=', ':']);
        let Some(file) = file.filter(|_| !is_label && (values.is_empty() || !is_apart)) else {
            break;
        };
        push(&mut values, (rank.value, file.value as u32), rank.text)?;
        *numbers = after;
    }
    Ok(values)
}

/// The last two numbers of each item, while items of `period` numbers are written alike. A third
/// number counts the items.
fn pairs(numbers: &mut Numbers, period: usize) -> Parsed<Vec<(u32, u32)>> {
    let is_same = |one: &str, other: &str, is_ignored: fn(char) -> bool| {
        one.chars().filter(|&c| !is_ignored(c)).eq(other.chars().filter(|&c| !is_ignored(c)))
    };
    let (mut values, mut model, mut between) = (Vec::new(), None, None);
    while let (Some(first), mut after) = numbers.split() {
        let one = if period == 3 { after.next() } else { Some(first) };
        let Some((one, other)) = one.zip(after.next()) else { break };
        let (start, within): (u32, &str) = *model.get_or_insert((first.value, other.gap));
        let is_within = |it: Number| is_same(it.gap, within, |c| c != '\n' && is_filler(c));
        let follows = values.is_empty() || first.gap.ends_with(" and (") || {
            let between: &str = between.get_or_insert(first.gap);
            is_same(first.gap, between, is_loose)
                && first.gap.contains("\n\n") == between.contains("\n\n")
        };
        let count = start.saturating_add(values.len() as u32);
        let is_counted = period == 2 || first.value == count && !is_within(one);
        let is_closed = after.rest.trim_start().starts_with(is_closer);
        let is_together = !within.contains(is_opener) && (is_closed || !within.contains('\n'));
        // In its own brackets, a pair may be spaced and wrapped in any way.
        let is_alike = is_within(other)
            || is_closed && one.lead().ends_with(is_opener) && is_same(other.gap, within, is_loose);
        if !(follows && is_counted && is_together && is_alike)
            || after.peek().is_some_and(is_within)
        {
            break;
        }
        let [row, column] = if within.contains("row") { [other, one] } else { [one, other] };
        push(&mut values, (row.value, column.value), one.text)?;
        *numbers = after;
    }
    Ok(values)
}

/// Numbers with only separators between them. A line end or a new semicolon ends them, unless they
/// are in brackets or still too few for the largest among them.
fn columns(numbers: &mut Numbers, size: Option<usize>) -> Parsed<Vec<(u32, u32)>> {
    let is_separator = |gap: &str| gap.chars().all(|c| is_loose(c) || is_wall(c));
    let Some(first) = numbers.next() else { return Ok(Vec::new()) };
    // A year starts a date, and no list.
    let is_separator = |gap: &str| is_separator(gap) || gap == "-" && first.value < 1000;
    let is_bracketed = first.gap.trim_end_matches(is_filler).ends_with(is_opener);
    let has_semicolons = numbers.peek().is_some_and(|second| second.gap.contains(';'));
    // Among the first few of a list with one number to a line, some is more than a 1×1 board's.
    let below = { *numbers }.take(3).take_while(|it| it.starts_line() && is_separator(it.gap));
    let (lines, most) =
        below.fold((1, first.value), |(lines, most), it| (lines + 1, most.max(it.value)));
    let is_column = lines == TELLING_ITEMS && most > 1;
    let (mut values, mut largest, mut least) =
        (vec![(first.value, first.value)], first.value, first.value);
    let mut is_wrapped = false;
    while let (Some(mut next), mut after) = numbers.split() {
        // R starts each line with the number of its first item.
        let is_index = next.lead() == "[" && next.value as usize == values.len() + 1;
        if is_index
            && after.rest.starts_with("] ")
            && let Some(item) = after.next()
        {
            next = Number { gap: "\n", ..item };
        }
        let is_break =
            next.starts_line() && !is_bracketed || next.gap.contains(';') && !has_semicolons;
        let needed = size.unwrap_or((largest as usize).saturating_add((least == 0).into()));
        // The start of a wrapped list may look whole, until its 0 or a larger number comes.
        let is_new = next.value < least || next.value > largest && next.value / 2 < largest;
        let extends = (is_wrapped || is_column) && size.is_none() && is_new;
        let is_short =
            values.len() < needed.max(2) && largest != OFF_BOARD && (values.len() > 1 || is_column);
        let goes_on = (is_short || extends) && !next.gap.contains("\n\n");
        if !is_separator(next.gap) || is_break && !goes_on {
            break;
        }
        (largest, least) = (largest.max(next.value), least.min(next.value));
        is_wrapped |= is_break;
        push(&mut values, (next.value, next.value), next.text)?;
        *numbers = after;
    }
    Ok(values)
}
