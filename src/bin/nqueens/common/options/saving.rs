//! The options for checkpoints and shards.

use crate::common::failure::{Failure, Outcome};
use crate::common::options;
use crate::common::output;
use n_queens::{Counter, Shard};
use std::path::PathBuf;
use std::time::Duration;

/// The rank and size that launchers set. MPI's come first: `mpirun` runs inside a Slurm job.
const LAUNCHERS: [[&str; 2]; 3] =
    [["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"], ["PMI_RANK", "PMI_SIZE"], SLURM];
const SLURM: [&str; 2] = ["SLURM_PROCID", "SLURM_NTASKS"];

#[derive(clap::Args)]
#[group(id = "saving_options")]
#[command(next_help_heading = "Long counts")]
pub struct Args {
    /// Predict the time, in place of counting; it samples for a few seconds
    #[arg(long)]
    pub estimate: bool,
    /// Save progress in this file or folder, and resume from it
    #[arg(long, value_name = "PATH")]
    pub checkpoint: Option<PathBuf>,
    /// Seconds between saves [default: 30]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", value_parser = options::seconds)]
    #[arg(hide_short_help = true)]
    checkpoint_every: Option<Duration>,
    /// Count only shard I of K, from 1; env takes them from srun or mpirun
    #[arg(long, value_name = "I/K", value_parser = shard)]
    pub shard: Option<ShardChoice>,
}

#[derive(Clone, Copy)]
pub struct ShardChoice {
    pub shard: Shard,
    from_launcher: bool,
}

impl Args {
    /// Refuses what would fail, or clash, only after some work.
    pub fn check(&self, boards: usize) -> Outcome {
        let ranks = self.shard.filter(|choice| choice.from_launcher).map_or(1, |c| c.shard.count());
        if ranks > 1 && is_outside_a_step() {
            output::note(&format!(
                "warning: this is a Slurm allocation, but srun did not start this process, so it \
                 counts only shard 1 of {ranks}: put srun before it to count them all"
            ));
        }
        match &self.checkpoint {
            Some(_) if self.estimate => {
                output::note(
                    "the estimate is for the count from its start: the checkpoint is not read",
                );
                Ok(())
            }
            None if self.estimate => Ok(()),
            None if self.shard.is_some() => {
                Err(Failure::usage("--shard needs --checkpoint, a folder or file for its result"))
            }
            Some(path) if (boards > 1 || ranks > 1) && !path.is_dir() => {
                Err(Failure::usage(format!(
                    "{} is not a folder: several {} need a folder for their checkpoints",
                    path.display(),
                    if boards > 1 { "boards" } else { "ranks" }
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn apply<'a>(&self, mut counter: Counter<'a>) -> Counter<'a> {
        if let Some(path) = &self.checkpoint {
            counter = counter.checkpoint(path);
        }
        match self.checkpoint_every {
            Some(interval) => counter.checkpoint_every(interval),
            None => counter,
        }
    }
}

fn shard(text: &str) -> Result<ShardChoice, String> {
    let from_launcher = text.eq_ignore_ascii_case("env");
    let (number, count) = if from_launcher {
        launcher_shard()?
    } else {
        let numbers = text.split_once('/').and_then(|(i, k)| i.parse().ok().zip(k.parse().ok()));
        numbers.ok_or("use I/K, as in 3/8, or env")?
    };
    let shard = Shard::new(number, count).map_err(|error| error.to_string())?;
    Ok(ShardChoice { shard, from_launcher })
}

fn is_set(name: &str) -> bool {
    std::env::var_os(name).is_some()
}

fn launcher() -> Option<[&'static str; 2]> {
    LAUNCHERS.into_iter().find(|names| names.iter().all(|name| is_set(name)))
}

/// Whether the rank is only that of a batch script, which Slurm also calls task 0 of the whole job.
fn is_outside_a_step() -> bool {
    launcher() == Some(SLURM)
        && std::env::var_os("SLURM_PROCID").is_some_and(|rank| rank == "0")
        && std::env::var_os("SLURM_STEP_NUM_TASKS") != std::env::var_os("SLURM_NTASKS")
}

fn launcher_shard() -> Result<(usize, usize), String> {
    let number = |name: &str| {
        let text = std::env::var_os(name).unwrap_or_default();
        let number = text.to_str().and_then(|text| text.parse::<u32>().ok());
        number.map(|number| number as usize).ok_or(format!("{name} is {text:?}, not a number"))
    };
    let found = launcher().map(|[rank, size]| Ok::<_, String>((number(rank)? + 1, number(size)?)));
    match found.transpose()? {
        // Each task would do all the work. And an array's own size changes when part of it is rerun.
        None | Some((_, 1)) if is_set("SLURM_ARRAY_TASK_ID") => {
            Err("an array task is no rank: use --shard $SLURM_ARRAY_TASK_ID/K".into())
        }
        None => Err("no rank is set: start it with srun or mpirun, or use I/K".into()),
        Some(shard) => Ok(shard),
    }
}
