//! The walk through a file. It cuts out pictures, FEN and parameters line by line. All the text
//! between those is prose, which is searched for lists of numbers.

mod pictures;

use super::brackets::Parser;
use super::findings::{Findings, Found, Kept, Kind};
use super::frame::{Label, could_be_row};
use super::numbers::{self, has_high_digit};
use super::parameters::{self, Parameters};
use super::prose::{self, TELLING_ITEMS, stroke};
use super::queens::Placement;
use super::symbols::{Symbols, is_delimiter, is_opener, is_wall, words};
use super::text::{Fault, Lines, Parsed, before, eat, eat_one, end};
use super::{Note, Reading, fen, lists};
use crate::error::Result;

/// What is kept of each board in `file`.
pub(super) fn boards<T: Kept>(file: &str, symbols: Symbols) -> Result<Reading<T>> {
    let has_parameters = parameters::are_in(file);
    Findings::collect(file, |found| {
        if let Some(queen) = symbols.queen.filter(|&queen| !file.contains(queen)) {
            found.note(file, |_| Note::NoQueen(queen));
        }
        let walk = Walk {
            file,
            lines: Lines::new(file),
            prose: file,
            above: "",
            found,
            symbols,
            parameters: has_parameters.then(Parameters::default),
            heading: Heading::default(),
            declared_size: None,
            looked_at: file,
            lone_square: None,
            pictures: 0,
        };
        walk.run()
    })
}

/// The lines that belong to a picture if one follows, and are otherwise prose.
#[derive(Clone, Copy, Default)]
struct Heading<'a> {
    size: Option<(usize, &'a str)>,
    labels: Option<&'a str>,
}

struct Walk<'a, 'b, T> {
    file: &'a str,
    lines: Lines<'a>,
    /// The text from where the latest prose starts.
    prose: &'a str,
    /// The line before the next, if it was prose.
    above: &'a str,
    found: &'b mut Findings<'a, T>,
    symbols: Symbols,
    parameters: Option<Parameters<'a>>,
    heading: Heading<'a>,
    /// The size that a line like `n = 8` gave.
    declared_size: Option<usize>,
    /// The text from where a bracket may open a list. All before it has been looked at.
    looked_at: &'a str,
    /// A 1×1 picture that may just as well be a stray mark.
    lone_square: Option<&'a str>,
    pictures: usize,
}

impl<'a, T: Kept> Walk<'a, '_, T> {
    fn run(mut self) -> Parsed<()> {
        while let Some(line) = self.lines.peek() {
            let above = std::mem::replace(&mut self.above, line);
            // Each of these takes some lines, and says so, if they are of its kind.
            let is_taken = !line.is_empty()
                && (self.statements(line)?
                    || self.numbers(line, above)
                    || self.heading(line, above)?
                    || self.lists(line)?)
                || self.picture(line, above)?
                || self.fens(line)?;
            if !is_taken {
                self.lines.next();
                self.heading = if prose::is_rule(line) { self.heading } else { Heading::default() };
            }
        }
        self.parameters.iter_mut().try_for_each(|given| given.end(self.found))?;
        self.cut(end(self.file), end(self.file))?;
        let problem = "a lone square among boards: remove it, or put the size 1 above it";
        self.lone_square
            .filter(|_| self.pictures > 1)
            .map_or(Ok(()), |at| Err(Fault::new(at, problem)))
    }

    /// The rest of the file from `at` on.
    fn from(&self, at: &str) -> &'a str {
        &self.file[before(self.file, at).len()..]
    }

    /// Searches the prose up to `start`, and goes on with `after`.
    fn cut(&mut self, start: &str, after: &str) -> Parsed<()> {
        lists::search(before(self.prose, start), &mut self.declared_size, self.found)?;
        self.lines.rest = self.from(after);
        // With the line end before it, so that a list can be seen to start its line.
        self.prose = self.from(before(self.file, after).strip_suffix('\n').map_or(after, end));
        (self.heading, self.above) = (Heading::default(), "");
        Ok(())
    }

    /// The statements and comments of a parameter file.
    fn statements(&mut self, line: &'a str) -> Parsed<bool> {
        let mut rest = self.from(line);
        let Some(parameters) = &mut self.parameters else { return Ok(false) };
        if line.starts_with(['$', '%']) {
            rest = &rest[line.len()..];
        }
        while let Some(statement) = Parameters::statement(&mut rest)? {
            // A name that comes again starts the next board of some joined files.
            if parameters.value(statement.0).is_some() {
                parameters.end(self.found)?;
            }
            parameters.given.push(statement);
        }
        let is_taken = rest.len() < self.from(line).len();
        if is_taken { self.cut(line, rest).map(|()| true) } else { Ok(false) }
    }

    /// Leaves in the prose those lines of a list that would pass for rows: a column of numbers or
    /// of pairs, and the short end of a wrapped list.
    fn numbers(&mut self, line: &str, above: &str) -> bool {
        let Some(count @ 1..=2) = numbers::count(line) else { return false };
        // More separators would be the cells beside a label.
        let separators = |line: &str| line.matches(|c| is_delimiter(c) || is_wall(c)).count();
        let is_alike =
            |line: &str| numbers::count(line) == Some(count) && separators(line) <= count;
        let first = || self.lines.take(TELLING_ITEMS);
        let is_column = first().filter(|line| is_alike(line)).count() == TELLING_ITEMS
            && first().skip(1).any(has_high_digit)
            && first().all(|line| !line.starts_with('0') || words(line).next() == Some("0"));
        while is_column && self.lines.peek().is_some_and(is_alike) {
            self.lines.next();
        }
        let below = { self.lines }.nth(1).unwrap_or_default();
        let is_end = !has_high_digit(line)
            && numbers::count(above) > Some(2)
            && Label::of_columns(above).is_none()
            && !could_be_row(below, self.symbols);
        is_column || is_end && self.lines.next().is_some()
    }

    /// The size of the next board or the 0 that ends a file, column labels, or a title's underline.
    fn heading(&mut self, line: &'a str, title: &str) -> Parsed<bool> {
        let mut below = self.lines;
        below.next();
        let next = below.peek().unwrap_or_default();
        let size = self.expected().size_line(self.lines).filter(|&size| match size {
            // Right below a size that fits them, these are the first row.
            0 | 1 | 10 | 11 if matches!(self.heading.size, Some((..=2, _))) => false,
            0 => before(self.file, line).contains(|symbol: char| !symbol.is_whitespace()),
            _ => true,
        });
        if let Some(size) = size {
            self.heading = Heading { size: Some((size, line)), labels: None };
        } else if Label::of_columns(line).is_some() {
            self.heading.labels = Some(line);
            // Under a Markdown table's header comes a rule, however much it looks like a row.
            if line.starts_with('|') && next.starts_with('|') && stroke(next) == Some('-') {
                below.next();
            } else if !could_be_row(next, self.symbols)
                && next.contains('.')
                && prose::unread_board(next).is_some()
            {
                self.found
                    .skip(Fault::new(line, "this labels columns, but no board follows it"), true)?;
                self.cut(line, below.rest)?;
            }
        } else if line.len() != title.chars().count()
            || line.contains(|c| c != '-')
            || next.contains('-')
        {
            return Ok(false);
        }
        self.lines = below;
        Ok(true)
    }

    /// The pictures in brackets that open on this line, unless they stand among words.
    fn lists(&mut self, line: &'a str) -> Parsed<bool> {
        let (mut rest, mut is_taken) = (self.from(line), false);
        loop {
            let name = eat(&mut rest, |symbol| symbol != '\n' && !is_opener(symbol)).trim();
            if !rest.starts_with(is_opener) {
                self.lines.rest = if is_taken { rest } else { self.lines.rest };
                return Ok(is_taken);
            }
            let is_named = name.ends_with(['=', ':']) || name.ends_with(" be");
            let is_free = (is_named || name.chars().all(is_delimiter))
                && rest.len() <= self.looked_at.len()
                && !line.starts_with('$');
            let is_high = |c| matches!(c, '2'..='9') && !self.symbols.names(c);
            let mut parser = Parser { text: rest, symbols: self.symbols };
            let numeric =
                numbers::after_list(rest).filter(|after| before(rest, after).contains(is_high));
            // `[1]` also numbers a title, so only another list may follow it.
            let lone = rest.strip_prefix("[1]").or(rest.strip_prefix("[0]"));
            let lone = lone.filter(|after| {
                is_free
                    && name.is_empty()
                    && !after.starts_with('[')
                    && !before(self.file, rest).ends_with(']')
            });
            if let Some(after) = lone.and_then(next_list) {
                self.cut(rest, after)?;
                self.found.add(Kind::Either, Found::Placement(Placement::LONE), rest)?;
                (rest, is_taken) = (after, true);
            } else if let Some(after) = numeric.filter(|after| {
                before(rest, after).contains('\n')
                    || before(rest, after).matches(is_opener).count() > 1
            }) {
                (rest, is_taken) = (after, true);
            } else if numeric.is_none() && is_free && parser.finds_boards() {
                let size = self.heading.size.map_or(rest, |(_, at)| at);
                self.cut(size, rest)?;
                parser.text = rest;
                parser.boards(&mut |grid, at| {
                    self.pictures += 1;
                    self.found.add(Kind::Picture, Found::Grid(&grid), at)
                })?;
                rest = next_list(parser.text).unwrap_or(parser.text);
                (self.prose, is_taken) = (rest, true);
            } else {
                self.looked_at = if is_free && before(rest, parser.text).contains(['/', '#']) {
                    parser.text
                } else {
                    self.looked_at
                };
                eat_one(&mut rest, is_opener);
            }
        }
    }

    fn fens(&mut self, line: &'a str) -> Parsed<bool> {
        let mut is_taken = false;
        for (word, grid) in fen::all(line, self.symbols) {
            self.cut(word, end(word))?;
            match grid {
                Ok(grid) => self.found.add(Kind::Notation, Found::Grid(&grid), word)?,
                Err(fault) => self.found.refuse(fault, word.contains(['Q', 'q']))?,
            }
            is_taken = true;
        }
        if is_taken {
            self.lines.next();
        }
        Ok(is_taken)
    }
}

/// The next list or the end of the file, if only separators come first.
fn next_list(mut text: &str) -> Option<&str> {
    eat(&mut text, |symbol| symbol.is_whitespace() || ",;".contains(symbol));
    (text.is_empty() || text.starts_with('[')).then_some(text)
}
