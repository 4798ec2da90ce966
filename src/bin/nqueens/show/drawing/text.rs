//! One solution in each of the formats that programs read.

use super::Drawing;
use std::io::{self, Write};

pub fn grid(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    rows(drawing).try_for_each(|row| writeln!(out, "{row}"))
}

/// Dots and a Q need no escaping.
pub fn json(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, row) in rows(drawing).enumerate() {
        write!(out, "{}\"{row}\"", if index == 0 { "" } else { "," })?;
    }
    out.write_all(b"]")
}

pub fn columns(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    for (index, column) in drawing.columns.iter().enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { " " }, column + 1)?;
    }
    writeln!(out)
}

fn rows(drawing: &Drawing) -> impl Iterator<Item = String> {
    let empty = ".".repeat(drawing.size());
    drawing.columns.iter().map(move |&column| {
        [
            &empty[..column as usize],
            "Q",
            &empty[column as usize + 1..],
        ]
        .concat()
    })
}
