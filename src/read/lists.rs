//! Finding solutions among the numbers of a text, by the gaps between those.
//!
//! | List | Its gaps | Example |
//! |---|---|---|
//! | Names | Each ends with a file's letter | `a2 b4 c1 d3` |
//! | Pairs | Two take turns, whatever they are | `q(1,2) q(2,4)`, `{0: 1, 1: 3}` |
//! | Columns | Only separators | `2, 4, 1, 3` |

use super::findings::{Findings, Found, Kept, Kind};
use super::frame::Label;
use super::numbers::{Number, Numbers, OFF_BOARD, has_high_digit};
use super::prose::{FORMS, TELLING_ITEMS};
use super::queens::{Form, Queens};
use super::symbols::{is_closer, is_delimiter, is_filler, is_layout, is_opener, is_wall};
use super::text::{Fault, Parsed, before, push};

/// Hands on the lists in some prose. `declared` is the size that a line like `n = 8` gave.
pub(super) fn search<T: Kept>(
    mut text: &str,
    declared: &mut Option<usize>,
    found: &mut Findings<T>,
) -> Parsed<()> {
    let (mut numbers, mut size) = (Numbers { rest: text }, None);
    while let Some(first) = numbers.peek() {
        // A number on a line of its own is the size of a list right below it.
        let is_below = !first.gap.trim_end_matches(first.lead()).contains(char::is_alphabetic);
        let expected = size.take().filter(|_| is_below).or(*declared);
        let Some(list) = next(&mut numbers, first, expected)? else {
            let (lead, value) = (first.lead(), first.value as usize);
            let name = lead.trim_start_matches("letting").trim_end_matches("be");
            if first.starts_line() && name.trim_matches([' ', '=', ':']).eq_ignore_ascii_case("n") {
                *declared = Some(value).filter(|_| !first.gap.ends_with(['n', 'N']));
            } else if first.has_line(numbers) && (2..100).contains(&value) {
                size = Some(value);
                if numbers.peek().is_none() {
                    found.doubt(Fault::new(
                        first.text,
                        format!("no board follows the size {value}: {FORMS}"),
                    ));
                }
            }
            continue;
        };
        found.pass_over(before(text, list.text))?;
        text = numbers.rest;
        let is_near = list.is_near();
        for placement in list.placements(expected.filter(|_| list.size() > 1)) {
            match placement {
                Ok(it) => found.add(Kind::Notation, Found::Placement(it), list.text)?,
                Err(why) if list.is_set_apart => found.refuse(why, is_near)?,
                Err(why) => found.skip(why, is_near)?,
            }
        }
    }
    found.pass_over(text)
}

/// The list that starts at `first`, the next number. What has been read is passed in any case.
fn next<'a>(
    numbers: &mut Numbers<'a>,
    first: Number<'a>,
    size: Option<usize>,
) -> Parsed<Option<Queens<'a>>> {
    let name = first.lead().trim_end_matches(is_layout);
    let is_named = name.ends_with([':', '=']) || name.ends_with(" be");
    for (form, period) in [(Form::Names, 1), (Form::Pairs, 2), (Form::Pairs, 3), (Form::Columns, 1)]
    {
        let mut after = *numbers;
        let values = match form {
            Form::Names => names(&mut after)?,
            Form::Pairs => pairs(&mut after, period)?,
            Form::Columns => columns(&mut after, size)?,
        };
        let is_closed = after.rest.trim_start().starts_with(is_closer);
        let is_set_apart = (name.is_empty() || is_named) && (is_closed || after.ends_line());
        let text = before(first.onward, after.rest);
        let list = Queens { text, form, values, is_set_apart };
        let is_bare = is_set_apart && !text.contains(char::is_alphabetic);
        // A stray letter must not cut a list down to a shorter one.
        let is_cut = after.peek().is_some_and(|it| {
            !it.starts_line()
                && it.gap.trim_matches(is_loose).len() == 1
                && it.gap.contains(char::is_alphabetic)
        });
        let is_list = match list.size() {
            0 => false,
            _ if is_cut => false,
            1 => text == "1" && first.has_line(after),
            2..TELLING_ITEMS => {
                has_high_digit(text)
                    && is_bare
                    && period < 3
                    && (is_closed || !is_named && first.starts_line())
            }
            _ => has_high_digit(text),
        };
        // Columns that are wrapped after every second look like pairs, but have twice their range.
        let is_wrapped = is_bare
            && !text.contains(is_opener)
            && !text.contains(':')
            && list.range() / 2 == list.size();
        if form == Form::Columns || (is_list || list.size() >= TELLING_ITEMS) && !is_wrapped {
            *numbers = after;
            return Ok(is_list.then_some(list));
        }
    }
    Ok(None)
}

fn is_loose(symbol: char) -> bool {
    is_filler(symbol) || is_delimiter(symbol)
}

/// Each square's rank and file, from 1. A queen's symbol may stand before its name.
fn names(numbers: &mut Numbers) -> Parsed<Vec<u32>> {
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
        push(&mut values, rank.value, rank.text)?;
        push(&mut values, file.value as u32, rank.text)?;
        *numbers = after;
    }
    Ok(values)
}

/// The last two numbers of each item, while items of `period` numbers are written alike. A third
/// number counts the items.
fn pairs(numbers: &mut Numbers, period: usize) -> Parsed<Vec<u32>> {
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
        let count = start.saturating_add(values.len() as u32 / 2);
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
        for number in if within.contains("row") { [other, one] } else { [one, other] } {
            push(&mut values, number.value, number.text)?;
        }
        *numbers = after;
    }
    Ok(values)
}

/// Numbers with only separators between them. A line end or a new semicolon ends them, unless they
/// are in brackets or still too few for the largest among them.
fn columns(numbers: &mut Numbers, size: Option<usize>) -> Parsed<Vec<u32>> {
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
    let (mut values, mut largest, mut least) = (vec![first.value], first.value, first.value);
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
        push(&mut values, next.value, next.text)?;
        *numbers = after;
    }
    Ok(values)
}
