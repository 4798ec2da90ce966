//! The checkpoint file that a running count owns. `resume` opens it and saves to it.
//!
//! A save writes a whole new copy beside the old file and renames it into place, so the path never
//! holds a mix of two states. Neither file is open during the rename: Windows would refuse it, and
//! NFS would first move the old file away.

use super::format;
use super::load::{folder_of, open_plain_file, read_state};
use super::lock::LockFile;
use super::state::State;
use crate::error::{Error, Result};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// How long to wait for another process, which may be saving on its way out, or reading.
const RETRY_TIME: Duration = Duration::from_secs(2);
const RETRY_INTERVAL: Duration = Duration::from_millis(20);
const LOCK_SUFFIX: &str = ".lock";
/// Random letters follow this suffix in the name of a save in progress.
const COPY_SUFFIX: &str = ".saving-";

/// The checkpoint of a running count.
pub(crate) struct Store {
    /// The path as the caller wrote it, for messages.
    path: PathBuf,
    /// The path with links followed, so that a save replaces the file and not the link.
    target: PathBuf,
    /// The lock is on a file of its own, so it also guards a checkpoint that does not exist yet.
    lock: LockFile,
    is_new: bool,
}

/// A complete save that a crash kept from being renamed into place.
struct WholeCopy {
    path: PathBuf,
    state: State,
}

impl Store {
    /// Takes over the checkpoint at `path`, and returns its state, or `fresh` if there is none.
    ///
    /// A new checkpoint first appears on disk when it is saved, so a count that is refused before
    /// then leaves nothing behind. A path that cannot be written is an error here all the same.
    pub fn open(path: &Path, fresh: &State) -> Result<(Self, State)> {
        let target = target_of(path)?;
        let lock_path = folder_of(&target).join(hidden_name(&target, LOCK_SUFFIX));
        let Some(lock) = retry(|| LockFile::take(&lock_path)) else {
            let cause = io::Error::other("another process is counting with it");
            return Err(Error::io("use", path, cause));
        };
        let mut store = Self {
            path: path.into(),
            target,
            lock,
            is_new: false,
        };
        let copies = store.leftover_copies();
        let state = match store.recover(&copies)? {
            Some(saved) => saved,
            None => {
                store.is_new = true;
                store.begin(fresh)?;
                fresh.clone()
            }
        };
        // Without a lock, a copy could be another process's save in progress.
        if store.lock.is_held() {
            for copy in copies {
                let _ = fs::remove_file(copy);
            }
        }
        Ok((store, state))
    }

    /// Whether nothing was saved at this path when it was opened.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&self, state: &State) -> Result<()> {
        self.write(state)
            .map_err(|cause| Error::io("save", &self.path, cause))
    }

    /// Makes sure that a new checkpoint can be written.
    fn begin(&self, fresh: &State) -> Result<()> {
        let has_no_work = fresh.ledger.units_left(&fresh.parts()) == 0;
        let outcome = if has_no_work {
            // An empty shard is finished as it stands, and no run will follow to save it.
            self.write(fresh)
        } else {
            self.create_copy().map(drop)
        };
        outcome.map_err(|cause| Error::io("create", &self.path, cause))
    }

    /// The saved state that has come furthest, in the file or in one of the `copies`, if there is
    /// any. The file holds that state afterwards, so the copies can then be removed.
    fn recover(&self, copies: &[PathBuf]) -> Result<Option<State>> {
        let mut whole_copies = Vec::new();
        for path in copies {
            if let Ok(state) = read_state(path) {
                let path = path.clone();
                whole_copies.push(WholeCopy { path, state });
            }
        }
        let saved = self.read_saved(&whole_copies)?;
        let better_copy = whole_copies
            .into_iter()
            .map(|copy| copy.state)
            .filter(|copy| saved.as_ref().is_none_or(|saved| is_ahead_of(copy, saved)))
            .max_by_key(|copy| copy.ledger.units_done());
        let Some(state) = better_copy else {
            return Ok(saved);
        };
        self.write(&state)
            .map_err(|cause| Error::io("create", &self.path, cause))?;
        Ok(Some(state))
    }

    /// The state in the file, if the file exists. The error for a damaged file points to a copy.
    fn read_saved(&self, whole_copies: &[WholeCopy]) -> Result<Option<State>> {
        if !self.target.exists() {
            return Ok(None);
        }
        match (read_state(&self.path), whole_copies.first()) {
            (Ok(state), _) => Ok(Some(state)),
            (Err(error), None) => Err(error),
            (Err(error), Some(copy)) => Err(error.adding(format_args!(
                "{} is whole: put it in that file's place",
                copy.path.display()
            ))),
        }
    }

    /// The saves that were begun and never renamed into place, whole or not.
    fn leftover_copies(&self) -> Vec<PathBuf> {
        let prefix = hidden_name(&self.target, COPY_SUFFIX);
        let Ok(entries) = fs::read_dir(folder_of(&self.target)) else {
            return Vec::new();
        };
        let mut copies = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name();
            if name
                .as_encoded_bytes()
                .starts_with(prefix.as_encoded_bytes())
            {
                copies.push(entry.path());
            }
        }
        copies
    }

    /// Creates an empty hidden file beside the checkpoint. It is removed when it is dropped.
    fn create_copy(&self) -> io::Result<NamedTempFile> {
        // tempfile's own way would give private permissions, and errors that name the hidden path.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        tempfile::Builder::new()
            .prefix(&hidden_name(&self.target, COPY_SUFFIX))
            .make_in(folder_of(&self.target), create)
    }

    fn write(&self, state: &State) -> io::Result<()> {
        let (mut file, mut copy) = self.create_copy()?.into_parts();
        file.write_all(format::write(state).as_bytes())?;
        if let Ok(old) = fs::metadata(&self.target) {
            // Not every file system has permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        sync(&file)?;
        drop(file);

        let renamed = rename(&copy, &self.target);
        // A failed rename may have taken the old file with it, and then this copy is the only one.
        copy.disable_cleanup(renamed.is_ok() || !self.target.exists());
        // Syncing the folder makes the rename outlast a power cut, where the file system can.
        if let Ok(folder) = File::open(folder_of(&self.target)) {
            let _ = folder.sync_all();
        }
        renamed
    }
}

/// Whether `copy` is a later save of the same job and shard as `saved`.
fn is_ahead_of(copy: &State, saved: &State) -> bool {
    let is_same_work = copy.name == saved.name && copy.shard == saved.shard;
    is_same_work && copy.ledger.units_done() > saved.ledger.units_done()
}

fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS `sync_all` is a full sync, which SMB and some other file systems lack.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|_| Ok(rustix::fs::fsync(file)?));
    synced
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // On Windows a reader, such as a virus scanner, gets in the way for a moment.
    if cfg!(windows) && retry(|| fs::rename(from, to).ok()).is_some() {
        return Ok(());
    }
    fs::rename(from, to)
}

/// Repeats `attempt` until it gives a value, or [`RETRY_TIME`] has passed.
fn retry<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            None if started.elapsed() < RETRY_TIME => std::thread::sleep(RETRY_INTERVAL),
            outcome => return outcome,
        }
    }
}

/// The name of a hidden file that belongs to the checkpoint at `path`.
fn hidden_name(path: &Path, suffix: &str) -> OsString {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(suffix);
    name
}

/// The file that a save replaces: `path`, or what it links to.
fn target_of(path: &Path) -> Result<PathBuf> {
    let cannot_open = |cause| Error::io("open", path, cause);
    match open_plain_file(path) {
        Ok(_) if path.is_symlink() => return fs::canonicalize(path).map_err(cannot_open),
        Err(cause) if cause.kind() != ErrorKind::NotFound && path.exists() => {
            return Err(cannot_open(cause));
        }
        _ => {}
    }
    let cannot_create = |problem| {
        let cause = io::Error::new(ErrorKind::NotFound, problem);
        Error::io("create", path, cause)
    };
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    let names_a_folder = ends_in_separator || path.file_name().is_none();
    if names_a_folder || !folder_of(path).is_dir() {
        return Err(cannot_create("the folder does not exist"));
    }
    if path.is_symlink() {
        return Err(cannot_create("it is a link to nothing"));
    }
    Ok(path.into())
}
