//! Solutions that are given by numbers.

use super::prose::{FORMS, TELLING_ITEMS};
use super::text::{Fault, Parsed};
use crate::board::{Board, MAX_SIZE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Each row's column.
    Columns,
    /// Each queen's row and column.
    Pairs,
    /// Each queen's rank and file.
    Names,
}

/// A list, which may hold several solutions or none.
pub(super) struct Queens<'a> {
    pub text: &'a str,
    pub form: Form,
    pub values: Vec<u32>,
    /// Whether it has a line or a name of its own, and so was surely meant as a list.
    pub is_set_apart: bool,
}

/// As many queens as the board has rows, all on the board.
#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    form: Form,
    values: &'a [u32],
    /// What the values count from.
    first: u32,
}

impl Queens<'_> {
    pub fn size(&self) -> usize {
        self.values.len() / if self.form == Form::Columns { 1 } else { 2 }
    }

    pub fn range(&self) -> usize {
        let (most, least) = (self.values.iter().max(), self.values.iter().min());
        (most.zip(least).map_or(0, |(most, least)| most - least) as usize).saturating_add(1)
    }

    /// Whether it is so near to a solution that it may be one with a slip.
    pub fn is_near(&self) -> bool {
        let off_board = self.values.iter().filter(|&&value| value as usize > self.size()).count();
        let may_hide_one = self.form == Form::Columns && self.text.contains('\n');
        self.size() >= TELLING_ITEMS
            && (may_hide_one || TELLING_ITEMS * off_board <= self.values.len())
    }

    /// Its solutions. One has as many different numbers as queens, so a multiple of that many pairs
    /// is several, however they are laid out. `size` is what the file says that they have.
    pub fn placements(&self, size: Option<usize>) -> impl Iterator<Item = Parsed<Placement<'_>>> {
        let (form, range) = (self.form, self.range());
        let is_several =
            form != Form::Columns && range >= TELLING_ITEMS && self.size().is_multiple_of(range);
        self.values.chunks(if is_several { 2 * range } else { self.values.len() }).map(
            move |values| {
                // A solution has either a 0 or its size among its numbers. With neither it has two
                // queens in one column, wherever they count from.
                let first = u32::from(form == Form::Names || !values.contains(&0));
                let placement = Placement { form, values, first };
                let queens = placement.size();
                let is_on_board = |&value: &u32| {
                    value.checked_sub(first).is_some_and(|it| (it as usize) < queens)
                };
                match size.filter(|&size| size != queens) {
                    Some(size) => {
                        Err(refusal(self.text, &format!("{queens} queens for the size {size}")))
                    }
                    None if values.iter().all(is_on_board) => Ok(placement),
                    None => Err(refusal(
                        self.text,
                        &format!("{queens} queens, not all on a board of that size"),
                    )),
                }
            },
        )
    }
}

impl Placement<'_> {
    /// The solution of the 1×1 board.
    pub const LONE: Self = Self { form: Form::Columns, values: &[0], first: 0 };

    pub fn size(self) -> usize {
        self.values.len() / if self.form == Form::Columns { 1 } else { 2 }
    }

    /// Rows and columns, from 0.
    pub fn squares(self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let value = move |at: usize| self.values[at] - self.first;
        (0..self.size()).map(move |at| match self.form {
            Form::Columns => (at as u32, value(at)),
            Form::Pairs => (value(2 * at), value(2 * at + 1)),
            Form::Names => (self.size() as u32 - 1 - value(2 * at), value(2 * at + 1)),
        })
    }

    /// Each row and column must have one queen. Otherwise a number could stand for an empty row, or
    /// the board could be larger, and a count would rest on a guess.
    pub fn board(self, at: &str) -> Parsed<Board> {
        let size = self.size();
        let too_large =
            format_args!("size {size} is too large: over {MAX_SIZE}, a board can only be checked");
        let mut board = Board::new(size).map_err(|_| Fault::new(at, too_large.to_string()))?;
        self.squares().for_each(|(row, column)| board.rows[row as usize].queens |= 1 << column);
        let is_whole = board.free_columns() == 0 && board.free_rows().next().is_none();
        if is_whole { Ok(board) } else { Err(refusal(at, "two queens in one row or column")) }
    }
}

fn refusal(at: &str, what: &str) -> Fault {
    Fault::new(at, format!("this list of numbers has {what}, so it is no whole solution: {FORMS}"))
}
