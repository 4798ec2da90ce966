//! Reading boards from files as people save them. `docs/positions.md` has the rules.

mod cells;
mod grid;
mod list;
#[cfg(test)]
mod tests;

use super::Board;
use crate::error::{Error, ErrorKind, Result};
use std::fmt::Display;
use std::io::Read;

const MAX_BYTES: usize = 16 << 20;

impl Board {
    /// Reads the boards in a file: lines of `.`, `Q` and `*`, as text, CSV, JSON or a Python list.
    ///
    /// ```
    /// use n_queens::{Board, Counter};
    ///
    /// let boards = Board::read(".Q..\n....\n....\n...*\n".as_bytes())?;
    /// assert_eq!(Counter::new(boards[0].clone()).run()?.solutions, 1);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no board, if there are over 16 MiB, or if anything is unclear. The message gives
    /// the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Vec<Self>> {
        let mut bytes = Vec::new();
        let read = input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|cause| Error::new(ErrorKind::Io, cause.to_string()))?;
        if bytes.len() > MAX_BYTES {
            return Err(Error::invalid("it is over 16 MiB, too large for a board file"));
        }
        let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let boards = match list::start(&text) {
            Some(start) => list::read(&text, start)?,
            None => grid::read(&text)?,
        };
        if boards.is_empty() {
            return Err(Error::invalid("it has no board: give one line for each row, like .Q.."));
        }
        Ok(boards)
    }
}

/// UTF-8, or UTF-16 with or without its mark. A stray byte is harmless in a title, and is named
/// as an unknown character anywhere else.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        String::from_utf16_lossy(&units.collect::<Vec<u16>>())
    };
    // In UTF-16 without a mark, the high byte of most characters is 0.
    let start = &bytes[..bytes.len().min(256)];
    let is_zero_at = |half: usize| {
        8 * start.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count() > start.len()
    };
    let text = match (bytes, is_zero_at(0), is_zero_at(1)) {
        ([0xff, 0xfe, ..], ..) | (_, false, true) => utf16(u16::from_le_bytes),
        ([0xfe, 0xff, ..], ..) | (_, true, false) => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{feff}').into()
}

/// Where something is in a file. Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn error(self, cause: impl Display) -> Error {
        Error::invalid(format!("line {}, column {}: {cause}", self.line, self.column))
    }
}
