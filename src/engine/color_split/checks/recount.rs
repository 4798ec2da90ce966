//! A unit counted by a plain search, to check the join. It shares only the ranks and the weights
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
#[derive(Clone, Copy)]
struct WhiteLines {
    parity: Parity,
    set: Set,
    /// The necklace that the set belongs to.
    necklace: Necklace,
}

impl WhiteLines {
    /// Each set of some necklaces, on the lines of one parity.
    fn all(class: Class, parity: Parity, necklaces: &[Necklace]) -> Vec<Self> {
        let mut all = Vec::new();
        for &necklace in necklaces {
            for set in class.rotations(parity, necklace.set) {
                all.push(Self {
                    parity,
                    set,
                    necklace,
                });
            }
        }
        all
    }

    /// The numbers of the lines of this parity that `color` has.
    fn of_color(self, color: Color, size: usize) -> Vec<usize> {
        let own = color.share(size, self.parity, self.set);
        self.parity.lines(own).collect()
    }
}

/// A color's placements in the rows of one parity, given white's rows and columns.
fn group(open: &Open, color: Color, rows: WhiteLines, columns: WhiteLines) -> Vec<Placement> {
    let rows = rows.of_color(color, open.size());
    let columns = columns.of_color(color, open.size());
    let mut found = Vec::new();
    place(open, &rows, &columns, &mut Vec::new(), &mut found);
    found
}

/// Up to 128 placements, with a bit for each.
struct SlicedChunk {
    /// The bits that stand for a placement.
    all: u128,
    /// For each diagonal, the placements that take it.
    takers: [u128; 128],
}

impl SlicedChunk {
    fn new(placements: &[Placement]) -> Self {
        let mut chunk = Self {
            all: 0,
            takers: [0; 128],
        };
        for (bit, placement) in placements.iter().enumerate() {
            chunk.all |= 1 << bit;
            for &diagonal in placement {
                chunk.takers[usize::from(diagonal)] |= 1 << bit;
            }
        }
        chunk
    }
}

fn slice(group: Vec<Placement>) -> Vec<SlicedChunk> {
    group.chunks(128).map(SlicedChunk::new).collect()
}

/// The number of pairs, one from each group, that share no diagonal.
fn tally(sliced: &[SlicedChunk], listed: &[Placement]) -> u128 {
    let mut pairs = 0_u64;
    for SlicedChunk { all, takers } in sliced {
        for placement in listed {
            let mut clashes = 0;
            for &diagonal in placement {
                clashes |= takers[usize::from(diagonal) % 128];
            }
            pairs += u64::from((all & !clashes).count_ones());
        }
    }
    pairs.into()
}

/// The terms with one set of rows B, and one parity for the columns C.
#[derive(Clone, Copy)]
struct RecountTask {
    b: WhiteLines,
    c_parity: Parity,
}

impl RecountTask {
    /// The weighted sum of the task's terms.
    fn sum(self, open: &Open, terms: &Terms, stop: &Stop) -> Option<u128> {
        let Self { b, c_parity } = self;
        let all_a = WhiteLines::all(terms.class, b.parity.other(), &terms.a);
        let all_c = WhiteLines::all(terms.class, c_parity, &terms.c);
        let all_d = WhiteLines::all(terms.class, c_parity.other(), &terms.d);
        let rival = |lines: WhiteLines| Rivals::new(lines.necklace, &terms.a);

        let white_in_b = map_until_stopped(&all_d, stop, |d| group(open, Color::White, b, d))?;
        let black_in_b = map_until_stopped(&all_c, stop, |c| group(open, Color::Black, b, c))?;
        let mut sum = 0;
        for a in all_a {
            let sliced = |color, columns| slice(group(open, color, a, columns));
            let white_in_a = map_until_stopped(&all_c, stop, |c| sliced(Color::White, c))?;
            let black_in_a = map_until_stopped(&all_d, stop, |d| sliced(Color::Black, d))?;
            for (at_c, &c) in all_c.iter().enumerate() {
                for (at_d, &d) in all_d.iter().enumerate() {
                    stop.check()?;
                    let weight = rival(b).and(rival(c)).and(rival(d)).weight(a.necklace);
                    if weight > 0 {
                        let white = tally(&white_in_a[at_c], &white_in_b[at_d]);
                        let black = tally(&black_in_a[at_d], &black_in_b[at_c]);
                        sum += u128::from(weight) * white * black;
                    }
                }
            }
        }
        Some(sum)
    }
}

/// Applies `work` to each set of columns, or gives `None` once a stop is requested.
fn map_until_stopped<T>(
    column_sets: &[WhiteLines],
    stop: &Stop,
    work: impl Fn(WhiteLines) -> T,
) -> Option<Vec<T>> {
    let mut results = Vec::new();
    for &columns in column_sets {
        stop.check()?;
        results.push(work(columns));
    }
    Some(results)
}

/// Makes a task for each set of B, with each choice of parities for the rows A and the columns C.
pub fn tasks(open: Open, terms: Terms, stop: &Stop) -> Tasks<'_> {
    let class = terms.class;
    let mut tasks = Vec::new();
    for a_parity in class.parities() {
        for c_parity in class.parities() {
            for b in WhiteLines::all(class, a_parity.other(), &terms.b) {
                tasks.push(RecountTask { b, c_parity });
            }
        }
    }
    Tasks::new(tasks.len(), move |task| {
        let sum = tasks[task].sum(&open, &terms, stop)?;
        Some(Subtotal { sum, steps: 0 })
    })
}
