//! `nqueens merge`: the total from the shards' files.

use crate::failure::Outcome;
use crate::{format, options, position, progress, unique};
use n_queens::{Checkpoints, Error, ErrorKind};
use std::path::PathBuf;

/// Add up checkpoints and print the total, or say which shards are missing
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
    workers: options::Threads,
    #[command(flatten)]
    format: format::Args,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let mut printer = format::Printer::new(&args.format, false);
    // With work missing, the exit code and the message matter more than a failure to print.
    let is_incomplete = |error: &Error| error.kind() == ErrorKind::Incomplete;
    let saved = Checkpoints::open(&args.paths).inspect_err(|error| {
        if is_incomplete(error) {
            let _ = printer.missing(None);
        }
    })?;
    if args.unique {
        position::check_unique(std::slice::from_ref(saved.board()))?;
    }
    let mut count = saved.total().inspect_err(|error| {
        if is_incomplete(error) {
            let _ = printer.missing(Some(&saved));
        }
    })?;
    let unique = args.unique.then(|| unique::of(&mut count, args.workers.threads, &args.progress));
    printer.count(&count, unique.transpose()?)
}
