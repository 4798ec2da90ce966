//! Solutions as lists of columns, or as pairs of row and column.

use super::FORMS;
use super::numbers::{FEWEST_AMONG_WORDS, runs};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::read::text::{Place, Span};
use crate::solutions::{Flaw, check_queens};

/// Cuts pairs into solutions. Those of one solution have as many different numbers as there are
/// pairs, so a multiple of that is several solutions, however they are laid out.
fn solutions_among(pairs: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
    let range = pairs.iter().max().zip(pairs.iter().min()).map(|(most, least)| most - least);
    let each = (range.unwrap_or(0) as usize).saturating_add(1).saturating_mul(2);
    let is_several = each >= 2 * FEWEST_AMONG_WORDS && pairs.len().is_multiple_of(each);
    let each = if is_several { each } else { pairs.len() };
    (0..pairs.len()).step_by(each).map(move |start| pairs[start..start + each].into())
}

/// As many queens as the board has rows, given by numbers.
pub struct Queens {
    /// Each row's column, or each queen's row and column. All count from 0.
    numbers: Vec<u32>,
    are_pairs: bool,
    place: Place,
}

impl Queens {
    /// The boards in some numeric text: its pairs taken together, or else one for each run.
    /// `size` is what the file says that they have.
    pub fn all(text: Span<'_>, size: Option<usize>) -> impl Iterator<Item = Result<Self>> {
        // A number by itself counts the items, as R's `[1]` does.
        let lists = || runs(text).filter(|(run, _)| run.len() > 1);
        let mut all = lists().peekable();
        let are_pairs = all.peek().is_some_and(|(first, _)| first.len() == 2)
            && lists().try_fold(0, |n, (run, _)| (run.len() == 2).then_some(n + 1)) > Some(1);
        let pairs = are_pairs.then(|| all.by_ref().flat_map(|(pair, _)| pair).collect());
        let from_pairs =
            pairs.into_iter().flat_map(solutions_among).map(move |it| (it, text.start));
        from_pairs.chain(all).map(move |(numbers, place)| {
            let queens = Self { numbers, are_pairs, place };
            match size {
                Some(size) if size != queens.size() => Err(queens.refusal()),
                _ => queens.counted_from_0(),
            }
        })
    }

    fn size(&self) -> usize {
        self.numbers.len() / (1 + usize::from(self.are_pairs))
    }

    /// A solution has either a 0 or its size among its numbers, which shows where they count from.
    /// With neither it has two queens in one column, wherever they count from.
    fn counted_from_0(mut self) -> Result<Self> {
        let first = u32::from(!self.numbers.contains(&0));
        let size = self.size();
        self.numbers.iter_mut().for_each(|number| *number -= first);
        match self.numbers.iter().all(|&number| (number as usize) < size) {
            true => Ok(self),
            false => Err(self.refusal()),
        }
    }

    fn squares(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..self.size()).map(|at| match self.are_pairs {
            true => (self.numbers[2 * at], self.numbers[2 * at + 1]),
            false => (at as u32, self.numbers[at]),
        })
    }

    pub fn check(&self) -> std::result::Result<(), Flaw> {
        check_queens(self.size() as u32, self.squares())
    }

    /// Each row and column must have one queen. Otherwise a number could stand for an empty row, or
    /// the board could be larger, and a count would rest on a guess.
    pub fn board(&self) -> Result<Board> {
        let too_large =
            |cause: Error| self.place.error(cause.adding("a larger one can only be checked"));
        let mut board = Board::new(self.size()).map_err(too_large)?;
        for (row, column) in self.squares() {
            board.place(board.square(row as usize, column as usize)?)?;
        }
        let is_whole = board.free_columns() == 0 && board.free_rows().next().is_none();
        if is_whole { Ok(board) } else { Err(self.refusal()) }
    }

    fn refusal(&self) -> Error {
        self.place.error(format!("this is a list of numbers, but no whole solution: {FORMS}"))
    }
}
