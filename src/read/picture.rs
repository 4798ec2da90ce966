//! Boards that are drawn with one line for each row.
//!
//! A line of dashes is a row or a rule, and a tab at the edge of a line is a cell or a margin,
//! whichever makes a board.

use super::found::Found;
use super::frame::{self, Label, could_be_row, lone_row};
use super::grid::{self, Row};
use super::symbols::{Cell, Symbols, is_blank, is_side, is_wall, lone_number, stroke, words};
use super::text::{Lines, Parsed};
use crate::board::MAX_SIZE;

/// Some lines, as they read if they are a picture.
pub(super) struct Picture<'a> {
    pub found: Parsed<Found<'a>>,
    /// There is at least one.
    pub rows: Vec<&'a str>,
    pub after: Lines<'a>,
    /// The label of its first row.
    pub label: Option<Label>,
}

impl<'a> Picture<'a> {
    /// Tries the lines from the next one on, if that is a row.
    pub fn read(lines: Lines<'a>, symbols: Symbols) -> Option<Self> {
        let cells = Lines {
            tabs_are_cells: true,
            ..lines
        };
        let first = Self::gather(cells, true, symbols)?;
        let others = [(cells, false), (lines, true), (lines, false)].into_iter();
        let others = others.filter(|_| first.found.is_err());
        let mut others = others.filter_map(|(lines, way)| Self::gather(lines, way, symbols));
        // A sheet with one queen is no 1×1 board with wide margins.
        others
            .find(|it| it.found.as_ref().is_ok_and(|found| found.size > 1))
            .or(Some(first))
    }

    /// Rules or blank lines run between all of a picture's rows, or only under the first. If
    /// `strokes_are_rows`, any other ends it, and strokes that are written like rows are squares.
    fn gather(mut lines: Lines<'a>, strokes_are_rows: bool, symbols: Symbols) -> Option<Self> {
        let length = |line: &str| line.chars().count();
        let side = |line: &str| line.chars().find(|&symbol| is_side(symbol));
        // A spreadsheet pads a size to its width, as it does a label before an empty row.
        let label = move |row| words({ lines }.nth(row)?).next()?.parse::<u8>().ok();
        let has_labels = || {
            label(0)
                .zip(label(1))
                .is_some_and(|(a, b)| a.abs_diff(b) == 1)
        };
        let is_size = |line| matches!(lone_number(line), Some(2..10 | 12..)) && !has_labels();
        let is_row = |it: &&'a str| could_be_row(it, symbols) && !is_size(it);
        let first = lines.peek().filter(is_row)?;
        let has_header = { lines }.nth(1).and_then(stroke).is_some();
        let is_plain = |line: &&str| stroke(line).is_none() && (line.is_empty() || !is_blank(line));
        let model = lines
            .take(2 * MAX_SIZE)
            .find(is_plain)
            .filter(is_row)
            .unwrap_or(first);
        // If all cells are written, a spreadsheet's empty row is no row, and ends a whole board.
        let cells = lone_row(model, symbols).map_or(Vec::new(), |row| row.cells);
        let mut missing = Some(cells.len()).filter(|_| !cells.contains(&Cell::Unwritten));
        let is_rule = |line: &'a str, stroke| {
            // Between walls, strokes are squares only if the other rows have them too.
            let is_spelled = model.contains(stroke) || !model.contains([' ', '.', '0']);
            let is_square = side(line).is_none() || "*#".contains(stroke) || is_spelled;
            let is_alike = side(line) == side(model) && length(line) == length(model);
            !(strokes_are_rows && is_square && is_alike && is_row(&line))
        };
        let (mut rows, mut after, mut gap, mut widest_gap) = (Vec::new(), lines, 0, 1);
        while let Some(line) = lines.next().filter(|_| gap <= widest_gap) {
            if line.is_empty() || stroke(line).is_some_and(|stroke| is_rule(line, stroke)) {
                gap += 1;
                continue;
            }
            // A walled line among walled rows is one of them, so that a slip in it is named.
            let is_walled = line.starts_with(is_wall);
            let is_alike = length(line) == length(model) && length(line) > 1;
            let is_end = lone_number(line) == Some(0) && lines.rest.trim_start().is_empty();
            let may_differ = is_walled || gap == 0 && lone_number(line).is_none();
            let is_apart = !is_alike && !may_differ || is_blank(line) && missing == Some(0);
            let is_next = side(line) == side(model) && (is_row(&line) || is_walled && is_alike);
            if is_end || is_apart || !is_next {
                break;
            }
            missing = missing.and_then(|it| it.checked_sub(usize::from(!is_blank(line))));
            let may_pause = rows.is_empty() || !strokes_are_rows && missing > Some(0);
            (widest_gap, gap) = (if may_pause { 1 } else { gap }, 0);
            rows.push(line);
            after = lines;
        }
        let top = *rows.first()?;
        let mut insides = if rows.len() == 1 {
            grid::all_on(top)
        } else {
            rows.clone()
        };
        let label = frame::strip(&mut insides);
        let cells = insides
            .iter()
            .map(|row| Row::read(row, symbols))
            .collect::<Parsed<Vec<_>>>();
        let found = cells.and_then(|mut cells| {
            // A Markdown table needs a header, so one with nothing to say leaves that blank.
            let is_blank = cells[0].cells.iter().all(|&cell| cell == Cell::Unwritten);
            if has_header && is_blank && cells.len() == cells[0].cells.len() + 1 {
                cells.remove(0);
            }
            grid::board(cells, top)
        });
        Some(Self {
            found,
            rows,
            after,
            label,
        })
    }
}
