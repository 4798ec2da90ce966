//! `nqueens check`: whether boards are solutions.

use crate::failure::{Failure, Outcome};
use crate::options::{self, board_file};
use n_queens::{Board, Flaw, MAX_SOLVE_SIZE, Reader, Solution};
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
        return check_all(
            args.symbols
                .checked(&args.file, args.size, Reader::solutions)?,
            args.size,
        );
    }
    let verdicts = args.symbols.checked(&args.file, args.size, Reader::check)?;
    if verdicts.is_empty() {
        return Err(Failure::usage(
            "the file has no board; with --all, that can be the right answer",
        ));
    }
    let lines = verdicts.iter().map(|verdict| match verdict {
        Ok(()) => &"valid" as &dyn Display,
        Err(flaw) => flaw,
    });
    answer(lines, verdicts.iter().all(Result::is_ok))
}

fn answer(mut lines: impl Iterator<Item: Display>, is_yes: bool) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match lines
        .try_for_each(|line| writeln!(out, "{line}"))
        .and_then(|()| out.flush())
    {
        // A reader that has left must not turn a no into a yes.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Failure::of_stdout(cause)),
        _ if is_yes => Ok(()),
        _ => Err(Failure::check("")),
    }
}

/// Prints a line for each fault of the list, or else one for each size that it has.
fn check_all(boards: Vec<Result<Solution, Flaw>>, wanted: Option<usize>) -> Outcome {
    // Both with their boards' numbers.
    let (mut solutions, mut faults) = (Vec::new(), Vec::new());
    for (number, board) in (1_usize..).zip(boards) {
        match board {
            Ok(solution) => solutions.push((solution, number)),
            Err(flaw) => faults.push((number, format!("board {number}: {flaw}"))),
        }
    }
    // By size, and then in the order of a listing.
    solutions.sort_unstable();
    solutions.dedup_by(|(later, number), (earlier, first)| {
        if later == earlier {
            faults.push((
                *number,
                format!("board {number} repeats board {first}: {}", columns(later)),
            ));
        }
        later == earlier
    });
    faults.sort_unstable();
    let mut faults: Vec<String> = faults.into_iter().map(|(_, fault)| fault).collect();
    let mut complete = Vec::new();
    let sizes = solutions.chunk_by(|one, other| size(&one.0) == size(&other.0));
    let none = wanted
        .filter(|_| solutions.is_empty())
        .map(|n| (n, &solutions[..]));
    for (n, of_one_size) in sizes.map(|all| (size(&all[0].0), all)).chain(none) {
        let given = of_one_size.len();
        let mut listed = of_one_size.iter().map(|(solution, _)| solution);
        match Board::new(n)?
            .solutions()
            .find(|it| listed.next() != Some(it))
        {
            None => complete.push(format!(
                "valid: all {given} solutions for n = {n}, each once"
            )),
            Some(first) => faults.push(missing(given, &first)),
        }
    }
    answer(
        if faults.is_empty() {
            complete.iter()
        } else {
            faults.iter()
        },
        faults.is_empty(),
    )
}

fn missing(given: usize, first: &Solution) -> String {
    let n = size(first);
    let how_many = n_queens::published_total(n).map_or("nearly all".into(), |total| {
        format!("{} of the {total}", total - given as u128)
    });
    format!(
        "missing: {how_many} solutions for n = {n}; the first is {}",
        columns(first)
    )
}

fn size(solution: &Solution) -> usize {
    solution.columns().len()
}

/// As `list --format columns` writes it.
fn columns(solution: &Solution) -> String {
    let numbers = solution
        .columns()
        .iter()
        .map(|column| (column + 1).to_string());
    numbers.collect::<Vec<_>>().join(" ")
}
