//! `nqueens solve`: one solution.

use crate::failure::{Failure, Outcome};
use crate::options::{self, position};
use crate::show::drawing::{self, Drawing, Quantity, SolutionFormat};
use n_queens::{MAX_SIZE, MAX_SOLVE_SIZE};

/// Print one solution, or one completion of a position
///
/// It exits with 1 if a board has none.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  nqueens solve 8
  nqueens solve 30 --queen a1 --block b3,c2
  nqueens solve 1000000 | nqueens check -"
)]
pub struct Args {
    /// The board's size: up to 10000000, or up to 32 for a position
    #[arg(value_name = "N", value_parser = options::number(0..=MAX_SOLVE_SIZE))]
    size: Option<usize>,
    /// How to print it [default: grid, or columns above n = 32]
    #[arg(long, ignore_case = true)]
    format: Option<SolutionFormat>,
    #[command(flatten)]
    position: position::Args,
}

pub fn run(args: &Args) -> Outcome {
    match args.size {
        Some(size) if size > MAX_SIZE => solve_large(args, size),
        _ => solve_boards(args),
    }
}

/// Constructs the solution of an empty board that is too large to search.
fn solve_large(args: &Args, size: usize) -> Outcome {
    let format = args.format.unwrap_or(SolutionFormat::Columns);
    if args.position.is_given() {
        return Err(Failure::usage(format!(
            "a position has a size up to {MAX_SIZE}, not {size}"
        )));
    }
    let max_size = format.max_size();
    if size > max_size {
        let problem = format!("a board over {max_size} wide is too large to draw");
        return Err(Failure::usage(problem).adding("use --format columns"));
    }
    let drawing = n_queens::solve(size)?.map(|columns| Drawing {
        columns,
        board: None,
    });
    drawing::print(drawing.into_iter(), format, Quantity::Chosen)
}

/// Searches for a solution of each board.
fn solve_boards(args: &Args) -> Outcome {
    let boards = args
        .position
        .boards(args.size.as_slice(), "nqueens solve 8")?;
    let mut all_are_solved = true;
    let solutions = boards.iter().enumerate().filter_map(|(index, board)| {
        let solution = board.solve();
        if solution.is_none() {
            all_are_solved = false;
            position::note_no_solution(&boards, index);
        }
        Some(Drawing::of(solution?, board))
    });
    let format = args.format.unwrap_or(SolutionFormat::Grid);
    drawing::print(solutions, format, Quantity::Chosen)?;
    if all_are_solved {
        Ok(())
    } else {
        Err(Failure::check(""))
    }
}
