//! The commands. Each has its options in an `Args`, and its work in a `run`. `arguments` parses the
//! command line into a [`Cli`], and `main` runs that.

mod bench;
mod check;
mod compare;
mod count;
mod info;
mod list;
mod manual;
mod merge;
mod score;
mod solve;
mod verify;

use crate::failure::Outcome;
use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  nqueens 8                           Prints 92
  nqueens 4..12                       One line for each size from 4 to 12
  nqueens 16 --time --threads 1       Also reports the time, engine and kernel
  nqueens 8,10 --format json          One JSON object for each size
  nqueens 8 --unique                  Prints 12: no rotations or reflections
  nqueens 8 --queen b4 --queen d5     Prints 2, the ways to complete a position
  nqueens 22 --estimate               Predicts the time
  nqueens 22 --checkpoint n22.ckpt    Saves as it goes; the same command resumes

Exit codes:
  0 done, 1 a check failed or the answer is no, 2 bad usage or an I/O error,
  3 work or evidence is missing, 128 + N stopped by signal N";

/// Counts the ways to place n queens on an n×n board with none attacking another.
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Count solutions (the default command)
    #[command(after_help = EXAMPLES)]
    Count(count::Args),
    List(list::Args),
    Solve(solve::Args),
    Check(check::Args),
    Merge(merge::Args),
    Verify(verify::Args),
    Score(score::Args),
    Bench(bench::Args),
    Compare(compare::Args),
    Info(info::Args),
    Completions(manual::CompletionsArgs),
    /// Print the manual page
    #[command(after_help = "Example:\n  nqueens man | man -l -")]
    Man,
}

impl Cli {
    pub fn run(self) -> Outcome {
        match self.command.unwrap_or(Command::Count(self.count)) {
            Command::Count(args) => count::run(&args),
            Command::List(args) => list::run(&args),
            Command::Solve(args) => solve::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Merge(args) => merge::run(&args),
            Command::Verify(args) => verify::run(&args),
            Command::Score(args) => score::run(&args),
            Command::Bench(args) => bench::run(&args),
            Command::Compare(args) => compare::run(&args),
            Command::Info(args) => info::run(&args),
            Command::Completions(args) => manual::completions(&args, Self::command()),
            Command::Man => manual::man(Self::command()),
        }
    }
}
