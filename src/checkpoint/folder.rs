//! Which file and which job a count takes, given the checkpoints that are in its folder already.
//! `resume` asks this before it opens a checkpoint.

use super::load::{EXTENSION, checkpoints_in, folder_of, read_state};
use super::shard::Shard;
use super::state::State;
use crate::board::Board;
use crate::engine::{Engine, Job, JobName};
use crate::error::{Error, Result};
use std::path::{Path, PathBuf};

/// A count as its caller asked for it, with some choices perhaps left open.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub board: Board,
    pub engine: Engine,
    pub split_rows: Option<usize>,
    pub plan_version: Option<u64>,
    pub shard: Shard,
}

impl Request {
    /// The job of a new count.
    pub fn job(&self) -> Result<Job> {
        Job::under(self.plan_version, &self.board, self.engine, self.split_rows)
    }

    /// Whether a saved job does what was asked.
    pub(super) fn accepts(&self, saved: &JobName) -> bool {
        let version_fits = self
            .plan_version
            .is_none_or(|version| version == saved.plan_version);
        version_fits && self.accepts_in_some_version(saved)
    }

    /// Whether a saved job does what was asked, apart from its plan version.
    fn accepts_in_some_version(&self, saved: &JobName) -> bool {
        let engine_fits = self.engine == Engine::Auto || self.engine == saved.engine;
        // No board is split below its last free row.
        let free_rows = self.board.free_rows().count();
        let depth_fits = self
            .split_rows
            .is_none_or(|rows| Some(rows.min(free_rows)) == saved.split_rows());
        saved.board == self.board && engine_fits && depth_fits
    }

    /// The file that `path` means. In a folder, each job and shard has its own. The name leaves out
    /// what the caller did not choose, so that the same command finds it under any release.
    fn file(&self, path: &Path, job: &JobName) -> PathBuf {
        if !path.is_dir() {
            return path.into();
        }
        let mut name = format!("n{}-{}", job.board.size(), job.engine);
        if !job.board.is_empty() {
            name += &format!("-position-{:08x}", job.board.fingerprint());
        }
        if let Some(rows) = self.split_rows {
            name += &format!("-split-{rows}");
        }
        if self.shard != Shard::WHOLE {
            name += &format!("-shard-{}-of-{}", self.shard.number(), self.shard.count());
        }
        path.join(name).with_extension(EXTENSION)
    }
}

/// The file for `request`, and the job to start in it if it does not exist. That is the job of its
/// neighbors, if it has any, since only files with the same numbering of units can be added up.
pub(super) fn locate(path: &Path, request: &Request) -> Result<(PathBuf, Job)> {
    let job = request.job()?;
    job.tuned_plan("save a checkpoint")?;
    let own_file = request.file(path, &job.name);
    if own_file.exists() {
        return Ok((own_file, job));
    }
    let Some(neighbor) = neighbor_to_join(path, request, job.name.engine) else {
        return Ok((own_file, job));
    };
    if !request.accepts(&neighbor.name) {
        let problem = format!(
            "has files of {}, which could not be added to {}",
            neighbor.name, job.name
        );
        return Err(Error::invalid(problem).about(folder_of(&own_file)));
    }
    let job = if neighbor.name == job.name {
        job
    } else {
        // A neighbor whose job cannot be rebuilt is left for a merge to report.
        neighbor.job().unwrap_or(job)
    };
    Ok((request.file(path, &job.name), job))
}

/// Whether a new checkpoint for `request` at `path` takes its plan from other files in its folder.
/// If so, a count under another plan version could not be added to them.
pub(super) fn neighbors_fix_the_plan(path: &Path, request: &Request, job: &JobName) -> bool {
    neighbor_to_join(path, request, job.engine).is_some()
}

/// The saved count whose job a new checkpoint at `path` should take. That is a shard of the same
/// set if there is one. `engine` is the one that the count would take by itself.
fn neighbor_to_join(path: &Path, request: &Request, engine: Engine) -> Option<State> {
    let folder = if path.is_dir() {
        path
    } else if request.shard == Shard::WHOLE {
        // A whole count in a file that the caller named stands alone.
        return None;
    } else {
        folder_of(path)
    };
    let mut next_best = None;
    for file in checkpoints_in(folder).unwrap_or_default() {
        // A neighbor that cannot be read is left for a merge to report.
        let Ok(saved) = read_state(&file) else {
            continue;
        };
        if is_shard_of_same_set(&saved, request) {
            return Some(saved);
        }
        if next_best.is_none() && is_worth_joining(&saved, request, engine) {
            next_best = Some(saved);
        }
    }
    next_best
}

/// Whether `saved` is, say, shard 2/8 of the count whose shard 5/8 is asked for.
fn is_shard_of_same_set(saved: &State, request: &Request) -> bool {
    saved.shard != Shard::WHOLE
        && saved.shard.count() == request.shard.count()
        && request.accepts_in_some_version(&saved.name)
}

/// Whether `request` gains from taking the job of `saved`, which is cut into shards differently or
/// not at all.
fn is_worth_joining(saved: &State, request: &Request, engine: Engine) -> bool {
    if !request.accepts(&saved.name) {
        return false;
    }
    let is_position = !request.board.is_empty();
    let is_whole = saved.shard == Shard::WHOLE;
    // A file's name has its engine, and `auto` may have chosen another when this position was saved.
    if is_position && is_whole && request.shard == Shard::WHOLE {
        return true;
    }
    // A finished count needs no more files, so it is no reason to take an older plan.
    if is_whole && saved.ledger.total().is_some() {
        return false;
    }
    is_position || saved.name.engine == engine
}
