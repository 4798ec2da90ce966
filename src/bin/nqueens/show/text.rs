//! A view for a terminal.

use super::one_line;
use super::view::{Block, Table, View};
use std::ops::Range;
use textwrap::core::display_width;

const WIDTH: usize = 80;
const GAP: usize = 2;
/// A first cell up to this long is never wrapped.
const NAME_WIDTH: usize = 36;

pub fn export(view: &View) -> String {
    let verdict = view
        .verdict
        .iter()
        .map(|(word, rest)| line(&format!("{word}, {rest}")));
    let blocks = view.page.iter().map(|block| match block {
        Block::Heading(_, text) | Block::Line(text) => line(text),
        Block::List(items) => items.iter().map(|item| line(item)).collect(),
        Block::Table(rows) => table(rows),
    });
    blocks
        .chain(verdict)
        .filter(|block| !block.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

fn line(text: &str) -> String {
    one_line(text) + "\n"
}

/// Columns that find no room follow in another block, which repeats the first column.
fn table(table: &Table) -> String {
    let rows: Vec<Vec<String>> = table
        .0
        .iter()
        .map(|row| row.iter().map(|cell| one_line(cell)).collect())
        .collect();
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
            blocks.push(
                shown
                    .iter()
                    .map(|row| row_lines(row, &widths, start..end))
                    .collect(),
            );
        }
        start = end;
    }
    blocks.join("\n")
}

/// A row's first cell, wrapped to its column, with some of the others on its last line.
fn row_lines(row: &[String], widths: &[usize], columns: Range<usize>) -> String {
    let name = textwrap::wrap(&row[0], widths[0]);
    let last_width = name.last().map_or(0, |line| display_width(line));
    let mut text = name.join("\n") + &" ".repeat(widths[0].saturating_sub(last_width));
    for column in columns {
        text += &" ".repeat(GAP + widths[column] - display_width(&row[column]));
        text += &row[column];
    }
    format!("{}\n", text.trim_end())
}

#[test]
fn a_wide_table_fits_and_loses_nothing() {
    let row = vec!["名".repeat(50), "1".repeat(30), "2".repeat(30)];
    let text = table(&Table::new(&["name", "one", "two"], [row]));
    assert!(
        text.lines().all(|line| display_width(line) <= WIDTH),
        "{text}"
    );
    assert_eq!(
        ['名', '1', '2'].map(|symbol| text.matches(symbol).count()),
        [100, 30, 30]
    );
}
