//! Checkpoints on disk: reading one, and owning one while a count runs.
//!
//! A save writes a whole new copy beside the old file and renames it into place, so the path never
//! holds a mix of two states. Neither file is open during the rename: Windows would refuse it, and
//! NFS would first move the old file away.

use super::{format, lock::Lock, state::State};
use crate::error::{Error, Result};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(super) const EXTENSION: &str = "ckpt";
const MAX_BYTES: u64 = 16 << 20;
/// How long to wait for another process, which may be saving on its way out, or reading.
const PATIENCE: Duration = Duration::from_secs(2);

/// Opens a plain file. Anything else might block or never end.
fn open(path: &Path) -> io::Result<File> {
    match fs::metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a plain file")),
    }
}

fn read_up_to(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .take(most)
        .read_to_end(&mut bytes)
        .map(|_| bytes)
}

pub(super) fn read(path: &Path) -> Result<State> {
    Ok(read_with_bytes(path)?.0)
}

pub(super) fn read_with_bytes(path: &Path) -> Result<(State, Vec<u8>)> {
    let bytes = read_up_to(path, MAX_BYTES).map_err(|cause| Error::io("read", path, cause))?;
    Ok((
        format::read(&bytes).map_err(|error| error.about(path))?,
        bytes,
    ))
}

/// Whether a file in a folder is meant as a checkpoint. Locks and saves in progress are hidden.
pub(super) fn is_checkpoint(path: &Path) -> bool {
    let hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && (path
            .extension()
            .is_some_and(|extension| extension == EXTENSION)
            || read_up_to(path, 64).is_ok_and(|start| format::starts_like_one(&start)))
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The name of a hidden file that belongs to the checkpoint at `path`.
fn hidden_name(path: &Path, suffix: &str) -> OsString {
    [
        ".".as_ref(),
        path.file_name().unwrap_or_default(),
        suffix.as_ref(),
    ]
    .into_iter()
    .collect()
}

/// Repeats `attempt` while it gives `None`, for a while.
fn patiently<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            None if started.elapsed() < PATIENCE => std::thread::sleep(PATIENCE / 100),
            outcome => return outcome,
        }
    }
}

/// The checkpoint of a running count.
pub(crate) struct Store {
    /// As the caller would write it.
    path: PathBuf,
    /// With links followed, so that a save replaces the file and not the link.
    target: PathBuf,
    lock: Lock,
}

impl Store {
    const COPY_SUFFIX: &str = ".saving-";

    /// Takes over the checkpoint at `path`, which starts out as `fresh` if there is none.
    pub fn open(path: &Path, fresh: &State) -> Result<(Self, State)> {
        let target = target_of(path)?;
        let lock_path = folder(&target).join(hidden_name(&target, ".lock"));
        let lock = patiently(|| Lock::take(&lock_path)).ok_or_else(|| {
            Error::io(
                "use",
                path,
                io::Error::other("another process is counting with it"),
            )
        })?;
        let store = Self {
            path: path.into(),
            target,
            lock,
        };
        let state = store.recover(fresh)?;
        Ok((store, state))
    }

    /// The state that has come furthest, in the file or in a copy that a crash left behind. The
    /// copies are removed only once the file holds that state.
    fn recover(&self, fresh: &State) -> Result<State> {
        let copies = self.copies();
        let whole: Vec<(State, &PathBuf)> = copies
            .iter()
            .filter_map(|copy| Some((read(copy).ok()?, copy)))
            .collect();
        let saved = self
            .target
            .exists()
            .then(|| read(&self.path))
            .transpose()
            .map_err(|error| {
                let Some((_, copy)) = whole.first() else {
                    return error;
                };
                error.adding(format_args!(
                    "{} is whole: put it in that file's place",
                    copy.display()
                ))
            })?;
        let done = |state: &State| {
            state
                .ledger
                .records()
                .iter()
                .map(|record| record.done)
                .sum::<u64>()
        };
        let improves = |copy: &&State| {
            saved.as_ref().is_none_or(|saved| {
                (&copy.name, copy.shard) == (&saved.name, saved.shard) && done(copy) > done(saved)
            })
        };
        let best = whole
            .iter()
            .map(|(state, _)| state)
            .filter(improves)
            .max_by_key(|state| done(state));
        let state = best.or(saved.as_ref()).unwrap_or(fresh).clone();
        if saved.as_ref() != Some(&state) {
            self.write(&state)
                .map_err(|cause| Error::io("create", &self.path, cause))?;
        }
        // Without a lock, a copy could be another process's save in progress.
        if self.lock.is_held() {
            copies.iter().for_each(|copy| _ = fs::remove_file(copy));
        }
        Ok(state)
    }

    fn copies(&self) -> Vec<PathBuf> {
        let prefix = hidden_name(&self.target, Self::COPY_SUFFIX);
        let entries = fs::read_dir(folder(&self.target))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .filter(|entry| {
                entry
                    .file_name()
                    .as_encoded_bytes()
                    .starts_with(prefix.as_encoded_bytes())
            })
            .map(|entry| entry.path())
            .collect()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&self, state: &State) -> Result<()> {
        self.write(state)
            .map_err(|cause| Error::io("save", &self.path, cause))
    }

    fn write(&self, state: &State) -> io::Result<()> {
        let (target, folder) = (&self.target, folder(&self.target));
        // Made by hand, to get the permissions of any new file and errors that name no other path.
        let make = |path: &Path| File::options().write(true).create_new(true).open(path);
        let prefix = hidden_name(target, Self::COPY_SUFFIX);
        let (mut file, mut copy) = tempfile::Builder::new()
            .prefix(&prefix)
            .make_in(folder, make)?
            .into_parts();
        file.write_all(format::write(state).as_bytes())?;
        // Not every file system has permissions to keep.
        let _ = fs::metadata(target).and_then(|old| file.set_permissions(old.permissions()));
        let synced = file.sync_all();
        // There that is a full sync, which SMB and some other file systems lack.
        #[cfg(target_vendor = "apple")]
        let synced = synced.or_else(|_| rustix::fs::fsync(&file));
        synced?;
        drop(file);
        let mut renamed = Ok(());
        patiently(|| {
            renamed = fs::rename(&copy, target);
            // On Windows a reader, such as a virus scanner, gets in the way for a moment.
            (!cfg!(windows) || renamed.is_ok()).then_some(())
        });
        // A failed rename may have taken the old file with it, and then this copy is the only one.
        copy.disable_cleanup(renamed.is_ok() || !target.exists());
        // This makes the rename outlast a power cut, where the file system can.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        renamed
    }
}

/// The file to replace: `path`, or what it links to.
fn target_of(path: &Path) -> Result<PathBuf> {
    let refuse = |problem| {
        Err(Error::io(
            "create",
            path,
            io::Error::new(ErrorKind::NotFound, problem),
        ))
    };
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match open(path) {
        Ok(_) if path.is_symlink() => {
            fs::canonicalize(path).map_err(|cause| Error::io("open", path, cause))
        }
        Err(cause) if cause.kind() != ErrorKind::NotFound && path.exists() => {
            Err(Error::io("open", path, cause))
        }
        _ if names_a_folder || path.file_name().is_none() || !folder(path).is_dir() => {
            refuse("the folder does not exist")
        }
        _ if path.is_symlink() => refuse("it is a link to nothing"),
        _ => Ok(path.into()),
    }
}
