//! Which runs of numbers are boards. What is not claimed here is left to the ledger.

use super::found::{Found, no_solution};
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
/// Words that stand with pairs, and name nothing else.
const NO_NAMES: &str = "q row col column x y r c is are at on list array position positions";

/// Enters the lists of some text.
pub(super) fn search<'a, T>(mut text: &'a str, to: &mut Ledger<'a, T>) -> Parsed<()> {
    let (mut numbers, mut lone) = (Numbers { rest: text }, None);
    while let (Some(first), _) = numbers.split() {
        // A number on a line of its own is the size of a list right below it.
        let (lead, gap) = (first.lead(), first.gap.trim_end_matches(first.lead()));
        let above = lone.take().filter(|_| !gap.contains(char::is_alphabetic));
        let run = Run::next(&mut numbers, above.or(to.n).or(to.size));
        let (at, length) = (
            before(onward(text, first.text), numbers.rest),
            run.items.len(),
        );
        let (is_lone, value) = (length == 1 && first.starts_line(), first.value as usize);
        let is_pair = run.form == Form::Pairs || length == 2 && first.is_opened();
        let name = lead
            .trim_start_matches("letting")
            .trim_matches([' ', '=', ':', '{', '"']);
        let is_meant = above == Some(length) || is_pair && says(name, &BLOCKED);
        if is_lone && lead.is_empty() && numbers.ends_line() && (2..100).contains(&value) {
            lone = Some(value);
        } else if is_lone && name.eq_ignore_ascii_case("n") {
            to.n = Some(value).filter(|_| first.value != OFF_BOARD);
        } else if is_meant || is_list(&run, first, numbers) {
            let named = check_name(before(text, at), is_pair && to.purpose.1.is_none());
            let found = named.and_then(|()| board(&run, first, at, above.or(to.n)));
            // With no size to go by, a queen off the board may be one of a larger board.
            let is_judged = |found: &Found| found.flaw.is_none() || to.size.is_some();
            let why = || no_solution(at, &format!("a queen unset or off {length}×{length}"));
            to.enter(
                at,
                found.and_then(|found| Some(found).filter(is_judged).ok_or_else(why)),
            )?;
            text = numbers.rest;
        }
    }
    Ok(())
}

/// Whether a run is meant as a board. `first` is its first number, and `after` follows it.
fn is_list(run: &Run, first: Number, after: Numbers) -> bool {
    let (length, next) = (run.items.len(), after.split().0.map_or("", |next| next.gap));
    let is_closed = first.is_opened() && after.is_closed();
    let name = first.lead().trim_end_matches(is_layout);
    let parts_lists = |gap: &str| {
        let is_bare = gap.chars().all(is_layout) && !gap.contains('\n') && gap != "][";
        is_bare && gap.starts_with(is_closer) && gap.ends_with(is_opener)
    };
    // A stray letter must not cut a list down to a shorter one.
    let is_slip = next.trim_matches([' ', ',']).len() == 1 && next.contains(char::is_alphabetic);
    if is_slip || run.form == Form::Columns && first.is_opened() && !is_closed {
        false
    } else if length >= TELLING_ITEMS {
        let is_far = |it: &&(u32, u32)| (2 * length as u32..OFF_BOARD).contains(&it.0.max(it.1));
        TELLING_ITEMS * run.items.iter().filter(is_far).count() <= length
            && (is_closed || run.least != OFF_BOARD)
    } else {
        let has_line = name.is_empty() && first.starts_line() && after.ends_line();
        let is_named = is_closed && name.ends_with([':', '=']);
        let is_apart = is_named || has_line && (is_closed || run.most > 0);
        let is_nested = parts_lists(first.gap) || name.is_empty() && parts_lists(next);
        is_closed && is_nested || is_apart && run.most as usize <= length
    }
}

fn says(name: &str, starts: &[&str]) -> bool {
    starts
        .iter()
        .any(|start| name.to_lowercase().starts_with(start))
}

/// Refuses a list that the `text` before it names as blocked squares, or as other than queens.
fn check_name(text: &str, must_say_queens: bool) -> Parsed<()> {
    let is_name = |it: &&str| {
        NO_NAMES
            .split(' ')
            .all(|word| !word.eq_ignore_ascii_case(it))
    };
    let words = |line| str::split(line, |c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
    let (above, line) = text.rsplit_once('\n').unwrap_or(("", text));
    let title = above
        .trim_end_matches(is_layout)
        .rsplit('\n')
        .next()
        .unwrap_or(above);
    let is_titled = !words(line).any(|it| is_name(&it)) && title.ends_with([':', '=']);
    let label = if is_titled {
        title
    } else {
        line.rsplit(", \"").next().unwrap_or(line)
    };
    // A title of several words is a sentence, and no name.
    let name = words(label)
        .rfind(is_name)
        .filter(|_| !is_titled || !title.contains(' '));
    let other = name.filter(|name| must_say_queens && !says(name, &QUEENS));
    let Some(name) = words(label).find(|it| says(it, &BLOCKED)).or(other) else {
        return Ok(());
    };
    let advice = "name queens `queen`, and draw blocked squares as *";
    Err(Fault::new(
        name,
        format!("`{name}` does not say queens: {advice}"),
    ))
}

/// The board of a run, which must have the `size` that the file gives.
fn board<'a>(run: &Run, first: Number, at: &'a str, size: Option<usize>) -> Parsed<Found<'a>> {
    let (Run { form, items, .. }, length) = (run, run.items.len());
    let zeros = items.iter().filter(|&&item| item == (0, 0)).count();
    let is_header = first.gap.ends_with("\n  ") || !first.is_opened() && at.starts_with("0,1,2");
    if let Some(size) = size.filter(|&size| size != length) {
        return Err(no_solution(
            at,
            &format!("{length} queens for the size {size}"),
        ));
    } else if length >= TELLING_ITEMS && zeros + 1 == length && (2..OFF_BOARD).contains(&run.most) {
        return Err(Fault::new(
            at,
            "this list of numbers may be a row with a numbered queen: use 1",
        ));
    } else if is_header && *form == Form::Columns && items.is_sorted() && !at.contains('\n') {
        return Err(Fault::new(
            at,
            "this labels columns, or is a wrong board: remove a header",
        ));
    }
    // A solution has either a 0 or its size among its numbers. With neither it has two queens in
    // one column, wherever they count from.
    let (least, size) = (
        u32::from(*form == Form::Names || run.least > 0),
        length as u32,
    );
    let place = |(&(row, column), index): (&(u32, u32), u32)| match form {
        Form::Names => (size.wrapping_sub(row), column - least),
        Form::Pairs => (row - least, column - least),
        Form::Columns => (index, column - least),
    };
    let found = Found::list(at, items.iter().zip(0..).map(place).collect());
    let stray = found
        .queens
        .iter()
        .position(|&(row, column)| row.max(column) >= size);
    Ok(Found {
        flaw: stray.map(|row| Flaw::OffBoard { row: row as u32 }),
        ..found
    })
}
