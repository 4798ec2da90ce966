//! Which lines of a framed picture are its rows, and which are the rules around and between them.

use super::characters::is_side;
use super::frame::{self, Label, could_be_row};
use super::prose::stroke;
use super::squares::{Cell, Symbols};
use super::text::{Lines, Place, Span};
use crate::board::MAX_SIZE;

/// Beside each row and a rule below it, a picture may have a few more rules and a row too many.
const SPARE_LINES: usize = 6;

/// A run of lines that are rules or could be rows. It may hold more than one picture.
pub(super) struct Drawn<'a> {
    /// Each line, and the lines after it.
    pub lines: Vec<(Span<'a>, Lines<'a>)>,
    symbols: Symbols,
}

/// The rows of the first picture in a run.
pub(super) struct Rows<'a> {
    pub lines: Vec<Span<'a>>,
    pub after: Lines<'a>,
    /// Whether the first has a rule below it and the second has none, as in a Markdown table.
    pub has_header: bool,
    /// A line that was left out as a rule, though it would pass for a row.
    pub doubtful_rule: Option<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Row,
    Rule,
    RuleLikeRow,
}

impl<'a> Drawn<'a> {
    /// The run that starts at the next line.
    pub fn new(mut rest: Lines<'a>, symbols: Symbols) -> Self {
        let (mut lines, mut longest) = (Vec::new(), 0);
        // The wall or bracket of the first row, once there is a first row.
        let mut first_side: Option<Option<char>> = None;
        let is_spaced = is_double_spaced(rest, symbols);
        while let Some(line) = rest.next().filter(|_| lines.len() < 2 * longest + SPARE_LINES) {
            longest = longest.max(line.text.len().min(MAX_SIZE));
            if stroke(line).is_none() {
                let side = line.text.chars().find(|&symbol| is_side(symbol));
                // A walled line among walled rows is one of them, so that a slip in it is named.
                let is_row = could_be_row(line, symbols) || first_side.flatten().is_some();
                let is_alike = *first_side.get_or_insert(side) == side;
                if !is_row || !is_alike || Label::of_columns(line).is_some() {
                    break;
                }
            }
            lines.push((line, rest));
            if is_spaced && let Some(next) = rest.next().filter(|gap| !gap.text.is_empty()) {
                // A row with another right below it belongs with that one.
                lines.pop_if(|_| could_be_row(next, symbols));
                break;
            }
        }
        Self { lines, symbols }
    }

    pub fn all(&self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.lines.iter().map(|&(line, _)| line)
    }

    /// The lines that cannot be rules.
    pub fn sure_rows(&self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.all().filter(|&line| stroke(line).is_none())
    }

    /// Rules run between all of a picture's rows, or only under a header. Any other rule ends it.
    pub fn rows(&self) -> Option<Rows<'a>> {
        let (mut lines, mut after, mut doubtful_rule) = (Vec::new(), None, None);
        // How many rules stand above each row, and since the latest.
        let (mut rules_above, mut rules) = (Vec::new(), 0);
        for &(line, rest) in &self.lines {
            let role = self.role(line);
            if role == Role::Row {
                let is_ruled = rules_above.iter().skip(1).all(|&rules| rules == 1);
                if !lines.is_empty() && rules > usize::from(is_ruled) {
                    break;
                }
                rules_above.push(std::mem::take(&mut rules));
                lines.push(line);
                after = Some(rest);
                continue;
            }
            rules += 1;
            // Two rules above a picture that both read as rows may be a small picture themselves.
            let is_second = rules > 1 && lines.is_empty() && self.width(line).is_some();
            if role == Role::RuleLikeRow || is_second {
                doubtful_rule.get_or_insert(line.start);
            }
        }
        let has_header = matches!(rules_above[..], [_, 1, 0, ..]);
        Some(Rows { lines, after: after?, has_header, doubtful_rule })
    }

    /// A line of strokes is a row only if it is written as the other rows are.
    fn role(&self, line: Span) -> Role {
        let Some(stroke) = stroke(line) else { return Role::Row };
        let is_alike = self.model_row().is_some_and(|model| {
            line.count() == model.count()
                && self.width(line).is_some_and(|width| Some(width) == self.width(model))
        });
        let has_empty_square = |line: Span| {
            let is_empty = |&(cell, _): &(Cell, _)| matches!(cell, Cell::Empty | Cell::Unwritten);
            frame::lone_row(line, self.symbols).map_or(true, |row| row.cells.iter().any(is_empty))
        };
        // Frames are hardly ever drawn with the symbols of blocked squares. Other strokes are
        // squares unless the rows spell their empty squares otherwise.
        let is_square = || {
            matches!(stroke, '*' | '#')
                || self.sure_rows().any(|row| row.text.contains(stroke))
                || !self.sure_rows().any(has_empty_square)
        };
        match is_alike {
            true if is_square() => Role::Row,
            true => Role::RuleLikeRow,
            false => Role::Rule,
        }
    }

    /// A line that shows how rows are written. An empty board of dashes has only its repeats to go by.
    fn model_row(&self) -> Option<Span<'a>> {
        self.sure_rows().next().or_else(|| {
            let copies = |one: &Span| self.all().filter(|other| other.text == one.text).count();
            let rows = self.all().filter(|&line| self.width(line).is_some());
            rows.max_by_key(copies).filter(|row| copies(row) > 1)
        })
    }

    fn width(&self, line: Span) -> Option<usize> {
        frame::width(line, self.symbols)
    }
}

/// Some programs, and some ways of copying, leave a blank line after every row.
fn is_double_spaced(mut lines: Lines, symbols: Symbols) -> bool {
    let [Some(first), Some(gap), Some(second)] = [lines.next(), lines.next(), lines.next()] else {
        return false;
    };
    let is_row = |line: Span| line.count() > 1 && could_be_row(line, symbols);
    gap.text.is_empty() && is_row(first) && is_row(second) && first.count() == second.count()
}
