//! A view as Markdown.

use super::one_line;
use super::view::{Block, Table, View};

pub fn export(view: &View) -> String {
    let verdict = view
        .verdict
        .iter()
        .map(|(word, rest)| format!("**{word}**, {}\n", plain(rest)));
    let blocks = view.page.iter().map(|block| match block {
        Block::Heading(level, text) => format!("{} {}\n", "#".repeat(*level), plain(text)),
        Block::Line(text) => plain(text) + "\n",
        Block::List(items) => items
            .iter()
            .map(|item| format!("- {}\n", plain(item)))
            .collect(),
        Block::Table(rows) => table(rows),
    });
    verdict
        .chain(blocks)
        .filter(|block| !block.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

fn table(Table(rows): &Table) -> String {
    let line = |row: &Vec<String>| {
        let cells: Vec<String> = row.iter().map(|cell| plain(cell)).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let rule = format!("|---|{}\n", "--:|".repeat(rows[0].len() - 1));
    line(&rows[0]) + &rule + &rows[1..].iter().map(line).collect::<String>()
}

/// Text that Markdown shows as it is.
fn plain(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' => format!("\\{symbol}"),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        _ => symbol.into(),
    };
    one_line(text).chars().map(escape).collect()
}
