//! Adding up checkpoints so that each unit counts once, whatever copies there are.

use super::folder::checkpoints_in;
use super::history::Histories;
use super::{Shard, State, file};
use crate::board::Board;
use crate::engine::Job;
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::{Ledger, Record, percent_of_unfinished};
use crate::report::Count;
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
    /// For each part, which of `paths` has come furthest in it.
    sources: Vec<usize>,
    /// The longest time that any copy of each shard took.
    times: BTreeMap<Shard, Duration>,
    pub(super) histories: Histories,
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
        let saved = Self::read(paths)?;
        saved.check_agreement().map(|()| saved)
    }

    /// As `open`, but records may disagree.
    pub(super) fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let mut files = Vec::new();
        for path in &paths {
            files.extend(if path.is_dir() { checkpoints_in(path)? } else { vec![path.clone()] });
        }
        Self::merge(files.into_iter().map(|path| Ok((file::read(&path)?, path))))?.ok_or_else(
            || {
                let places: Vec<String> =
                    paths.iter().map(|path| path.display().to_string()).collect();
                let problem =
                    format!("no total yet: there is no checkpoint in {}", places.join(", "));
                Error::new(ErrorKind::Incomplete, problem)
            },
        )
    }

    pub(super) fn merge(
        files: impl Iterator<Item = Result<(State, PathBuf)>>,
    ) -> Result<Option<Self>> {
        let mut all: Option<Self> = None;
        // Every length of a part that a file has, so that the order of the files hides no conflict.
        let mut seen = BTreeMap::new();
        for file in files {
            let (state, path) = file?;
            let all = match &mut all {
                Some(all) => all,
                None => {
                    all.insert(Self::starting_from(&state).map_err(|error| error.about(&path))?)
                }
            };
            all.add(&state, path, &mut seen)?;
        }
        Ok(all)
    }

    fn starting_from(state: &State) -> Result<Self> {
        let ledger = Ledger::new(state.ledger.units());
        Ok(Self {
            job: state.job()?,
            sources: vec![0; ledger.records().len()],
            merged: State { ledger, ..state.clone() },
            paths: Vec::new(),
            times: BTreeMap::new(),
            histories: Histories::default(),
            conflict: None,
        })
    }

    fn add(
        &mut self,
        state: &State,
        path: PathBuf,
        seen: &mut BTreeMap<(usize, u64), (u128, usize)>,
    ) -> Result<()> {
        let source = self.paths.len();
        self.paths.push(path);
        let shown = |source: usize| self.paths[source].display();
        if state.name != self.merged.name || state.ledger.units() != self.merged.ledger.units() {
            let (this, first, first_name) = (shown(source), shown(0), &self.merged.name);
            let error = Error::invalid(format!(
                "{this} belongs to another job: it has {}, and {first} has {first_name}",
                state.name
            ));
            return Err(match state.name.board == first_name.board {
                true => error.adding(
                    "they cut the board into different units, so their sums cannot be added: \
                     move the files of one job away, and rerun the shards that are then missing",
                ),
                false => error,
            });
        }
        for part in state.parts() {
            let record @ Record { done, subtotal } = state.ledger.records()[part];
            let mut others = seen.range((part, 0)..=(part, u64::MAX));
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
            self.histories.add_part(state, part);
            seen.entry((part, done)).or_insert((subtotal.sum, source));
            if done > self.merged.ledger.records()[part].done {
                self.merged.ledger.restore(part, record);
                self.sources[part] = source;
            }
        }
        self.histories.add_file(state);
        let time = self.times.entry(state.shard).or_default();
        *time = state.elapsed.max(*time);
        if state.threads > self.merged.threads {
            (self.merged.threads, self.merged.kernel) = (state.threads, state.kernel);
        }
        Ok(())
    }

    pub(super) fn check_agreement(&self) -> Result<()> {
        self.conflict.as_ref().map_or(Ok(()), |conflict| Err(Error::mismatch(conflict)))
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
        let total = self.merged.ledger.total().ok_or_else(|| self.what_is_missing())?;
        let elapsed =
            self.times.values().fold(Duration::ZERO, |sum, &time| sum.saturating_add(time));
        Count::new(&self.job, total, self.merged.kernel, self.merged.threads, elapsed)
            .map_err(|error| self.naming_the_files(error))
    }

    /// The shards to run before there is a [`total`](Self::total), in order. Where the files cut the
    /// work in several ways, they are those of the cut that has the least left.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let mut unfinished = self.ledger().all_parts();
        unfinished.retain(|&part| !self.ledger().missing_from(part).is_empty());
        let missing = |count: usize| -> BTreeSet<Shard> {
            unfinished.iter().map(|part| Shard { count, number: part % count + 1 }).collect()
        };
        let counts: BTreeSet<usize> = self.times.keys().map(|shard| shard.count).collect();
        let share_left = |&count: &usize| ((missing(count).len() as u64) << 32) / count as u64;
        missing(counts.into_iter().min_by_key(share_left).unwrap_or(1)).into_iter().collect()
    }

    pub(crate) fn ledger(&self) -> &Ledger {
        &self.merged.ledger
    }

    /// The file that the record of `part` comes from.
    pub(crate) fn source(&self, part: usize) -> &Path {
        &self.paths[self.sources[part]]
    }

    /// For an error in the total, which no one file can be blamed for.
    pub(super) fn naming_the_files(&self, error: Error) -> Error {
        const NAMED: usize = 3;
        let named = self.paths.iter().take(NAMED).map(|path| path.display().to_string());
        let named = named.collect::<Vec<_>>().join(", ");
        match self.paths.len().saturating_sub(NAMED) {
            0 => error.adding(format_args!("its parts are in {named}")),
            more => error.adding(format_args!("its parts are in {named} and {more} more")),
        }
    }

    /// What the missing work would take at the pace so far, once there is a pace.
    fn core_hours_left(&self, share_done: f64) -> Option<f64> {
        // By steps, since the time of a second count brings the end no nearer.
        let spent = self.histories.core_seconds_per_step() * self.ledger().steps() as f64;
        let hours = spent / 3600.0 * (1.0 - share_done) / share_done;
        hours.is_normal().then_some(hours)
    }

    fn what_is_missing(&self) -> Error {
        let missing = self.missing_shards();
        let advice = match missing[0].count {
            1 => "run the count again to resume it".into(),
            count => format!("rerun shards {} of {count}", as_ranges(&missing)),
        };
        let share_done = self.ledger().share_done(self.job.plan(), &self.ledger().all_parts());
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

/// Numbers as `sbatch --array` takes them: `1-3,7`.
fn as_ranges(shards: &[Shard]) -> String {
    let numbers: Vec<usize> = shards.iter().map(|shard| shard.number).collect();
    let ranges = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    ranges.collect::<Vec<_>>().join(",")
}
