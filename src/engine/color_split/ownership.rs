//! The lines that a position gives to one color.
//!
//! If all the open squares of a line are white, its queen is white, so the line is in white's set in
//! every term that counts. A placed queen settles her row and her column in this way.
//!
//! `numbering` rests on this rule, so it must not change. To rule out more, close more squares.

use super::lines::{Color, Parity, Set, Terms};
use crate::position::Open;

/// The open squares of one color in a row, as a mask of columns.
pub(super) fn squares_of(color: Color, open: &Open, row: usize) -> u32 {
    open.rows()[row] & color.columns_of(row)
}

/// `terms` without the sets that give a color a line in which it has no open square.
pub(super) fn trim(open: &Open, mut terms: Terms) -> Terms {
    let columns = &open.transposed();
    for (sets, lines, parity) in [
        (&mut terms.even_rows, open, Parity::Even),
        (&mut terms.odd_rows, open, Parity::Odd),
        (&mut terms.even_columns, columns, Parity::Even),
        (&mut terms.odd_columns, columns, Parity::Odd),
    ] {
        let closed_to = |color| -> Set {
            let is_closed = |&bit: &usize| squares_of(color, lines, parity.line(bit)) == 0;
            (0..parity.count(open.size())).filter(is_closed).map(|bit| 1 << bit).sum()
        };
        let (never_white, always_white) = (closed_to(Color::White), closed_to(Color::Black));
        sets.retain(|set| set & never_white == 0 && set & always_white == always_white);
    }
    terms
}
