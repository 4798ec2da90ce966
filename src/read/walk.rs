//! The walk through a file. It cuts out pictures and parameters line by line, and searches the text
//! between those for FEN and for lists of numbers.

use super::found::{Found, Note};
use super::frame::{Label, could_be_row, slip};
use super::numbers::count;
use super::prose::{TELLING_ROWS, unread_board};
use super::symbols::{Symbols, is_blank, is_delimiter, is_opener, is_rule, lone_number, words};
use super::text::{Fault, Lines, Parsed, before, eat, end, onward};
use super::{brackets, fen, ledger::Ledger, lists, parameters::Parameters, picture::Picture};

struct Walk<'a, 'b, T> {
    symbols: Symbols,
    lines: Lines<'a>,
    /// The text from where the latest prose starts.
    prose: &'a str,
    /// What follows the latest brackets that were tried. No text is tried twice as brackets.
    after_brackets: &'a str,
    ledger: &'b mut Ledger<'a, T>,
}

pub(super) fn walk<'a, T>(symbols: Symbols, ledger: &mut Ledger<'a, T>) -> Parsed<()> {
    let (file, lines) = (ledger.file, Lines::new(ledger.file));
    if let Some(queen) = symbols.queen.filter(|&queen| !file.contains(queen)) {
        ledger.note(file, |_| Note::NoQueen(queen));
    }
    // Among other text, these are a list that lost its queens and the end of a file.
    let size = ["[[]]", "0"].iter().position(|&board| board == file.trim());
    if let Some(size) = size.filter(|&size| size == 0 || ledger.size.is_none()) {
        return ledger.enter(
            file.trim(),
            Ok(Found {
                at: file,
                size,
                ..Found::default()
            }),
        );
    }
    let mut walk = Walk {
        symbols,
        lines,
        prose: file,
        after_brackets: file,
        ledger,
    };
    let mut parameters = Parameters::of(file);
    while let Some(line) = walk.lines.peek() {
        if let Some(after) = parameters.take(onward(file, line))? {
            let statement = walk.cut(line, after)?;
            walk.ledger.claim(statement);
        } else if !walk.brackets(line)? && !walk.picture(line)? {
            walk.lines.next();
        }
    }
    walk.cut(end(file), end(file))?;
    parameters
        .board()?
        .map_or(Ok(()), |found| walk.ledger.add(found))
}

impl<'a, T> Walk<'a, '_, T> {
    /// Searches the prose up to `start`, goes on with `after`, and gives the text between the two.
    fn cut(&mut self, start: &str, after: &str) -> Parsed<&'a str> {
        let between = before(onward(self.prose, start), after);
        let mut prose = before(self.prose, start);
        for (word, board) in fen::all(prose, self.symbols) {
            lists::search(before(prose, word), self.ledger)?;
            prose = onward(prose, end(word));
            self.ledger.enter(word, board)?;
        }
        self.prose = onward(self.prose, after);
        self.lines.rest = self.prose;
        lists::search(prose, self.ledger).map(|()| between)
    }

    /// The lines of prose above the line of `at`, the nearest first.
    fn above(&self, at: &str) -> impl Iterator<Item = &'a str> + use<'a, T> {
        before(self.prose, at).rsplit('\n').skip(1).map(str::trim)
    }

    /// Takes the pictures in brackets that open on this line, unless they stand among words.
    fn brackets(&mut self, line: &'a str) -> Parsed<bool> {
        let (mut rest, mut is_taken, symbols) = (onward(self.prose, line), false, self.symbols);
        loop {
            let name = eat(&mut rest, |symbol| symbol != '\n' && !is_opener(symbol)).trim();
            if !rest.starts_with(is_opener) {
                self.lines.rest = if is_taken { rest } else { self.lines.rest };
                return Ok(is_taken);
            }
            let is_free = name.ends_with([':', '=']) || is_blank(name);
            let (mut text, mut depth) = (rest, 0);
            rest = &rest[1..];
            while is_free && text.len() <= self.after_brackets.len() {
                let found = brackets::next(&mut text, &mut depth, symbols).transpose()?;
                self.after_brackets = text;
                let Some(found) = found else { break };
                let board = self.cut(found.at, text)?;
                self.ledger.enter(board, Ok(found))?;
                (rest, is_taken) = (text, true);
                if depth == 0 {
                    break;
                }
            }
        }
    }

    /// This line without a prompt, if that leaves a row as long as the next.
    fn after_prompt(&self, line: &'a str) -> Option<&'a str> {
        let below = self.lines.skip(1).take(2).find(|line| !line.is_empty())?;
        let (at, _) = line.char_indices().nth_back(below.chars().count() - 1)?;
        let (prompt, row) = line.split_at(at);
        let is_words = prompt.ends_with(' ') && !could_be_row(line, self.symbols);
        let is_prompt = is_words || prompt.trim_end().ends_with([':', '>', '?', '=']);
        (is_prompt && row.len() >= TELLING_ROWS).then_some(row)
    }

    /// Takes the picture that starts at `line`, with its labels and its size.
    fn picture(&mut self, line: &'a str) -> Parsed<bool> {
        let above = self.above(line).next().unwrap_or_default();
        // In Markdown, a rule stands under a table's header.
        if is_rule(line) && above.starts_with('|') && Label::of_columns(above).is_some() {
            return Ok(false);
        }
        let read = |lines| Picture::read(lines, self.symbols);
        let prompted = self
            .after_prompt(line)
            .map(|row| Lines::new(onward(self.prose, row)));
        let prompted = prompted
            .and_then(read)
            .filter(|picture| picture.found.is_ok());
        let Some(picture) = prompted.or_else(|| read(self.lines)) else {
            return Ok(false);
        };
        let Picture {
            found,
            rows,
            after,
            label,
        } = picture;
        let (neighbors, last) = (
            [above, after.peek().unwrap_or("")],
            end(rows[rows.len() - 1]),
        );
        let is_lines = found.is_err() && rows.iter().all(|row| is_rule(row) || is_blank(row));
        let is_other = is_lines || is_in_list(&rows, neighbors);
        if is_other && !found.as_ref().is_ok_and(|found| found.size > 2) {
            self.lines = after;
            return Ok(true);
        }
        let slip = || neighbors.iter().find_map(|it| slip(it, line, self.symbols));
        // One row by itself may be an ellipsis.
        if let Some(why) = found
            .as_ref()
            .err()
            .filter(|_| rows.len() == 1 && slip().is_none())
        {
            self.ledger.doubt(why.clone());
            return Ok(false);
        }
        let found = found.map_err(|why| slip().or(unread_board(above)).unwrap_or(why))?;
        // Numbers that count along are also a list. So they label only a picture that they touch,
        // or whose rows have labels.
        let is_gap = |line: &&str| is_rule(line) || line.is_empty() && label.is_some();
        let fits = |it: &&str| words(it).count().abs_diff(found.size) <= 1;
        let is_header = |it: &&str| fits(it) && Label::of_columns(it).is_some();
        let header = self
            .above(line)
            .take(TELLING_ROWS)
            .find(|it| !is_gap(it))
            .filter(is_header);
        // A table's header is the next picture's.
        let footer = after
            .take(TELLING_ROWS)
            .find(|it| !is_gap(it))
            .filter(is_header);
        let footer = footer.filter(|it| !it.starts_with('|'));
        // A size stands on a line of its own, and ends no list.
        let mut up = self
            .above(line)
            .skip_while(|line| line.is_empty() || is_rule(line));
        let size = up
            .next()
            .and_then(lone_number)
            .filter(|_| up.next().map_or(0, count) == 0);
        let (width, is_all) = (found.size, self.ledger.file.len() <= line.len() + 4);
        if let Some(size @ 2..) = size.filter(|&size| size != width) {
            let why = format!("this is {width} wide, but a line above gives the size {size}");
            return Err(Fault::new(end(line), why));
        } else if width == 1 && found.queens.is_empty() && size.is_none() && !is_all {
            self.ledger.doubt(Fault::new(
                line,
                "a lone square may be stray: put its size above",
            ));
            return Ok(false);
        }
        // Labels from 0 name no ranks, but those from 1 or from a could be taken to.
        let file = header
            .or(footer)
            .and_then(Label::of_columns)
            .map_or(0, |first| first.value);
        if file > 1 || label.is_some_and(|it| it.is_letter || it.value == 1) {
            self.ledger.note(line, Note::OtherLabels);
        }
        let text = self.cut(header.unwrap_or(rows[0]), footer.map_or(last, end))?;
        self.ledger.enter(text, Ok(found)).map(|()| true)
    }
}

/// Whether rows are numbers that belong to a list: one line of them, or lines with other numbers
/// than ones and zeros among or beside them.
fn is_in_list(rows: &[&str], neighbors: [&str; 2]) -> bool {
    let width = |line: &str| count(&line.trim_end_matches('.').replace(':', " ")).min(2);
    let is_header = |line: &str| count(line) > 2 && Label::of_columns(line).is_some();
    let has_column = |line: &&&str| line.contains(|it| matches!(it, '2'..='9')) && !is_header(line);
    let mut lists = rows.iter().chain(&neighbors).filter(has_column);
    let is_one = rows.len() == 1 && (width(rows[0]) > 1 || words(rows[0]).all(|it| it.len() <= 3));
    let has_blanks = rows[0].matches(is_delimiter).count() > count(rows[0]).max(1);
    width(rows[0]) > 0 && !has_blanks && (is_one || lists.any(|line| width(line) == width(rows[0])))
}
