//! A sheet of boards as SVG. The queen is a shape, so that it needs no font.

use super::solution::{Drawing, MarkedSquare, Marker};
use std::io::{self, Write};

/// A square's side, in the drawing's units. The shapes below are drawn to it.
const SQUARE: usize = 20;

const SHAPES: &str = r##"<defs>
<pattern id="squares" width="40" height="40" patternUnits="userSpaceOnUse"><rect width="40" height="40" fill="#f0d9b5"/><path d="M0 0h20v40h20V20H0z" fill="#b58863"/></pattern>
<path id="queen" d="M5 14 2.5 5.5l4.5 4L10 3l3 6.5 4.5-4L15 14zM5 15h10v2H5z"/>
</defs>"##;

/// Writes the boards in a grid that is about as wide as it is high.
pub fn write_sheet(out: &mut impl Write, sheet: &[Drawing]) -> io::Result<()> {
    let largest = sheet.iter().map(Drawing::size).max().unwrap_or(0);
    // The pitch is the distance from one board to the next, with a margin of a square on each side.
    let pitch = (largest + 2) * SQUARE;
    let across = (sheet.len() as f64).sqrt().ceil().max(1.0) as usize;
    let down = sheet.len().div_ceil(across).max(1);
    let width = across * pitch;
    let height = down * pitch;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="10" text-anchor="middle">
<title>Solutions of the N-Queens puzzle: {}</title>
{SHAPES}
<rect width="{width}" height="{height}" fill="white"/>"#,
        sheet.len()
    )?;
    for (index, drawing) in sheet.iter().enumerate() {
        let x = index % across * pitch + SQUARE;
        let y = index / across * pitch + SQUARE;
        write!(out, r#"<g transform="translate({x} {y})">"#)?;
        write_board(out, drawing)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn write_board(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    let side = drawing.size() * SQUARE;
    // The pattern is drawn from the bottom up, so that a1 is dark at every size.
    write!(
        out,
        r#"<rect width="{side}" height="{side}" transform="matrix(1 0 0 -1 0 {side})" fill="url(#squares)" stroke="dimgray"/>"#
    )?;
    for MarkedSquare {
        row,
        column,
        marker,
    } in drawing.markers()
    {
        let x = column * SQUARE;
        let y = row * SQUARE;
        match marker {
            Marker::FoundQueen => write!(
                out,
                r##"<use href="#queen" x="{x}" y="{y}" fill="#1c1c1c"/>"##
            ),
            Marker::GivenQueen => write!(
                out,
                r##"<use href="#queen" x="{x}" y="{y}" fill="#c01818"/>"##
            ),
            Marker::Blocked => write!(
                out,
                r##"<path d="M{x} {y}m5 5 10 10m0-10-10 10" stroke="#4a4a4a" stroke-width="2"/>"##
            ),
        }?;
    }
    for (line, file) in drawing.file_letters().iter().enumerate() {
        let middle = line * SQUARE + SQUARE / 2;
        let rank = drawing.size() - line;
        write!(out, r#"<text x="{middle}" y="{}">{file}</text>"#, side + 12)?;
        write!(out, r#"<text x="-9" y="{}">{rank}</text>"#, middle + 4)?;
    }
    Ok(())
}
