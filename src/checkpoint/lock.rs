//! The lock that stops two processes from doing the same work. `file` takes it for each checkpoint.
//!
//! Counts are right without it, so a file system that has no locks, or takes no new files, is no
//! error.

use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// A lock on a file of its own, which is removed on drop. The system frees it if the process dies.
pub(super) struct LockFile {
    path: PathBuf,
    /// The open file, or `None` if it could be neither created nor opened.
    file: Option<Handle>,
    is_held: bool,
}

impl LockFile {
    /// Takes the lock, as far as the file system allows. It gives `None` if another process has it.
    pub fn take(path: &Path) -> Option<Self> {
        let Ok(file) = open_or_create(path) else {
            return Some(Self {
                path: path.into(),
                file: None,
                is_held: false,
            });
        };
        let is_held = match file.as_file().try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => return None,
            Err(TryLockError::Error(_)) => false,
        };
        // The last holder may have removed the file after it was opened here. A lock on the removed
        // file would keep nobody out.
        let is_still_there = Handle::from_path(path).is_ok_and(|current| current == file);
        if is_held && !is_still_there {
            return None;
        }
        Some(Self {
            path: path.into(),
            file: Some(file),
            is_held,
        })
    }

    /// Whether other processes are really kept out.
    pub fn is_held(&self) -> bool {
        self.is_held
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // The file is removed while it is still locked, so that nobody can lock it on its way out.
        if self.file.is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn open_or_create(path: &Path) -> io::Result<Handle> {
    // NFS locks only what is open for writing.
    let writable = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path);
    // Another user's file may only be readable, which is enough on other file systems.
    let file = writable.or_else(|_| File::open(path))?;
    Handle::from_file(file)
}
