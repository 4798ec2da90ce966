//! Which sequences of numbers are meant as boards. `scanner` calls [`search`] for the text between
//! pictures. What is not claimed here is judged at the end, by `unclaimed`.

use super::error::Parsed;
use super::findings::Findings;
use super::found::no_whole_solution;
use super::list_board::{WrittenList, starts_with_blocked_word};
use super::mode::{BoardResult, Mode};
use super::numbers::{Numbers, OFF_BOARD};
use super::prose::MIN_TELLING_ITEMS;
use super::sequence::{Notation, Sequence};
use super::span::Span;
use super::square_mentions::refusal_of_squares;
use super::symbols::{is_closer, is_layout, is_opener};

/// Enters the lists of some text, and the sizes that it states.
pub(super) fn search<'a, T: BoardResult>(
    text: Span<'a>,
    findings: &mut Findings<'a, T>,
) -> Parsed<()> {
    let mut numbers = Numbers::of(text);
    let mut unclaimed = text;
    let mut latest_size_line = None;
    while let Some(first) = numbers.peek() {
        // A size line counts only for a list right below it.
        let lines_between = first.gap.before(first.lead().start());
        let size_above = latest_size_line
            .take()
            .filter(|_| !lines_between.contains(char::is_alphabetic));
        let stated_size = size_above.or(findings.stated_size());
        let expected_size = stated_size.or(findings.wanted_size());
        let sequence = Sequence::read(&mut numbers, expected_size);
        let list = WrittenList {
            sequence,
            first,
            span: text.within(first.span.start()..numbers.rest.start()),
            before: unclaimed.before(first.span.start()),
            after: numbers,
        };
        if is_size_line(&list) {
            latest_size_line = Some(first.value as usize);
        } else if is_size_statement(&list) {
            findings.state_size((first.value != OFF_BOARD).then_some(first.value as usize));
        } else if size_above == Some(list.len()) || is_meant_as_board(&list) {
            enter(&list, stated_size, findings)?;
            unclaimed = numbers.rest;
        }
    }
    Ok(())
}

fn enter<'a, T: BoardResult>(
    list: &WrittenList<'a>,
    stated_size: Option<usize>,
    findings: &mut Findings<'a, T>,
) -> Parsed<()> {
    if T::MODE == Mode::Count && list.names_squares() {
        return Err(refusal_of_squares(list.span, "this list names squares"));
    }
    let wanted_size = findings.wanted_size();
    let board = list.board(stated_size, wanted_size).and_then(|board| {
        // With no size to go by, a queen off the board may be one of a larger board.
        if board.flaw.is_some() && wanted_size.is_none() {
            let defect = format!("a queen unset or off {0}×{0}", board.size);
            return Err(no_whole_solution(list.span, &defect));
        }
        Ok(board)
    });
    findings.enter(list.span, board)
}

/// Whether the sequence is a number like `8` on a line of its own.
fn is_size_line(list: &WrittenList) -> bool {
    list.len() == 1
        && (2..100).contains(&list.first.value)
        && list.first.is_first_on_line()
        && list.first.lead().is_empty()
        && list.after.is_at_line_end()
}

/// Whether the sequence is the number in `n = 8`, `"n": 8`, `Board size: 8` or `Solutions for N=8:`.
fn is_size_statement(list: &WrittenList) -> bool {
    if list.len() != 1 || !list.first.is_first_on_line() {
        return false;
    }
    let lead = list.first.lead();
    let name = lead
        .trim_start_matches("letting")
        .trim_matches([' ', '\t', '=', ':', '{', '"']);
    if name.eq_ignore_ascii_case("n") || name.eq_ignore_ascii_case("board size") {
        return true;
    }
    // Without its colon, `2 solutions for n = 4` may speak of the boards above it.
    let is_heading = lead.ends_with('=') && list.after.rest.starts_with(":\n");
    is_heading && (name.ends_with(" n") || name.ends_with(" N"))
}

fn is_meant_as_board(list: &WrittenList) -> bool {
    // Even one `block(1,3)` must be refused, and not skipped.
    if list.names_squares() && starts_with_blocked_word(list.first.lead()) {
        return true;
    }
    if is_followed_by_typo(list) || is_unclosed(list) {
        return false;
    }
    if list.len() >= MIN_TELLING_ITEMS {
        has_board_like_values(list)
    } else {
        is_beside_other_lists(list) || is_set_apart(list)
    }
}

/// The text from the end of the list to the next number, if there is one.
fn gap_after<'a>(list: &WrittenList<'a>) -> &'a str {
    list.after.peek().map_or("", |next| next.gap.as_str())
}

/// A stray letter must not cut a list down to a shorter one, as in `2 4 1 3 l 5`.
fn is_followed_by_typo(list: &WrittenList) -> bool {
    let gap = gap_after(list).trim_matches([' ', ',']);
    gap.len() == 1 && gap.contains(char::is_alphabetic)
}

/// Whether a list of columns lacks its closing bracket, as `[2, 4, 1, 3` does.
fn is_unclosed(list: &WrittenList) -> bool {
    list.sequence.notation == Notation::Columns
        && list.first.follows_opener()
        && !list.after.is_at_closer()
}

/// Whether the numbers of a long list could be a board's. In statistics like `120 3400 17 950`, more
/// than a quarter are far off the board, and in `0.1 0.2 0.4 0.8` none is whole.
fn has_board_like_values(list: &WrittenList) -> bool {
    let sequence = &list.sequence;
    let far_off_board = 2 * sequence.len() as u32..OFF_BOARD;
    let is_far = |&index: &usize| {
        let row = sequence.rows.get(index).copied().unwrap_or(0);
        far_off_board.contains(&row.max(sequence.columns[index]))
    };
    let far_items = (0..sequence.len()).filter(is_far).count();
    let has_whole_number = sequence.bounds().least != OFF_BOARD;
    4 * far_items <= sequence.len() && (has_whole_number || list.is_bracketed())
}

/// Whether a short list stands next to another on its line, as `[2]` does in `[[2, 0, 3, 1], [2]]`.
fn is_beside_other_lists(list: &WrittenList) -> bool {
    let follows_list = parts_two_lists(&list.first.gap);
    let precedes_list = list.label().is_empty() && parts_two_lists(gap_after(list));
    list.is_bracketed() && (follows_list || precedes_list)
}

/// Whether a gap is like `], [`. The `][` of `board[1][2]` is not.
fn parts_two_lists(gap: &str) -> bool {
    let is_bare = gap.chars().all(is_layout) && !gap.contains('\n');
    is_bare && gap != "][" && gap.starts_with(is_closer) && gap.ends_with(is_opener)
}

/// Whether a short list of small numbers has a name, as in `q = [1, 3, 2]`, or a line of its own.
fn is_set_apart(list: &WrittenList) -> bool {
    let greatest = list.sequence.bounds().greatest as usize;
    let is_named = list.is_bracketed() && list.label().ends_with([':', '=']);
    let has_own_line =
        list.label().is_empty() && list.first.is_first_on_line() && list.after.is_at_line_end();
    // A bare `0` ends the input of programming contests.
    let is_only_zeros = greatest == 0 && !list.is_bracketed();
    greatest <= list.len() && (is_named || (has_own_line && !is_only_zeros))
}
