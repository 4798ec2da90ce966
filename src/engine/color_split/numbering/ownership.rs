//! The lines that a position gives to one color.
//!
//! If all the open squares of a line are white, its queen is white, so the line is in white's set in
//! every term that counts. A placed queen settles her row and her column in this way.

use super::lines::{Color, Set};
use super::terms::Terms;
use crate::position::Open;

/// The open squares of one color in a row, as a mask of columns.
pub fn squares_of(color: Color, open: &Open, row: usize) -> u32 {
    open.rows()[row] & color.columns_of(row)
}

/// Drops the sets that give a color a line in which it has no open square, from terms that do
/// not slide.
pub fn trim(open: &Open, mut terms: Terms) -> Terms {
    let (columns, parity) = (&open.transposed(), terms.class.parity);
    for (list, lines, parity) in [
        (&mut terms.a, open, parity),
        (&mut terms.b, open, parity.other()),
        (&mut terms.c, columns, parity),
        (&mut terms.d, columns, parity.other()),
    ] {
        let closed_to = |color| -> Set {
            let is_closed = |&bit: &usize| squares_of(color, lines, parity.line(bit)) == 0;
            (0..parity.count(open.size()))
                .filter(is_closed)
                .map(|bit| 1 << bit)
                .sum()
        };
        let (never_white, always_white) = (closed_to(Color::White), closed_to(Color::Black));
        list.retain(|white| white.set & (never_white | always_white) == always_white);
        if never_white & always_white != 0 {
            list.clear();
        }
    }
    terms
}
