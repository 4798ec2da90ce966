//! `nqueens merge`: the total from the shards' files.

use crate::failure::Outcome;
use crate::format;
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
    #[command(flatten)]
    format: format::Args,
}

pub fn run(args: &Args) -> Outcome {
    let count = Checkpoints::open(&args.paths)?.total()?;
    format::Printer::new(&args.format, false).count(&count)
}
