//! `nqueens merge`: the total from the shards' files, or else the shards that are missing.

use crate::failure::Outcome;
use crate::options::{self, position};
use crate::running::{progress, unique};
use crate::show::counts;
use n_queens::{Checkpoints, Error, ErrorKind};
use std::path::PathBuf;

/// Add up shards, or say which are missing
#[derive(clap::Args)]
#[command(after_help = "Example:
  mkdir run
  for i in 1 2 3; do nqueens 16 --shard $i/3 --checkpoint run; done
  nqueens merge run")]
pub struct Args {
    /// Checkpoint files, or folders of them; copies and overlaps count once
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the solutions that differ under rotation and reflection; this takes a short search
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    workers: options::ThreadsOption,
    #[command(flatten)]
    format: counts::Args,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let mut printer = counts::Printer::new(&args.format, false);
    let saved = Checkpoints::open(&args.paths).map_err(|error| no_total(&printer, None, error))?;
    if args.unique {
        position::check_unique(std::slice::from_ref(saved.board()))?;
    }
    let mut count = saved
        .total()
        .map_err(|error| no_total(&printer, Some(&saved), error))?;
    let unique = if args.unique {
        Some(unique::of(
            &mut count,
            args.workers.threads,
            &args.progress,
        )?)
    } else {
        None
    };
    printer.count(&count, unique)
}

/// Prints what is missing, if that is what `error` says, and passes the error on.
fn no_total(printer: &counts::Printer, saved: Option<&Checkpoints>, error: Error) -> Error {
    if error.kind() == ErrorKind::Incomplete {
        // The error's exit code matters more than a failure to print.
        let _ = printer.missing(saved);
    }
    error
}
