//! The `.param` files of CSPLib's problems 79 and 80.

use super::numbers::runs;
use crate::board::Board;
use crate::error::Result;
use crate::read::text::{Place, Span};

/// The size in a line like `n = 8` or `letting n be 8`.
pub fn declared_size(line: Span) -> Option<usize> {
    let mut words = line.text.split([' ', '\t', '=', ';', ':']).filter(|word| !word.is_empty());
    let mut next = || words.find(|word| !["letting", "be"].contains(word));
    next().filter(|name| name.eq_ignore_ascii_case("n"))?;
    next()?.parse().ok()
}

/// What a list has. Both kinds give pairs of row and column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    /// Queens, counted from 0.
    Init,
    /// Blocked squares, counted from 1.
    Blocks,
}

impl Parameter {
    /// The kind of list that follows a text like `letting init =`.
    pub fn named(name: &str) -> Option<Self> {
        let mut words = name.split([' ', '\t', '=']).filter(|word| !word.is_empty());
        match (words.next()?, words.next()?) {
            ("letting", "init") => Some(Self::Init),
            ("letting", "blocks") => Some(Self::Blocks),
            _ => None,
        }
    }
}

/// One board, which may take a list of each kind to give.
pub struct Parameters {
    pub board: Board,
    pub place: Place,
    given: Vec<Parameter>,
}

impl Parameters {
    pub fn new(size: usize, place: Place) -> Result<Self> {
        let board = Board::new(size).map_err(|cause| place.error(cause))?;
        Ok(Self { board, place, given: Vec::new() })
    }

    /// Another size, or the same kind of list again, starts the next board of some joined files.
    pub fn takes(&self, size: usize, kind: Parameter) -> bool {
        self.board.size() == size && !self.given.contains(&kind)
    }

    pub fn add(&mut self, kind: Parameter, list: Span) -> Result<()> {
        let (size, first) = (self.board.size(), usize::from(kind == Parameter::Blocks));
        let off_board =
            format!("this is no row and column of the {size}×{size} board, from {first}");
        let line = |number: u32| (number as usize).wrapping_sub(first);
        self.given.push(kind);
        for (pair, place) in runs(list) {
            let square = match pair[..] {
                [row, column] => self.board.square(line(row), line(column)).ok(),
                _ => None,
            };
            let square = square.ok_or_else(|| place.error(&off_board))?;
            let marked = match kind {
                Parameter::Init => self.board.place(square),
                Parameter::Blocks => self.board.block(square),
            };
            marked.map_err(|cause| place.error(cause))?;
        }
        Ok(())
    }
}
