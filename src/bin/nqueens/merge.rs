//! `nqueens merge`: the total from the shards' files.

use crate::failure::Outcome;
use crate::{format, options, position, progress, unique};
use n_queens::Checkpoints;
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
    let saved = Checkpoints::open(&args.paths)?;
    if args.unique {
        position::check_unique(std::slice::from_ref(saved.board()))?;
    }
    let mut count = saved.total()?;
    let unique = args.unique.then(|| unique::of(&mut count, args.workers.threads, &args.progress));
    format::Printer::new(&args.format, false).count(&count, unique.transpose()?)
}
