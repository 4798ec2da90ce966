//! Having an `nqueens` program count one unit of `unit_table`, as a shard. `programs` times these
//! runs like any other.

use super::unit_table::{GatedUnit, PLAN_VERSION, SHARDS, SIZE, saved_sum};
use crate::measure::case::{Case, TimedRun, is_time};
use crate::measure::child::{self, RunLimits};
use crate::measure::fault::{Fault, FaultKind};
use crate::measure::subject::repeat_if_suspended;
use n_queens::Kernel;
use serde::Deserialize;
use serde_with::{DisplayFromStr, serde_as};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// A program, and the unit that it is to count on one thread.
pub struct UnitCount {
    pub program: PathBuf,
    pub unit: GatedUnit,
    pub kernel: Kernel,
}

/// The keys of a shard's JSON that the gate needs.
#[serde_as]
#[derive(Deserialize)]
struct ShardOutput {
    seconds: f64,
    #[serde_as(as = "DisplayFromStr")]
    steps: u128,
}

impl UnitCount {
    /// Its case, with no sample yet.
    pub fn case(&self) -> Case {
        Case {
            name: format!("{}/{}/n{SIZE}/t1", self.unit.name, self.kernel),
            n: SIZE,
            ..Case::default()
        }
    }

    /// One checked run. Its time is the one that the program reports, since that of the whole
    /// process would include saving the result.
    pub fn run(&self, limits: &RunLimits) -> Result<TimedRun, Fault> {
        repeat_if_suspended(|| self.run_once(limits)).map_err(|fault| {
            let program = self.program.display();
            let shard = self.unit.shard;
            fault.about(&format!(
                "`{program}` at n = {SIZE}, shard {shard}/{SHARDS},"
            ))
        })
    }

    fn run_once(&self, limits: &RunLimits) -> Result<TimedRun, Fault> {
        let folder = scratch_folder()?;
        let checkpoint = folder.path().join("unit.ckpt");
        let mut command = Command::new(&self.program);
        command
            .args(["count", &SIZE.to_string()])
            .args(["--shard", &format!("{}/{SHARDS}", self.unit.shard)])
            .arg("--checkpoint")
            .arg(&checkpoint)
            .args(["--engine", "color-split"])
            .args(["--plan-version", &PLAN_VERSION.to_string()])
            .args(["--kernel", &self.kernel.to_string()])
            .args(["--threads", "1", "--format", "json"]);
        let ended = child::run(command, "", limits)?;
        if !ended.status.success() {
            return Err(ended.crash());
        }

        let output = serde_json::from_str::<ShardOutput>(&ended.stdout)
            .ok()
            .filter(|output| is_time(output.seconds))
            .ok_or_else(|| FaultKind::Crash.because("printed no JSON with seconds and steps"))?;
        let sum = std::fs::read_to_string(&checkpoint)
            .ok()
            .and_then(|text| saved_sum(&text))
            .ok_or_else(|| FaultKind::Crash.because("saved no sum"))?;
        if sum != self.unit.sum {
            let message = format!("has the wrong sum {sum}, not {}", self.unit.sum);
            return Err(FaultKind::WrongAnswer.because(message));
        }
        Ok(TimedRun {
            seconds: output.seconds,
            count: sum,
            steps: Some(output.steps),
            ..TimedRun::default()
        })
    }
}

/// A folder for one run's checkpoint. A shard's time includes its first save, and a disk's delay
/// would add noise to that, so the folder is in memory where the system offers it.
fn scratch_folder() -> Result<TempDir, Fault> {
    let in_memory = if cfg!(target_os = "linux") {
        tempfile::tempdir_in("/dev/shm").ok()
    } else {
        None
    };
    in_memory
        .map_or_else(tempfile::tempdir, Ok)
        .map_err(|cause| {
            FaultKind::CannotRun.because(format!("has no temporary folder to save in: {cause}"))
        })
}
