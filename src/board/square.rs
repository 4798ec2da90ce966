//! [`Square`], which names the squares of a [`Board`](super::Board) in chess notation.

use super::MAX_SIZE;
use crate::error::{Error, Result};
use std::{fmt, str::FromStr};

/// A square, named as in chess: a1 is bottom left, and files run from a to z, then aa to af.
///
/// ```
/// let square: n_queens::Square = "B4".parse()?;
/// assert_eq!(square.to_string(), "b4");
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column, from 0 at the left.
    pub(super) file: usize,
    /// The row, from 0 at the bottom.
    pub(super) rank: usize,
}

impl Square {
    /// The square in a row and a column, from the top left, if a board of `size` can have it.
    pub(crate) fn at(size: usize, row: usize, column: usize) -> Option<Self> {
        let is_on_board = size <= MAX_SIZE && row.max(column) < size;
        is_on_board.then(|| Self {
            file: column,
            rank: size - 1 - row,
        })
    }

    /// The inverse of [`at`](Self::at). The square must be on the board.
    pub(crate) fn row_and_column(self, size: usize) -> (usize, usize) {
        (size - 1 - self.rank, self.file)
    }

    /// Whether the two squares are in one row, column or diagonal.
    pub(super) fn shares_a_line_with(self, other: Self) -> bool {
        let files_apart = self.file.abs_diff(other.file);
        let ranks_apart = self.rank.abs_diff(other.rank);
        files_apart == 0 || ranks_apart == 0 || files_apart == ranks_apart
    }
}

fn file_name(file: usize) -> String {
    let letter = char::from(b'a' + (file % 26) as u8);
    if file < 26 {
        letter.into()
    } else {
        format!("a{letter}")
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}{}", file_name(self.file), self.rank + 1))
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let first_digit = name.find(|c: char| c.is_ascii_digit()).unwrap_or(0);
        let (letters, digits) = name.split_at(first_digit);
        let file = (0..MAX_SIZE).find(|&file| file_name(file).eq_ignore_ascii_case(letters));
        match (file, digits.parse()) {
            (Some(file), Ok(number @ 1..=MAX_SIZE)) => Ok(Self {
                file,
                rank: number - 1,
            }),
            _ => Err(Error::invalid(format!(
                "{name:?} is not a square: use a name like b4, from a1 to af32"
            ))),
        }
    }
}
