//! Boards as nested lists, from JSON, Python, numpy or C: of row strings, of lists of squares, or of
//! such boards.
//!
//! They are read by hand, since no library takes all of those, or keeps each character's place.

use super::characters::{CLOSERS, OPENERS, is_quote};
use super::squares::{self, Cell, Row, Symbols};
use super::text::{Place, Span};
use crate::board::{Board, MAX_SIZE};
use crate::error::Result;

/// Boards, rows, cells.
pub(super) const MAX_DEPTH: usize = 3;

/// Skips spaces, line ends and the comments of C and Python.
fn skip_gap(text: &mut Span) {
    text.eat(char::is_whitespace);
    // A `#` before a word is no blocked square.
    let is_word = |rest: &str| rest.chars().take(2).all(char::is_alphabetic);
    while text.text.starts_with("//") || text.text.strip_prefix("# ").is_some_and(is_word) {
        text.eat(|symbol| symbol != '\n');
        text.eat(char::is_whitespace);
    }
}

/// Passes the separators after a list, if only another list or the end comes after them.
pub(super) fn on_to_next_list(text: Span<'_>) -> Span<'_> {
    let mut ahead = text;
    ahead.eat(|symbol| symbol.is_whitespace() || ",;".contains(symbol));
    if ahead.peek().is_none_or(|symbol| symbol == '[') { ahead } else { text }
}

/// What a list has between its separators.
enum Item {
    /// A string of squares, or a single one.
    Text(Row),
    /// A list of two or more squares.
    Row(Row),
    /// Boards, which have been handed on already.
    Boards,
}

pub(super) struct Parser<'a, 'b> {
    pub text: Span<'a>,
    pub symbols: Symbols,
    /// Takes each board, and the place where it opens.
    pub add: &'b mut dyn FnMut(Board, Place) -> Result<()>,
}

impl Parser<'_, '_> {
    /// Whether the list that opens here begins as boards do. A single row does not, since that is a
    /// row of a picture, and nor do words in brackets.
    pub fn is_at_boards(&self) -> bool {
        let mut ahead = Parser { text: self.text, symbols: self.symbols, add: &mut |_, _| Ok(()) };
        let mut depth = 0;
        while ahead.text.text.starts_with(OPENERS) && depth <= MAX_DEPTH {
            ahead.text.next();
            skip_gap(&mut ahead.text);
            depth += 1;
        }
        // `[]` by itself is what `list` prints for a board without solutions.
        let is_no_boards = self.text.text.starts_with("[]\n");
        if is_no_boards || depth > 1 && ahead.text.text.starts_with([']', '[']) {
            return true;
        }
        let is_data = ahead.text.peek().is_some_and(|c| is_quote(c) || c == '0' || c == '1');
        let Ok(first) = ahead.text_item() else { return false };
        skip_gap(&mut ahead.text);
        let has_comma = !ahead.text.eat(|symbol| symbol == ',').text.is_empty();
        skip_gap(&mut ahead.text);
        match ahead.text.peek() {
            // The key of a JSON object.
            Some(':') => false,
            _ if depth > 1 => true,
            _ if first.cells.len() > 1 => is_data || has_comma,
            // One square. `[1]` also numbers a title, so only another list may follow it.
            Some(']') if is_data => {
                ahead.text.next();
                on_to_next_list(ahead.text).peek().is_none_or(|symbol| symbol == '[')
            }
            _ => false,
        }
    }

    /// Reads the list that opens here, and hands on its boards.
    pub fn boards(&mut self) -> Result<()> {
        let opened = self.text.start;
        match self.list(1)? {
            Item::Boards => Ok(()),
            _ => Err(opened.error("this list is one row, and no board")),
        }
    }

    fn list(&mut self, depth: usize) -> Result<Item> {
        let (opener, opened) = self.text.next().expect("a list starts at its bracket");
        if depth > MAX_DEPTH {
            return Err(opened.error("the lists are nested too deeply"));
        }
        let (mut items, mut has_boards, mut may_have_comma) = (Vec::new(), false, false);
        loop {
            skip_gap(&mut self.text);
            let place = self.text.start;
            let item = match self.text.peek() {
                None => return Err(opened.error(format!("this {opener} is never closed"))),
                Some(symbol) if CLOSERS.contains(&symbol) => break,
                Some(',') if std::mem::take(&mut may_have_comma) => {
                    self.text.next();
                    continue;
                }
                Some(symbol) if OPENERS.contains(&symbol) => self.list(depth + 1)?,
                Some(_) => Item::Text(self.text_item()?),
            };
            may_have_comma = true;
            match item {
                Item::Boards => has_boards = true,
                _ if items.len() == MAX_SIZE => {
                    let problem = format!("too many items: a picture is at most {MAX_SIZE} wide");
                    return Err(place.error(problem));
                }
                item => items.push(item),
            }
        }
        self.text.next();
        match (has_boards, items.is_empty()) {
            (true, true) => Ok(Item::Boards),
            (false, true) if depth == 1 => Ok(Item::Boards),
            (true, false) => Err(opened.error("this list mixes rows and boards")),
            (false, _) => self.row_or_board(items, opened),
        }
    }

    fn row_or_board(&mut self, items: Vec<Item>, opened: Place) -> Result<Item> {
        // Several strings of one square each are no board, so they are the cells of a row.
        let is_cell = |item: &Item| matches!(item, Item::Text(text) if text.cells.len() <= 1);
        let is_row = items.len() > 1 && items.iter().all(is_cell);
        let rows = items.into_iter().filter_map(|item| match item {
            Item::Text(row) | Item::Row(row) => Some(row),
            Item::Boards => None,
        });
        if !is_row {
            (self.add)(squares::board(&rows.collect::<Vec<_>>())?, opened)?;
            return Ok(Item::Boards);
        }
        let mut row = Row::new(opened);
        for text in rows {
            row.push(text.cells.first().map_or(Cell::Unwritten, |&(cell, _)| cell), text.start())?;
        }
        Ok(Item::Row(row))
    }

    /// Some squares, in quotes or not.
    fn text_item(&mut self) -> Result<Row> {
        let opened = self.text.start;
        if self.text.peek().is_some_and(is_quote) {
            self.text.next();
            let content = self.text.eat(|symbol| !is_quote(symbol) && symbol != '\n');
            if !self.text.next().is_some_and(|(symbol, _)| is_quote(symbol)) {
                return Err(opened.error("this quote is never closed"));
            }
            return Row::read(unescaped(content), opened, self.symbols);
        }
        let ends_word = |c: char| c.is_whitespace() || c == ',' || CLOSERS.contains(&c);
        let word = self.text.eat(|symbol| !ends_word(symbol) && !OPENERS.contains(&symbol));
        let text = match word.text {
            "True" | "true" | "1." | "1.0" => "1",
            "False" | "false" | "0." | "0.0" => "0",
            // Java and Go print their strings without quotes. But 10 is a number, and no row.
            text if text.len() == 1 || text.contains(|c: char| !c.is_ascii_digit()) => text,
            _ => return Err(opened.error("a square should stand here")),
        };
        Row::read(Span { text, ..word }, opened, self.symbols)
    }
}

/// Undoes the `\u265b` that JSON writers make of a queen.
fn unescaped(mut text: Span<'_>) -> impl Iterator<Item = (char, Place)> + Clone {
    std::iter::from_fn(move || {
        let digits = text.text.strip_prefix("\\u").and_then(|rest| rest.get(..4));
        let code = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let (symbol, place) = text.next()?;
        let Some(escaped) = code.and_then(char::from_u32) else { return Some((symbol, place)) };
        text.nth("u265b".len() - 1);
        Some((escaped, place))
    })
}
