//! Opening a file of boards, and passing on the reader's notes.

use crate::failure::{Failure, Outcome};
use crate::show;
use n_queens::{Board, Error, Note, Reader, Reading};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

#[derive(clap::Args)]
#[group(id = "board_file_options")]
pub struct Args {
    /// The character that stands for a queen in the file; every other square is then empty
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    queen_symbol: Option<char>,
    /// The character that stands for an open square; every other one but a queen is then blocked
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    open_symbol: Option<char>,
}

impl Args {
    /// The name of one of these options that was given.
    pub fn given(&self) -> Option<&'static str> {
        let queen = self.queen_symbol.map(|_| "--queen-symbol");
        queen.or(self.open_symbol.map(|_| "--open-symbol"))
    }

    pub fn boards(&self, path: &Path) -> Outcome<Vec<Board>> {
        let marks = "they are read as blocked squares; if they are queens, give the mark to \
                     --queen-symbol, or use `nqueens check`";
        self.read(path, marks, |reader, input| reader.read(input))
    }

    /// `check` is [`Reader::check`] or [`Reader::solutions`].
    pub fn checked<T>(
        &self,
        path: &Path,
        size: Option<usize>,
        check: impl FnOnce(&Reader, Box<dyn Read>) -> Result<Reading<T>, Error>,
    ) -> Outcome<Vec<T>> {
        let marks = "they are taken for its queens";
        self.read(path, marks, |reader, input| {
            check(&size.into_iter().fold(reader, Reader::size), input)
        })
    }

    /// `marks` says what becomes of blocked squares that look like queens.
    fn read<T>(
        &self,
        path: &Path,
        marks: &str,
        read: impl FnOnce(Reader, Box<dyn Read>) -> Result<Reading<T>, Error>,
    ) -> Outcome<Vec<T>> {
        let reader = self
            .queen_symbol
            .into_iter()
            .try_fold(Reader::new(), Reader::queen_symbol)?;
        let reader = self
            .open_symbol
            .into_iter()
            .try_fold(reader, Reader::open_symbol)?;
        let is_stdin = path == Path::new("-");
        let name = if is_stdin {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        let fail =
            |cause: &dyn std::fmt::Display| Failure::usage(format!("cannot read {name}: {cause}"));
        let input: Box<dyn Read> = match is_stdin {
            true => Box::new(io::stdin().lock()),
            // Windows would only say that access is denied.
            false if path.is_dir() => return Err(fail(&"it is a directory")),
            false => Box::new(File::open(path).map_err(|cause| fail(&cause))?),
        };
        let reading = read(reader, input).map_err(|cause| fail(&cause))?;
        for note in reading.notes {
            show::note(&match note {
                Note::MarksLikeQueens(_) => format!("{name}: {note}: {marks}"),
                Note::NoRoom(_) if self.open_symbol.is_none() => {
                    format!("{name}: {note}; if * or # marks its open squares, use --open-symbol")
                }
                _ => format!("{name}: {note}"),
            });
        }
        Ok(reading.boards)
    }
}
