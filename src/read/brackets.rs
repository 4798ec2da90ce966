//! Pictures as nested lists, from JSON, Python, numpy, MATLAB or C. `scanner` starts a search here
//! at each bracket that may open one.
//!
//! They are parsed by hand, since no library takes all of those syntaxes or keeps each character's
//! offset.

use super::error::{ParseError, Parsed};
use super::found::FoundBoard;
use super::grid;
use super::numbers::numbers_on_line;
use super::row::CellRow;
use super::span::Span;
use super::symbols::{
    Cell, Symbols, is_blank, is_closer, is_digit_above_one, is_layout, is_opener, is_quote, words,
};

/// A cursor in a list of lists.
pub(super) struct NestedLists<'a> {
    rest: Span<'a>,
    /// The number of brackets that are open.
    depth: usize,
    symbols: Symbols,
}

impl<'a> NestedLists<'a> {
    /// `text` starts with an opening bracket.
    pub fn new(text: Span<'a>, symbols: Symbols) -> Self {
        Self {
            rest: text,
            depth: 0,
            symbols,
        }
    }

    /// How far in the file the cursor has come.
    pub fn offset(&self) -> usize {
        self.rest.start()
    }

    pub fn is_closed(&self) -> bool {
        self.depth == 0
    }

    /// The next picture, or `None` if the lists end or turn out to hold something else.
    ///
    /// An innermost list is either a whole board, as `[".Q", ".."]` is, or one row of the list
    /// around it, as in `[[0, 1], [0, 0]]`.
    pub fn next_picture(&mut self) -> Parsed<Option<FoundBoard<'a>>> {
        let text = self.rest;
        // The offsets of the open list that has no list in it yet, and of the list around that.
        let mut innermost_start = None;
        let mut outer_start = text.start();
        let mut rows = Vec::new();
        loop {
            let content = self
                .rest
                .eat(|symbol| !is_opener(symbol) && !is_closer(symbol));
            let bracket = self.offset();
            if may_precede_list(&content) && self.rest.eat_one(is_opener) {
                outer_start = innermost_start.unwrap_or(outer_start);
                innermost_start = Some(bracket);
                self.depth += 1;
                continue;
            }
            if !self.rest.eat_one(is_closer) {
                let ends_in_strings = self.rest.is_empty() && content.starts_with(is_quote);
                if rows.is_empty() && !ends_in_strings {
                    return Ok(None);
                }
                let cause = "this list is never closed";
                return Err(ParseError::at_offset(outer_start, cause));
            }
            if self.is_closed() {
                return Ok(None);
            }
            self.depth -= 1;
            match innermost_start.take() {
                Some(start) if rows.is_empty() && holds_whole_rows(&content) => {
                    return self.board_of_rows(content, text.within(start..self.offset()));
                }
                None if !rows.is_empty() => {
                    return grid::board(rows, text.within(outer_start..self.offset())).map(Some);
                }
                _ if self.is_closed() => return Ok(None),
                None => {}
                Some(_) => match read_row(content, self.symbols) {
                    // `[[], [".Q", ".."]]` starts with a board that has no rows.
                    Ok(row) if row.cells.is_empty() && rows.is_empty() => {}
                    Ok(row) => rows.push(row),
                    // `[[0, 1], [1, 3]]` is a list of pairs, though it starts like a picture.
                    Err(_) if rows.is_empty() || numbers_on_line(&content) > 0 => return Ok(None),
                    Err(error) => return Err(error),
                },
            }
        }
    }

    /// The board in a list of whole rows, unless its first item is no row.
    fn board_of_rows(&self, content: Span<'a>, list: Span<'a>) -> Parsed<Option<FoundBoard<'a>>> {
        // `[1 2; 2 4]` is a list of pairs.
        if numbers_on_line(&content) > 0 && content.contains(is_digit_above_one) {
            return Ok(None);
        }
        let separator = [';', ',', '\n']
            .into_iter()
            .find(|&separator| content.contains(separator))
            .unwrap_or(' ');
        let mut rows = content
            .split_by(|symbol| symbol == separator)
            .filter(|row| !is_blank(row))
            .map(|row| read_row(row, self.symbols))
            .peekable();
        if !matches!(rows.peek(), Some(Ok(_))) {
            return Ok(None);
        }
        grid::board(rows.collect::<Parsed<_>>()?, list).map(Some)
    }
}

/// Whether some text may stand between two inner lists: a comma, or a comment like `// row 2`.
fn may_precede_list(text: &str) -> bool {
    let text = text.trim_start_matches(is_layout);
    text.is_empty() || text.starts_with(['#', '/'])
}

/// The digit that a program's word for a square stands for.
fn as_digit(word: &str) -> Option<char> {
    match word {
        "True" | "true" | "1." | "1" => Some('1'),
        "False" | "false" | "0." | "0" => Some('0'),
        _ => None,
    }
}

/// Whether the items of a list are rows rather than squares: `0 1; 0 0`, `".Q", ".."` or `"Q"`.
fn holds_whole_rows(content: &str) -> bool {
    let is_quoted = content.trim_start().starts_with(is_quote);
    let is_row = |word: &str| {
        // Without quotes, `10` is a number.
        let is_string = is_quoted || word.parse::<i64>().is_err();
        is_string && word.chars().nth(1).is_some() && as_digit(word).is_none()
    };
    let is_one_square = is_quoted && content.trim().trim_end_matches(',').chars().count() == 3;
    content.contains(';') || words(content).next().is_some_and(is_row) || is_one_square
}

/// Reads the row in a list, whose squares may be words like `True`.
fn read_row(content: Span, symbols: Symbols) -> Parsed<CellRow> {
    let span = content.trimmed().trim_end_by(|symbol| symbol == ',');
    if span.contains(is_quote) {
        return CellRow::read(span, symbols);
    }
    let cells: Option<Vec<Cell>> = words(&span)
        .map(|word| symbols.cell(as_digit(word)?))
        .collect();
    match cells {
        Some(cells) => Ok(CellRow { span, cells }),
        None if numbers_on_line(&span) > 0 => Err(ParseError::new(span, "this is no row")),
        None => CellRow::read(span, symbols),
    }
}
