//! `nqueens list`: the solutions themselves.

mod svg;
mod text;

use crate::failure::{Failure, Outcome};
use crate::{options, position};
use clap::ValueEnum;
use n_queens::{Board, MAX_SIZE, Solution};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Solutions that come further apart than this are shown one by one.
const FLUSH_AFTER: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Rows of . and Q, with a blank line between boards; a chessboard on a terminal
    Grid,
    /// One solution a line: each row's column, from 1
    Columns,
    /// One array of arrays of row strings
    Json,
    /// A sheet of boards
    Svg,
}

/// Print the solutions, in order of their columns from the top row down
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  nqueens list 6
  nqueens list 8 --unique --format svg > eight.svg
  nqueens list 8 --queen b4 --queen d5 --format columns"
)]
pub struct Args {
    /// The board's size, from 0 to 32
    #[arg(value_name = "N", value_parser = options::number(0..=MAX_SIZE))]
    size: Option<usize>,
    /// Stop after this many solutions of each board
    #[arg(long, value_name = "K", value_parser = options::number(0..=usize::MAX))]
    limit: Option<usize>,
    /// Leave out rotations and reflections of earlier solutions
    #[arg(long)]
    unique: bool,
    /// How to print them
    #[arg(long, default_value = "grid", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    position: position::Args,
}

pub fn run(args: &Args) -> Outcome {
    let boards = args.position.boards(args.size.as_slice(), "nqueens list 6")?;
    if args.unique {
        position::check_unique(&boards)?;
    }
    let solutions = boards.iter().flat_map(|board| solutions(args, board));
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = match args.format {
        Format::Svg => svg::write(&mut stdout, &svg::sheet(solutions, args.limit.is_some())?),
        format => stream(&mut stdout, solutions, format),
    };
    written.and_then(|()| stdout.flush()).map_err(Failure::of_stdout)
}

fn solutions(args: &Args, board: &Board) -> impl Iterator<Item = Solution> {
    position::note_attack(board);
    // Past the middle of the top row, every solution mirrors an earlier one.
    let may_be_new = |solution: &Solution| {
        solution.columns().first().is_none_or(|&column| 2 * usize::from(column) < board.size())
    };
    (board.solutions().take_while(move |solution| !args.unique || may_be_new(solution)))
        .filter(|solution| !args.unique || solution.is_canonical())
        .take(args.limit.unwrap_or(usize::MAX))
}

fn stream(
    out: &mut impl Write,
    solutions: impl Iterator<Item = Solution>,
    format: Format,
) -> io::Result<()> {
    let no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let is_colored = io::stdout().is_terminal() && !no_color && !is_dumb
        // A Windows console shows colors only once it is asked to.
        && anstyle_query::windows::enable_ansi_colors() != Some(false);
    let (spell, [open, between, close]): (fn(&Solution, &mut String), _) = match format {
        Format::Json => (text::json, ["[", ",", "]\n"]),
        Format::Columns => (text::columns, ["", "", ""]),
        _ if is_colored => (text::chessboard, ["", "\n", ""]),
        _ => (text::grid, ["", "\n", ""]),
    };
    out.write_all(open.as_bytes())?;
    let (mut text, mut flushed) = (String::new(), Instant::now());
    for (index, solution) in solutions.enumerate() {
        text.clear();
        text += if index == 0 { "" } else { between };
        spell(&solution, &mut text);
        out.write_all(text.as_bytes())?;
        if index == 0 || flushed.elapsed() >= FLUSH_AFTER {
            out.flush()?;
            flushed = Instant::now();
        }
    }
    out.write_all(close.as_bytes())
}
