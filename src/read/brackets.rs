//! Pictures as nested lists, from JSON, Python, numpy, MATLAB or C.
//!
//! They are read by hand, since no library takes all of those, or keeps each character's place.

use super::grid::Grid;
use super::row::{MAX_SIDE, Row};
use super::symbols::{Cell, Symbols, is_closer, is_opener, is_quote};
use super::text::{Fault, Parsed, before, eat, eat_one};

/// Boards, rows, cells.
pub(super) const MAX_DEPTH: usize = 3;

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub symbols: Symbols,
}

/// Takes each board, and the text from where it opens.
type Add<'a, 'b> = &'b mut dyn FnMut(Grid<'a>, &'a str) -> Parsed<()>;

impl<'a> Parser<'a> {
    /// Skips spaces, line ends and the comments of C and Python, and says whether a line ended.
    fn skip_gap(&mut self) -> bool {
        let start = self.text;
        eat(&mut self.text, char::is_whitespace);
        // A `#` before a word is no blocked square.
        let is_word = |rest: &str| rest.chars().take(2).all(char::is_alphabetic);
        while self.text.starts_with("//") || self.text.strip_prefix("# ").is_some_and(is_word) {
            eat(&mut self.text, |symbol| symbol != '\n');
            eat(&mut self.text, char::is_whitespace);
        }
        before(start, self.text).contains('\n')
    }

    /// Reads on until it is clear whether the list that opens here holds boards. A single row does
    /// not, since that is a row of a picture, and nor do words in brackets.
    pub fn finds_boards(&mut self) -> bool {
        // `[]` by itself is what `list` prints for a board without solutions.
        let (is_no_boards, mut depth) = (self.text.starts_with("[]\n"), 0);
        while depth <= MAX_DEPTH && eat_one(&mut self.text, is_opener) {
            self.skip_gap();
            depth += 1;
        }
        if is_no_boards || depth > 1 && self.text.starts_with([']', '[']) {
            return true;
        }
        let is_quoted = self.text.starts_with(is_quote);
        let Ok(first) = self.squares() else { return false };
        self.skip_gap();
        let has_next = eat_one(&mut self.text, |symbol| symbol == ',' || symbol == ';');
        self.skip_gap();
        match self.text.chars().next() {
            // The key of a JSON object.
            Some(':') => false,
            _ if depth > 1 => true,
            _ if first.cells.len() > 1 => is_quoted || has_next,
            Some(']') => is_quoted,
            // A matrix, if its first row ends before it does.
            _ => {
                let is_square = |c| Symbols::usual(c).is_some() || self.symbols.names(c);
                let row =
                    eat(&mut self.text, |c| is_square(c) || is_quote(c) || ", \t".contains(c));
                let is_delimited =
                    self.text.starts_with(';') && !row.contains([' ', ',']) && has_next;
                row.contains(is_square) && self.text.starts_with([';', '\n']) && !is_delimited
            }
        }
    }

    /// Reads the list that opens here, and hands on its boards.
    pub fn boards(&mut self, add: Add<'a, '_>) -> Parsed<()> {
        let row = self.list(1, add)?;
        row.map_or(Ok(()), |row| Err(Fault::new(row.text, "this list is one row, and no board")))
    }

    /// A list of single squares is a row, which is returned. A list of rows is a board.
    fn list(&mut self, depth: usize, add: Add<'a, '_>) -> Parsed<Option<Row<'a>>> {
        let opened = self.text;
        if depth > MAX_DEPTH {
            return Err(Fault::new(opened, "the lists are nested too deeply"));
        }
        eat_one(&mut self.text, is_opener);
        let (mut rows, mut has_boards, mut may_have_comma) = (Vec::<Row>::new(), false, false);
        // Whether the last of `rows` is being made of single squares.
        let mut is_open = false;
        loop {
            // Within another list, a long row may be wrapped.
            is_open &= !(self.skip_gap() && depth == 1);
            let start = self.text;
            if start.is_empty() {
                return Err(Fault::new(opened, format!("this {} is never closed", &opened[..1])));
            } else if eat_one(&mut self.text, is_closer) {
                break;
            } else if std::mem::take(&mut may_have_comma)
                && eat_one(&mut self.text, |c| ",;".contains(c))
            {
                is_open &= start.starts_with(',');
                continue;
            }
            may_have_comma = true;
            let item = if start.starts_with(is_opener) {
                self.list(depth + 1, add)?
            } else {
                Some(self.squares()?)
            };
            let Some(mut item) = item else {
                has_boards = true;
                continue;
            };
            let is_single = item.cells.len() <= 1;
            if item.cells.is_empty() {
                item.push(Cell::Unwritten)?;
            }
            match rows.last_mut().filter(|_| is_open && is_single) {
                Some(row) => {
                    row.push(item.cells[0])?;
                    row.text = before(&opened[before(opened, row.text).len()..], self.text);
                }
                None => rows.push(item),
            }
            is_open = is_single;
            if rows.len() > MAX_SIDE {
                return Err(Fault::new(start, format!("this list has over {MAX_SIDE} rows")));
            }
        }
        match &rows[..] {
            [] if has_boards || depth == 1 => Ok(None),
            _ if has_boards => Err(Fault::new(opened, "this list mixes rows and boards")),
            [row] if is_open && row.cells.len() > 1 => Ok(rows.pop()),
            _ => add(Grid::new(rows)?, opened).map(|()| None),
        }
    }

    /// Some squares, in quotes or not.
    fn squares(&mut self) -> Parsed<Row<'a>> {
        let start = self.text;
        if eat_one(&mut self.text, is_quote) {
            let content = eat(&mut self.text, |symbol| !is_quote(symbol) && symbol != '\n');
            if !eat_one(&mut self.text, is_quote) {
                return Err(Fault::new(start, "this quote is never closed"));
            }
            return self.unescaped(content).map_or_else(|| Row::read(content, self.symbols), Ok);
        }
        let ends_word =
            |c: char| c.is_whitespace() || ",;".contains(c) || is_closer(c) || is_opener(c);
        let word = eat(&mut self.text, |symbol| !ends_word(symbol));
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
