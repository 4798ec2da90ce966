//! Telling the lines that are no rows: words, sizes and rules.

use super::frame::{self, is_layout, is_side};
use super::squares::{Cell, Symbols, is_delimiter, is_filler};
use super::text::{Lines, Span};
use crate::board::MAX_SIZE;
use crate::error::Error;

/// So many lines that all look like rows are a board, even if each could be words.
pub(super) const TELLING_ROWS: usize = 3;

/// Whether a line is words, and not a plain row with a slip in it. A row that is taken for words
/// leaves its board one short, so it still ends in an error. A row in a frame may pass too.
pub(super) fn is_wordy(line: Span) -> bool {
    let text = line.text;
    let symbols = || text.chars().filter(|&symbol| !is_filler(symbol) && !is_delimiter(symbol));
    let foreign = symbols().filter(|&symbol| Cell::common(symbol).is_none()).count();
    let is_letter = |symbol: char| symbol.is_alphabetic() && Cell::common(symbol).is_none();
    let is_size = |side: &str| side.trim().parse().is_ok_and(|size| (2..=MAX_SIZE).contains(&size));
    2 * foreign > symbols().count()
        || text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
        || text.starts_with(is_letter) && text.contains([' ', '='])
        || text.split_once(['x', '×']).is_some_and(|(one, other)| is_size(one) && is_size(other))
        || text.chars().all(|symbol| symbol.is_ascii_digit()) && foreign > 1
}

/// The size that the next line gives. 0 counts only as the last line. 1, 10 and 11 are rows too, so
/// they count only above a row that they cannot belong with.
pub(super) fn size(mut lines: Lines) -> Option<usize> {
    let line = lines.next()?;
    let number = line.number()?;
    let is_size = match number {
        0 => lines.skip_blanks().is_none(),
        1 | 10 | 11 => lines.skip_blanks().is_some_and(|below| {
            let width = frame::read(below, Symbols::Usual).map(|row| row.cells.len());
            width.map_or(number > 1, |width| width == number || (number > 1 && width > 2))
        }),
        _ => number < 100 && line.text.contains(|digit| matches!(digit, '2'..='9')),
    };
    is_size.then_some(number)
}

/// The symbol that a line is drawn with, if it could be a rule: two or more of one kind of stroke,
/// and perhaps corners and joints.
pub(super) fn stroke(line: Span) -> Option<char> {
    let is_box_drawing = |symbol| ('\u{2500}'..='\u{259f}').contains(&symbol);
    let is_stroke = |symbol: &char| "-_=~*#—–‾¯─━═╌┄▀▄".contains(*symbol);
    let is_joint = |symbol| {
        is_side(symbol) || is_filler(symbol) || is_box_drawing(symbol) || "+:".contains(symbol)
    };
    let mut strokes = line.text.chars().filter(|symbol| is_stroke(symbol) || !is_joint(*symbol));
    let first = strokes.next().filter(is_stroke)?;
    (strokes.next() == Some(first) && strokes.all(|symbol| symbol == first)).then_some(first)
}

/// Whether the next line is dashes that are as long as `title`, right below it, and not like a row
/// that follows.
pub(super) fn is_underline(mut lines: Lines, title: Span) -> bool {
    lines.next().is_some_and(|line| {
        line.start.line == title.start.line + 1
            && line.text.chars().all(|symbol| symbol == '-')
            && line.text.len() == title.text.chars().count()
    }) && !lines.next().is_some_and(|below| below.text.contains('-'))
}

/// The lines that have been passed over.
#[derive(Default)]
pub(super) struct Skipped<'a> {
    pub last: Option<Span<'a>>,
    /// Whether any was more than a rule or a fence.
    pub has_words: bool,
    /// The first of the latest lines that are alike, and how many they are.
    alike: Option<(Span<'a>, usize)>,
}

impl<'a> Skipped<'a> {
    /// If `line` and those before it look like a board in other symbols, says why they are none.
    pub fn add(&mut self, line: Span<'a>) -> Option<Error> {
        self.last = Some(line);
        if stroke(line).is_some() || line.text.starts_with("```") {
            return None;
        }
        self.has_words = true;
        let width = unknown_row_width(line);
        // Rules may run between its rows.
        let goes_on = |&(first, count): &(Span, usize)| {
            line.start.line <= first.start.line + 2 * count && unknown_row_width(first) == width
        };
        let (first, count) = self.alike.filter(goes_on).unwrap_or((line, 0));
        self.alike = width.map(|_| (first, count + 1));
        let why = |line| frame::lone_row(line, Symbols::Usual).err();
        (count + 1 == TELLING_ROWS).then(|| why(first).or_else(|| why(line)))?
    }
}

/// How many squares a line would have as a row in symbols that we do not know, if it has so few
/// kinds of symbol that it could be one.
fn unknown_row_width(line: Span) -> Option<usize> {
    const MOST_KINDS: usize = 4;
    let (mut kinds, mut width) = (Vec::new(), 0);
    for symbol in line.text.chars().filter(|&symbol| !is_layout(symbol)) {
        if !kinds.contains(&symbol) {
            kinds.push(symbol);
        }
        (kinds.len() <= MOST_KINDS).then_some(())?;
        width += 1;
    }
    (width > 1).then_some(width)
}
