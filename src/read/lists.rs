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
use super::parameters::statement;
use super::prose::{TELLING_ITEMS, is_name, unread_board};
use super::symbols::{is_closer, is_delimiter, is_filler, is_layout, is_opener, is_wall, words};
use super::text::{Fault, Parsed, before, push};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Names,
    /// With the count of numbers in each item.
    Pairs(usize),
    Columns,
}

/// Rows and columns as they are written. A list of columns has each for its row too.
type Written = Vec<(u32, u32)>;

/// Hands on the lists in some prose, and what else in it could be a board.
pub(super) fn search<T>(mut text: &str, found: &mut Findings<T>) -> Parsed<()> {
    let (mut numbers, mut lone) = (Numbers { rest: text }, None);
    while let Some(first) = numbers.peek() {
        let (lead, value) = (first.lead(), first.value as usize);
        // A number on a line of its own is the size of a list right below it.
        let is_below = !first.gap.trim_end_matches(lead).contains(char::is_alphabetic);
        let size = lone.take().filter(|_| is_below).or(found.seen.declared_size);
        if let Some(list) = List::next(&mut numbers, first, size)? {
            unread_board(before(text, list.text)).map_or(Ok(()), |why| found.skip(why, true))?;
            text = numbers.rest;
            let below = text.strip_prefix('\n').and_then(|rest| rest.lines().next());
            let is_unread_row = |line: &str| line.contains('.') && unread_board(line).is_some();
            if Label::of_columns(list.text).is_some() && below.is_some_and(is_unread_row) {
                let why = "this labels columns, but no board follows it";
                found.skip(Fault::new(list.text, why), true)?;
                continue;
            }
            list.hand_on(size, found)?;
        } else if first.starts_line() && matches!(statement(lead), Some(("n" | "N", ""))) {
            found.seen.declared_size = Some(value);
        } else if first.has_line() && lead.is_empty() && (2..100).contains(&value) {
            lone = Some(value);
            let why = || Fault::new(first.text, format!("no board follows the size {value}"));
            numbers.peek().map_or_else(|| found.skip(why(), false), |_| Ok(()))?;
        }
    }
    unread_board(text).map_or(Ok(()), |why| found.skip(why, true))
}

/// It may hold several solutions, or none.
struct List<'a> {
    text: &'a str,
    form: Form,
    queens: Written,
    /// From its least number to its largest.
    range: usize,
    /// Whether it has a line or a name of its own, and so was surely meant as a list.
    is_set_apart: bool,
}

impl<'a> List<'a> {
    /// The list that starts at `first`, the next number. What has been read is passed in any case.
    fn next(all: &mut Numbers<'a>, first: Number<'a>, size: Option<usize>) -> Parsed<Option<Self>> {
        let name = first.lead().trim_end_matches(is_layout);
        for form in [Form::Names, Form::Pairs(2), Form::Pairs(3), Form::Columns] {
            let mut after = *all;
            let queens = match form {
                Form::Names => names(&mut after)?,
                Form::Pairs(period) => pairs(&mut after, period)?,
                Form::Columns => columns(&mut after, size)?,
            };
            let values = || queens.iter().flat_map(|&(row, column)| [row, column]);
            let Some((least, most)) = values().min().zip(values().max()) else { continue };
            let (text, range) = (before(first.onward, after.rest), (most - least) as usize + 1);
            let is_closed = first.is_opened() && after.rest.trim_start().starts_with(is_closer);
            let is_ended = is_closed || after.ends_line();
            let is_set_apart = (name.is_empty() || is_name(name)) && is_ended;
            let is_bare = is_set_apart && !text.contains(char::is_alphabetic);
            let is_plain = is_closed || name.is_empty() && first.starts_line();
            let is_list = match queens.len() {
                // A stray letter must not cut a list down to a shorter one.
                _ if after.peek().is_some_and(is_after_letter) => false,
                1 if is_closed => ["0", "1"].contains(&text) && (first.has_line() || is_name(name)),
                1 => text == "1" && first.has_line(),
                2 | 3 => has_high_digit(text) && is_bare && is_plain && form != Form::Pairs(3),
                // After a name, ones and zeros are more likely a row.
                _ => has_high_digit(text) || is_set_apart && (name.is_empty() || least > 0),
            };
            // Columns that are wrapped after every second look like pairs, with twice their range.
            let is_wrapped = range / 2 == queens.len() && !text.contains(['(', '[', '{', ':']);
            let is_long = is_list || queens.len() >= TELLING_ITEMS;
            if form == Form::Columns || is_long && !(is_bare && is_wrapped) {
                *all = after;
                return Ok(is_list.then_some(Self { text, form, queens, range, is_set_apart }));
            }
        }
        Ok(None)
    }

    /// A solution has as many different numbers as queens, so a multiple of that many pairs is
    /// several, however they are laid out. `given` is the size that the file gives.
    fn hand_on<T>(&self, given: Option<usize>, found: &mut Findings<T>) -> Parsed<()> {
        let (&Self { text: at, form, range, .. }, all) = (self, self.queens.len());
        let is_several = form != Form::Columns && range >= TELLING_ITEMS && all % range == 0;
        let size = if is_several { range } else { all };
        let runs_on = form == Form::Columns && at.contains('\n');
        for written in self.queens.chunks(size) {
            // A solution has either a 0 or its size among its numbers. With neither it has two
            // queens in one column, wherever they count from.
            let has_zero = written.iter().any(|&(row, column)| row == 0 || column == 0);
            let (first, mut queens) = (u32::from(form == Form::Names || !has_zero), Vec::new());
            for (&(row, column), index) in written.iter().zip(0..) {
                let (row, column) = (row.wrapping_sub(first), column.wrapping_sub(first));
                match form {
                    _ if row.max(column) as usize >= size => {}
                    Form::Names => push(&mut queens, (size as u32 - 1 - row, column), at)?,
                    Form::Pairs(_) => push(&mut queens, (row, column), at)?,
                    Form::Columns => push(&mut queens, (index, column), at)?,
                }
            }
            // It may be a solution with a slip, or one that has run into the next.
            let strays = size - queens.len();
            let is_near = size >= TELLING_ITEMS && (TELLING_ITEMS * strays <= size || runs_on);
            let board = match given.filter(|&given| given != size && size > 1) {
                Some(given) => Err(no_solution(at, &format!("{size} queens for the size {given}"))),
                None if strays > 0 => Err(no_solution(at, &format!("a queen off {size}×{size}"))),
                None => Ok(Found { at, size, queens, blocked: Vec::new(), is_list: true }),
            };
            match board {
                Err(why) if !self.is_set_apart => found.skip(why, is_near)?,
                board => found.notation(board, is_near)?,
            }
        }
        Ok(())
    }
}

fn is_after_letter(number: Number) -> bool {
    let gap = number.gap.trim_matches(is_loose);
    !number.starts_line() && gap.len() == 1 && gap.contains(char::is_alphabetic)
}

fn is_loose(symbol: char) -> bool {
    is_filler(symbol) || is_delimiter(symbol)
}

/// Each square's rank and file, from 1. A queen's symbol may stand before its name.
fn names(numbers: &mut Numbers) -> Parsed<Written> {
    let mut values = Vec::new();
    while let (Some(rank), after) = numbers.split() {
        let gap = rank.gap.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
        let letters = &rank.gap[gap.len()..];
        let file = Label::of(letters).or_else(|| Label::of(letters.strip_prefix(['Q', 'q'])?));
        let is_joint = |word| ["and", "Q", "♛", "♕", "-"].contains(&word);
        let is_joined = !gap.contains("\n\n") && !gap.contains(']') && words(gap).all(is_joint);
        // In `q1 = 2`, the name is a label.
        let is_label = after.rest.trim_start().starts_with(['=', ':']);
        let is_next = !is_label && (values.is_empty() || is_joined);
        let Some(file) = file.filter(|_| is_next) else { break };
        push(&mut values, (rank.value, file.value as u32), rank.text)?;
        *numbers = after;
    }
    Ok(values)
}

/// The last two numbers of each item, while items of `period` numbers are written alike. A third
/// number counts the items.
fn pairs(numbers: &mut Numbers, period: usize) -> Parsed<Written> {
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
        let is_boxed = is_closed && one.is_opened() && is_same(other.gap, within, is_loose);
        let is_pair = (is_within(other) || is_boxed) && !after.peek().is_some_and(is_within);
        if !(follows && is_counted && is_together && is_pair) {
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
fn columns(numbers: &mut Numbers, size: Option<usize>) -> Parsed<Written> {
    let is_separator = |gap: &str| gap.chars().all(|c| is_loose(c) || is_wall(c));
    let Some(first) = numbers.next() else { return Ok(Vec::new()) };
    // A year starts a date, and no list.
    let is_separator = |gap: &str| is_separator(gap) || gap == "-" && first.value < 1000;
    let has_semicolons = numbers.peek().is_some_and(|second| second.gap.contains(';'));
    // Among the first few of a list with one number to a line, some is more than a 1×1 board's.
    let below = || { *numbers }.take(3).filter(|it| it.starts_line() && is_separator(it.gap));
    let is_column = below().count() == 3 && below().chain([first]).any(|it| it.value > 1);
    // After words, a few numbers are statistics and no start of a wrapped list.
    let fewest = if first.lead().is_empty() { 2 } else { TELLING_ITEMS };
    let (is_bracketed, mut is_wrapped) = (first.is_opened(), is_column);
    let (mut largest, mut least) = (first.value, first.value);
    let mut values = vec![(first.value, first.value)];
    while let (Some(next), after) = numbers.split() {
        let is_break =
            next.starts_line() && !is_bracketed || next.gap.contains(';') && !has_semicolons;
        let needed = size.unwrap_or((largest as usize).saturating_add((least == 0).into()));
        // The start of a wrapped list may look whole, until its 0 or a larger number comes.
        let is_new = next.value < least || next.value > largest && next.value / 2 < largest;
        let is_short = values.len() < needed.max(2) && (is_wrapped || values.len() >= fewest);
        let goes_on = is_short && largest != OFF_BOARD || is_wrapped && size.is_none() && is_new;
        if !is_separator(next.gap) || is_break && (!goes_on || next.gap.contains("\n\n")) {
            break;
        }
        (largest, least) = (largest.max(next.value), least.min(next.value));
        is_wrapped |= is_break;
        push(&mut values, (next.value, next.value), next.text)?;
        *numbers = after;
    }
    Ok(values)
}
