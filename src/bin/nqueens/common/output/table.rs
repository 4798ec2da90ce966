//! Tables for a terminal or for Markdown. The first column is set left, and the others right.

use crate::common::output::one_line;
use std::ops::Range;
use textwrap::core::display_width;

const WIDTH: usize = 80;
const GAP: usize = 2;
/// A first cell up to this long is never wrapped.
const NAME_WIDTH: usize = 36;

/// A header, then rows.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn new(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|&name| name.into()).collect();
        Self(std::iter::once(header).chain(rows).collect())
    }

    /// Columns that find no room follow in another block, which repeats the first column.
    pub fn text(&self) -> String {
        let rows: Vec<Vec<String>> =
            self.0.iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
        let width = |column: usize| rows.iter().map(|row| display_width(&row[column])).max();
        let mut widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
        let others: usize = widths[1..].iter().map(|width| GAP + width).sum();
        widths[0] = widths[0].min(WIDTH.saturating_sub(others).max(NAME_WIDTH));
        let mut blocks: Vec<String> = Vec::new();
        let mut start = 1;
        while start < widths.len() {
            let mut used = widths[0];
            let fitting = widths[start..].iter().take_while(|&&width| {
                used += GAP + width;
                used <= WIDTH
            });
            let end = start + fitting.count().max(1);
            let has_cells = |row: &&Vec<String>| row[start..end].iter().any(|it| !it.is_empty());
            let shown: Vec<_> = rows.iter().filter(has_cells).collect();
            if start == 1 || shown.len() > 1 {
                blocks.push(shown.iter().map(|row| lines(row, &widths, start..end)).collect());
            }
            start = end;
        }
        blocks.join("\n")
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            let cells: Vec<String> = row.iter().map(|cell| markdown_text(cell)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let rule = format!("|---|{}\n", "--:|".repeat(self.0[0].len() - 1));
        line(&self.0[0]) + &rule + &self.0[1..].iter().map(line).collect::<String>()
    }
}

/// A row's first cell, wrapped to its column, with some of the others on its last line.
fn lines(row: &[String], widths: &[usize], columns: Range<usize>) -> String {
    let name = textwrap::wrap(&row[0], widths[0]);
    let last_width = name.last().map_or(0, |line| display_width(line));
    let mut text = name.join("\n") + &" ".repeat(widths[0].saturating_sub(last_width));
    for column in columns {
        text += &" ".repeat(GAP + widths[column] - display_width(&row[column]));
        text += &row[column];
    }
    format!("{}\n", text.trim_end())
}

/// Text that Markdown shows as it is.
pub fn markdown_text(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' => format!("\\{symbol}"),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        _ => symbol.into(),
    };
    one_line(text).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_stays_text_and_stays_in_its_column() {
        let table = Table::new(&["a", "b"], [vec!["x|<b>\n*".into(), "1".into()]].into_iter());
        assert_eq!(table.markdown(), "| a | b |\n|---|--:|\n| x\\|&lt;b&gt;\\\\n\\* | 1 |\n");
        assert_eq!(table.text(), "a         b\nx|<b>\\n*  1\n");
    }

    #[test]
    fn a_wide_table_fits_and_loses_nothing() {
        let row = vec!["名".repeat(50), "1".repeat(30), "2".repeat(30)];
        let text = Table::new(&["name", "one", "two"], [row].into_iter()).text();
        assert!(text.lines().all(|line| display_width(line) <= WIDTH), "{text}");
        assert_eq!(['名', '1', '2'].map(|symbol| text.matches(symbol).count()), [100, 30, 30]);
    }
}
