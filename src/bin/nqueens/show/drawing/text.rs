//! One solution in each of the formats that programs read.

use super::solution::Drawing;
use std::io::{self, Write};

/// Writes a line of dots and a Q for each row.
pub fn grid(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    rows(drawing).try_for_each(|row| writeln!(out, "{row}"))
}

/// Writes an array of row strings, whose dots and Q need no escaping.
pub fn json(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, row) in rows(drawing).enumerate() {
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}\"{row}\"")?;
    }
    out.write_all(b"]")
}

/// Writes one line with each row's column, from 1.
pub fn columns(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    for (index, column) in drawing.columns.iter().enumerate() {
        let separator = if index == 0 { "" } else { " " };
        write!(out, "{separator}{}", column + 1)?;
    }
    writeln!(out)
}

fn rows(drawing: &Drawing) -> impl Iterator<Item = String> {
    let empty = ".".repeat(drawing.size());
    drawing.columns.iter().map(move |&column| {
        let left = &empty[..column as usize];
        let right = &empty[column as usize + 1..];
        [left, "Q", right].concat()
    })
}
