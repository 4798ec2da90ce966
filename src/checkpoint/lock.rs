//! The lock that stops two processes from doing the same work. Counts are right without it, so a
//! file system that has no locks, or takes no new files, is no error.

use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

/// A lock on a file of its own, which is removed on drop. The system frees it if the process dies.
pub(super) struct Lock {
    path: PathBuf,
    file: Option<Handle>,
    is_held: bool,
}

impl Lock {
    /// `None` if another process has it.
    pub fn take(path: &Path) -> Option<Self> {
        // NFS locks only what is open for writing.
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path);
        // Another user's file may only be readable, which is enough elsewhere.
        let Ok(file) = file
            .or_else(|_| File::open(path))
            .and_then(Handle::from_file)
        else {
            return Some(Self {
                path: path.into(),
                file: None,
                is_held: false,
            });
        };
        let is_held = match file.as_file().try_lock() {
            Err(TryLockError::WouldBlock) => return None,
            attempt => attempt.is_ok(),
        };
        // The last holder may have removed the file after it was opened here.
        let is_current = Handle::from_path(path).is_ok_and(|current| current == file);
        (is_current || !is_held).then(|| Self {
            path: path.into(),
            file: Some(file),
            is_held,
        })
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // While it is still locked, so that nobody can take a lock on a file that is about to go.
        if self.file.is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
