//! Printing solutions, for `list` and `solve`. To add a format, add it to [`Format`]. The compiler
//! then points out each place that must deal with it.

mod svg;
mod terminal;
mod text;

use crate::failure::{Failure, Outcome};
use clap::ValueEnum;
use n_queens::{Board, MAX_SIZE, Solution};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Solutions that come further apart than this are shown one by one.
const FLUSH_AFTER: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Rows of . and Q, with a blank line between boards; a chessboard on a terminal
    Grid,
    /// One solution a line: each row's column, from 1
    Columns,
    /// One array of arrays of row strings
    Json,
    /// A sheet of boards
    Svg,
}

impl Format {
    /// The largest board that it is fit for.
    pub fn max_size(self) -> usize {
        match self {
            Self::Columns => usize::MAX,
            // As a grid, this has 100 MB.
            Self::Grid | Self::Json | Self::Svg => 10_000,
        }
    }
}

/// A solution to print.
pub struct Drawing<'a> {
    /// Each row's column, from 0.
    pub columns: Vec<u32>,
    /// The position that it completes. A board too large to be a [`Board`] has none.
    pub board: Option<&'a Board>,
}

/// What a square shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Found,
    Given,
    Blocked,
}

impl<'a> Drawing<'a> {
    pub fn of(solution: Solution, board: &'a Board) -> Self {
        let columns = solution
            .columns()
            .iter()
            .map(|&column| column.into())
            .collect();
        Self {
            columns,
            board: Some(board),
        }
    }

    fn size(&self) -> usize {
        self.columns.len()
    }

    /// The squares that are not empty, as row, column and piece.
    fn pieces(&self) -> Vec<(usize, usize, Piece)> {
        let found = self.columns.iter().enumerate();
        let mut pieces: Vec<_> = found
            .map(|(row, &at)| (row, at as usize, Piece::Found))
            .collect();
        if let Some(board) = self.board {
            let place = |square| board.row_and_column(square).ok();
            board
                .queens()
                .filter_map(place)
                .for_each(|(row, _)| pieces[row].2 = Piece::Given);
            let blocked = board.blocked().filter_map(place);
            pieces.extend(blocked.map(|(row, column)| (row, column, Piece::Blocked)));
        }
        pieces
    }

    /// The letters of the files. A board too large for chess notation has none.
    fn files(&self) -> Vec<String> {
        let squares = self
            .board
            .into_iter()
            .flat_map(|board| (0..board.size()).filter_map(|column| board.square(0, column).ok()));
        squares
            .map(|square| square.to_string().trim_end_matches(char::is_numeric).into())
            .collect()
    }
}

/// Prints solutions as they come. `is_limited` says whether the user chose how many.
pub fn print<'a>(
    drawings: impl Iterator<Item = Drawing<'a>>,
    format: Format,
    is_limited: bool,
) -> Outcome {
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = match format {
        Format::Columns => stream(out, drawings, text::columns, ["", "", ""]),
        Format::Json => stream(out, drawings, text::json, ["[", ",", "]\n"]),
        Format::Svg => svg::write(out, &svg::sheet(drawings, is_limited)?),
        Format::Grid => {
            let style = io::stdout().is_terminal().then(terminal::Style::detect);
            let grid = |out: &mut _, drawing: &Drawing| match style {
                Some(style) if drawing.size() <= MAX_SIZE => style.chessboard(out, drawing),
                _ => text::grid(out, drawing),
            };
            stream(out, drawings, grid, ["", "\n", ""])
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
    [open, between, close]: [&str; 3],
) -> io::Result<()> {
    out.write_all(open.as_bytes())?;
    let mut flushed = Instant::now();
    for (index, drawing) in drawings.enumerate() {
        out.write_all(if index == 0 { "" } else { between }.as_bytes())?;
        write(out, &drawing)?;
        if index == 0 || flushed.elapsed() >= FLUSH_AFTER {
            out.flush()?;
            flushed = Instant::now();
        }
    }
    out.write_all(close.as_bytes())
}
