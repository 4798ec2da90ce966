//! Pictures as nested lists, from JSON, Python, numpy, MATLAB or C.
//!
//! They are read by hand, since no library takes all of those, or keeps each character's place.

use super::found::Found;
use super::grid;
use super::row::{MAX_SIDE, Row};
use super::symbols::{Cell, Symbols, is_closer, is_opener, is_quote};
use super::text::{Fault, Parsed, before, eat, eat_one, onward};

/// Boards, rows, cells.
pub(super) const MAX_DEPTH: usize = 3;

pub(super) struct Parser<'a> {
    text: &'a str,
    symbols: Symbols,
    /// Whether it has met a string of squares, a second row or a square in an inner list. Short of
    /// that, the brackets may hold words or one row of a picture.
    is_sure: bool,
}

type Add<'a, 'b> = &'b mut dyn FnMut(&Found<'a>) -> Parsed<()>;

impl<'a> Parser<'a> {
    /// Hands on the boards of the list that opens `text`. Says if it is a list of boards, and gives
    /// what follows all that was looked at.
    pub fn boards(text: &'a str, symbols: Symbols, add: Add<'a, '_>) -> Parsed<(bool, &'a str)> {
        // `[]` by itself is what `list` prints for a board without solutions.
        let mut parser = Self { text, symbols, is_sure: text.starts_with("[]\n") };
        let outcome = parser.list(1, add);
        Ok((parser.is_sure && outcome.map(|_| true)?, parser.text))
    }

    /// Skips spaces, line ends and the comments of C and Python.
    fn skip_gap(&mut self) {
        eat(&mut self.text, char::is_whitespace);
        // A `#` before a word is no blocked square.
        let is_word = |rest: &str| rest.chars().take(2).all(char::is_alphabetic);
        while self.text.starts_with("//") || self.text.strip_prefix("# ").is_some_and(is_word) {
            eat(&mut self.text, |symbol| symbol != '\n');
            eat(&mut self.text, char::is_whitespace);
        }
    }

    /// A list of single squares is a row, which is returned. A list of rows is a board.
    fn list(&mut self, depth: usize, add: Add<'a, '_>) -> Parsed<Option<Row<'a>>> {
        let opened = self.text;
        if depth > MAX_DEPTH {
            self.is_sure = true;
            return Err(Fault::new(opened, "the lists are nested too deeply"));
        }
        eat_one(&mut self.text, is_opener);
        let (mut rows, mut has_boards) = (Vec::<Row>::new(), false);
        // Whether the last of `rows` is being made of single squares.
        let mut is_open = false;
        loop {
            let gap = self.text;
            self.skip_gap();
            let has_semicolon = self.text.starts_with(';');
            eat_one(&mut self.text, |c| (has_boards || !rows.is_empty()) && ",;".contains(c));
            self.skip_gap();
            // Within another list, a long row may be wrapped.
            is_open &= !(has_semicolon || depth == 1 && before(gap, self.text).contains('\n'));
            let start = self.text;
            if start.is_empty() {
                return Err(Fault::new(opened, format!("this {} is never closed", &opened[..1])));
            } else if eat_one(&mut self.text, is_closer) {
                break;
            }
            let is_list = start.starts_with(is_opener);
            let item = if is_list { self.list(depth + 1, add)? } else { Some(self.squares()?) };
            let Some(mut item) = item else {
                has_boards = true;
                continue;
            };
            let is_single = item.cells.len() <= 1;
            item.cells.resize(item.cells.len().max(1), Cell::Unwritten);
            match rows.last_mut().filter(|_| is_open && is_single) {
                Some(row) => {
                    row.push(item.cells[0])?;
                    row.text = before(onward(opened, row.text), self.text);
                }
                None => rows.push(item),
            }
            is_open = is_single;
            self.is_sure |= depth > 1
                || !is_single && start.starts_with(is_quote)
                || rows.len() > 1 && rows[0].cells.len() > 1;
            if rows.len() > MAX_SIDE {
                return Err(Fault::new(start, format!("this list has over {MAX_SIDE} rows")));
            }
        }
        let whole = before(opened, self.text);
        let is_one_square = matches!(&rows[..], [row] if row.cells.len() == 1);
        self.is_sure |= depth > 1 || is_one_square && whole.contains(is_quote);
        match &rows[..] {
            _ if !self.is_sure => Ok(None),
            [] if has_boards || depth == 1 => Ok(None),
            _ if has_boards => Err(Fault::new(opened, "this list mixes rows and boards")),
            [row] if depth > 1 && is_open && row.cells.len() > 1 => Ok(rows.pop()),
            _ => add(&grid::board(rows, whole)?).map(|()| None),
        }
    }

    /// Some squares, in quotes or not.
    fn squares(&mut self) -> Parsed<Row<'a>> {
        let start = self.text;
        if eat_one(&mut self.text, is_quote) {
            let content = eat(&mut self.text, |symbol| !is_quote(symbol) && symbol != '\n');
            if !eat_one(&mut self.text, is_quote) || self.text.trim_start().starts_with(':') {
                return Err(Fault::new(start, "a string of squares should stand here"));
            }
            return self.unescaped(content).map_or_else(|| Row::read(content, self.symbols), Ok);
        }
        let word = eat(&mut self.text, |c| !c.is_whitespace() && !",;()[]{}".contains(c));
        let digit = match word {
            "True" | "true" | "1." | "1.0" => '1',
            "False" | "false" | "0." | "0.0" => '0',
            // Java and Go print their strings without quotes. But 10 is a number, and no row.
            _ if word.len() == 1 || word.contains(|c: char| !c.is_ascii_digit()) => {
                return Row::read(word, self.symbols);
            }
            _ => return Err(Fault::new(start, "a square should stand here")),
        };
        Ok(Row { cells: self.symbols.cell(digit).into_iter().collect(), ..Row::new(word) })
    }

    /// A row with the `\u265b` that JSON writers make of a queen.
    fn unescaped(&self, text: &'a str) -> Option<Row<'a>> {
        text.contains("\\u").then_some(())?;
        let plain: String = serde_json::from_str(&format!("\"{text}\"")).ok()?;
        Some(Row { cells: Row::read(&plain, self.symbols).ok()?.cells, ..Row::new(text) })
    }
}
