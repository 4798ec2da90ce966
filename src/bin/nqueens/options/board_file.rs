//! Opening a file of boards, for `check` and for `--board`. The library's reader knows nothing of
//! the command line, so its errors and notes get the names of the options here.

use crate::failure::{Failure, Outcome};
use crate::show;
use n_queens::{Board, Error, Flaw, Hint, Note, Reader, Reading, Solution};
use std::fmt::Display;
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

/// What a file's boards are read for.
#[derive(Clone, Copy)]
enum BoardUse {
    Count,
    Check,
}

impl Args {
    /// The name of one of these options that was given.
    pub fn given(&self) -> Option<&'static str> {
        let queen = self.queen_symbol.map(|_| "--queen-symbol");
        queen.or(self.open_symbol.map(|_| "--open-symbol"))
    }

    /// The positions in a file.
    pub fn positions(&self, path: &Path) -> Outcome<Vec<Board>> {
        let reading = self.reader(None)?.read(open(path)?);
        self.report(reading, path, BoardUse::Count)
    }

    /// Whether each board in a file is a solution, of `size` if that is given.
    pub fn verdicts(&self, path: &Path, size: Option<usize>) -> Outcome<Vec<Result<(), Flaw>>> {
        let reading = self.reader(size)?.check(open(path)?);
        self.report(reading, path, BoardUse::Check)
    }

    /// As [`verdicts`](Self::verdicts), but it keeps the solutions.
    pub fn solutions(
        &self,
        path: &Path,
        size: Option<usize>,
    ) -> Outcome<Vec<Result<Solution, Flaw>>> {
        let reading = self.reader(size)?.solutions(open(path)?);
        self.report(reading, path, BoardUse::Check)
    }

    fn reader(&self, size: Option<usize>) -> Outcome<Reader> {
        let mut reader = Reader::new();
        if let Some(queen) = self.queen_symbol {
            reader = reader.queen_symbol(queen)?;
        }
        if let Some(open) = self.open_symbol {
            reader = reader.open_symbol(open)?;
        }
        if let Some(size) = size {
            reader = reader.size(size);
        }
        Ok(reader)
    }

    /// Prints the reader's notes, and returns its results.
    fn report<T>(
        &self,
        reading: Result<Reading<T>, Error>,
        path: &Path,
        board_use: BoardUse,
    ) -> Outcome<Vec<T>> {
        let reading = reading.map_err(|error| cannot_read(path, with_options(&error)))?;
        for note in &reading.notes {
            let advice = self.advice(note, board_use);
            show::note(&format!("{}: {note}{advice}", name(path)));
        }
        Ok(reading.boards)
    }

    /// The words that end a note.
    fn advice(&self, note: &Note, board_use: BoardUse) -> &'static str {
        match (note, board_use) {
            (Note::MarksLikeQueens(_), BoardUse::Check) => ": they are taken for its queens",
            (Note::MarksLikeQueens(_), BoardUse::Count) => {
                ": they are read as blocked squares; if they are queens, give the mark to \
                 --queen-symbol, or use `nqueens check`"
            }
            (Note::NoRoom(_), _) if self.open_symbol.is_none() => {
                "; if * or # marks its open squares, use --open-symbol"
            }
            _ => "",
        }
    }
}

/// The reader's error, with the options that its hint stands for.
fn with_options(error: &Error) -> String {
    match error.hint() {
        Some(Hint::QueenSymbol) => format!("{error} with --queen-symbol"),
        Some(Hint::SingleSquares) => format!(
            "{error}; give squares with --queen or --block, or a whole solution to `nqueens check`"
        ),
        _ => error.to_string(),
    }
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn name(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

fn open(path: &Path) -> Outcome<Box<dyn Read>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    // Windows would only say that access is denied.
    if path.is_dir() {
        return Err(cannot_read(path, "it is a directory"));
    }
    let file = File::open(path).map_err(|cause| cannot_read(path, cause))?;
    Ok(Box::new(file))
}

fn cannot_read(path: &Path, cause: impl Display) -> Failure {
    Failure::usage(format!("cannot read {}: {cause}", name(path)))
}
