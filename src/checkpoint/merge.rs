//! Adding up checkpoints so that each unit counts once, whatever copies there are.

use super::history::Histories;
use super::load::{checkpoints_in, read_bytes};
use super::{format, shard::Shard, state::State};
use crate::board::Board;
use crate::engine::Job;
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::{Ledger, Record, percent_of_unfinished};
use crate::report::Count;
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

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
    merged: State,
    paths: Vec<PathBuf>,
    /// The SHA-256 of each file, as `sha256sum` prints it.
    pub(crate) digests: Vec<String>,
    pub(crate) histories: Histories,
    /// The sum and the source of every length of a part that a file has, so that the order of the
    /// files hides no conflict.
    seen: BTreeMap<(usize, u64), (u128, usize)>,
    /// The first two records that disagree. Only an audit gets to see checkpoints that have any.
    conflict: Option<String>,
}

impl fmt::Debug for Checkpoints {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Checkpoints"))
            .field("job", &format_args!("{}", self.job.name))
            .field("paths", &self.paths)
            .finish_non_exhaustive()
    }
}

impl Checkpoints {
    /// Reads checkpoint files, and folders of them.
    ///
    /// # Errors
    /// If a file is unreadable, damaged or another job's, or if records disagree.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut counts = Self::read_by_numbering(paths)?;
        let saved = counts.remove(0);
        match counts.first() {
            Some(other) => Err(saved.another_job(&other.merged, &other.paths[0]).adding(
                "they cut the board into different units, so their sums cannot be added: \
                 merge each job by itself, or compare them with verify",
            )),
            None => saved.check_agreement().map(|()| saved),
        }
    }

    /// One count for each numbering, all of one board. Their records may disagree.
    pub(crate) fn read_by_numbering(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Vec<Self>> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let mut counts: Vec<Self> = Vec::new();
        for path in &paths {
            for file in if path.is_dir() {
                checkpoints_in(path)?
            } else {
                vec![path.clone()]
            } {
                Self::add_file(&mut counts, file)?;
            }
        }
        if counts.is_empty() {
            let problem = format!("no total yet: there is no checkpoint in {}", listed(&paths));
            return Err(Error::new(ErrorKind::Incomplete, problem));
        }
        Ok(counts)
    }

    fn add_file(counts: &mut Vec<Self>, path: PathBuf) -> Result<()> {
        let bytes = read_bytes(&path)?;
        let state = format::read(&bytes).map_err(|error| error.about(&path))?;
        if let Some(first) = counts
            .first()
            .filter(|first| *first.board() != state.name.board)
        {
            return Err(first.another_job(&state, &path));
        }
        let is_same = |Self { merged, .. }: &Self| {
            merged.name == state.name && merged.ledger.units() == state.ledger.units()
        };
        let index = counts.iter().position(is_same).unwrap_or(counts.len());
        if index == counts.len() {
            counts.push(Self::empty(&state).map_err(|error| error.about(&path))?);
        }
        let sha256 = Sha256::digest(bytes)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        counts[index].digests.push(sha256);
        counts[index].add(&state, path);
        Ok(())
    }

    fn another_job(&self, other: &State, path: &Path) -> Error {
        let (name, first, first_name) = (&other.name, self.paths[0].display(), &self.merged.name);
        let problem =
            format!("belongs to another job: it has {name}, and {first} has {first_name}");
        Error::invalid(problem).about(path)
    }

    /// With the job of `state`, and none of its work.
    pub(super) fn empty(state: &State) -> Result<Self> {
        let ledger = Ledger::new(state.ledger.units());
        Ok(Self {
            job: state.job()?,
            merged: State {
                ledger,
                ..state.clone()
            },
            paths: Vec::new(),
            digests: Vec::new(),
            histories: Histories::default(),
            seen: BTreeMap::new(),
            conflict: None,
        })
    }

    pub(super) fn add(&mut self, state: &State, path: PathBuf) {
        let source = self.paths.len();
        self.paths.push(path);
        let shown = |source: usize| self.paths[source].display();
        for part in state.parts() {
            let record @ Record { done, subtotal } = state.ledger.records()[part];
            let mut others = self.seen.range((part, 0)..=(part, u64::MAX));
            // More units never sum to less.
            let conflict = others.find(|&(&(_, other_done), &(other_sum, _))| {
                (other_done <= done && other_sum > subtotal.sum)
                    || (other_done >= done && other_sum < subtotal.sum)
            });
            if let Some((_, &(other_sum, other))) = conflict {
                let (one, another, sum) = (shown(other), shown(source), subtotal.sum);
                self.conflict.get_or_insert_with(|| format!(
                    "records disagree: part {part} sums to {other_sum} in {one}, but to {sum} in {another}"
                ));
                continue;
            }
            if state.ledger.missing_from(part).is_empty() {
                self.histories.add_part(&state.history, part);
            }
            self.seen
                .entry((part, done))
                .or_insert((subtotal.sum, source));
            if done > self.merged.ledger.records()[part].done {
                self.merged.ledger.restore(part, record);
            }
        }
        self.histories.add_file(
            &state.history,
            state.shard,
            state.elapsed,
            state.ledger.steps(),
        );
        if state.threads > self.merged.threads {
            (self.merged.threads, self.merged.kernel) = (state.threads, state.kernel);
        }
    }

    pub(crate) fn check_agreement(&self) -> Result<()> {
        self.conflict
            .as_ref()
            .map_or(Ok(()), |conflict| Err(Error::mismatch(conflict)))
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
        let total = self.ledger().total().ok_or_else(|| self.no_total())?;
        let elapsed = self
            .histories
            .times
            .values()
            .copied()
            .fold(Duration::ZERO, Duration::saturating_add);
        Count::new(
            &self.job,
            total,
            self.merged.kernel,
            self.merged.threads,
            elapsed,
        )
        .map_err(|error| self.naming_the_files(error))
    }

    /// The shards to run before there is a [`total`](Self::total), in order. Where the files cut the
    /// work in several ways, they are those of the cut that has the least left.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let mut unfinished = self.ledger().all_parts();
        unfinished.retain(|&part| !self.ledger().missing_from(part).is_empty());
        let missing = |count: usize| -> BTreeSet<Shard> {
            unfinished
                .iter()
                .map(|part| Shard {
                    count,
                    number: part % count + 1,
                })
                .collect()
        };
        let counts: BTreeSet<usize> = self
            .histories
            .times
            .keys()
            .map(|shard| shard.count)
            .collect();
        let share_left = |&count: &usize| ((missing(count).len() as u64) << 32) / count as u64;
        missing(counts.into_iter().min_by_key(share_left).unwrap_or(1))
            .into_iter()
            .collect()
    }

    /// What the parts add up to, right or wrong, once none is missing.
    pub(crate) fn unchecked_total(&self) -> Option<u128> {
        self.ledger()
            .total()
            .map(|total| total.sum / self.job.plan().scale())
    }

    pub(crate) fn ledger(&self) -> &Ledger {
        &self.merged.ledger
    }

    /// The file that the record of `part` comes from.
    pub(crate) fn source(&self, part: usize) -> &Path {
        &self.paths[self.seen[&(part, self.ledger().records()[part].done)].1]
    }

    /// For an error in the total, which no one file can be blamed for.
    pub(crate) fn naming_the_files(&self, error: Error) -> Error {
        error.adding(format_args!("its parts are in {}", listed(&self.paths)))
    }

    /// What the missing work would take at the pace so far, once there is a pace.
    fn core_hours_left(&self, share_done: f64) -> Option<f64> {
        // By steps, since the time of a second count brings the end no nearer.
        let spent = self.histories.core_seconds_per_step() * self.ledger().steps() as f64;
        let hours = spent / 3600.0 * (1.0 - share_done) / share_done;
        hours.is_normal().then_some(hours)
    }

    pub(crate) fn share_done(&self) -> f64 {
        self.ledger()
            .share_done(self.job.plan(), &self.ledger().all_parts())
    }

    pub(crate) fn what_is_missing(&self) -> Option<Error> {
        self.ledger().total().is_none().then(|| self.no_total())
    }

    fn no_total(&self) -> Error {
        let missing = self.missing_shards();
        let advice = match missing[0].count {
            1 => "run the count again to resume it".into(),
            count => format!("rerun shards {} of {count}", as_ranges(&missing)),
        };
        let share_done = self.share_done();
        let (percent, name) = (percent_of_unfinished(share_done), &self.merged.name);
        let left = match self.core_hours_left(share_done) {
            None => String::new(),
            Some(..0.1) => "under 0.1 core-hours are left; ".into(),
            Some(hours @ ..10.0) => format!("about {hours:.1} core-hours are left; "),
            Some(hours) => format!("about {hours:.0} core-hours are left; "),
        };
        Error::new(
            ErrorKind::Incomplete,
            format!("no total yet: {percent}% of {name} is done; {left}{advice}"),
        )
    }
}

/// The first few by name.
fn listed(paths: &[PathBuf]) -> String {
    const NAMED: usize = 3;
    let named: Vec<_> = paths
        .iter()
        .take(NAMED)
        .map(|path| path.display().to_string())
        .collect();
    match paths.len().saturating_sub(NAMED) {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// Numbers as `sbatch --array` takes them: `1-3,7`.
fn as_ranges(shards: &[Shard]) -> String {
    let numbers: Vec<usize> = shards.iter().map(|shard| shard.number).collect();
    let ranges = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    ranges.collect::<Vec<_>>().join(",")
}
