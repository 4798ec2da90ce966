//! `nqueens list`: the solutions themselves.

use crate::failure::Outcome;
use crate::options::{self, position};
use crate::show::drawing::{self, Drawing, Quantity, SolutionFormat};
use n_queens::{Board, MAX_SIZE, Solution};

/// Print the solutions
///
/// They come in order of their columns, from the top row down.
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
    format: SolutionFormat,
    #[command(flatten)]
    position: position::Args,
}

pub fn run(args: &Args) -> Outcome {
    let boards = args
        .position
        .boards(args.size.as_slice(), "nqueens list 6")?;
    if args.unique {
        position::check_unique(&boards)?;
    }
    let drawings = boards.iter().enumerate().flat_map(|(index, board)| {
        let mut solutions = solutions(args, board).peekable();
        if args.limit != Some(0) && solutions.peek().is_none() {
            position::note_no_solution(&boards, index);
        }
        solutions.map(|solution| Drawing::of(solution, board))
    });
    let quantity = match args.limit {
        Some(_) => Quantity::Chosen,
        None => Quantity::All,
    };
    drawing::print(drawings, args.format, quantity)
}

/// The solutions of one board that the options ask for.
fn solutions(args: &Args, board: &Board) -> impl Iterator<Item = Solution> {
    board
        .solutions()
        .take_while(|solution| !args.unique || starts_in_left_half(solution))
        .filter(|solution| !args.unique || solution.is_canonical())
        .take(args.limit.unwrap_or(usize::MAX))
}

/// Past the middle of the top row, every solution mirrors an earlier one.
fn starts_in_left_half(solution: &Solution) -> bool {
    let columns = solution.columns();
    columns
        .first()
        .is_none_or(|&column| 2 * usize::from(column) < columns.len())
}
