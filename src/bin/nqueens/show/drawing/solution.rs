//! A solution as each format draws it, with the position that it completes.

use n_queens::{Board, Solution};

/// A solution to print.
pub struct Drawing<'a> {
    /// Each row's column, from 0.
    pub columns: Vec<u32>,
    /// The position that it completes. A board too large to be a [`Board`] has none.
    pub board: Option<&'a Board>,
}

/// What a square shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    FoundQueen,
    GivenQueen,
    Blocked,
}

/// A square that is not empty. Its row and column count from 0, and from the top left.
pub struct MarkedSquare {
    pub row: usize,
    pub column: usize,
    pub marker: Marker,
}

impl<'a> Drawing<'a> {
    pub fn of(solution: Solution, board: &'a Board) -> Self {
        Self {
            columns: solution.columns().iter().copied().map(u32::from).collect(),
            board: Some(board),
        }
    }

    pub fn size(&self) -> usize {
        self.columns.len()
    }

    /// The queens from the top row down, and then the blocked squares.
    pub fn markers(&self) -> Vec<MarkedSquare> {
        let mut markers = Vec::new();
        for (row, &column) in self.columns.iter().enumerate() {
            markers.push(MarkedSquare {
                row,
                column: column as usize,
                marker: Marker::FoundQueen,
            });
        }
        let Some(board) = self.board else {
            return markers;
        };
        let locate = |square| board.row_and_column(square).ok();
        for (row, _) in board.queens().filter_map(locate) {
            markers[row].marker = Marker::GivenQueen;
        }
        for (row, column) in board.blocked().filter_map(locate) {
            markers.push(MarkedSquare {
                row,
                column,
                marker: Marker::Blocked,
            });
        }
        markers
    }

    /// The letters that name the columns in chess. A board too large for chess notation has none.
    pub fn file_letters(&self) -> Vec<String> {
        let Some(board) = self.board else {
            return Vec::new();
        };
        (0..board.size())
            .filter_map(|column| board.square(0, column).ok())
            .map(|square| square.to_string().trim_end_matches(char::is_numeric).into())
            .collect()
    }
}
