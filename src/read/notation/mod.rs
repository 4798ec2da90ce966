//! Boards that are written down and not drawn.

mod fen;
mod numbers;
mod parameters;
mod queens;

pub(super) use fen::fens;
pub(super) use numbers::{
    FEWEST_AMONG_WORDS, bare_numbers, count_numbers, end_of_numbers, is_list,
};
pub(super) use parameters::{Parameter, Parameters, declared_size};
pub(super) use queens::Queens;

/// What to tell someone whose file has no board.
pub(super) const FORMS: &str = "give a picture with a line like .Q.. for each row, FEN, a whole \
    solution as columns or as pairs of row and column, or a CSPLib .param file with init or blocks";
