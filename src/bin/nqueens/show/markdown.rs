//! The writer of `--format markdown`. The module `export` calls it.

use super::one_line;
use super::view::{Conclusion, PageBlock, Table, View};

pub fn render(view: &View) -> String {
    let mut paragraphs = Vec::new();
    if let Some(Conclusion { word, rest }) = &view.verdict {
        paragraphs.push(format!("**{word}**, {}\n", escape(rest)));
    }
    paragraphs.extend(view.page.iter().map(render_block));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

fn render_block(block: &PageBlock) -> String {
    match block {
        PageBlock::Heading(level, text) => format!("{} {}\n", "#".repeat(*level), escape(text)),
        PageBlock::List(items) => items.iter().map(|item| render_item(item)).collect(),
        PageBlock::Verbatim(lines) => render_verbatim(lines),
        PageBlock::Table(table) => render_table(table),
    }
}

fn render_item(item: &str) -> String {
    format!("- {}\n", escape(item))
}

/// A fenced block. The fence has more backticks than any line, so that no line can close it.
fn render_verbatim(lines: &[String]) -> String {
    let Some(most_backticks) = lines.iter().map(|line| line.matches('`').count()).max() else {
        return String::new();
    };
    let fence = "`".repeat(3.max(most_backticks + 1));
    let body: String = lines.iter().map(|line| one_line(line) + "\n").collect();
    format!("{fence}text\n{body}{fence}\n")
}

fn render_table(table: &Table) -> String {
    let figure_columns = table.header.len() - table.name_columns;
    let mut text = render_row(&table.header);
    text += "|";
    text += &"---|".repeat(table.name_columns);
    text += &"--:|".repeat(figure_columns);
    text += "\n";
    for row in &table.rows {
        text += &render_row(row);
    }
    text
}

fn render_row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escape(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

/// Escapes `text` so that Markdown shows it as it is.
fn escape(text: &str) -> String {
    let escape_symbol = |symbol: char| match symbol {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' => format!("\\{symbol}"),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        _ => symbol.into(),
    };
    one_line(text).chars().map(escape_symbol).collect()
}

#[test]
fn no_line_of_code_closes_its_fence() {
    let lines = ["a_b".to_string(), "```".to_string()];
    assert_eq!(render_verbatim(&lines), "````text\na_b\n```\n````\n");
}
