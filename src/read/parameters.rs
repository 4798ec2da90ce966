//! The `.param` files of CSPLib's problems 79 and 80. Each is read in full, or refused.

use super::findings::{Findings, Found, Kept, Kind};
use super::numbers::{Numbers, after_list};
use super::symbols::{is_layout, is_opener};
use super::text::{Fault, Lines, Parsed, before, eat, eat_one};
use crate::board::Board;

/// Each list, the parameter that may give its length, and the numbers in each of its items.
const LISTS: [(&str, Option<&str>, usize); 5] = [
    ("init", None, 2),
    ("blocks", None, 2),
    ("diags", Some("numdiags"), 2),
    ("sumdiags", Some("numsum"), 1),
    ("diffdiags", Some("numdiff"), 1),
];

/// Takes the start of a statement like `letting n be` or `n =`, and gives its name.
fn name<'a>(text: &mut &'a str) -> Option<&'a str> {
    let is_space = |symbol| matches!(symbol, ' ' | '\t' | '\u{feff}');
    let mut rest = text.trim_start_matches(is_space);
    let letting = rest.strip_prefix("letting").filter(|rest| rest.starts_with(is_space));
    rest = letting.unwrap_or(rest).trim_start_matches(is_space);
    let name = eat(&mut rest, |symbol| symbol.is_alphanumeric() || symbol == '_');
    eat(&mut rest, is_space);
    let value = rest.strip_prefix('=').or(rest.strip_prefix(':').filter(|_| name == "n"));
    let value = value.or(letting.map(|_| rest.strip_prefix("be").unwrap_or(rest)))?;
    (!name.is_empty()).then(|| *text = value).map(|()| name)
}

/// Whether a file names one of the lists. Programs also call their variables `init` or `blocks`.
pub(super) fn are_in(file: &str) -> bool {
    Lines::new(file).flat_map(|line| line.split(';')).any(|mut line| {
        let is_letting = line.trim_start().starts_with("letting");
        let name = name(&mut line);
        LISTS
            .iter()
            .any(|&(list, length, _)| name == Some(list) && (is_letting || length.is_some()))
    })
}

/// The statements of one board, as names and values.
#[derive(Default)]
pub(super) struct Parameters<'a> {
    pub given: Vec<(&'a str, &'a str)>,
    /// A board that has no size of its own has that of the one before.
    size: Option<&'a str>,
}

impl<'a> Parameters<'a> {
    /// Takes the statement that starts `text`, if there is one.
    pub fn statement(text: &mut &'a str) -> Parsed<Option<(&'a str, &'a str)>> {
        let whole = *text;
        let Some(name) = name(text) else { return Ok(None) };
        let is_known = |&(list, length, _): &(&str, _, _)| name == list || Some(name) == length;
        if !name.eq_ignore_ascii_case("n") && !LISTS.iter().any(is_known) {
            let known = LISTS.map(|(list, ..)| list).join(", ");
            return Err(Fault::new(name, format!("unknown parameter `{name}`: use n, {known}")));
        }
        eat(text, char::is_whitespace);
        let start = *text;
        match start.starts_with(is_opener).then(|| after_list(start)) {
            Some(Some(after)) => *text = after,
            _ => _ = eat(text, |symbol| symbol.is_ascii_digit()),
        }
        let value = before(start, text);
        eat(text, |symbol| symbol != '\n' && is_layout(symbol));
        let is_ended = text.is_empty()
            || text.starts_with(['\n', '$', '%', '#'])
            || self::name(&mut { *text }).is_some();
        if (value.is_empty() || !is_ended) && name.len() == 1 {
            // Prose like `N = 8 queens`.
            *text = whole;
            return Ok(None);
        } else if value.is_empty() || !is_ended {
            return Err(Fault::new(
                start,
                format!("`{name}` should be a number, or a list of numbers"),
            ));
        }
        eat_one(text, |symbol| symbol == '\n');
        Ok(Some((name, value)))
    }

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.given
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|&(_, value)| value)
    }

    /// Hands on the board of the statements so far, if they have more than a size.
    pub fn end<T: Kept>(&mut self, found: &mut Findings<T>) -> Parsed<()> {
        self.size = self.value("n").or(self.size);
        let this = Self { given: std::mem::take(&mut self.given), size: self.size };
        let Some(&(at, _)) = this.given.iter().find(|(name, _)| name.len() > 1) else {
            return Ok(());
        };
        let size = this.size.ok_or_else(|| Fault::new(at, "no `letting n` gives the size"))?;
        let number = size.parse().map_err(|_| Fault::new(size, "`n` should be a size"))?;
        let mut board = Board::new(number).map_err(|cause| Fault::new(size, cause.to_string()))?;
        for (name, length, width) in LISTS {
            let items =
                this.value(name).map_or(Ok(0), |list| mark_all(&mut board, name, list, width))?;
            if let Some((length, value)) = length.and_then(|it| Some((it, this.value(it)?)))
                && value.parse() != Ok(items)
            {
                return Err(Fault::new(
                    value,
                    format!("`{length}` is not {items}, the length of `{name}`"),
                ));
            }
        }
        found.add(Kind::Notation, Found::Board(&board), at)
    }
}

/// Marks the squares of each item of a list, and counts the items.
fn mark_all(board: &mut Board, name: &str, list: &str, width: usize) -> Parsed<usize> {
    let size = board.size() as i64;
    let (mut numbers, mut items) = (Numbers { rest: list }, 0);
    let signed = |at: &str| {
        let sign = if before(list, at).ends_with('-') { -1 } else { 1 };
        at.parse::<i32>().map_or(i64::from(i32::MAX), |value| sign * i64::from(value))
    };
    while let Some(first) = numbers.next() {
        let is_within = |gap: &str| !gap.contains(['[', ']', '(', ')', '{', '}', ';']);
        let second = if width == 2 { numbers.next().filter(|it| is_within(it.gap)) } else { None };
        let is_whole = width == 1
            || second.is_some() && numbers.peek().is_none_or(|next| !is_within(next.gap));
        let (one, other) = (signed(first.text), second.map_or(0, |second| signed(second.text)));
        let column_in = |row: i64| match (name, other) {
            ("init", _) => (row == one).then_some(other),
            ("blocks", _) => (row == one - 1).then_some(other - 1),
            ("sumdiags", _) | ("diags", 1) => Some(one - row),
            ("diffdiags", _) => Some(row + one),
            ("diags", 0) => Some(row - (one - (size - 1))),
            _ => None,
        };
        let mut is_on_board = false;
        for row in (0..size).filter(|_| is_whole) {
            let Some(column) = column_in(row).filter(|column| (0..size).contains(column)) else {
                continue;
            };
            let mark = if name == "init" { Board::place } else { Board::block };
            let marked = board.square(row as usize, column as usize).and_then(|it| mark(board, it));
            marked.map_err(|cause| Fault::new(first.text, format!("in `{name}`, {cause}")))?;
            is_on_board = true;
        }
        if !is_on_board {
            let what = if name.ends_with("diags") { "diagonal" } else { "row and column" };
            let from = usize::from(name == "blocks");
            let problem = format!(
                "this is no {what} of the {size}×{size} board: `{name}` counts from {from}"
            );
            return Err(Fault::new(first.text, problem));
        }
        items += 1;
    }
    Ok(items)
}
