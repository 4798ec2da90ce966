//! Multiplying white's tallies by black's, for one necklace B. `unit` calls this once that
//! necklace's joins have ended. An arrangement is a way to lay two necklaces on the board. Plainly:
//!
//! ```text
//! for each arrangement r of the rows A and B:
//!     for each arrangement k of the columns C and D:
//!         sum += weight × white[white's shape in r][white's shape in k]
//!                       × black[black's shape in r][black's shape in k]
//! ```
//!
//! Three things make that fast.
//!
//! 1. Laying out (`layout`). The k are the same for every r, so their shapes are found once
//!    for a unit. They are cut into patches that fit in the cache, and sorted by weight.
//! 2. Transposing (`transpose`). The shapes of neighboring k lie anywhere, so a vector runs along
//!    the r. The tallies of 32 of those are gathered into one line for each shape of a patch.
//! 3. Multiplying in 16 bits (`Multiply`). Each k is then two loads and one multiplication, for 32
//!    terms. Where a tally is too large for that, `sum_in_full` does it plainly.

mod layout;

pub(super) use layout::ProductLayout;

use super::context::Context;
use super::join::{PIECE_CELLS, SLAB, SPAN, STRIP_PIECES, Tallies};
use super::numbering::lines::{COLORS, Color};
use super::numbering::terms::{Necklace, Rivals};
use super::scope::{Quarter, Side, UnitScope};
use super::shapes::ShapeIndex;
use crate::buffer::{Buffer, BufferPool};
use crate::simd::{Lanes, MAX_WIDTH, Pieces, Vectorized};
use layout::{ColumnArrangements, Patch, STRIDE, Window};
use std::array::from_fn;

/// The words from one stride to the next.
const STRIDE_WORDS: usize = MAX_WIDTH / STRIDE;
/// Room for a line at any 16-bit number of strides, so that no look-up needs a check.
const ROOM: usize = (STRIDE_WORDS << u16::BITS) + MAX_WIDTH;

/// Where to find the tallies of one shape of a color's rows, with one grid of its columns.
#[derive(Clone, Copy)]
struct Source<'a> {
    tallies: &'a Tallies,
    /// The sliced group of the grid's first sliced set.
    first_group: usize,
}

/// A way to lay A and B on the board.
#[derive(Clone, Copy)]
struct RowArrangement<'a> {
    a: Necklace,
    /// The tallies for each color and each grid of its columns.
    sources: [[Source<'a>; 2]; 2],
}

/// The memory that a thread's products reuse: for each color, a line for each shape of a patch.
pub(super) struct Products([Buffer<u32>; 2]);

impl Products {
    pub const BYTES: usize = 2 * ROOM * size_of::<u32>();

    pub fn new(pool: &BufferPool) -> Option<Self> {
        Some(Self([
            Buffer::sparse(ROOM, pool)?,
            Buffer::sparse(ROOM, pool)?,
        ]))
    }

    /// The weighted sum of the terms with the unit's `b`th necklace B. `tallies` gives the result
    /// of the join for a quarter and a set of its listed rows.
    pub fn sum<'a>(
        &mut self,
        scope: &UnitScope,
        layout: &ProductLayout,
        b: usize,
        tallies: impl Fn(Quarter, usize) -> &'a Tallies,
        Context { backend, stop, .. }: Context,
    ) -> Option<u128> {
        let b = scope.terms.b[b];
        let rival = Rivals::new(b, &scope.terms.a);
        let arrangements = row_arrangements(scope, b, tallies);
        let mut total = 0;
        for arrangements in arrangements.chunks(2 * MAX_WIDTH) {
            let mut sources = arrangements
                .iter()
                .flat_map(|arrangement| arrangement.sources.as_flattened());
            let has_excess = sources.any(|source| source.tallies.has_excess());
            let backend = if arrangements.len() <= MAX_WIDTH {
                backend.narrower()
            } else {
                backend
            };
            for patch in &layout.patches {
                stop.check()?;
                total += if has_excess {
                    arrangements
                        .iter()
                        .map(|arrangement| arrangement.sum_in_full(patch, rival))
                        .sum()
                } else {
                    backend.dispatch(Multiply {
                        arrangements,
                        patch,
                        rival,
                        lines: &mut self.0,
                    })
                };
            }
        }
        Some(total)
    }
}

/// The arrangements of `b` with each necklace A that it does not outrank.
fn row_arrangements<'a>(
    scope: &UnitScope,
    b: Necklace,
    tallies: impl Fn(Quarter, usize) -> &'a Tallies,
) -> Vec<RowArrangement<'a>> {
    let grids = scope.columns.of[0].grids.len();
    let source = |color: Color, place: ShapeIndex, column_grid: usize| {
        let quarter = Quarter {
            color,
            row_grid: place.grid,
            column_grid: column_grid % grids,
        };
        let [_, columns] = scope.sets(quarter, Side::Sliced);
        Source {
            tallies: tallies(quarter, place.listed),
            first_group: place.sliced * columns.len(),
        }
    };
    let mut arrangements = Vec::new();
    for &a in scope.terms.a.iter().filter(|a| a.rank <= b.rank) {
        scope.rows.visit([a, b], |places| {
            let of_color = |color| from_fn(|grid| source(color, places[color as usize], grid));
            arrangements.push(RowArrangement {
                a,
                sources: COLORS.map(of_color),
            });
        });
    }
    arrangements
}

impl RowArrangement<'_> {
    /// The weighted sum over a patch, term by term, for tallies of any size.
    fn sum_in_full(&self, patch: &Patch, rival: Rivals) -> u128 {
        let [white, black] = COLORS.map(|color| self.tallies_in(patch, color));
        let tally = |tallies: &[u64], shape: u16| u128::from(tallies[usize::from(shape) / STRIDE]);
        let mut total = 0;
        for ColumnArrangements { rivals, shapes } in &patch.by_weight {
            let weight = u128::from(rivals.and(rival).weight(self.a));
            for &[white_shape, black_shape] in shapes {
                total += weight * tally(&white, white_shape) * tally(&black, black_shape);
            }
        }
        total
    }

    /// A color's tally with each shape of a patch, in the order of their numbers.
    fn tallies_in(&self, patch: &Patch, color: Color) -> Vec<u64> {
        let windows = &patch.windows[color as usize];
        let mut tallies = Vec::new();
        for (window, source) in windows.iter().zip(self.sources[color as usize]) {
            for sliced in window.sliced.clone() {
                for listed in window.listed.clone() {
                    tallies.push(source.tallies.get(source.first_group + sliced, listed));
                }
            }
        }
        tallies
    }
}

/// The weighted sum over a patch, for up to 32 arrangements of the rows: one in each 16 bits of a
/// line.
struct Multiply<'a> {
    arrangements: &'a [RowArrangement<'a>],
    patch: &'a Patch,
    /// The necklace B.
    rival: Rivals,
    lines: &'a mut [Buffer<u32>; 2],
}

impl Vectorized for Multiply<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u128 {
        let Self {
            arrangements,
            patch,
            rival,
            lines,
        } = self;
        let lanes = lanes.wide();
        let width = <L::Wide as Lanes>::WIDTH;
        for (color, lines) in lines.iter_mut().enumerate() {
            for (grid, window) in patch.windows[color].iter().enumerate() {
                let sources = from_fn(|arrangement| {
                    arrangements[arrangement.min(arrangements.len() - 1)].sources[color][grid]
                });
                transpose(lanes, &sources, arrangements.len(), window, lines);
            }
        }
        let (white, black) = (&lines[0][..ROOM], &lines[1][..ROOM]);
        let mut total = 0;
        for ColumnArrangements {
            rivals,
            shapes: columns,
        } in &patch.by_weight
        {
            let rivals = rivals.and(rival);
            let mut weights = [0; 2 * MAX_WIDTH];
            weights
                .iter_mut()
                .zip(arrangements)
                .for_each(|(weight, arrangement)| *weight = rivals.weight(arrangement.a));
            // A lane adds up its two products. If their weights differ, it takes one at a time.
            let share_weights = weights[..arrangements.len()]
                .chunks(2)
                .all(|two| matches!(two, [x, y] if x == y));
            let passes: &[u32] = if share_weights {
                &[u32::MAX]
            } else {
                &[0xffff, 0xffff << 16]
            };
            for (first, weights) in (0..MAX_WIDTH)
                .step_by(width)
                .zip(weights[..arrangements.len()].chunks(2 * width))
            {
                for (pass, &halves) in passes.iter().enumerate() {
                    // A patch has under 2^16 arrangements,
                    // so neither the low halves nor the high ones overflow.
                    let (mut wrapped, mut highs) = (lanes.splat(0), lanes.splat(0));
                    for shapes in columns {
                        let [one, other] = shapes.map(|at| usize::from(at) * STRIDE_WORDS + first);
                        let one = lanes.load(&white[one..]) & lanes.splat(halves);
                        let products = lanes.multiply_halves(one, lanes.load(&black[other..]));
                        wrapped = wrapped + products;
                        highs = highs + (products >> lanes.splat(16));
                    }
                    let mut sums = [[0; MAX_WIDTH]; 2];
                    lanes.store(&mut sums[0], wrapped - (highs << lanes.splat(16)));
                    lanes.store(&mut sums[1], highs);
                    for (lane, &weight) in weights.iter().skip(pass).step_by(2).enumerate() {
                        let sum = u64::from(sums[0][lane]) + (u64::from(sums[1][lane]) << 16);
                        total += u128::from(weight) * u128::from(sum);
                    }
                }
            }
        }
        total
    }
}

/// Fills the lines of a window's shapes, each with its cell from each source.
/// Only the first `arrangements` of the sources matter.
#[inline(always)]
fn transpose<L: Pieces>(
    lanes: L,
    sources: &[Source; 2 * MAX_WIDTH],
    arrangements: usize,
    window: &Window,
    lines: &mut [u32],
) {
    let Window {
        sliced,
        listed,
        first: first_shape,
    } = window;
    for slab in listed.start / SLAB..listed.end.div_ceil(SLAB) {
        let in_slab = listed.start.max(slab * SLAB)..listed.end.min((slab + 1) * SLAB);
        for first in (0..arrangements.div_ceil(2)).step_by(L::WIDTH) {
            let mut spans = [sources[0].tallies.pieces_from(0, 0); 2 * MAX_WIDTH];
            for (span, source) in spans.iter_mut().zip(&sources[2 * first..][..2 * L::WIDTH]) {
                *span = source
                    .tallies
                    .pieces_from(slab, source.first_group + sliced.start);
            }
            for set in 0..sliced.len() {
                for listed_set in in_slab.clone().step_by(PIECE_CELLS) {
                    let piece = set % SPAN * STRIP_PIECES + listed_set % SLAB / PIECE_CELLS;
                    let mut rows = [lanes.splat(0); PIECE_CELLS];
                    for (row, vector) in rows.iter_mut().enumerate() {
                        *vector =
                            lanes.load_pieces(from_fn(|at| &spans[at * PIECE_CELLS + row][piece]));
                    }
                    let shape = first_shape + set * listed.len() + listed_set - listed.start;
                    let lines = &mut lines[shape * MAX_WIDTH + first..][..PIECE_CELLS * MAX_WIDTH];
                    for (cell, vector) in lanes.transpose_halves(rows).into_iter().enumerate() {
                        lanes.store(&mut lines[cell * MAX_WIDTH..], vector);
                    }
                }
            }
        }
    }
}
