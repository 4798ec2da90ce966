//! A sheet of boards as SVG. The queen is a shape, so that it needs no font.

use super::{Drawing, Piece};
use crate::failure::{Failure, Outcome};
use std::io::{self, Write};

const MOST_UNASKED: usize = 500;
const MOST: usize = 10_000;
/// A square's side, in the drawing's units. The shapes below are drawn to it.
const SQUARE: usize = 20;

const SHAPES: &str = r##"<defs>
<pattern id="squares" width="40" height="40" patternUnits="userSpaceOnUse"><rect width="40" height="40" fill="#f0d9b5"/><path d="M0 0h20v40h20V20H0z" fill="#b58863"/></pattern>
<path id="queen" d="M5 14 2.5 5.5l4.5 4L10 3l3 6.5 4.5-4L15 14zM5 15h10v2H5z"/>
</defs>"##;

/// The solutions to draw, unless they are too many.
pub fn sheet<'a>(
    drawings: impl Iterator<Item = Drawing<'a>>,
    is_limited: bool,
) -> Outcome<Vec<Drawing<'a>>> {
    let most = if is_limited { MOST } else { MOST_UNASKED };
    let sheet: Vec<Drawing> = drawings.take(most + 1).collect();
    if sheet.len() > most {
        let problem = format!(
            "there are over {most} boards to draw: choose how many with --limit, up to {MOST}"
        );
        return Err(Failure::usage(problem));
    }
    Ok(sheet)
}

pub fn write(out: &mut impl Write, sheet: &[Drawing]) -> io::Result<()> {
    let largest = sheet.iter().map(Drawing::size).max().unwrap_or(0);
    let pitch = (largest + 2) * SQUARE;
    let across = (sheet.len() as f64).sqrt().ceil().max(1.0) as usize;
    let (width, height) = (across * pitch, sheet.len().div_ceil(across).max(1) * pitch);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="10" text-anchor="middle">
<title>Solutions of the N-Queens puzzle: {}</title>
{SHAPES}
<rect width="{width}" height="{height}" fill="white"/>"#,
        sheet.len()
    )?;
    for (index, drawing) in sheet.iter().enumerate() {
        let (x, y) = (
            index % across * pitch + SQUARE,
            index / across * pitch + SQUARE,
        );
        write!(out, r#"<g transform="translate({x} {y})">"#)?;
        board(out, drawing)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn board(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    let side = drawing.size() * SQUARE;
    // The pattern is drawn from the bottom up, so that a1 is dark at every size.
    write!(
        out,
        r#"<rect width="{side}" height="{side}" transform="matrix(1 0 0 -1 0 {side})" fill="url(#squares)" stroke="dimgray"/>"#
    )?;
    for (row, column, piece) in drawing.pieces() {
        let (x, y) = (column * SQUARE, row * SQUARE);
        match piece {
            Piece::Found => write!(
                out,
                r##"<use href="#queen" x="{x}" y="{y}" fill="#1c1c1c"/>"##
            ),
            Piece::Given => write!(
                out,
                r##"<use href="#queen" x="{x}" y="{y}" fill="#c01818"/>"##
            ),
            Piece::Blocked => write!(
                out,
                r##"<path d="M{x} {y}m5 5 10 10m0-10-10 10" stroke="#4a4a4a" stroke-width="2"/>"##
            ),
        }?;
    }
    for (line, file) in drawing.files().iter().enumerate() {
        let (middle, rank) = (line * SQUARE + SQUARE / 2, drawing.size() - line);
        write!(out, r#"<text x="{middle}" y="{}">{file}</text>"#, side + 12)?;
        write!(out, r#"<text x="-9" y="{}">{rank}</text>"#, middle + 4)?;
    }
    Ok(())
}
