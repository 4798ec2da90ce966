//! Boards with one line for each row.

use super::Place;
use super::cells::{self, Cell, Row, is_delimiter, is_filler, is_quote};
use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};
use std::iter::Peekable;

/// More lines than this are no title, but a board in symbols that we do not know.
pub(super) const MAX_TITLE_LINES: usize = 2;

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    start: Place,
}

impl<'a> Line<'a> {
    fn new(whole: &'a str, number: usize, tabs_are_cells: bool) -> Self {
        let is_margin =
            |c: char| c == '\u{feff}' || c.is_whitespace() && !(tabs_are_cells && c == '\t');
        let indent = whole.chars().take_while(|&symbol| is_margin(symbol)).count();
        let mut text = whole.trim_matches(is_margin);
        // A quoted row with a comma after it, as copied from a list.
        if let Some(quoted) = text.strip_suffix(',')
            && let Some(inner) =
                quoted.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote))
            && inner.chars().nth(1).is_some()
            && !inner.contains(is_quote)
        {
            text = quoted;
        }
        Self { text, start: Place { line: number, column: indent + 1 } }
    }

    fn row(self) -> Result<Row> {
        let places = (self.start.column..).map(|column| Place { column, ..self.start });
        Row::read(self.text.chars().zip(places), self.start)
    }

    fn number(self) -> Option<usize> {
        // A spreadsheet pads every line to its width.
        let text = self.text.trim_end_matches(is_delimiter).trim_matches(is_quote);
        let is_plain = text == "0" || text.starts_with(|c| matches!(c, '1'..='9'));
        text.parse().ok().filter(|_| is_plain)
    }

    /// Whether this is a line of dashes that is as long as `title`, and right below it.
    fn underlines(self, title: Line) -> bool {
        self.start.line == title.start.line + 1
            && self.text.len() == title.text.chars().count()
            && self.text.chars().all(|symbol| symbol == '-')
    }
}

/// Whether a line is words, and not a row with a slip in it. A row that is taken for a title leaves
/// its board one short, so it still ends in an error.
pub(super) fn is_title(text: &str) -> bool {
    let symbols = || text.chars().filter(|&symbol| !is_filler(symbol) && !is_delimiter(symbol));
    let foreign = symbols().filter(|&symbol| Cell::of(symbol).is_none()).count();
    let is_letter = |symbol: char| symbol.is_alphabetic() && Cell::of(symbol).is_none();
    let is_size = |side: &str| side.trim().parse().is_ok_and(|size| (2..=MAX_SIZE).contains(&size));
    2 * foreign > symbols().count()
        || text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
        || text.starts_with(is_letter) && text.contains([' ', '='])
        || text.split_once('x').is_some_and(|(rows, columns)| is_size(rows) && is_size(columns))
        || text.chars().all(|symbol| symbol.is_ascii_digit()) && foreign > 1
}

/// A tab at the edge of a line is an empty cell or a margin, whichever makes the boards square.
pub(super) fn read(text: &str) -> Result<Vec<Board>> {
    let read = |tabs_are_cells| {
        let lines = text
            .lines()
            .zip(1..)
            .map(move |(line, number)| Line::new(line, number, tabs_are_cells));
        Reader { lines: lines.peekable() }.boards()
    };
    if !text.contains('\t') {
        return read(false);
    }
    let has_empty_cells =
        |line: &str| line.trim().contains("\t\t") || line.trim().chars().count() == 1;
    read(true).or_else(|error| match read(false) {
        // A sheet with one queen is no 1×1 board with wide margins.
        Ok(boards) if boards.iter().all(|board| board.size() <= 1) => Err(error),
        Err(_) if text.lines().any(has_empty_cells) => Err(error),
        boards => boards,
    })
}

struct Reader<'a, I: Iterator<Item = Line<'a>>> {
    lines: Peekable<I>,
}

impl<'a, I: Iterator<Item = Line<'a>> + Clone> Reader<'a, I> {
    fn boards(mut self) -> Result<Vec<Board>> {
        let mut boards = Vec::new();
        let mut titles: Vec<Line> = Vec::new();
        let mut lone_square = None;
        while let Some(line) = self.lines.find(|line| !line.text.is_empty()) {
            let size = self.size_on(line);
            if size == Some(0) && !boards.is_empty() {
                break;
            }
            let is_underline = titles.last().is_some_and(|&title| line.underlines(title))
                && !self.lines.peek().is_some_and(|below| below.text.contains('-'));
            if size.is_none() && (is_title(line.text) || is_underline) {
                titles.push(line);
                if titles.len() > MAX_TITLE_LINES {
                    return Err(Error::invalid(format!(
                        "{}; a title has at most {MAX_TITLE_LINES} lines",
                        not_a_row(titles[0])
                    )));
                }
                continue;
            }
            let board = match size {
                Some(size @ 1..) => self.sized_board(line, size)?,
                _ => self.unsized_board(line, titles.last())?,
            };
            if board.size() == 1 && size != Some(1) {
                lone_square.get_or_insert(line.start);
            }
            titles.clear();
            boards.push(board);
        }
        match (titles.first(), lone_square) {
            // With no board below it, it was meant as a row.
            (Some(&title), _) => Err(not_a_row(title)),
            (_, Some(place)) if boards.len() > 1 => {
                Err(place
                    .error("a lone square among boards: remove it, or put the size 1 above it"))
            }
            _ => Ok(boards),
        }
    }

    fn unsized_board(&mut self, first: Line, title: Option<&Line>) -> Result<Board> {
        let rows = self.rows_from(first)?;
        let lacks_a_row = rows.len() + 1 == rows[0].cells.len();
        let title = title.filter(|title| lacks_a_row && title.start.line + 1 == first.start.line);
        cells::board(&rows).map_err(|error| match title.map(|title| title.row()) {
            Some(Err(slip)) => {
                Error::invalid(format!("{error}; if the line above is a row, see {slip}"))
            }
            _ => error,
        })
    }

    /// The size that `line` gives. 0 counts only as the last line. 1, 10 and 11 are rows too, so
    /// they count only above a row of that width.
    fn size_on(&self, line: Line) -> Option<usize> {
        let number = line.number()?;
        let mut below = self.lines.clone().filter(|line| !line.text.is_empty());
        let is_size = match number {
            0 => below.next().is_none(),
            1 | 10 | 11 => below.next().is_some_and(|below| {
                below.row().is_ok_and(|row| {
                    row.cells.len() == number || (number > 1 && row.cells.len() > 2)
                })
            }),
            _ => number < 100 && line.text.contains(|digit| matches!(digit, '2'..='9')),
        };
        is_size.then_some(number)
    }

    fn sized_board(&mut self, line: Line, size: usize) -> Result<Board> {
        if size > MAX_SIZE {
            return Err(line
                .start
                .error(format!("size {size} is too large: use up to {MAX_SIZE}")));
        }
        let first = self.lines.find(|line| !line.text.is_empty());
        let rows = first.map_or(Ok(Vec::new()), |first| self.rows_from(first))?;
        let because = format!("line {} gives the size", line.start.line);
        rows.iter().try_for_each(|row| row.check_width(size, &because))?;
        if rows.is_empty() {
            return Err(line.start.error(format!("no board follows the size {size}")));
        }
        cells::board(&rows)
    }

    /// The rows up to a blank line, or up to the size or title of the next board.
    fn rows_from(&mut self, first: Line) -> Result<Vec<Row>> {
        let mut rows = vec![first.row()?];
        let width = rows[0].cells.len();
        loop {
            let mut ahead = Self { lines: self.lines.clone() };
            let Some(line) = ahead.lines.next().filter(|line| !line.text.is_empty()) else { break };
            if rows.len() >= width && (ahead.size_on(line).is_some() || is_title(line.text)) {
                break;
            }
            if rows.len() == MAX_SIZE {
                return Err(line
                    .start
                    .error(format!("too many rows: a board is at most {MAX_SIZE} high")));
            }
            rows.push(line.row()?);
            *self = ahead;
        }
        Ok(rows)
    }
}

fn not_a_row(title: Line) -> Error {
    title.row().err().unwrap_or_else(|| title.start.error("no board follows this line"))
}
