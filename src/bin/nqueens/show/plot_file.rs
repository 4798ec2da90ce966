//! The file that `--plot` names, for `bench` and `score`.
//!
//! A plot is written to a temporary file, which is then renamed. So a full disk leaves an earlier
//! plot whole, and a file that shares its content by a hard link is not touched.

use super::plot::Plot;
use super::svg;
use crate::failure::{Failure, Outcome};
use same_file::Handle;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Parses the value of `--plot`. It looks only at the name, and touches no file.
pub fn parse_name(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    // In `--plot *.json`, the first report would be lost.
    if !has_svg_name(&path) {
        return Err("a plot's name must end in .svg");
    }
    Ok(path)
}

/// A place where a plot can be written without loss.
pub struct PlotFile {
    /// The path as the user gave it, for messages.
    name: PathBuf,
    /// The file to replace, which is not a symbolic link.
    target: PathBuf,
}

impl PlotFile {
    /// Checks the place before anything is measured, so that a bad one costs no time.
    /// `inputs` are the files that the command reads.
    pub fn check(name: &Path, inputs: &[PathBuf]) -> Outcome<Self> {
        let target = safe_target(name, inputs).map_err(|cause| cannot_write(name, &cause))?;
        Ok(Self {
            name: name.into(),
            target,
        })
    }

    pub fn write(&self, plot: &Plot) -> Outcome {
        let written = svg::render(plot).and_then(|svg| replace(&self.target, &svg));
        written.map_err(|cause| cannot_write(&self.name, &cause))
    }
}

fn cannot_write(name: &Path, cause: &io::Error) -> Failure {
    Failure::usage(format!("cannot write {}: {cause}", name.display()))
}

fn has_svg_name(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(".svg")
}

/// The file that `name` stands for, or the reason why a plot must not replace it.
fn safe_target(name: &Path, inputs: &[PathBuf]) -> io::Result<PathBuf> {
    let target = if name.is_symlink() {
        fs::canonicalize(name)?
    } else {
        std::path::absolute(name)?
    };
    if target.exists() {
        check_replaceable(&target, inputs)?;
    }
    if !has_svg_name(&target) {
        let problem = format!("it links to {}, which is no .svg file", target.display());
        return Err(io::Error::other(problem));
    }
    // The folder must take a new file. This one is deleted at once.
    temporary_beside(&target)?;
    Ok(target)
}

fn check_replaceable(target: &Path, inputs: &[PathBuf]) -> io::Result<()> {
    let metadata = target.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let handle = Handle::from_path(target)?;
    // An input may be a pipe, which must be opened only once.
    for input in inputs.iter().filter(|input| input.is_file()) {
        if Handle::from_path(input).is_ok_and(|other| other == handle) {
            let problem = format!("it is the same file as the report {}", input.display());
            return Err(io::Error::other(problem));
        }
    }
    if Handle::stdout().is_ok_and(|stdout| stdout == handle) {
        return Err(io::Error::other("standard output goes to the same file"));
    }
    // A rename would succeed, but the user has protected the file.
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    Ok(())
}

fn replace(target: &Path, content: &str) -> io::Result<()> {
    let mut temporary = temporary_beside(target)?;
    let file = temporary.as_file_mut();
    file.write_all(content.as_bytes())?;
    if let Ok(earlier) = target.metadata() {
        file.set_permissions(earlier.permissions())?;
    }
    // Some file systems report a full disk only now.
    file.sync_all()?;
    temporary.persist(target)?;
    Ok(())
}

/// A temporary file in the folder of `target`, since a rename cannot cross file systems.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    // `File::create_new` gives the usual permissions. The default of `tempfile` is private.
    tempfile::Builder::new()
        .prefix(".nqueens-plot")
        .make_in(folder, |path| fs::File::create_new(path))
}
