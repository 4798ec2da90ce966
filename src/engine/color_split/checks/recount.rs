//! A unit counted by another route, to check the join. It shares only the ranks and the weights
//! with it: no sliding, bound, covering, filter, table or vector.
//!
//! Each half is placed by plain recursion, and every pair of halves is tested, 128 at a time.

use crate::engine::color_split::numbering::lines::{Color, Parity, Set};
use crate::engine::color_split::numbering::terms::{Class, Necklace, Rivals, Terms};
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

/// Some of white's lines, and their parity.
type Lines = (Parity, Set);

/// A color's placements in the rows of one parity, given white's rows and columns.
fn group(open: &Open, color: Color, rows: Lines, columns: Lines) -> Vec<Placement> {
    let own = |(parity, white): Lines| -> Vec<usize> {
        parity
            .lines(color.share(open.size(), parity, white))
            .collect()
    };
    let mut found = Vec::new();
    place(open, &own(rows), &own(columns), &mut Vec::new(), &mut found);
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
        let mut bundle = Bundle {
            all: 0,
            takers: [0; 128],
        };
        for (bit, placement) in placements.iter().enumerate() {
            bundle.all |= 1 << bit;
            placement
                .iter()
                .for_each(|&diagonal| bundle.takers[usize::from(diagonal)] |= 1 << bit);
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

/// Each set of some necklaces on lines of one parity, with its necklace.
fn laid(class: Class, parity: Parity, list: &[Necklace]) -> Vec<(Necklace, Lines)> {
    let sets = |&necklace: &Necklace| {
        class
            .rotations(parity, necklace.set)
            .map(move |set| (necklace, (parity, set)))
    };
    list.iter().flat_map(sets).collect()
}

/// One task for each set of B, with each choice of parities for the rows A and the columns C.
pub fn tasks(open: Open, terms: Terms, stop: &Stop) -> Tasks<'_> {
    let class = terms.class;
    let mut tasks = Vec::new();
    for choice @ [rows, _] in class
        .parities()
        .flat_map(|rows| class.parities().map(move |columns| [rows, columns]))
    {
        tasks.extend(
            laid(class, rows.other(), &terms.b)
                .into_iter()
                .map(|b| (choice, b)),
        );
    }
    Tasks::new(tasks.len(), move |task| {
        let ([rows, columns], (b, b_rows)) = tasks[task];
        let (c, d) = (
            laid(class, columns, &terms.c),
            laid(class, columns.other(), &terms.d),
        );
        let groups = |color, rows, list: &[(Necklace, Lines)]| -> Option<Vec<Vec<Placement>>> {
            list.iter()
                .map(|&(_, columns)| stop.check().map(|()| group(&open, color, rows, columns)))
                .collect()
        };
        let (white_in_b, black_in_b) = (
            groups(Color::White, b_rows, &d)?,
            groups(Color::Black, b_rows, &c)?,
        );
        let mut sum = 0;
        for (a, a_rows) in laid(class, rows, &terms.a) {
            let bundled = |color, list: &[(Necklace, Lines)]| -> Option<Vec<Vec<Bundle>>> {
                list.iter()
                    .map(|&(_, columns)| {
                        stop.check()
                            .map(|()| bundles(&group(&open, color, a_rows, columns)))
                    })
                    .collect()
            };
            let (white_in_a, black_in_a) = (bundled(Color::White, &c)?, bundled(Color::Black, &d)?);
            let rival = |necklace| Rivals::new(necklace, &terms.a);
            for (at_c, &(c, _)) in c.iter().enumerate() {
                for (at_d, &(d, _)) in d.iter().enumerate() {
                    stop.check()?;
                    let weight = rival(b).and(rival(c)).and(rival(d)).weight(a);
                    if weight > 0 {
                        sum += u128::from(weight)
                            * tally(&white_in_a[at_c], &white_in_b[at_d])
                            * tally(&black_in_a[at_d], &black_in_b[at_c]);
                    }
                }
            }
        }
        Some(Subtotal { sum, steps: 0 })
    })
}
