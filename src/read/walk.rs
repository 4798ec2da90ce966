//! The walk through a file. It cuts out pictures and parameters line by line. All the text between
//! those is prose, which is searched for FEN and for lists of numbers.

use super::brackets::Parser;
use super::findings::Findings;
use super::frame::Label;
use super::parameters::Parameters;
use super::picture::{Picture, is_size_line};
use super::prose::{TELLING_ROWS, is_name, is_rule, lone_number, stroke};
use super::symbols::{Symbols, is_delimiter, is_opener};
use super::text::{Fault, Lines, Parsed, before, eat, end, onward};
use super::{Note, fen, lists, numbers};

struct Walk<'a, 'b, T> {
    /// The file without the blanks around it.
    whole: &'a str,
    symbols: Symbols,
    lines: Lines<'a>,
    /// The text from where the latest prose starts.
    prose: &'a str,
    found: &'b mut Findings<'a, T>,
    /// What follows the latest brackets and rows that made no board. Such brackets are not tried
    /// again, and such rows only a few times, which are counted. That keeps the time linear.
    after_brackets: &'a str,
    after_rows: (&'a str, usize),
}

pub(super) fn walk<'a, T>(symbols: Symbols, found: &mut Findings<'a, T>) -> Parsed<()> {
    let file = found.file;
    if let Some(queen) = symbols.queen.filter(|&queen| !file.contains(queen)) {
        found.note(file, |_| Note::NoQueen(queen));
    }
    let (whole, lines, after_rows) = (file.trim(), Lines::new(file), (file, 0));
    let (prose, after_brackets) = (file, file);
    let mut walk = Walk { whole, symbols, lines, prose, found, after_brackets, after_rows };
    let mut parameters = Parameters::of(file);
    while let Some(line) = walk.lines.peek() {
        if let Some(after) = parameters.take(onward(file, line), walk.found)? {
            walk.cut(line, after)?;
        } else if !walk.brackets(line)? && !walk.picture(line)? {
            walk.lines.next();
        }
    }
    walk.cut(end(file), end(file))?;
    parameters.end(walk.found)
}

impl<'a, T> Walk<'a, '_, T> {
    /// Searches the prose up to `start`, and goes on with `after`.
    fn cut(&mut self, start: &str, after: &str) -> Parsed<()> {
        let mut prose = before(self.prose, start);
        for (word, board) in fen::all(prose, self.symbols) {
            lists::search(before(prose, word), self.found)?;
            prose = onward(prose, end(word));
            self.found.notation(board, word.contains(['Q', 'q']))?;
        }
        self.prose = onward(self.found.file, after);
        self.lines.rest = self.prose;
        lists::search(prose, self.found)
    }

    /// The lines of prose above the line of `at`, the nearest first.
    fn above(&self, at: &str) -> impl Iterator<Item = &'a str> + use<'a, T> {
        before(self.prose, at).rsplit('\n').skip(1).map(str::trim)
    }

    /// The size that stands above `at` on a line of its own, unless it ends a list.
    fn size_above(&self, at: &str) -> Option<(usize, &'a str)> {
        let mut above = self.above(at).skip_while(|line| line.is_empty() || is_rule(line));
        let line = above.next()?;
        lone_number(line).zip(Some(line)).filter(|_| above.next().map_or(0, numbers::count) == 0)
    }

    /// Takes the pictures in brackets that open on this line, unless they stand among words. It
    /// leaves lists of numbers in the prose, to their last line.
    fn brackets(&mut self, line: &'a str) -> Parsed<bool> {
        let (mut rest, mut is_taken, symbols) = (onward(self.prose, line), false, self.symbols);
        loop {
            let name = eat(&mut rest, |symbol| symbol != '\n' && !is_opener(symbol)).trim();
            if !rest.starts_with(is_opener) {
                self.lines.rest = if is_taken { rest } else { self.lines.rest };
                return Ok(is_taken);
            }
            let list = numbers::list_at(rest);
            if list.contains(|digit| matches!(digit, '2'..='9') && !symbols.names(digit)) {
                is_taken |= list[1..].contains(|symbol| symbol == '\n' || is_opener(symbol));
                rest = &rest[list.len()..];
                continue;
            }
            let is_free = is_name(name) || name.chars().all(is_delimiter);
            let mut has_boards = false;
            if is_free && !line.starts_with('$') && rest.len() <= self.after_brackets.len() {
                (has_boards, self.after_brackets) = Parser::boards(rest, symbols, &mut |found| {
                    let size = self.size_above(found.at).filter(|&(size, _)| size == found.size);
                    self.cut(size.map_or(found.at, |(_, at)| at), end(found.at))?;
                    self.found.picture(found)
                })?;
            }
            rest = if has_boards { self.after_brackets } else { &rest[1..] };
            is_taken |= has_boards;
        }
    }

    /// Whether a line is a size, the labels of columns, or the rule under a title or a header.
    fn is_heading(&self, line: &str, above: &str) -> bool {
        let is_first_row = ["0", "1"].contains(&line) && (above == "1" || self.whole == "0");
        let is_underline = line.chars().count() == above.chars().count()
            && line.chars().all(|symbol| symbol == '-')
            && { self.lines }.nth(1).is_none_or(|below| !below.contains('-'));
        let is_header = above.starts_with('|') && Label::of_columns(above).is_some();
        is_size_line(Lines { tabs_are_cells: true, ..self.lines }) && !is_first_row
            || Label::of_columns(line).is_some()
            || stroke(line) == Some('-') && (is_underline || is_header && line.starts_with('|'))
    }

    /// Takes the picture that starts at `line`, with its labels and its size.
    fn picture(&mut self, line: &'a str) -> Parsed<bool> {
        let (above, (after, tries)) = (self.above(line).next().unwrap_or(""), self.after_rows);
        let is_retry = self.lines.rest.len() > after.len();
        // A picture that is too high must not lose its like rows one by one.
        let is_spent = is_retry && (tries > TELLING_ROWS || line == above && !is_rule(line));
        if is_spent || self.is_heading(line, above) {
            return Ok(false);
        }
        let Some(picture) = Picture::read(self.lines, self.symbols) else { return Ok(false) };
        let Ok(found) = &picture.found else {
            self.after_rows = if is_retry { (after, tries + 1) } else { (picture.after.rest, 1) };
            return picture.excuse(line, above, self.found).map(|()| false);
        };
        let header = picture.labels(self.above(line), found.size);
        // A table's header is the next picture's.
        let footer = picture.labels(picture.after, found.size).filter(|it| !it.starts_with('|'));
        let (start, width) = (header.unwrap_or(line), found.size);
        let size_line = match self.size_above(start) {
            Some((size, at)) if size == width => Some(at),
            _ if width <= 2 && picture.is_in_list(above) => return Ok(false),
            Some((size @ 2.., _)) if header.is_none() => {
                let why = format!("this is {width} wide, but a line above gives the size {size}");
                return Err(Fault::new(end(line), why));
            }
            _ => None,
        };
        self.cut(size_line.unwrap_or(start), footer.map_or(picture.after.rest, end))?;
        // Labels from 0 name no ranks, but those from 1 or from a could be taken to.
        let file = header.or(footer).and_then(Label::of_columns).map_or(0, |first| first.value);
        if file > 1 || picture.label.is_some_and(|it| it.is_letter || it.value == 1) {
            self.found.note(line, Note::OtherLabels);
        }
        if let Some(rule) = picture.doubtful_rule {
            self.found.skip(Fault::new(rule, "this is taken for a rule, and not a row"), false)?;
        }
        if width == 1 && size_line.is_none() && found.queens.is_empty() && line != self.whole {
            let why = "a lone square may be a stray mark: remove it, or put the size 1 above it";
            self.found.skip(Fault::new(line, why), true)?;
            return self.found.notation(picture.found, false).map(|()| true);
        }
        self.found.picture(found).map(|()| true)
    }
}
