//! Folders of checkpoints: which files they hold, and which file and job a run should take.

use super::{file, shard::Shard, state::State};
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
        self.accepts_in_some_version(saved)
            && self
                .plan_version
                .is_none_or(|version| version == saved.plan_version)
    }

    fn accepts_in_some_version(&self, saved: &JobName) -> bool {
        // No board is split below its last free row.
        let depth = self
            .split_rows
            .map(|rows| rows.min(self.board.free_rows().count()));
        saved.board == self.board
            && [Engine::Auto, saved.engine].contains(&self.engine)
            && (depth.is_none() || depth == saved.split_rows())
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
            name += &format!("-shard-{}-of-{}", self.shard.number, self.shard.count);
        }
        path.join(name).with_extension(file::EXTENSION)
    }
}

/// The file for `request`, and the job to start in it if it does not exist. That is the job of its
/// neighbors, if it has any, since only files with the same numbering of units can be added up.
pub(super) fn locate(path: &Path, request: &Request) -> Result<(PathBuf, Job)> {
    let job = request.job()?;
    job.tuned_plan("save a checkpoint")?;
    let own_file = request.file(path, &job.name);
    if own_file.exists() || (!path.is_dir() && request.shard == Shard::WHOLE) {
        return Ok((own_file, job));
    }
    // A neighbor that cannot be read is left for `merge` to report.
    let neighbors = checkpoints_in(file::folder(&own_file)).unwrap_or_default();
    let states = neighbors.iter().filter_map(|path| file::read(path).ok());
    let joined = neighbor_to_join(states, request, job.name.engine);
    if let Some(saved) = joined
        .as_ref()
        .filter(|saved| !request.accepts(&saved.name))
    {
        let problem = format!(
            "has files of {}, which could not be added to {}",
            saved.name, job.name
        );
        return Err(Error::invalid(problem).about(file::folder(&own_file)));
    }
    let other_job = joined
        .filter(|saved| saved.name != job.name)
        .and_then(|saved| saved.job().ok());
    let job = other_job.unwrap_or(job);
    Ok((request.file(path, &job.name), job))
}

/// A shard of the same set, or else a count that `engine` could have been chosen for.
fn neighbor_to_join(
    neighbors: impl Iterator<Item = State>,
    request: &Request,
    engine: Engine,
) -> Option<State> {
    let mut next_best = None;
    for saved in neighbors.filter(|saved| request.accepts_in_some_version(&saved.name)) {
        let is_whole = saved.shard == Shard::WHOLE;
        if !is_whole && saved.shard.count == request.shard.count {
            return Some(saved);
        }
        let is_position = !request.board.is_empty();
        // A finished count needs no more files, so it is no reason to take an older plan.
        let is_finished = is_whole && saved.ledger.total().is_some();
        let can_be_joined = !is_finished && (is_position || saved.name.engine == engine);
        // A file's name has its engine, and `auto` may have chosen another when it was saved.
        let is_same = is_position && is_whole && request.shard == Shard::WHOLE;
        if request.accepts(&saved.name) && (can_be_joined || is_same) {
            next_best.get_or_insert(saved);
        }
    }
    next_best
}

/// The checkpoints in a folder, in order of their names.
pub(super) fn checkpoints_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|cause| Error::io("read", folder, cause))?;
    files.retain(|file| file::is_checkpoint(file));
    files.sort();
    Ok(files)
}
