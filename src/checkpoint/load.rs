//! Reading checkpoints from disk. A running count, a merge and an audit all read through here.

use super::format;
use super::state::State;
use crate::error::{Error, Result};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The extension of the checkpoints that a count names by itself.
pub(super) const EXTENSION: &str = "ckpt";
/// No checkpoint is longer than this, so the rest of a longer file is never read.
const MAX_BYTES: u64 = 16 << 20;
/// The start of a file that is enough to recognize a checkpoint's first line.
const FIRST_LINE_BYTES: u64 = 64;

/// Opens a plain file. Anything else, such as a pipe, might block or never end.
pub(super) fn open_plain_file(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path)
}

fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_plain_file(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bytes of the checkpoint at `path`, as they are on disk.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, MAX_BYTES).map_err(|cause| Error::io("read", path, cause))
}

/// The state that the checkpoint at `path` holds.
pub(super) fn read_state(path: &Path) -> Result<State> {
    let bytes = read_bytes(path)?;
    format::read(&bytes).map_err(|error| error.about(path))
}

/// The checkpoints in a folder, in order of their names.
pub(super) fn checkpoints_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let cannot_read = |cause| Error::io("read", folder, cause);
    let mut checkpoints = Vec::new();
    for entry in folder.read_dir().map_err(cannot_read)? {
        let path = entry.map_err(cannot_read)?.path();
        if is_checkpoint(&path) {
            checkpoints.push(path);
        }
    }
    checkpoints.sort();
    Ok(checkpoints)
}

/// Whether a file in a folder is meant as a checkpoint, even if it is damaged.
fn is_checkpoint(path: &Path) -> bool {
    // Locks and saves in progress are hidden.
    let name = path.file_name().unwrap_or_default();
    if name.as_encoded_bytes().starts_with(b".") {
        return false;
    }
    if path.extension() == Some(EXTENSION.as_ref()) {
        return true;
    }
    read_up_to(path, FIRST_LINE_BYTES).is_ok_and(|start| format::starts_like_a_checkpoint(&start))
}

/// The folder that holds the file at `path`. For a bare name, that is the current folder.
pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}
