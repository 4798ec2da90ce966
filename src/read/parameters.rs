//! The `.param` files of CSPLib's problems 79 and 80. Each is read in full, or refused.

use super::found::Found;
use super::symbols::{is_layout, is_side, words};
use super::text::{Fault, Parsed, eat};
use crate::board::Board;

/// Each list, the parameter that may give its length, and whether its items are pairs.
const LISTS: [(&str, Option<&str>, bool); 5] = [
    ("init", None, true),
    ("blocks", None, true),
    ("diags", Some("numdiags"), true),
    ("sumdiags", Some("numsum"), false),
    ("diffdiags", Some("numdiff"), false),
];

/// The name in a statement like `letting n be 8` or `n = 8`, and the text from its value on.
fn statement(text: &str) -> Option<(&str, &str)> {
    let letting = text.trim_start_matches(' ').strip_prefix("letting ");
    let mut rest = letting.unwrap_or(text).trim_start_matches(' ');
    let name = eat(&mut rest, |symbol| {
        symbol.is_alphanumeric() || symbol == '_'
    });
    let rest = rest.trim_start_matches([' ', '\t']);
    let value = rest
        .strip_prefix('=')
        .or(letting.map(|_| rest.trim_start_matches("be")))?;
    (!name.is_empty()).then(|| (name, value.trim_start()))
}

fn is_size(name: &str) -> bool {
    name.eq_ignore_ascii_case("n")
}

/// The statements of one board, as names and values.
pub(super) struct Parameters<'a> {
    are_expected: bool,
    given: Vec<(&'a str, &'a str)>,
}

impl<'a> Parameters<'a> {
    pub fn of(file: &str) -> Self {
        // Programs also call their variables `init`.
        let names_list = |line: &str| {
            let is_list = |(name, _)| LISTS.iter().any(|list| list.0 == name);
            statement(line).is_some_and(is_list) && !line.trim_start().starts_with("init")
        };
        Self {
            are_expected: file.split(['\n', ';']).any(names_list),
            given: Vec::new(),
        }
    }

    /// Takes the comment or the statement that starts `text`, and gives what follows it.
    pub fn take(&mut self, mut text: &'a str) -> Parsed<Option<&'a str>> {
        if !self.are_expected {
            return Ok(None);
        } else if text.starts_with(['$', '%']) {
            return Ok(text.find('\n').map(|end| &text[end..]));
        }
        let Some((name, start)) = statement(text) else {
            return Ok(None);
        };
        if !is_size(name)
            && !LISTS
                .iter()
                .any(|list| list.0 == name || list.1 == Some(name))
        {
            let known = LISTS.map(|(list, ..)| list).join(", ");
            return Err(Fault::new(
                name,
                format!("unknown parameter `{name}`: use n, {known}"),
            ));
        }
        let is_value = |c: char| c.is_ascii_digit() || !is_size(name) && (is_layout(c) || c == '-');
        let value = eat(&mut { start }, is_value).trim_end_matches([' ', ';', '\n']);
        text = start[value.len()..].trim_start_matches([' ', '\t', ';', ',']);
        let is_ended = text.starts_with(['\n', '$', '%', '#']);
        // MiniZinc's `[| 1, 2 |]` counts from 1, as only `blocks` does.
        let is_shifted = value.contains('|') && name != "blocks";
        if value.is_empty() || is_shifted || !is_ended && statement(text).is_none() {
            let problem = format!("`{name}` should be a number, or a list of numbers");
            // `N = 8 queens` is prose.
            return if is_size(name) {
                Ok(None)
            } else {
                Err(Fault::new(start, problem))
            };
        }
        if self.value(name).is_some() {
            return Err(Fault::new(
                name,
                format!("`{name}` comes twice: give one board a file"),
            ));
        }
        self.given.push((name, value));
        Ok(Some(text))
    }

    fn value(&self, name: &str) -> Option<&'a str> {
        self.given
            .iter()
            .find(|given| given.0.eq_ignore_ascii_case(name))
            .map(|given| given.1)
    }

    /// The board of all the statements, if they have more than a size.
    pub fn board(&self) -> Parsed<Option<Found<'a>>> {
        let Some(&(at, _)) = self.given.iter().find(|it| !is_size(it.0)) else {
            return Ok(None);
        };
        let text = self
            .value("n")
            .ok_or(Fault::new(at, "no `letting n` gives the size"))?;
        let size = text
            .parse()
            .map_err(|_| Fault::new(text, "`n` should be a size"))?;
        let mut board = Board::new(size).map_err(|cause| Fault::new(text, cause.to_string()))?;
        for (name, length, has_pairs) in LISTS {
            let ends_item = |c| is_side(c) || c == ';' || !has_pairs && is_layout(c);
            let items = self.value(name).unwrap_or_default().split(ends_item);
            let items = items.filter(|item| words(item).next().is_some());
            items
                .clone()
                .try_for_each(|item| mark(&mut board, name, item))?;
            let (length, count) = (length.unwrap_or_default(), items.count());
            if let Some(value) = self
                .value(length)
                .filter(|value| value.parse() != Ok(count))
            {
                let problem = format!("`{length}` is not {count}, the length of `{name}`");
                return Err(Fault::new(value, problem));
            }
        }
        let place = |(row, column)| (row as u32, column as u32);
        let queens = board
            .queens()
            .map(|it| place(it.row_and_column(size)))
            .collect();
        let blocked = board
            .blocked()
            .map(|it| place(it.row_and_column(size)))
            .collect();
        Ok(Some(Found {
            at,
            size,
            queens,
            blocked,
            ..Found::default()
        }))
    }
}

/// Marks the squares of one item of the list `name`.
fn mark(board: &mut Board, name: &str, item: &str) -> Parsed<()> {
    let size = board.size() as i64;
    let numbers = words(item)
        .take(3)
        .map(|word| word.parse::<i32>().map(i64::from));
    let numbers = numbers.collect::<Result<Vec<_>, _>>().unwrap_or_default();
    let column_in = |row: i64| match (name, &numbers[..]) {
        ("init", &[its_row, column]) => (row == its_row).then_some(column),
        ("blocks", &[its_row, column]) => (row == its_row - 1).then_some(column - 1),
        ("sumdiags", &[sum]) | ("diags", &[sum, 1]) => Some(sum - row),
        ("diffdiags", &[difference]) => Some(row + difference),
        ("diags", &[number, 0]) => Some(row - (number - (size - 1))),
        _ => None,
    };
    let squares = (0..size).filter_map(|row| Some((row, column_in(row)?)));
    let mut squares = squares
        .filter(|(_, column)| (0..size).contains(column))
        .peekable();
    if squares.peek().is_none() {
        let what = if name.ends_with("diags") {
            "diagonal"
        } else {
            "row and column"
        };
        let first = u8::from(name == "blocks");
        let why = format!("this is no {what} of the {size}×{size} board, counting from {first}");
        return Err(Fault::new(item, why));
    }
    let mark = if name == "init" {
        Board::place
    } else {
        Board::block
    };
    squares
        .try_for_each(|(row, column)| mark(board, board.square(row as usize, column as usize)?))
        .map_err(|cause| Fault::new(item, format!("in `{name}`, {cause}")))
}
