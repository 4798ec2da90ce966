//! Tables for a terminal or for Markdown. The first column is set left, and the others right.

use crate::common::output::one_line;

/// A header, then rows.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn new(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|&name| name.into()).collect();
        Self(std::iter::once(header).chain(rows).collect())
    }

    pub fn text(&self) -> String {
        let rows: Vec<Vec<String>> =
            self.0.iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
        let pad = |(column, cell): (usize, &String)| {
            let spaces = " ".repeat(widths[column] - cell.chars().count());
            if column == 0 { format!("{cell}{spaces}") } else { format!("  {spaces}{cell}") }
        };
        let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<String>();
        rows.iter().map(|row| format!("{}\n", line(row).trim_end())).collect()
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
}
