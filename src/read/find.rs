//! Finding the boards among the lines of a file.

use super::brackets::{self, OPENERS};
use super::findings::{Convert, Findings, Found};
use super::frame::Label;
use super::notation::{self, FORMS, Queens};
use super::picture::{Attempt, Expected, Picture};
use super::prose::{self, Skipped};
use super::rules::Drawn;
use super::squares::{Symbols, is_delimiter};
use super::text::{Lines, Place, Span};
use super::{Note, Reading};
use crate::board::Board;
use crate::error::Result;

/// What `convert` makes of each board in `text`.
pub(super) fn boards<T>(text: &str, symbols: Symbols, convert: Convert<T>) -> Result<Reading<T>> {
    let walk = |tabs_are_cells| Finder::walk(Lines::new(text, tabs_are_cells), symbols, convert);
    // A tab at the edge of a line is an empty cell or a margin, whichever makes the boards square.
    let as_cells = walk(true);
    if !text.contains('\t') || as_cells.as_ref().is_ok_and(|finder| finder.found.is_clear()) {
        return as_cells?.finish();
    }
    let has_empty_cells =
        |line: &str| line.trim().contains("\t\t") || line.trim().chars().count() == 1;
    let best = match (as_cells, walk(false)) {
        // A sheet with one queen is no 1×1 board with wide margins.
        (cells, Ok(margins)) if margins.found.pictures.lone_square.is_some() => cells,
        (Ok(cells), Ok(margins)) if margins.found.len() < cells.found.len().max(1) => Ok(cells),
        (cells, Err(_)) if cells.is_ok() || text.lines().any(has_empty_cells) => cells,
        (_, margins) => margins,
    };
    best?.finish()
}

struct Finder<'a, T> {
    lines: Lines<'a>,
    found: Findings<'a, T>,
    skipped: Skipped<'a>,
    expected: Expected,
    has_drawn_picture: bool,
    /// The size that a line like `n = 8` gave.
    declared_size: Option<usize>,
    /// The board of a `.param` file, which may take two lists to give.
    parameters: Option<(Board, Place)>,
}

impl<'a, T> Finder<'a, T> {
    fn walk(lines: Lines<'a>, symbols: Symbols, convert: Convert<'a, T>) -> Result<Self> {
        let mut finder = Self {
            lines,
            found: Findings::new(convert),
            skipped: Skipped::default(),
            expected: Expected { symbols, size: None },
            has_drawn_picture: false,
            declared_size: None,
            parameters: None,
        };
        while let Some(line) = finder.lines.skip_blanks() {
            // Each of these takes some lines, and says so, if they are of its kind.
            let is_taken = finder.size(line)
                || finder.decoration(line)
                || finder.lists(line)?
                || finder.picture(line)?
                || finder.notation(line);
            if !is_taken {
                finder.skip(line);
            }
        }
        finder.drop_size();
        Ok(finder)
    }

    fn finish(mut self) -> Result<Reading<T>> {
        if let Some((board, place)) = self.parameters {
            self.found.add_notation(Ok(Found::Board(board)), place);
        }
        self.found.finish(self.skipped.has_words)
    }

    /// A line with the size of the next board, or the 0 that ends a file of such boards.
    fn size(&mut self, line: Span) -> bool {
        let size = match prose::size(self.lines) {
            None => return false,
            // Right below a size that fits them, these are the first row.
            Some(0 | 1 | 10 | 11) if matches!(self.expected.size, Some((..=2, _))) => return false,
            Some(0) if self.found.pictures.first.is_none() => return false,
            Some(size) => size,
        };
        self.drop_size();
        self.expected.size = (size > 0).then_some((size, line.start));
        self.lines.next().is_some()
    }

    /// Forgets a size that no board has followed.
    fn drop_size(&mut self) {
        if let Some((size, place)) = self.expected.size.take() {
            self.found.doubt(|| place.error(format!("no board follows the size {size}: {FORMS}")));
        }
    }

    /// A title's underline, or the labels of columns.
    fn decoration(&mut self, line: Span) -> bool {
        let mut below = self.lines;
        below.next();
        // Away from any picture, 1 2 3 4 is a list of columns.
        let drawn = || Drawn::new(below, self.expected.symbols);
        let is_by_picture =
            || self.has_drawn_picture || self.expected.framed(&drawn(), line.start).is_ok();
        let label = Label::of_columns(line).filter(|label| label.is_letter || is_by_picture());
        if label.is_some_and(|label| label.value > 1) {
            self.found.note(Note::OtherLabels(line.start.line));
        }
        let is_underline = |title| prose::is_underline(self.lines, title);
        let is_taken = label.is_some() || self.skipped.last.is_some_and(is_underline);
        self.lines = if is_taken { below } else { self.lines };
        is_taken
    }

    /// The lists in brackets that open on this line, at its start or after a name.
    fn lists(&mut self, line: Span) -> Result<bool> {
        let (mut rest, mut is_taken) = (self.lines.rest, false);
        if !line.text.contains(OPENERS) {
            return Ok(false);
        }
        loop {
            let before = rest.eat(|symbol| symbol != '\n' && !OPENERS.contains(&symbol)).text;
            if !rest.text.starts_with(OPENERS) {
                break;
            }
            let name = before.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let is_named = name.ends_with(['=', ':']) || name.ends_with(" be");
            let may_open = is_named || name.chars().all(is_delimiter);
            match if may_open { self.list(name, rest)? } else { None } {
                Some(after) => (rest, is_taken) = (brackets::on_to_next_list(after), true),
                None => _ = rest.next(),
            }
        }
        if is_taken {
            rest.next();
            self.lines.rest = rest;
        }
        Ok(is_taken)
    }

    /// Reads the list that opens `text` if it holds boards, and gives the text after it.
    fn list(&mut self, name: &str, text: Span<'a>) -> Result<Option<Span<'a>>> {
        let symbols = self.expected.symbols;
        if let Some(after) = notation::end_of_numbers(text) {
            let numbers = text.before(after);
            if self.parameter(name, numbers)? || self.numbers(numbers) {
                return Ok(Some(after));
            }
        }
        let mut add = |board: Board, place| {
            if board.size() == 1 && self.has_drawn_picture {
                self.found.pictures.lone_square.get_or_insert(place);
            }
            self.expected.size.take_if(|(size, _)| *size == board.size());
            self.drop_size();
            self.found.add_picture(board, place)
        };
        let mut parser = brackets::Parser { text, symbols, add: &mut add };
        parser.is_at_boards().then(|| parser.boards().map(|()| parser.text)).transpose()
    }

    /// A list of a `.param` file.
    fn parameter(&mut self, name: &str, list: Span) -> Result<bool> {
        let mut words = name.split([' ', '\t', '=']).filter(|word| !word.is_empty());
        let (Some("letting"), Some(kind @ ("init" | "blocks"))) = (words.next(), words.next())
        else {
            return Ok(false);
        };
        let declared_below = || { self.lines }.find_map(notation::declared_size);
        let size = self.declared_size.or_else(declared_below);
        let size = size.ok_or_else(|| list.start.error("no `letting n` gives the size"))?;
        let empty = Board::new(size).map_err(|cause| list.start.error(cause))?;
        self.declared_size = Some(size);
        // Another size, or the same list again, starts the next board of some joined files.
        let has_kind = |board: &Board| match kind {
            "init" => board.queens().next().is_some(),
            _ => board.blocked().next().is_some(),
        };
        if let Some((board, place)) =
            self.parameters.take_if(|(board, _)| board.size() != size || has_kind(board))
        {
            self.found.add_notation(Ok(Found::Board(board)), place);
        }
        let (board, _) = self.parameters.get_or_insert((empty, list.start));
        notation::add_parameter(board, kind == "blocks", list).map(|()| true)
    }

    fn picture(&mut self, line: Span<'a>) -> Result<bool> {
        let Picture { board, after, label, doubtful_rule, is_framed } =
            match self.expected.attempt(self.lines, line, self.skipped.last) {
                Attempt::Picture(picture) => picture,
                Attempt::Words => return Ok(false),
                // Numbers can look much like rows.
                Attempt::Doubt(_) | Attempt::Failure(_) if self.notation(line) => return Ok(true),
                Attempt::Doubt(why) => {
                    self.found.doubt(|| why);
                    return Ok(false);
                }
                Attempt::Failure(error) => return Err(error),
            };
        let (place, size) = (line.start, self.expected.size);
        self.lines = after;
        // A square between two brackets is more often the number of a title.
        if board.size() == 1 && is_framed {
            self.found.notations.lone_square.get_or_insert(place);
            self.found.add_notation(Ok(Found::Board(board)), place);
            return Ok(true);
        }
        if board.size() == 1 && size.is_none() {
            self.found.pictures.lone_square.get_or_insert(place);
        }
        // Labels from 0 name no ranks, but those from 1 or from a could be taken to.
        if label.is_some_and(|label| label.is_letter || label.value == 1) {
            self.found.note(Note::OtherLabels(place.line));
        }
        if let Some(rule) = doubtful_rule {
            self.found.doubt(|| rule.error("this is taken for a rule, and not for a row"));
        }
        (self.expected.size, self.has_drawn_picture) = (None, true);
        self.found.add_picture(board, place).map(|()| true)
    }

    /// FEN, or numbers without brackets.
    fn notation(&mut self, line: Span<'a>) -> bool {
        if let Some(board) = notation::fen(line, self.expected.symbols) {
            self.found.add_notation(board.map(Found::Board), line.start);
            return self.lines.next().is_some();
        }
        let taken = notation::bare_numbers(self.lines).filter(|&(text, _)| self.numbers(text));
        taken.inspect(|&(_, after)| self.lines = after).is_some()
    }

    /// Takes numeric text as solutions, unless it could be a picture's or is a single number.
    fn numbers(&mut self, text: Span) -> bool {
        if !notation::is_list(text.text, self.expected.symbols) {
            return false;
        }
        let size = self.expected.size.take().map(|(size, _)| size).or(self.declared_size);
        for queens in Queens::all(text, size) {
            self.found.add_notation(queens.map(Found::Queens), text.start);
        }
        true
    }

    /// Passes over a line of words or a rule.
    fn skip(&mut self, line: Span<'a>) {
        self.lines.next();
        if prose::stroke(line).is_none() && !line.text.starts_with("```") {
            self.drop_size();
        }
        self.declared_size = notation::declared_size(line).or(self.declared_size);
        if let Some(why) = self.skipped.add(line) {
            self.found.doubt(|| why);
        }
    }
}
