//! Runs of numbers that are written alike. The gaps between the numbers give the form.

use super::frame::Label;
use super::numbers::{Number, Numbers};
use super::prose::TELLING_ITEMS;
use super::symbols::{is_delimiter, is_filler, is_opener, is_wall, words};
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Each gap ends with a file's letter: `a2 b4 c1 d3`.
    Names,
    /// Two gaps take turns, whatever they are: `q(1,2) q(2,4)` or `{0: 1, 1: 3}`.
    Pairs,
    /// The gaps are only separators: `2, 4, 1, 3`.
    Columns,
}

pub(super) struct Run {
    pub form: Form,
    /// Rows and columns as they are written. A list of columns has each for its row too.
    pub items: Vec<(u32, u32)>,
    pub least: u32,
    pub most: u32,
}

impl Run {
    fn new(form: Form) -> Self {
        Self {
            form,
            items: Vec::new(),
            least: u32::MAX,
            most: 0,
        }
    }

    fn push(&mut self, (row, column): (u32, u32)) {
        (self.least, self.most) = (
            self.least.min(row).min(column),
            self.most.max(row).max(column),
        );
        self.items.push((row, column));
    }

    /// From its least number to its largest.
    fn range(&self) -> usize {
        self.most.saturating_sub(self.least) as usize + 1
    }

    /// Whether it is a whole board that has no room for this item, which then starts the next.
    fn ends_before(&self, (row, column): (u32, u32)) -> bool {
        let length = self.items.len();
        let is_whole = length >= TELLING_ITEMS && length == self.range() && self.least <= 1;
        is_whole && row.min(column) <= self.most
    }

    /// Takes the run that starts at the next number. `size` is the length that it should have.
    pub fn next(all: &mut Numbers, size: Option<usize>) -> Self {
        let forms: [fn(&mut Numbers) -> Self; 3] = [names, |it| pairs(it, 2), |it| pairs(it, 3)];
        for form in forms {
            let mut after = *all;
            let run = form(&mut after);
            let (length, is_ended) = (run.items.len(), after.is_closed() || after.ends_line());
            // Columns that are wrapped after every second look like pairs, with twice their range.
            let is_bare = || { *all }.skip(1).take(2).all(|it| is_separator(it.gap));
            let is_long = length >= TELLING_ITEMS || length > 1 && is_ended;
            if is_long && !(run.range() / 2 == length && is_bare()) {
                *all = after;
                return run;
            }
        }
        columns(all, size)
    }
}

fn is_loose(symbol: char) -> bool {
    is_filler(symbol) || is_delimiter(symbol)
}

fn is_separator(gap: &str) -> bool {
    gap.chars()
        .all(|symbol| is_loose(symbol) || is_wall(symbol))
}

/// Each square's rank and file, from 1. A queen's symbol may stand before its name.
fn names(numbers: &mut Numbers) -> Run {
    let mut run = Run::new(Form::Names);
    while let (Some(rank), after) = numbers.split() {
        let gap = rank
            .gap
            .trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
        let letters = &rank.gap[gap.len()..];
        let file = Label::of(letters).or_else(|| Label::of(letters.strip_prefix(['Q', 'q'])?));
        let Some(item) = file.map(|file| (rank.value, file.value as u32)) else {
            break;
        };
        let is_joint = |word| ["and", "Q", "♛", "♕", "-"].contains(&word);
        let is_joined = !gap.contains("\n\n") && !gap.contains(']') && words(gap).all(is_joint);
        // In `q1 = 2`, the name is a label.
        let is_label = after.rest.trim_start().starts_with(['=', ':']);
        if is_label || !(run.items.is_empty() || is_joined) || run.ends_before(item) {
            break;
        }
        run.push(item);
        *numbers = after;
    }
    run
}

/// The last two numbers of each item, while items of `period` numbers are written alike. A third
/// number counts the items.
fn pairs(numbers: &mut Numbers, period: usize) -> Run {
    let is_same = |one: &str, other: &str, is_ignored: fn(char) -> bool| {
        one.chars()
            .filter(|&c| !is_ignored(c))
            .eq(other.chars().filter(|&c| !is_ignored(c)))
    };
    let is_parted = |gap: &str| gap.contains("\n\n");
    let (mut run, mut model, mut between) = (Run::new(Form::Pairs), None, None);
    while let (Some(first), mut after) = numbers.split() {
        let one = if period == 3 {
            after.next()
        } else {
            Some(first)
        };
        let Some((one, other)) = one.zip(after.next()) else {
            break;
        };
        let (start, within): (u32, &str) = *model.get_or_insert((first.value, other.gap));
        let is_within = |it: Number| is_same(it.gap, within, |c| c != '\n' && is_filler(c));
        let follows = run.items.is_empty() || first.gap.ends_with(" and (") || {
            let between: &str = between.get_or_insert(first.gap);
            is_same(first.gap, between, is_loose) && is_parted(first.gap) == is_parted(between)
        };
        let count = start.saturating_add(run.items.len() as u32);
        let is_counted = period == 2 || first.value == count && !is_within(one);
        let is_wrapped = within.contains('\n') && !after.is_closed();
        let is_together = !within.contains(is_opener) && !is_wrapped;
        let is_pair = is_within(other) && !after.split().0.is_some_and(is_within);
        let item = (one.value, other.value);
        let item = if within.contains("row") {
            (item.1, item.0)
        } else {
            item
        };
        if !(follows && is_counted && is_together && is_pair) || run.ends_before(item) {
            break;
        }
        run.push(item);
        *numbers = after;
    }
    run
}

/// Numbers with only separators between them. The next line belongs to them only if the `size` has
/// room for it, or else if it repeats none of them.
fn columns(numbers: &mut Numbers, size: Option<usize>) -> Run {
    let is_labelled = numbers
        .split()
        .0
        .is_none_or(|first| !first.lead().is_empty());
    let (mut run, mut seen, mut last) = (Run::new(Form::Columns), HashSet::new(), line(numbers));
    let width = last.len();
    loop {
        last.iter().for_each(|&value| run.push((value, value)));
        let (known, mut after) = (run.items.len(), *numbers);
        let follows = |it: &Number| is_separator(it.gap) && !it.gap.contains("\n\n");
        let has_room = |it: &Number| size.map_or(!last.contains(&it.value), |size| known < size);
        let Some(next) = numbers.split().0.filter(follows).filter(has_room) else {
            return run;
        };
        seen.extend(std::mem::replace(&mut last, line(&mut after)));
        let is_new = last.iter().all(|value| !seen.contains(value));
        let fits = size.map_or(is_new, |size| known + last.len() <= size);
        // A lone number may be a size above a list, or a total or a label below it.
        let is_tail = if width == 1 {
            !is_labelled
        } else {
            next.value as usize <= known + 1
        };
        let goes_on = if last.len() == 1 {
            is_tail && after.ends_line()
        } else {
            width > 1
        };
        if !(fits && goes_on) {
            return run;
        }
        *numbers = after;
    }
}

/// The numbers up to the end of a line, of a bracket, or of a list among semicolons.
fn line(numbers: &mut Numbers) -> Vec<u32> {
    let Some(first) = numbers.next() else {
        return Vec::new();
    };
    let has_semicolons = numbers
        .split()
        .0
        .is_some_and(|second| second.gap.contains(';'));
    let (mut values, is_bracketed) = (vec![first.value], first.is_opened());
    while let (Some(Number { gap, value, .. }), after) = numbers.split() {
        let is_break = gap.contains('\n') && !is_bracketed || gap.contains(';') && !has_semicolons;
        // A year starts a date, and no list.
        if is_break || !(is_separator(gap) || gap == "-" && first.value < 1000) {
            break;
        }
        values.push(value);
        *numbers = after;
    }
    values
}
