//! The walk through a file. It cuts out pictures, FEN and parameters line by line. All the text
//! between those is prose, which is searched for lists of numbers.

use super::brackets::Parser;
use super::findings::{Findings, Purpose};
use super::found::Found;
use super::frame::{Label, could_be_row};
use super::numbers::{self, has_high_digit};
use super::parameters::Parameters;
use super::picture::{Picture, Verdict, size_line};
use super::prose::{self, TELLING_ITEMS, TELLING_ROWS, is_rule, lone_number, stroke};
use super::symbols::{Symbols, is_delimiter, is_opener, is_wall, words};
use super::text::{Fault, Lines, Parsed, before, eat, end, onward};
use super::{Note, Reading, fen, lists};
use crate::error::Result;
use std::collections::HashSet;

pub(super) fn boards<T>(file: &str, symbols: Symbols, purpose: &Purpose<T>) -> Result<Reading<T>> {
    let walk = |pictures| {
        let walk = Walk {
            file,
            symbols,
            lines: Lines::new(file),
            prose: file,
            found: Findings::new(file, purpose, pictures),
            declared_size: None,
            after_brackets: file,
            after_rows: (file, 0),
            lone_square: None,
        };
        walk.run().map_err(|fault| fault.error(file))
    };
    let found = walk(HashSet::new())?;
    // A notation may stand above the picture that it repeats.
    if found.has_notation && !found.pictures.is_empty() {
        return walk(found.pictures)?.finish();
    }
    found.finish()
}

struct Walk<'a, T> {
    file: &'a str,
    symbols: Symbols,
    lines: Lines<'a>,
    /// The text from where the latest prose starts.
    prose: &'a str,
    found: Findings<'a, T>,
    /// The size that a line like `n = 8` gave.
    declared_size: Option<usize>,
    /// What follows the latest brackets and rows that made no board. Such brackets are not tried
    /// again, and such rows only a few times, which are counted. That keeps the time linear.
    after_brackets: &'a str,
    after_rows: (&'a str, usize),
    /// A 1×1 picture that may just as well be a stray mark.
    lone_square: Option<&'a str>,
}

impl<'a, T> Walk<'a, T> {
    fn run(mut self) -> Parsed<Findings<'a, T>> {
        if let Some(queen) = self.symbols.queen.filter(|&queen| !self.file.contains(queen)) {
            self.found.note(self.file, |_| Note::NoQueen(queen));
        }
        let mut parameters = Parameters::of(self.file);
        while let Some(line) = self.lines.peek() {
            if let Some(parameters) = &mut parameters
                && let Some(after) = parameters.take(onward(self.file, line), &mut self.found)?
            {
                self.cut(line, after)?;
            } else if !(self.column(line) || self.brackets(line)? || self.picture(line)?) {
                self.fens(line)?;
            }
        }
        parameters.map_or(Ok(()), |mut parameters| parameters.end(&mut self.found))?;
        self.cut(end(self.file), end(self.file))?;
        let problem = "a lone square among boards: remove it, or put the size 1 above it";
        let stray = self.lone_square.filter(|_| self.found.boards.len() > 1);
        stray.map_or(Ok(self.found), |at| Err(Fault::new(at, problem)))
    }

    /// Searches the prose up to `start`, and goes on with `after`.
    fn cut(&mut self, start: &str, after: &str) -> Parsed<()> {
        lists::search(before(self.prose, start), &mut self.declared_size, &mut self.found)?;
        self.prose = onward(self.file, after);
        self.lines.rest = self.prose;
        Ok(())
    }

    /// The lines of prose above the line of `at`, the nearest first.
    fn above(&self, at: &str) -> impl Iterator<Item = &'a str> + use<'a, T> {
        before(self.prose, at).rsplit('\n').skip(1).map(str::trim)
    }

    /// Leaves a column of numbers or of pairs in the prose, since some would pass for rows.
    fn column(&mut self, line: &str) -> bool {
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
        is_column
    }

    /// Takes the pictures in brackets that open on this line, unless they stand among words. It
    /// leaves lists of numbers in the prose, to their last line.
    fn brackets(&mut self, line: &'a str) -> Parsed<bool> {
        let (mut rest, mut is_taken, symbols) = (onward(self.file, line), false, self.symbols);
        loop {
            let name = eat(&mut rest, |symbol| symbol != '\n' && !is_opener(symbol)).trim();
            if !rest.starts_with(is_opener) {
                self.lines.rest = if is_taken { rest } else { self.lines.rest };
                return Ok(is_taken);
            }
            let is_free = prose::is_name(name) || name.chars().all(is_delimiter);
            let is_high = |c| matches!(c, '2'..='9') && !self.symbols.names(c);
            let list = numbers::after_list(rest).map(|after| before(rest, after));
            if let Some(list) = list.filter(|list| list.contains(is_high)) {
                is_taken |= list[1..].contains(|symbol| symbol == '\n' || is_opener(symbol));
                rest = &rest[list.len()..];
                continue;
            }
            if is_free && rest.len() <= self.after_brackets.len() && !line.starts_with('$') {
                let mut add = |found: &Found<'a>| {
                    let size = self.size_above(found.at).filter(|&(size, _)| size == found.size);
                    self.cut(size.map_or(found.at, |(_, at)| at), end(found.at))?;
                    self.found.picture(found)
                };
                let (has_boards, after) = Parser::boards(rest, symbols, &mut add)?;
                self.after_brackets = after;
                if has_boards {
                    (rest, is_taken) = (after, true);
                    continue;
                }
            }
            rest = &rest[1..];
        }
    }

    /// Takes the picture that starts at `line`, or passes lines that are surely none.
    fn picture(&mut self, line: &'a str) -> Parsed<bool> {
        let is_retry = self.lines.rest.len() > self.after_rows.0.len();
        // A sheet that is too high must not lose its blank rows one by one.
        if is_retry && (self.after_rows.1 > TELLING_ROWS || line.is_empty())
            || self.is_heading(line)?
        {
            return Ok(false);
        }
        let Some(picture) = Picture::read(self.lines, self.symbols) else { return Ok(false) };
        let above = self.above(line).next().unwrap_or_default();
        match picture.verdict(above, self.symbols)? {
            Verdict::Board(found) => return self.add_picture(found, &picture, line),
            Verdict::Doubt(why, could_be_board) => self.found.skip(why, could_be_board)?,
            Verdict::Prose => {}
        }
        let (after, tries) = self.after_rows;
        self.after_rows = if is_retry { (after, tries + 1) } else { (picture.after.rest, 1) };
        Ok(false)
    }

    /// Whether a line is a size, the labels of columns, or a rule under a title or a table's header.
    fn is_heading(&mut self, line: &'a str) -> Parsed<bool> {
        let below = { self.lines }.nth(1).unwrap_or_default();
        if let Some(size) = size_line(self.lines) {
            let above = self.above(line).find(|line| !line.is_empty());
            let is_first_row = size <= 1 && above == Some("1") || self.file.trim() == "0";
            return Ok(!is_first_row);
        } else if Label::of_columns(line).is_some() {
            let is_unread = below.contains('.') && prose::unread_board(below).is_some();
            if is_unread && !could_be_row(below, self.symbols) {
                let why = Fault::new(line, "this labels columns, but no board follows it");
                self.cut(line, end(line))?;
                self.found.skip(why, true)?;
            }
            return Ok(true);
        }
        let Some(title) = self.above(line).next() else { return Ok(false) };
        let is_underline = line == "-".repeat(title.chars().count()) && !below.contains('-');
        let is_header = title.starts_with('|') && Label::of_columns(title).is_some();
        Ok(stroke(line) == Some('-') && (is_underline || is_header && line.starts_with('|')))
    }

    /// The size that stands above `at` on a line of its own, unless it ends a list.
    fn size_above(&self, at: &str) -> Option<(usize, &'a str)> {
        let mut above = self.above(at).skip_while(|line| line.is_empty() || is_rule(line));
        let line = above.next()?;
        let size = lone_number(line).filter(|size| (1..100).contains(size))?;
        (size == 1 || above.next().and_then(numbers::count).is_none()).then_some((size, line))
    }

    /// Takes a picture with the labels that touch it and the size above it.
    fn add_picture(&mut self, found: &Found, picture: &Picture<'a>, line: &'a str) -> Parsed<bool> {
        let header = picture.labels(self.above(line), found.size);
        // A table's header is the next picture's.
        let footer = picture.labels(picture.after, found.size).filter(|it| !it.starts_with('|'));
        let start = header.unwrap_or(line);
        let size = match self.size_above(start) {
            Some((size, at)) if size == found.size => Some(at),
            Some((size @ 2.., _)) if header.is_none() => {
                let problem = format!(
                    "this row is {} wide, but a line above gives the size {size}",
                    found.size
                );
                return Err(Fault::new(found.at, problem));
            }
            _ => None,
        };
        if found.size == 1 && size.is_none() {
            // In brackets it is a list, a title or a box to tick.
            let is_alone = || line == self.file.trim();
            if line.contains(is_opener) && (numbers::count(line).is_some() || !is_alone()) {
                return Ok(false);
            } else if found.queens.is_empty() && !is_alone() {
                let why = "the text around this lone square, which is taken for a 1×1 board";
                self.lone_square.get_or_insert(line);
                self.found.skip(Fault::new(line, why), false)?;
            }
        }
        self.cut(size.unwrap_or(start), footer.map_or(picture.after.rest, end))?;
        // Labels from 0 name no ranks, but those from 1 or from a could be taken to.
        let first_file = header.or(footer).and_then(Label::of_columns);
        let starts_at_top = picture.label.is_some_and(|it| it.is_letter || it.value == 1);
        if starts_at_top || first_file.is_some_and(|it| it.value > 1) {
            self.found.note(line, Note::OtherLabels);
        }
        if let Some(rule) = picture.doubtful_rule {
            self.found
                .skip(Fault::new(rule, "this is taken for a rule, and not for a row"), false)?;
        }
        self.found.picture(found).map(|()| true)
    }

    /// Takes the FEN on a line, and leaves the rest of it in the prose.
    fn fens(&mut self, line: &'a str) -> Parsed<()> {
        let mut below = self.lines;
        below.next();
        for (word, found) in fen::all(line, self.symbols) {
            self.cut(word, end(word))?;
            match found {
                Ok(found) => self.found.notation(&found)?,
                Err(fault) => self.found.refuse(fault, word.contains(['Q', 'q']))?,
            }
        }
        self.lines = below;
        Ok(())
    }
}
