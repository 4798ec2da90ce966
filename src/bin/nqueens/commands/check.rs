//! `nqueens check`: whether boards are solutions, and with `--all`, whether they are all of them.

use crate::failure::{Failure, Outcome};
use crate::options::{self, board_file};
use n_queens::{Board, Flaw, MAX_SOLVE_SIZE, Solution};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// Say whether each board in a file is a solution
///
/// It prints one line for each board: valid, or the first reason why not. It exits with 1 if any
/// board is not a solution.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 2 4 1 3 | nqueens check -
  nqueens list 8 | nqueens check - --all --size 8")]
pub struct Args {
    /// A file of boards: pictures, FEN, or lists of columns or pairs; - is stdin
    file: PathBuf,
    /// Also ask for all the solutions of their size, each once
    #[arg(long)]
    all: bool,
    /// Every board must have this size; with --all, no board is right where there is no solution
    #[arg(long, value_name = "N", value_parser = options::number(0..=MAX_SOLVE_SIZE))]
    size: Option<usize>,
    #[command(flatten)]
    symbols: board_file::Args,
}

pub fn run(args: &Args) -> Outcome {
    if args.all {
        check_all(args)
    } else {
        check_each(args)
    }
}

/// Prints a line for each board.
fn check_each(args: &Args) -> Outcome {
    let verdicts = args.symbols.verdicts(&args.file, args.size)?;
    if verdicts.is_empty() {
        let problem = "the file has no board; with --all, that can be the right answer";
        return Err(Failure::usage(problem));
    }
    print_lines(verdicts.iter().map(|verdict| match verdict {
        Ok(()) => &"valid" as &dyn Display,
        Err(flaw) => flaw,
    }))?;
    if verdicts.iter().all(Result::is_ok) {
        Ok(())
    } else {
        Err(Failure::check(""))
    }
}

/// Prints a line for each thing that is wrong with the list, or else one for each size that it has.
fn check_all(args: &Args) -> Outcome {
    let boards = args.symbols.solutions(&args.file, args.size)?;
    let SortedBoards {
        solutions,
        mut complaints,
    } = SortedBoards::of(boards);
    let mut by_size: BTreeMap<usize, Vec<Solution>> = BTreeMap::new();
    if let Some(n) = args.size {
        // A size that was asked for is judged even if the file has no solution of it.
        by_size.insert(n, Vec::new());
    }
    for solution in solutions {
        let n = solution.columns().len();
        by_size.entry(n).or_default().push(solution);
    }
    let mut confirmations = Vec::new();
    for (n, given) in by_size {
        let count = given.len();
        match first_missing(n, &given)? {
            None => confirmations.push(format!(
                "valid: all {count} solutions for n = {n}, each once"
            )),
            Some(first) => complaints.push(describe_missing(n, count, &first)),
        }
    }
    if complaints.is_empty() {
        return print_lines(confirmations.iter());
    }
    print_lines(complaints.iter())?;
    Err(Failure::check(""))
}

/// A file's boards, sorted into its different solutions and the rest.
struct SortedBoards {
    /// The solutions by size, and then in the order of a listing.
    solutions: Vec<Solution>,
    /// A line for each board that is no solution or repeats one, in the file's order.
    complaints: Vec<String>,
}

impl SortedBoards {
    fn of(boards: Vec<Result<Solution, Flaw>>) -> Self {
        // Each solution has the number of the first board that gives it.
        let mut first_numbers = BTreeMap::new();
        let mut complaints = Vec::new();
        for (number, board) in (1_usize..).zip(boards) {
            match board {
                Err(flaw) => complaints.push(format!("board {number}: {flaw}")),
                Ok(solution) => {
                    let first = *first_numbers.entry(solution).or_insert(number);
                    if first != number {
                        let columns = columns_from_one(&solution);
                        complaints.push(format!("board {number} repeats board {first}: {columns}"));
                    }
                }
            }
        }
        Self {
            solutions: first_numbers.into_keys().collect(),
            complaints,
        }
    }
}

/// The first solution of size `n` that `given` lacks. `given` is in the order of a listing.
fn first_missing(n: usize, given: &[Solution]) -> Outcome<Option<Solution>> {
    let mut given = given.iter();
    let mut all = Board::new(n)?.solutions();
    Ok(all.find(|solution| given.next() != Some(solution)))
}

fn describe_missing(n: usize, given: usize, first: &Solution) -> String {
    let how_many = match n_queens::published_total(n) {
        Some(total) => format!("{} of the {total}", total - given as u128),
        None => "nearly all".into(),
    };
    let columns = columns_from_one(first);
    format!("missing: {how_many} solutions for n = {n}; the first is {columns}")
}

/// A solution as `list --format columns` writes it.
fn columns_from_one(solution: &Solution) -> String {
    let numbers: Vec<String> = solution
        .columns()
        .iter()
        .map(|column| (column + 1).to_string())
        .collect();
    numbers.join(" ")
}

/// Prints to standard output. A closed pipe is no error here: that would end the program with exit
/// code 0, and so turn a no into a yes.
fn print_lines(mut lines: impl Iterator<Item: Display>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = lines.try_for_each(|line| writeln!(out, "{line}"));
    match written.and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Failure::of_stdout(cause)),
        _ => Ok(()),
    }
}
