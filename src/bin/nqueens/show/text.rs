//! The writer of `--format text`. The module `export` calls it.
//!
//! On a terminal, `comfy-table` wraps a table's cells to fit. In a pipe or a file, each row stays
//! on one line however long it is, so that tools such as `grep` see it whole.

use super::one_line;
use super::view::{Conclusion, PageBlock, Table, View};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use console::measure_text_width;

/// The spaces between two columns.
const GAP: u16 = 2;
/// A table that is too wide for the terminal gives up space between its columns before it wraps.
const NARROW_GAP: u16 = 1;
/// A word up to this long is never broken. That covers every figure and every header.
const LONGEST_WHOLE_WORD: usize = 12;

pub fn render(view: &View) -> String {
    let mut paragraphs: Vec<String> = view.page.iter().map(render_block).collect();
    if let Some(Conclusion { word, rest }) = &view.verdict {
        paragraphs.push(render_line(&format!("{word}, {rest}")));
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

fn render_block(block: &PageBlock) -> String {
    match block {
        PageBlock::Heading(_, text) => render_line(text),
        PageBlock::List(lines) | PageBlock::Verbatim(lines) => {
            lines.iter().map(|line| render_line(line)).collect()
        }
        PageBlock::Table(table) => render_table(table, terminal_width()),
    }
}

fn render_line(text: &str) -> String {
    one_line(text) + "\n"
}

/// The width of standard output, if that is a terminal.
fn terminal_width() -> Option<u16> {
    let (_rows, columns) = console::Term::stdout().size_checked()?;
    Some(columns)
}

fn render_table(table: &Table, width: Option<u16>) -> String {
    let unwrapped = lay_out(table, GAP).trim_fmt();
    let needed = unwrapped.lines().map(measure_text_width).max().unwrap_or(0);
    let Some(width) = width.filter(|&width| usize::from(width) < needed) else {
        return unwrapped + "\n";
    };
    let mut layout = lay_out(table, NARROW_GAP);
    layout.set_content_arrangement(ContentArrangement::Dynamic);
    layout.set_width(width);
    layout.trim_fmt() + "\n"
}

/// Fills in a `comfy-table` that has no borders, and `gap` spaces between its columns.
fn lay_out(table: &Table, gap: u16) -> comfy_table::Table {
    let mut layout = comfy_table::Table::new();
    layout.load_style(presets::NOTHING);
    layout.set_header(table.header.iter().map(|name| one_line(name)));
    for row in &table.rows {
        layout.add_row(row.iter().map(|cell| one_line(cell)));
    }
    for (index, column) in layout.column_iter_mut().enumerate() {
        let padding = if index == 0 { 0 } else { gap };
        column.set_padding((padding, 0));
        if index >= table.name_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
        let word_width = longest_word(table, index).min(LONGEST_WHOLE_WORD) as u16;
        let least_width = Width::Fixed(padding + word_width);
        column.set_constraint(ColumnConstraint::LowerBoundary(least_width));
        // A case such as `bitmask/avx2/n16/t12` would mislead if it were broken inside a number.
        if table.header[index] == "case" {
            column.set_delimiter('/');
        }
    }
    layout
}

/// The width of the longest word in a column.
fn longest_word(table: &Table, column: usize) -> usize {
    let rows = std::iter::once(&table.header).chain(&table.rows);
    let words = rows.flat_map(|row| row[column].split(' '));
    words.map(measure_text_width).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide_table() -> Table {
        let row = vec!["名".repeat(50), "1234567.8".into(), "99%".into()];
        Table::new(&["name", "time", "efficiency"], [row])
    }

    #[test]
    fn a_terminal_gets_one_table_that_fits_and_loses_nothing() {
        let text = render_table(&wide_table(), Some(40));
        let widest = text.lines().map(measure_text_width).max();
        assert!(widest <= Some(40), "{text}");
        assert_eq!(text.matches('名').count(), 50);
        let lines: Vec<&str> = text.lines().collect();
        assert!(lines[0].ends_with("time efficiency"), "{text}");
        assert!(lines[1].ends_with("1234567.8        99%"), "{text}");
    }

    #[test]
    fn a_case_is_wrapped_between_its_parts() {
        let row = vec!["color-split/avx2/n20/t128".into(), "1 s".into()];
        let text = render_table(&Table::new(&["case", "time"], [row]), Some(28));
        let lines: Vec<&str> = text.lines().collect();
        assert!(lines[1].starts_with("color-split/avx2/n20 "), "{text}");
        assert_eq!(lines[2], "t128");
    }

    #[test]
    fn a_pipe_gets_each_row_on_one_line() {
        let text = render_table(&wide_table(), None);
        let row = format!("{}  1234567.8         99%", "名".repeat(50));
        assert_eq!(text.lines().skip(1).collect::<Vec<_>>(), [row]);
    }
}
