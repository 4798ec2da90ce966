//! What the walk does with lines that look like a picture.

use super::{Heading, Walk};
use crate::board::Square;
use crate::read::findings::{Found, Kept, Kind};
use crate::read::frame::{Label, could_be_row, lone_row};
use crate::read::picture::{Drawn, Expected, Picture};
use crate::read::prose::{self, TELLING_ROWS, is_wordy, stroke};
use crate::read::symbols::{Cell, is_opener, is_wall, words};
use crate::read::text::{Fault, Lines, Parsed, before};
use crate::read::{Note, numbers};

impl<'a, T: Kept> Walk<'a, '_, T> {
    pub(super) fn expected(&self) -> Expected {
        Expected { symbols: self.symbols, size: self.heading.size.map(|(size, _)| size) }
    }

    /// Takes the picture that starts at `line`, or passes lines that are surely none.
    pub(super) fn picture(&mut self, line: &'a str, above: &'a str) -> Parsed<bool> {
        let (expected, cells) = (self.expected(), Lines { tabs_are_cells: true, ..self.lines });
        let first = cells.peek().unwrap_or_default();
        // Unless it has its size, a 1×1 solution is a list.
        let is_list =
            ["1", "[1]", "[0]"].contains(&line) && first == line && expected.size != Some(1);
        let is_drawn = stroke(line).is_some()
            || could_be_row(first, self.symbols)
            || could_be_row(line, self.symbols);
        // A tab at the edge of a line is an empty cell or a margin, whichever makes a board.
        let (fault, drawn) = match (is_drawn && !is_list).then(|| expected.picture(cells)) {
            Some(Ok(picture)) => return self.add_picture(picture, line).map(|()| true),
            Some(Err(failure)) if !line.is_empty() => failure,
            _ => {
                while line.is_empty() && self.lines.peek() == Some("") {
                    self.lines.next();
                    // A sheet may start at the next line, with a blank row.
                    if first.is_empty() {
                        break;
                    }
                }
                return Ok(line.is_empty());
            }
        };
        let has_tabs = first != line || before(cells.rest, drawn.after.rest).contains('\t');
        match has_tabs.then(|| expected.picture(self.lines)) {
            _ if fault.is_fatal() => Err(fault),
            Some(Ok(picture)) if picture.grid.size() > 1 => {
                self.add_picture(picture, line).map(|()| true)
            }
            _ => self.no_picture(fault, &drawn, line, above),
        }
    }

    fn add_picture(&mut self, picture: Picture<'a>, line: &'a str) -> Parsed<()> {
        let Picture { grid, mut after, label, doubtful_rule } = picture;
        let Heading { size, labels } = self.heading;
        // Numbers that count along are also a list, so they label only a picture that they touch.
        let names_columns = |line: &&str| {
            Label::of_columns(line).is_some() && words(line).count().abs_diff(grid.size()) <= 1
        };
        let is_near = |line: &str| stroke(line).is_some() || line.is_empty() && label.is_some();
        let touches = |it: &&str| Lines::new(before(self.from(it), line)).skip(1).all(is_near);
        let labels = labels.filter(names_columns).filter(touches);
        let mut below = after;
        let footer = below.by_ref().take(TELLING_ROWS).find(|line| !is_near(line));
        // A table's header is the next picture's.
        let footer = footer.filter(|line| names_columns(line) && !line.starts_with('|'));
        after = if footer.is_some() { below } else { after };
        self.cut(size.map(|(_, at)| at).or(labels).unwrap_or(line), after.rest)?;
        // Labels from 0 name no ranks, but those from 1 or from a could be taken to.
        let is_reversed =
            labels.or(footer).and_then(Label::of_columns).is_some_and(|it| it.value > 1);
        if is_reversed || label.is_some_and(|label| label.is_letter || label.value == 1) {
            self.found.note(line, Note::OtherLabels);
        }
        if let Some(rule) = doubtful_rule {
            self.found.doubt(Fault::new(rule, "this is taken for a rule, and not for a row"));
        }
        if grid.size() == 1 && size.is_none() && (self.pictures > 0 || line != self.file.trim()) {
            // Between two brackets, it is more often a box to tick.
            if line.contains(is_opener) {
                return Ok(());
            } else if grid.squares(Cell::Queen).next().is_none() {
                self.lone_square.get_or_insert(line);
                self.found.doubt(Fault::new(
                    line,
                    "the text around this lone square, which is taken for a 1×1 board",
                ));
            }
        }
        self.pictures += 1;
        self.found.add(Kind::Picture, Found::Grid(&grid), line)
    }

    /// Lines that make no board are an error, unless they may be numbers, words or rules.
    fn no_picture(
        &mut self,
        fault: Fault,
        drawn: &Drawn<'a>,
        line: &'a str,
        above: &str,
    ) -> Parsed<bool> {
        let Drawn { rows, after, .. } = drawn;
        let first = rows.first().map_or(after.rest, |row| self.from(row));
        let is_numeric =
            |line: &str| numbers::count(line) > Some(1) && numbers::has_high_digit(line);
        let are_rules = rows.len() < TELLING_ROWS && rows.iter().all(|row| stroke(row).is_some());
        if are_rules && rows.len() > 1 {
            self.found.doubt(fault.clone());
        }
        if are_rules || is_numeric(line) && rows.iter().all(|row| numbers::count(row).is_some()) {
            return Ok(std::mem::replace(&mut self.lines.rest, after.rest).len() > after.rest.len());
        } else if first.len() < self.from(line).len() {
            self.lines.rest = first;
            return Ok(true);
        }
        let is_alike = |row: &&&str| row.chars().count() == line.chars().count();
        let alike = rows.iter().take_while(is_alike).count();
        let is_few = TELLING_ROWS > if line.contains(is_wall) { rows.len() } else { alike };
        let starts_list = rows.len() == 1
            && numbers::count(line).is_some()
            && after.peek().is_some_and(is_numeric);
        let are_names =
            words(line).next().is_some() && words(line).all(|word| word.parse::<Square>().is_ok());
        if is_numeric(line) || starts_list || are_names || prose::is_numbering(line) && alike <= 1 {
            return Ok(false);
        } else if is_wordy(line) && is_few || line == "..." && rows.len() == 1 {
            let is_row =
                lone_row(line, self.symbols).is_ok_and(|row| row.cells.len() >= TELLING_ROWS);
            if alike > 1 || is_row {
                self.found.skip(fault, line != "...")?;
            }
            return Ok(false);
        }
        let mut neighbors = [above, after.peek().unwrap_or_default()].into_iter();
        Err(neighbors.find_map(|it| self.expected().slip(it, rows[0])).unwrap_or(fault))
    }
}
