//! Which runs of numbers are boards. What is not claimed here is left to the ledger.

use super::found::{Found, Origin, no_solution};
use super::ledger::Ledger;
use super::numbers::{Number, Numbers, OFF_BOARD};
use super::prose::TELLING_ITEMS;
use super::runs::{Form, Run};
use super::symbols::{is_closer, is_layout, is_opener};
use super::text::{Fault, Parsed, before, onward};
use crate::solutions::Flaw;

/// How names start if they say queens, and if they say blocked squares.
const QUEENS: [&str; 4] = ["queen", "sol", "answer", "init"];
const BLOCKED: [&str; 5] = ["block", "hole", "forbid", "obstacle", "reserved"];
/// Words that stand with pairs, and name nothing.
const NO_NAMES: &str = "row col column x y r c is are at on list array position positions";

#[derive(Default)]
pub(super) struct Lists {
    /// The size that a line like `n = 8` gave.
    declared: Option<usize>,
    /// The length of the latest list, if no line above it gave that.
    unannounced: Option<usize>,
}

impl Lists {
    pub fn search<'a, T>(&mut self, mut text: &'a str, to: &mut Ledger<'a, T>) -> Parsed<()> {
        let (mut numbers, mut lone) = (Numbers { rest: text }, None::<Number>);
        while let (Some(first), _) = numbers.split() {
            // A number on a line of its own is the size of a list right below it.
            let (lead, gap) = (first.lead(), first.gap.trim_end_matches(first.lead()));
            let above = lone.take().filter(|_| !gap.contains(char::is_alphabetic));
            let size = above.map(|it| it.value as usize).or(self.declared);
            let run = Run::next(&mut numbers, size.or(to.size));
            let (at, length) = (before(onward(text, first.text), numbers.rest), run.items.len());
            let is_lone = length == 1 && first.starts_line();
            let is_pair = run.form == Form::Pairs || length == 2 && first.is_opened();
            let name = lead.trim_start_matches("letting ").trim_end_matches([' ', '=', ':']);
            if is_lone && lead.is_empty() && numbers.ends_line() && (2..100).contains(&first.value)
            {
                lone = Some(first);
            } else if is_lone && name.eq_ignore_ascii_case("n") {
                self.declared = Some(first.value as usize);
            } else if is_list(&run, first, numbers)
                || above.is_some() && size == Some(length)
                || is_pair && says(name, &BLOCKED)
            {
                // After a list of this size that had no such line, it may be a list cut short.
                let is_size = size == Some(length) && self.unannounced != size;
                if let Some(above) = above.filter(|_| is_size) {
                    to.claim(above.text)?;
                }
                self.unannounced = above.is_none().then_some(length);
                let named = check_header(&run, first, at)
                    .and(check_name(before(text, at), is_pair && !to.is_check()));
                to.enter(at, named.and_then(|()| board(&run, at, size, to.size)))?;
                text = numbers.rest;
            }
        }
        Ok(())
    }
}

/// Whether a run is meant as a board. `first` is its first number, and `after` follows it.
fn is_list(run: &Run, first: Number, after: Numbers) -> bool {
    let (length, next) = (run.items.len(), after.split().0);
    let largest = || run.items.iter().map(|&(row, column)| row.max(column) as usize);
    let is_closed = first.is_opened() && after.is_closed();
    let name = first.lead().trim_end_matches(is_layout);
    let parts_lists = |Number { gap, .. }| {
        let is_bare = gap.chars().all(is_layout) && !gap.contains('\n') && gap != "][";
        is_bare && gap.starts_with(is_closer) && gap.ends_with(is_opener)
    };
    // A stray letter must not cut a list down to a shorter one.
    let is_slip = |Number { gap, .. }| {
        let word = gap.trim_matches([' ', ',']);
        word.len() == 1 && word.contains(char::is_alphabetic)
    };
    if next.is_some_and(is_slip) || run.form == Form::Columns && first.is_opened() && !is_closed {
        false
    } else if is_closed && (parts_lists(first) || name.is_empty() && next.is_some_and(parts_lists))
    {
        true
    } else if length >= TELLING_ITEMS {
        let far = largest().filter(|&it| it > 2 * length && it != OFF_BOARD as usize).count();
        TELLING_ITEMS * far <= length && (is_closed || run.least != OFF_BOARD)
    } else {
        let has_line = name.is_empty() && first.starts_line() && after.ends_line();
        let is_boxed = is_closed && (has_line || name.ends_with([':', '=']));
        largest().all(|it| it <= length) && (is_boxed || has_line && run.most > 0)
    }
}

/// Refuses numbers that count up, if they are indented or parted as a table's header is.
fn check_header(run: &Run, first: Number, at: &str) -> Parsed<()> {
    let is_header =
        first.lead().is_empty() && (first.gap.ends_with("\n  ") || at.starts_with("0,1,2,3"));
    let counts_up = run.form == Form::Columns && run.items.is_sorted_by(|one, other| one < other);
    let why = "this labels columns, or else is a wrong board: remove it if it is a header";
    if is_header && counts_up { Err(Fault::new(at, why)) } else { Ok(()) }
}

fn says(name: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| name.to_lowercase().trim_start_matches(is_layout).starts_with(start))
}

/// Refuses a list that the `text` before it names as blocked squares, or as other than queens.
fn check_name(text: &str, must_say_queens: bool) -> Parsed<()> {
    let is_name = |word: &&str| {
        !word.is_empty() && !NO_NAMES.split(' ').any(|it| it.eq_ignore_ascii_case(word))
    };
    let names = |line| str::split(line, |symbol: char| !symbol.is_alphabetic()).filter(is_name);
    let (above, line) = text.rsplit_once('\n').unwrap_or(("", text));
    let title =
        above.trim_end_matches(is_layout).rsplit('\n').next().filter(|it| it.ends_with([':', '=']));
    // A title of several words is a sentence, and no name.
    let name = names(line)
        .last()
        .or(title.filter(|it| names(it).count() == 1).and_then(|it| names(it).next()));
    let is_other =
        |name: &&str| must_say_queens && !says(name, &QUEENS) && !name.eq_ignore_ascii_case("q");
    let label = if names(line).next().is_some() { line.rsplit(',').next() } else { title };
    let blocked = label.and_then(|label| names(label).find(|name| says(name, &BLOCKED)));
    blocked.or(name.filter(is_other)).map_or(Ok(()), |name| {
        Err(Fault::new(
            name,
            format!("`{name}` does not say queens: rename them, or draw blocked squares as *"),
        ))
    })
}

/// The board of a run. The file has `given` its size, or the caller has `wanted` one.
fn board<'a>(
    run: &Run,
    at: &'a str,
    given: Option<usize>,
    wanted: Option<usize>,
) -> Parsed<Found<'a>> {
    let (Run { form, items, .. }, length) = (run, run.items.len());
    let zeros = items.iter().filter(|&&item| item == (0, 0)).count();
    if let Some(size) = given.filter(|&size| size != length && wanted.is_none()) {
        return Err(no_solution(at, &format!("{length} queens for the size {size}")));
    } else if length >= TELLING_ITEMS && zeros + 1 == length && (2..OFF_BOARD).contains(&run.most) {
        return Err(no_solution(at, "zeros around what may be a numbered queen"));
    }
    // A solution has either a 0 or its size among its numbers. With neither it has two queens in
    // one column, wherever they count from.
    let (first, size) = (u32::from(*form == Form::Names || run.least > 0), length as u32);
    let place = |(&(row, column), index): (&(u32, u32), u32)| match form {
        Form::Names => (size.wrapping_sub(row), column - first),
        Form::Pairs => (row - first, column - first),
        Form::Columns => (index, column - first),
    };
    let queens: Vec<_> = items.iter().zip(0..).map(place).collect();
    let stray = queens.iter().position(|&(row, column)| row.max(column) >= size);
    if stray.is_some() && wanted.is_none() {
        return Err(no_solution(at, &format!("{size} queens, and one off {size}×{size}")));
    }
    let flaw = stray.map(|row| Flaw::OffBoard { row: row as u32 });
    Ok(Found { queens, flaw, ..Found::new(at, length, Origin::List) })
}
