//! Finding the boards among the lines of a file.

use super::brackets;
use super::characters::{OPENERS, is_delimiter};
use super::findings::{Convert, Findings, Found};
use super::frame::Label;
use super::notation::{self, FEWEST_AMONG_WORDS, FORMS, Parameter, Parameters, Queens};
use super::picture::{Attempt, Expected, Picture};
use super::prose::{self, Skipped};
use super::rules::Drawn;
use super::squares::Symbols;
use super::text::{Lines, Span};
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
    parameters: Option<Parameters>,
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
        if let Symbols::Queen(queen) = symbols
            && !lines.rest.text.contains(queen)
        {
            finder.found.note(Note::NoQueen(queen));
        }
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
        finder.found.pictures.check_lone_square()?;
        Ok(finder)
    }

    fn finish(mut self) -> Result<Reading<T>> {
        self.end_parameters();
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
        let label =
            Label::of_columns(line).filter(|label| label.is_letter || self.has_labels(line, below));
        if label.is_some_and(|label| label.value > 1) {
            self.found.note(Note::OtherLabels(line.start.line));
        }
        // Under a Markdown table's header comes a rule, however much it looks like a row.
        let is_divider =
            |next: Span| next.text.starts_with('|') && prose::stroke(next) == Some('-');
        if label.is_some() && line.text.starts_with('|') && below.peek().is_some_and(is_divider) {
            below.next();
        }
        let is_underline = |title| prose::is_underline(self.lines, title);
        let is_taken = label.is_some() || self.skipped.last.is_some_and(is_underline);
        self.lines = if is_taken { below } else { self.lines };
        is_taken
    }

    /// Whether a line like 1 2 3 4 labels a picture. Away from any, it is a list of columns.
    fn has_labels(&mut self, line: Span, below: Lines) -> bool {
        let drawn = || Drawn::new(below, self.expected.symbols);
        if self.has_drawn_picture || self.expected.framed(&drawn(), line.start).is_ok() {
            return true;
        }
        let is_unread_row = |next: Span| {
            let is_notation = notation::bare_numbers(below).is_some();
            next.count() >= line.count() && !is_notation
        };
        let heads_unread_rows = below.peek().is_some_and(is_unread_row);
        if heads_unread_rows {
            self.found.doubt(|| line.start.error("this labels columns, but no board follows it"));
        }
        heads_unread_rows
    }

    /// The lists in brackets that open on this line. `$` starts a comment in a `.param` file.
    fn lists(&mut self, line: Span) -> Result<bool> {
        if !line.text.contains(OPENERS) || line.text.starts_with('$') {
            return Ok(false);
        }
        let (mut rest, mut after_last) = (self.lines.rest, None);
        loop {
            let before = rest.eat(|symbol| symbol != '\n' && !OPENERS.contains(&symbol)).text;
            if !rest.text.starts_with(OPENERS) {
                break;
            }
            match self.list(before.trim().trim_start_matches('\u{feff}'), rest)? {
                Some(after) => (rest, after_last) = (after, Some(after)),
                None => _ = rest.next(),
            }
        }
        let Some(tail) = after_last.map(|after| after.before(rest)) else { return Ok(false) };
        if prose::has_board_in_it(tail.text) {
            self.found.doubt(|| prose::unknown_form(tail));
        }
        rest.next();
        // Among pictures, lines of commas are rows. In a file of lists they only part those.
        let is_all_lists = self.found.len() > 0 && !self.has_drawn_picture;
        self.lines.rest = if is_all_lists { brackets::on_to_next_list(rest) } else { rest };
        Ok(true)
    }

    /// Reads the list that opens `text` if it holds boards, and gives the text after it.
    fn list(&mut self, before: &str, text: Span<'a>) -> Result<Option<Span<'a>>> {
        let is_name = |text: &str| text.ends_with(['=', ':']) || text.ends_with(" be");
        let is_among_words = !is_name(before) && !before.chars().all(is_delimiter);
        if let Some(after) = notation::end_of_numbers(text) {
            let above = self.skipped.last.map(|line| line.text).filter(|text| is_name(text));
            let name = above.filter(|_| before.is_empty()).unwrap_or(before);
            let numbers = text.before(after);
            let is_long = || notation::count_numbers(numbers.text) >= Some(FEWEST_AMONG_WORDS);
            if self.parameter(name, numbers)?
                || (!is_among_words || is_long()) && self.numbers(numbers)
            {
                return Ok(Some(after));
            }
        }
        if is_among_words {
            return Ok(None);
        }
        let symbols = self.expected.symbols;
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
        let Some(kind) = Parameter::named(name) else { return Ok(false) };
        let declared_below = || { self.lines }.find_map(notation::declared_size);
        let size = self.declared_size.or_else(declared_below);
        let size = size.ok_or_else(|| list.start.error("no `letting n` gives the size"))?;
        self.declared_size = Some(size);
        if self.parameters.as_ref().is_some_and(|parameters| !parameters.takes(size, kind)) {
            self.end_parameters();
        }
        let fresh = Parameters::new(size, list.start)?;
        self.parameters.get_or_insert(fresh).add(kind, list).map(|()| true)
    }

    fn end_parameters(&mut self) {
        if let Some(Parameters { board, place, .. }) = self.parameters.take() {
            self.found.add_notation(Ok(Found::Board(board)), place);
        }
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
        let mut fens = notation::fens(line, self.expected.symbols).peekable();
        if line.text.contains('/') && fens.peek().is_some() {
            fens.for_each(|board| self.found.add_notation(board.map(Found::Board), line.start));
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
        if !prose::is_rule_or_fence(line) {
            self.drop_size();
        }
        self.declared_size = notation::declared_size(line).or(self.declared_size);
        if let Some(why) = self.skipped.add(line) {
            self.found.doubt(|| why);
        }
    }
}
