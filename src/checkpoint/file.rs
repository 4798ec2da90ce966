//! Checkpoints on disk: reading one, and owning one while a count runs.
//!
//! A save writes a whole new file beside the old one and renames it into place, so the path always
//! holds one process's complete state. That alone keeps counts right. The lock only stops two
//! processes from doing the same work, so a file system without locks is still safe.

use super::{State, format};
use crate::error::{Error, Result};
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

pub(super) const EXTENSION: &str = "ckpt";
const MAX_BYTES: u64 = 16 << 20;
/// How long to wait for another process, which may be saving on its way out.
const PATIENCE: Duration = Duration::from_secs(2);

/// Opens a plain file. Anything else might block or never end.
fn open(path: &Path, for_locking: bool) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    // NFS locks only what is open for writing.
    File::options().read(true).write(for_locking).open(path).or_else(|_| File::open(path))
}

fn read_from(file: &File, path: &Path) -> Result<State> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|cause| Error::io("read", path, cause))?;
    format::read(&bytes).map_err(|error| error.about(path))
}

pub(super) fn read(path: &Path) -> Result<State> {
    read_from(&open(path, false).map_err(|cause| Error::io("read", path, cause))?, path)
}

/// Whether a file in a folder is meant as a checkpoint. A save in progress is hidden.
pub(super) fn is_checkpoint(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let mut start = [0; format::MAGIC.len()];
    !hidden
        && (path.extension().is_some_and(|extension| extension == EXTENSION)
            || open(path, false).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == format::MAGIC.as_bytes())
}

/// The checkpoint of a running count.
pub(crate) struct Store {
    /// As the caller would write it.
    path: PathBuf,
    /// With links followed, so that a save replaces the file and not the link.
    target: PathBuf,
    /// Keeps the lock.
    current: File,
}

impl Store {
    /// Takes over the checkpoint at `path`, which starts out as `fresh` if there is none.
    pub fn open(path: &Path, fresh: &State) -> Result<(Self, State)> {
        let started = Instant::now();
        loop {
            if let Some(store) = Self::try_open(path, fresh)? {
                let state = read_from(&store.current, path)?;
                return Ok((store, state));
            }
            if started.elapsed() > PATIENCE {
                return Err(Error::io(
                    "use",
                    path,
                    io::Error::other("another process is counting with it"),
                ));
            }
            std::thread::sleep(PATIENCE / 40);
        }
    }

    /// `None` if another process has the file, or got in between.
    fn try_open(path: &Path, fresh: &State) -> Result<Option<Self>> {
        let target = match fs::canonicalize(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                return create(path, fresh).and_then(|()| Self::try_open(path, fresh));
            }
            found => found.map_err(|cause| Error::io("open", path, cause))?,
        };
        let current = open(&target, true).map_err(|cause| Error::io("open", path, cause))?;
        let locked = match current.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            attempt => attempt.is_ok(),
        };
        if was_replaced(&current, &target) {
            return Ok(None);
        }
        if locked {
            remove_unfinished_saves(&target);
        }
        Ok(Some(Self { path: path.into(), target, current }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&mut self, state: &State) -> Result<()> {
        let mut replace = || {
            let new = write_beside(&self.target, state)?;
            // The lock goes with the name, so that the name is never free.
            let _ = new.as_file().try_lock();
            new.as_file().set_permissions(self.current.metadata()?.permissions())?;
            self.current = new.persist(&self.target)?;
            sync_folder(&self.target);
            Ok(())
        };
        replace().map_err(|cause: io::Error| Error::io("save", &self.path, cause))
    }
}

/// Makes the file, unless another process makes it first.
fn create(path: &Path, state: &State) -> Result<()> {
    let names_a_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
    if names_a_folder || path.file_name().is_none() || !folder(path).is_dir() {
        return Err(Error::io("create", path, io::Error::other("the folder does not exist")));
    }
    if path.is_symlink() {
        return Err(Error::io("create", path, io::Error::other("it is a link to nothing")));
    }
    match write_beside(path, state).and_then(|new| Ok(new.persist_noclobber(path)?)) {
        Err(cause) if !path.exists() => Err(Error::io("create", path, cause)),
        _ => Ok(()),
    }
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unfinished_prefix(path: &Path) -> OsString {
    [".".as_ref(), path.file_name().unwrap_or_default(), ".saving-".as_ref()].into_iter().collect()
}

fn write_beside(path: &Path, state: &State) -> io::Result<NamedTempFile> {
    // Made by hand, to get the permissions of any new file and errors that name no other path.
    let make = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    let new =
        tempfile::Builder::new().prefix(&unfinished_prefix(path)).make_in(folder(path), make)?;
    new.as_file().write_all(format::write(state).as_bytes())?;
    new.as_file().sync_all()?;
    Ok(new)
}

/// Makes a rename outlast a power cut. Not every file system can, and the old file is sound too.
fn sync_folder(path: &Path) {
    let _ = File::open(folder(path)).and_then(|folder| folder.sync_all());
}

/// Removes what a killed process left. Failing to costs only some disk space.
fn remove_unfinished_saves(path: &Path) {
    let prefix = unfinished_prefix(path);
    for entry in fs::read_dir(folder(path)).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_encoded_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether a save put another file at `path` after `file` was opened.
#[cfg(unix)]
fn was_replaced(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|metadata| metadata.ino());
    inode(file.metadata()) != inode(fs::metadata(path))
}

#[cfg(not(unix))]
fn was_replaced(_: &File, _: &Path) -> bool {
    false
}
