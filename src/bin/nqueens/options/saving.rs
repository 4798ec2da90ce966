//! The options for checkpoints and shards.

use crate::failure::{Failure, Outcome};
use crate::options;
use crate::show;
use n_queens::{Counter, Shard};
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// The environment variables in which a launcher tells a process its rank, and how many there are.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Launcher {
    rank: &'static str,
    size: &'static str,
}

const OPEN_MPI: Launcher = Launcher {
    rank: "OMPI_COMM_WORLD_RANK",
    size: "OMPI_COMM_WORLD_SIZE",
};
const PMI: Launcher = Launcher {
    rank: "PMI_RANK",
    size: "PMI_SIZE",
};
const SLURM: Launcher = Launcher {
    rank: "SLURM_PROCID",
    size: "SLURM_NTASKS",
};

/// MPI's launchers come first, since `mpirun` runs inside a Slurm job.
const LAUNCHERS: [Launcher; 3] = [OPEN_MPI, PMI, SLURM];

#[derive(clap::Args)]
#[group(id = "saving_options")]
#[command(next_help_heading = "Long counts")]
pub struct Args {
    /// Predict the time and the memory, in place of counting; it samples for up to a minute
    #[arg(long)]
    pub estimate: bool,
    /// Save progress in this file or folder, and resume from it
    #[arg(long, value_name = "PATH")]
    pub checkpoint: Option<PathBuf>,
    /// Seconds between saves [default: 30]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", value_parser = options::seconds)]
    #[arg(hide_short_help = true)]
    checkpoint_every: Option<Duration>,
    /// Count only shard I of K, from 1; I may be a list like 3,7,10-12; env takes them from srun or mpirun
    #[arg(long, value_name = "I/K", value_parser = shard)]
    shard: Option<ShardChoice>,
}

#[derive(Clone)]
pub struct ShardChoice {
    /// There is at least one shard, and none comes twice.
    shards: Vec<Shard>,
    from_launcher: bool,
}

impl Args {
    /// The shards to count in turn. There are none for a whole count.
    pub fn shards(&self) -> &[Shard] {
        self.shard.as_ref().map_or(&[], |choice| &choice.shards)
    }

    /// Refuses what would fail, or clash, only after some work.
    pub fn check(&self, boards: usize) -> Outcome {
        let launched = self.shard.as_ref().filter(|choice| choice.from_launcher);
        let ranks = launched.map_or(1, |choice| choice.shards[0].count());
        let files = [
            ("boards", boards),
            ("ranks", ranks),
            ("shards", self.shards().len()),
        ];
        let several = files.into_iter().find(|&(_, count)| count > 1);
        if ranks > 1 && is_outside_a_step() {
            show::warn(&format!(
                "this is a Slurm allocation, but srun did not start this process, so it \
                 counts only shard 1 of {ranks}: put srun before it to count them all"
            ));
        }
        match &self.checkpoint {
            Some(_) if self.estimate => {
                show::note(
                    "the estimate is for the count from its start: the checkpoint is not read",
                );
                Ok(())
            }
            None if self.estimate => Ok(()),
            None if self.shard.is_some() => Err(Failure::usage(
                "--shard needs --checkpoint, a folder or file for its result",
            )),
            Some(path) if !path.is_dir() => several.map_or(Ok(()), |(what, _)| {
                Err(Failure::usage(format!(
                    "{} is not a folder: several {what} need a folder for their checkpoints",
                    path.display()
                )))
            }),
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

/// The shards that were asked for, before they are checked: `3,10-12/1000` has two ranges.
struct ShardRanges {
    ranges: Vec<RangeInclusive<usize>>,
    /// The number after the slash.
    count: usize,
}

/// Parses the value of `--shard`.
fn shard(text: &str) -> Result<ShardChoice, String> {
    let from_launcher = text.eq_ignore_ascii_case("env");
    let ShardRanges { ranges, count } = if from_launcher {
        launcher_shard()?
    } else {
        typed_shards(text).ok_or("use I/K, as in 3/8, 1-4/8 or 1,5-7/8, or env")?
    };
    let mut shards = Vec::new();
    let mut seen = HashSet::new();
    for range in ranges {
        let (first, last) = range.into_inner();
        if first > last {
            return Err(format!("{first}-{last} runs backwards: use {last}-{first}"));
        }
        let shard = |number| Shard::new(number, count).map_err(|error| error.to_string());
        // The last is checked first, so that an error names a number that was typed.
        shard(last)?;
        for number in (first..=last).filter(|&number| seen.insert(number)) {
            shards.push(shard(number)?);
        }
    }
    Ok(ShardChoice {
        shards,
        from_launcher,
    })
}

fn typed_shards(text: &str) -> Option<ShardRanges> {
    let number = |text: &str| text.trim().parse().ok();
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(number(first)?..=number(last)?)
    };
    let (ranges, count) = text.split_once('/')?;
    Some(ShardRanges {
        ranges: ranges.split(',').map(range).collect::<Option<_>>()?,
        count: number(count)?,
    })
}

fn is_set(name: &str) -> bool {
    std::env::var_os(name).is_some()
}

/// The launcher that started this process, if any did.
fn launcher() -> Option<Launcher> {
    LAUNCHERS
        .into_iter()
        .find(|launcher| is_set(launcher.rank) && is_set(launcher.size))
}

/// Whether the rank is only that of a batch script, which Slurm also calls task 0 of the whole job.
fn is_outside_a_step() -> bool {
    launcher() == Some(SLURM)
        && std::env::var_os("SLURM_PROCID").is_some_and(|rank| rank == "0")
        && std::env::var_os("SLURM_STEP_NUM_TASKS") != std::env::var_os("SLURM_NTASKS")
}

fn number_in_variable(name: &str) -> Result<usize, String> {
    let text = std::env::var_os(name).unwrap_or_default();
    match text.to_str().and_then(|text| text.parse::<u32>().ok()) {
        Some(number) => Ok(number as usize),
        None => Err(format!("{name} is {text:?}, not a number")),
    }
}

/// The one shard that belongs to this process's rank.
fn launcher_shard() -> Result<ShardRanges, String> {
    let mut found = None;
    if let Some(Launcher { rank, size }) = launcher() {
        let number = number_in_variable(rank)? + 1;
        found = Some(ShardRanges {
            ranges: vec![number..=number],
            count: number_in_variable(size)?,
        });
    }
    // Each task would do all the work. And an array's own size changes when part of it is rerun.
    let is_alone = found.as_ref().is_none_or(|found| found.count == 1);
    if is_alone && is_set("SLURM_ARRAY_TASK_ID") {
        return Err("an array task is no rank: use --shard $SLURM_ARRAY_TASK_ID/K".into());
    }
    found.ok_or_else(|| "no rank is set: start it with srun or mpirun, or use I/K".into())
}
