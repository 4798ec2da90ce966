//! `nqueens check`: whether boards are solutions.

use crate::common::failure::{Failure, Outcome};
use crate::common::options::board_file;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// Say whether each board in a file is a solution
///
/// It prints one line for each board: valid, or the first reason why not. It exits with 1 if any
/// board is not a solution.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 2 4 1 3 | nqueens check -
  nqueens list 8 | nqueens check -")]
pub struct Args {
    /// A file of boards: pictures, FEN, or lists of columns or pairs; - is stdin
    file: PathBuf,
    #[command(flatten)]
    symbols: board_file::Args,
}

pub fn run(args: &Args) -> Outcome {
    let verdicts = args.symbols.check(&args.file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let written = verdicts.iter().try_for_each(|verdict| match verdict {
        Ok(()) => writeln!(out, "valid"),
        Err(flaw) => writeln!(out, "{flaw}"),
    });
    match written.and_then(|()| out.flush()) {
        // A reader that has left must not turn a no into a yes.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Failure::of_stdout(cause)),
        _ if verdicts.iter().all(Result::is_ok) => Ok(()),
        _ => Err(Failure::answered_no()),
    }
}
