//! A unit counted by another route, to check the join. It shares only the ranks and the weights
//! with it: no bound, covering, filter, table or vector.
//!
//! Each half is placed by plain recursion, and every pair of halves is tested, 128 at a time.

use super::lines::{Color, Parity, Set, Terms};
use super::symmetry::Symmetry;
use crate::engine::{Stop, Subtotal, Tasks};
use crate::position::Open;

/// A placement, as the numbers of the board's diagonals that it takes: 0 to 62 for one direction,
/// and 64 to 126 for the other.
type Placement = Vec<u8>;

/// Adds to `found` each way to extend `taken` by a queen in each of `rows`, on `columns`.
fn place(
    open: &Open,
    rows: &[usize],
    columns: &[usize],
    taken: &mut Placement,
    found: &mut Vec<Placement>,
) {
    let Some((&row, later_rows)) = rows.split_first() else {
        return found.push(taken.clone());
    };
    for &column in columns {
        let diagonals = [(row + column) as u8, (95 + row - column) as u8];
        if open.has(row, column) && !diagonals.iter().any(|diagonal| taken.contains(diagonal)) {
            let others: Vec<usize> = columns.iter().copied().filter(|&c| c != column).collect();
            taken.extend(diagonals);
            place(open, later_rows, &others, taken, found);
            taken.truncate(taken.len() - 2);
        }
    }
}

/// A color's placements in the rows of one parity, given white's rows and columns.
fn group(open: &Open, color: Color, parity: Parity, rows: Set, columns: Set) -> Vec<Placement> {
    let lines = |parity: Parity, white| -> Vec<usize> {
        parity.lines(color.share(open.size(), parity, white)).collect()
    };
    let (rows, columns) = (lines(parity, rows), lines(color.columns_in(parity), columns));
    let mut found = Vec::new();
    place(open, &rows, &columns, &mut Vec::new(), &mut found);
    found
}

/// Up to 128 placements, with a bit for each.
struct Bundle {
    all: u128,
    /// For each diagonal, those that take it.
    takers: [u128; 128],
}

fn bundles(group: &[Placement]) -> Vec<Bundle> {
    let bundle = |placements: &[Placement]| {
        let mut bundle = Bundle { all: 0, takers: [0; 128] };
        for (bit, placement) in placements.iter().enumerate() {
            bundle.all |= 1 << bit;
            placement.iter().for_each(|&diagonal| bundle.takers[usize::from(diagonal)] |= 1 << bit);
        }
        bundle
    };
    group.chunks(128).map(bundle).collect()
}

/// The pairs, one from each group, that share no diagonal.
fn tally(bundles: &[Bundle], group: &[Placement]) -> u128 {
    let mut pairs = 0_u64;
    for Bundle { all, takers } in bundles {
        for placement in group {
            let clash = |clashes, &diagonal| clashes | takers[usize::from(diagonal) % 128];
            pairs += u64::from((all & !placement.iter().fold(0, clash)).count_ones());
        }
    }
    pairs.into()
}

/// A color's groups in some rows of one parity: one for each of the column sets that it has there.
fn groups<T>(
    (open, terms, stop): (&Open, &Terms, &Stop),
    color: Color,
    (parity, rows): (Parity, Set),
    keep: impl Fn(Vec<Placement>) -> T,
) -> Option<Vec<T>> {
    let column_sets = terms.columns(color.columns_in(parity)).iter();
    column_sets
        .map(|&columns| stop.check().map(|()| keep(group(open, color, parity, rows, columns))))
        .collect()
}

/// One task for each set of odd rows.
pub(super) fn tasks(
    open: Open,
    symmetry: Symmetry,
    terms: Terms,
    stop: &Stop,
) -> Option<Tasks<'_>> {
    let mut even_halves = Vec::new();
    for &rows in &terms.even_rows {
        let half =
            |color| groups((&open, &terms, stop), color, (Parity::Even, rows), |g| bundles(&g));
        even_halves.push((
            symmetry.rank(Parity::Even, rows),
            half(Color::White)?,
            half(Color::Black)?,
        ));
    }
    let ranks =
        |parity| terms.columns(parity).iter().map(|&set| symmetry.rank(parity, set)).collect();
    let (even_ranks, odd_ranks): (Vec<_>, Vec<_>) = (ranks(Parity::Even), ranks(Parity::Odd));
    Some(Tasks::new(terms.odd_rows.len(), move |task| {
        let rows = (Parity::Odd, terms.odd_rows[task]);
        let half = |color| groups((&open, &terms, stop), color, rows, |group| group);
        let (odd_white, odd_black) = (half(Color::White)?, half(Color::Black)?);
        let odd_rows = symmetry.rank(rows.0, rows.1);
        let mut sum = 0;
        for (even_rows, even_white, even_black) in &even_halves {
            for (even, &even_columns) in even_ranks.iter().enumerate() {
                for (odd, &odd_columns) in odd_ranks.iter().enumerate() {
                    stop.check()?;
                    let others = [odd_rows, even_columns, odd_columns];
                    if others.iter().all(|other| other >= even_rows) {
                        let ties = others.iter().filter(|&other| other == even_rows).count();
                        sum += u128::from(symmetry.weight(*even_rows, even_columns, ties))
                            * tally(&even_white[even], &odd_white[odd])
                            * tally(&even_black[odd], &odd_black[even]);
                    }
                }
            }
        }
        Some(Subtotal { sum, steps: 0 })
    }))
}
