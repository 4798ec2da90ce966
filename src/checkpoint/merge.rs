//! Adding up checkpoints so that each unit counts once, whatever copies there are. Callers get a
//! total from here, and an audit gets the count that it checks.

use super::agreement::{AgreedClaims, PartClaim};
use super::history::Histories;
use super::load::{checkpoints_in, read_bytes};
use super::shard::Shard;
use super::state::State;
use super::{format, missing};
use crate::board::Board;
use crate::engine::{Job, JobName};
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::Ledger;
use crate::report::Count;
use crate::simd::Kernel;
use sha2::{Digest, Sha256};
use std::fmt;
use std::path::{Path, PathBuf};

/// The checkpoints of one count, taken together.
///
/// ```
/// use n_queens::{Board, Checkpoints, Counter, Shard};
///
/// let folder = tempfile::tempdir()?;
/// let counter = Counter::new(Board::new(12)?).checkpoint(folder.path());
/// for number in 1..=3 {
///     counter.run_shard(Shard::new(number, 3)?)?;
/// }
/// assert_eq!(Checkpoints::open([folder.path()])?.total()?.solutions, 14_200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Checkpoints {
    pub(crate) job: Job,
    /// For each part, the record that has come furthest in any file.
    ledger: Ledger,
    /// The kernel and the threads of the file that had the most threads.
    kernel: Kernel,
    threads: usize,
    files: Vec<MergedFile>,
    pub(crate) histories: Histories,
    claims: AgreedClaims,
    /// The first two records that disagree. Only an audit gets to see checkpoints that have any.
    conflict: Option<String>,
}

/// One of the files that were read.
#[derive(Default)]
pub(crate) struct MergedFile {
    path: PathBuf,
    /// The SHA-256 of the bytes that were read, as `sha256sum` prints it.
    pub sha256: String,
}

impl MergedFile {
    fn new(path: PathBuf, bytes: &[u8]) -> Self {
        let digest = Sha256::digest(bytes);
        let sha256 = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        Self { path, sha256 }
    }

    /// The file's name without its folder, which could name a user.
    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }
}

impl fmt::Debug for Checkpoints {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Checkpoints")
            .field("job", &format_args!("{}", self.job.name))
            .field("paths", &self.paths())
            .finish_non_exhaustive()
    }
}

impl Checkpoints {
    /// Reads checkpoint files, and folders of them.
    ///
    /// # Errors
    /// If a file is unreadable, damaged or another job's, or if records disagree.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut counts = Self::read_by_plan(paths)?;
        let saved = counts.remove(0);
        if let Some(other) = counts.first() {
            let error = saved.another_job(&other.job.name, &other.files[0].path);
            return Err(error.adding(
                "they cut the board into different units, so their sums cannot be added: \
                 merge each job by itself, or compare them with verify",
            ));
        }
        saved.check_agreement()?;
        Ok(saved)
    }

    /// Reads files of one board into one count for each plan. There is at least one count, and its
    /// records may disagree.
    pub(crate) fn read_by_plan(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Vec<Self>> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let mut counts = Vec::new();
        for path in &paths {
            let files = if path.is_dir() {
                checkpoints_in(path)?
            } else {
                vec![path.clone()]
            };
            for file in files {
                Self::read_into(&mut counts, file)?;
            }
        }
        if counts.is_empty() {
            let problem = format!("no total yet: there is no checkpoint in {}", listed(&paths));
            return Err(Error::new(ErrorKind::Incomplete, problem));
        }
        Ok(counts)
    }

    /// Reads one file into the count that has its plan, or into a new one.
    fn read_into(counts: &mut Vec<Self>, path: PathBuf) -> Result<()> {
        let bytes = read_bytes(&path)?;
        let state = format::read(&bytes).map_err(|error| error.about(&path))?;
        if let Some(first) = counts.first()
            && *first.board() != state.name.board
        {
            return Err(first.another_job(&state.name, &path));
        }
        let index = match counts.iter().position(|count| count.has_plan_of(&state)) {
            Some(index) => index,
            None => {
                counts.push(Self::empty(&state).map_err(|error| error.about(&path))?);
                counts.len() - 1
            }
        };
        counts[index].add(&state, MergedFile::new(path, &bytes));
        Ok(())
    }

    fn has_plan_of(&self, state: &State) -> bool {
        self.job.name == state.name && self.ledger.units() == state.ledger.units()
    }

    /// The error for the file at `path`, whose job is `other` and not this one.
    fn another_job(&self, other: &JobName, path: &Path) -> Error {
        let problem = format!(
            "belongs to another job: it has {other}, and {} has {}",
            self.files[0].path.display(),
            self.job.name
        );
        Error::invalid(problem).about(path)
    }

    /// A count with the job of `state`, and none of its work.
    pub(super) fn empty(state: &State) -> Result<Self> {
        Ok(Self {
            job: state.job()?,
            ledger: Ledger::new(state.ledger.units()),
            kernel: state.kernel,
            threads: state.threads,
            files: Vec::new(),
            histories: Histories::default(),
            claims: AgreedClaims::default(),
            conflict: None,
        })
    }

    /// Adds the `state` that `file` holds. A record that contradicts an earlier one is left out.
    pub(super) fn add(&mut self, state: &State, file: MergedFile) {
        let file_index = self.files.len();
        self.files.push(file);
        for part in state.parts() {
            let record = state.ledger.records()[part];
            let claim = PartClaim::new(record, file_index);
            if let Err(earlier) = self.claims.add(part, claim) {
                self.note_conflict(part, earlier, claim);
                continue;
            }
            if state.ledger.missing_from(part).is_empty() {
                self.histories.add_finished_part(&state.history, part);
            }
            if record.done > self.ledger.records()[part].done {
                self.ledger.restore(part, record);
            }
        }
        let steps = state.ledger.steps();
        self.histories
            .add_file(&state.history, state.shard, state.elapsed, steps);
        if state.threads > self.threads {
            self.threads = state.threads;
            self.kernel = state.kernel;
        }
    }

    fn note_conflict(&mut self, part: usize, earlier: PartClaim, later: PartClaim) {
        if self.conflict.is_some() {
            return;
        }
        self.conflict = Some(format!(
            "records disagree: part {part} sums to {} in {}, but to {} in {}",
            earlier.sum,
            self.files[earlier.file].path.display(),
            later.sum,
            self.files[later.file].path.display()
        ));
    }

    /// Fails if two files have records of a part that cannot both be true.
    pub(crate) fn check_agreement(&self) -> Result<()> {
        match &self.conflict {
            Some(conflict) => Err(Error::mismatch(conflict)),
            None => Ok(()),
        }
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        &self.job.name.board
    }

    /// The finished count. Its time is that of all shards, added up. Its kernel and threads are
    /// those of the shard with the most threads.
    ///
    /// # Errors
    /// [`ErrorKind::Incomplete`], naming the shards to run, if any work is missing.
    /// [`ErrorKind::Mismatch`] if the total fails a check.
    pub fn total(&self) -> Result<Count> {
        let total = self.ledger.total().ok_or_else(|| self.no_total())?;
        let elapsed = self.histories.time_of_all_shards();
        Count::new(&self.job, total, self.kernel, self.threads, elapsed)
            .map_err(|error| self.naming_the_files(error))
    }

    /// The shards to run before there is a [`total`](Self::total), in order. Where the files cut the
    /// work in several ways, they are those of the cut that has the least left.
    pub fn missing_shards(&self) -> Vec<Shard> {
        missing::missing_shards(&self.ledger, &self.histories)
    }

    /// The solutions that the parts add up to, right or wrong, once none is missing.
    pub(crate) fn unchecked_total(&self) -> Option<u128> {
        let total = self.ledger.total()?;
        Some(total.sum / self.job.plan().scale())
    }

    pub(crate) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub(crate) fn files(&self) -> &[MergedFile] {
        &self.files
    }

    /// The file that the record of `part` comes from. Some file must have begun that part.
    pub(crate) fn file_of(&self, part: usize) -> &Path {
        let claim = self.claims.longest(part).expect("a file has this part");
        &self.files[claim.file].path
    }

    /// Adds the files to an error in the total, which no one of them can be blamed for.
    pub(crate) fn naming_the_files(&self, error: Error) -> Error {
        error.adding(format_args!("its parts are in {}", listed(&self.paths())))
    }

    /// The share of the plan's work that the files hold, from 0 to 1.
    pub(crate) fn share_done(&self) -> f64 {
        let parts = self.ledger.all_parts();
        self.ledger.share_done(self.job.plan(), &parts)
    }

    /// The error that says what is missing, if anything is.
    pub(crate) fn what_is_missing(&self) -> Option<Error> {
        self.ledger.total().is_none().then(|| self.no_total())
    }

    fn no_total(&self) -> Error {
        missing::no_total(&self.job, &self.ledger, &self.histories)
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| file.path.clone()).collect()
    }
}

/// The first few `paths`, and how many more there are.
fn listed(paths: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 3;
    let named: Vec<String> = paths
        .iter()
        .take(MOST_NAMED)
        .map(|path| path.display().to_string())
        .collect();
    let named = named.join(", ");
    match paths.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
