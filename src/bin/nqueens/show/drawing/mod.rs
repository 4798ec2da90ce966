//! Printing solutions, for `list` and `solve`. To add a format, add it to [`SolutionFormat`]. The
//! compiler then points out each place that must deal with it.

mod solution;
mod svg;
mod terminal;
mod text;

pub use solution::Drawing;

use crate::failure::{Failure, Outcome};
use clap::ValueEnum;
use n_queens::MAX_SIZE;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};
use terminal::ChessboardStyle;

/// Solutions that come further apart than this are shown one by one.
const FLUSH_AFTER: Duration = Duration::from_millis(20);
const BUFFER_BYTES: usize = 1 << 16;
/// The most boards on an SVG sheet, if the user has not chosen how many.
const MAX_SHEET_BY_DEFAULT: usize = 500;
/// The most boards on any SVG sheet.
const MAX_SHEET: usize = 10_000;

#[derive(Clone, Copy, ValueEnum)]
pub enum SolutionFormat {
    /// Rows of . and Q, with a blank line between boards; a chessboard on a terminal
    Grid,
    /// One solution a line: each row's column, from 1
    Columns,
    /// One array of arrays of row strings
    Json,
    /// A sheet of boards
    Svg,
}

impl SolutionFormat {
    /// The largest board that the format is fit for.
    pub fn max_size(self) -> usize {
        match self {
            Self::Columns => usize::MAX,
            // A grid of this size has 100 MB.
            Self::Grid | Self::Json | Self::Svg => 10_000,
        }
    }
}

/// How many solutions the user has asked for.
#[derive(Clone, Copy)]
pub enum Quantity {
    /// All that there are, which may be far more than the user expects.
    All,
    Chosen,
}

/// The text around and between the solutions of a format.
struct Punctuation {
    open: &'static str,
    between: &'static str,
    close: &'static str,
}

impl Punctuation {
    const NONE: Self = Self {
        open: "",
        between: "",
        close: "",
    };
    const BLANK_LINES: Self = Self {
        between: "\n",
        ..Self::NONE
    };
    const JSON_ARRAY: Self = Self {
        open: "[",
        between: ",",
        close: "]\n",
    };
}

/// Prints solutions as they come.
pub fn print<'a>(
    drawings: impl Iterator<Item = Drawing<'a>>,
    format: SolutionFormat,
    quantity: Quantity,
) -> Outcome {
    let out = &mut BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let written = match format {
        SolutionFormat::Columns => stream(out, drawings, text::columns, Punctuation::NONE),
        SolutionFormat::Json => stream(out, drawings, text::json, Punctuation::JSON_ARRAY),
        SolutionFormat::Svg => svg::write_sheet(out, &collect_sheet(drawings, quantity)?),
        SolutionFormat::Grid => {
            let style = io::stdout().is_terminal().then(ChessboardStyle::detect);
            let grid = |out: &mut _, drawing: &Drawing| match style {
                Some(style) if drawing.size() <= MAX_SIZE => style.write(out, drawing),
                _ => text::grid(out, drawing),
            };
            stream(out, drawings, grid, Punctuation::BLANK_LINES)
        }
    };
    written
        .and_then(|()| out.flush())
        .map_err(Failure::of_stdout)
}

fn stream<'a, W: Write>(
    out: &mut W,
    drawings: impl Iterator<Item = Drawing<'a>>,
    write: impl Fn(&mut W, &Drawing) -> io::Result<()>,
    punctuation: Punctuation,
) -> io::Result<()> {
    out.write_all(punctuation.open.as_bytes())?;
    let mut last_flush = Instant::now();
    for (index, drawing) in drawings.enumerate() {
        if index > 0 {
            out.write_all(punctuation.between.as_bytes())?;
        }
        write(out, &drawing)?;
        if index == 0 || last_flush.elapsed() >= FLUSH_AFTER {
            out.flush()?;
            last_flush = Instant::now();
        }
    }
    out.write_all(punctuation.close.as_bytes())
}

/// The solutions for an SVG sheet, whose size must be known first, unless they are too many.
fn collect_sheet<'a>(
    drawings: impl Iterator<Item = Drawing<'a>>,
    quantity: Quantity,
) -> Outcome<Vec<Drawing<'a>>> {
    let most = match quantity {
        Quantity::All => MAX_SHEET_BY_DEFAULT,
        Quantity::Chosen => MAX_SHEET,
    };
    let sheet: Vec<Drawing> = drawings.take(most + 1).collect();
    if sheet.len() > most {
        return Err(Failure::usage(format!(
            "there are over {most} boards to draw: choose how many with --limit, up to {MAX_SHEET}"
        )));
    }
    Ok(sheet)
}
