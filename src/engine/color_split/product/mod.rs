//! Multiplying white's tallies by black's, for one necklace B. Plainly:
//!
//! ```text
//! for each way r to lay A and B on the board:
//!     for each way k to lay C and D:
//!         sum += weight × white[white's shape in r][white's shape in k]
//!                       × black[black's shape in r][black's shape in k]
//! ```
//!
//! Three things make that fast.
//!
//! 1. Laying out (`layout`). The ways k are the same for every r, so their shapes are found once
//!    for a unit. They are cut into patches that fit in the cache, and sorted by weight.
//! 2. Transposing (`transpose`). The shapes of neighboring k lie anywhere, so a vector runs along
//!    the ways r. The tallies of 32 of those are gathered into one line for each shape of a patch.
//! 3. Multiplying in 16 bits (`Multiply`). Each k is then two loads and one multiplication, for 32
//!    terms. Where a tally is too large for that, `RowArrangement::sum_in_full` does it plainly.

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
use layout::{Patch, STRIDE, Window};
use std::array::from_fn;

/// The words from one stride to the next.
const STRIDE_WORDS: usize = MAX_WIDTH / STRIDE;
/// Room for a line at any 16-bit number of strides, so that no look-up needs a check.
const ROOM: usize = (STRIDE_WORDS << u16::BITS) + MAX_WIDTH;

/// A shape of a color's rows, with one grid of its columns.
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
    /// For each color and grid of columns.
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

    /// The weighted sum. `tallies` gives those of a quarter and a set of its listed rows.
    pub fn sum<'a>(
        &mut self,
        scope: &UnitScope,
        layout: &ProductLayout,
        b: usize,
        tallies: impl Fn(Quarter, usize) -> &'a Tallies,
        Context { backend, stop, .. }: Context,
    ) -> Option<u128> {
        let (b, mut total) = (scope.terms.b[b], 0);
        let (ways, rival) = (ways(scope, b, tallies), Rivals::new(b, &scope.terms.a));
        for ways in ways.chunks(2 * MAX_WIDTH) {
            let mut sources = ways.iter().flat_map(|way| way.sources.as_flattened());
            let has_excess = sources.any(|source| source.tallies.has_excess());
            let backend = if ways.len() <= MAX_WIDTH {
                backend.narrower()
            } else {
                backend
            };
            for patch in &layout.patches {
                stop.check()?;
                total += if has_excess {
                    ways.iter().map(|way| way.sum_in_full(patch, rival)).sum()
                } else {
                    backend.dispatch(Multiply {
                        ways,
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

fn ways<'a>(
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
    let mut ways = Vec::new();
    for &a in scope.terms.a.iter().filter(|a| a.rank <= b.rank) {
        scope.rows.visit([a, b], |places| {
            let of_color = |color| from_fn(|grid| source(color, places[color as usize], grid));
            ways.push(RowArrangement {
                a,
                sources: COLORS.map(of_color),
            });
        });
    }
    ways
}

impl RowArrangement<'_> {
    /// The weighted sum over a patch, term by term, for tallies of any size.
    fn sum_in_full(&self, patch: &Patch, rival: Rivals) -> u128 {
        let [white, black] = [0, 1].map(|color| {
            let mut shapes = Vec::new();
            for (window, source) in patch.windows[color].iter().zip(self.sources[color]) {
                for group in window.sliced.clone().map(|set| source.first_group + set) {
                    shapes.extend(
                        window
                            .listed
                            .clone()
                            .map(|set| source.tallies.get(group, set)),
                    );
                }
            }
            shapes
        });
        let tally = |shapes: &[u64], at: u16| u128::from(shapes[usize::from(at) / STRIDE]);
        let product = |&[one, other]: &[u16; 2]| tally(&white, one) * tally(&black, other);
        let weighted = patch.ways.iter().map(|(rivals, ways)| {
            u128::from(rivals.and(rival).weight(self.a)) * ways.iter().map(product).sum::<u128>()
        });
        weighted.sum()
    }
}

/// The weighted sum over a patch, for up to one way in each half of a line's lanes.
struct Multiply<'a> {
    ways: &'a [RowArrangement<'a>],
    patch: &'a Patch,
    /// The necklace B.
    rival: Rivals,
    lines: &'a mut [Buffer<u32>; 2],
}

impl Vectorized for Multiply<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u128 {
        let (
            Self {
                ways,
                patch,
                rival,
                lines,
            },
            lanes,
        ) = (self, lanes.wide());
        let width = <L::Wide as Lanes>::WIDTH;
        for (color, lines) in lines.iter_mut().enumerate() {
            for (grid, window) in patch.windows[color].iter().enumerate() {
                let sources = from_fn(|way| ways[way.min(ways.len() - 1)].sources[color][grid]);
                transpose(lanes, &sources, ways.len(), window, lines);
            }
        }
        let (white, black) = (&lines[0][..ROOM], &lines[1][..ROOM]);
        let mut total = 0;
        for (rivals, columns) in &patch.ways {
            let rivals = rivals.and(rival);
            let mut weights = [0; 2 * MAX_WIDTH];
            weights
                .iter_mut()
                .zip(ways)
                .for_each(|(weight, way)| *weight = rivals.weight(way.a));
            // A lane adds up its two products. If their weights differ, it takes one at a time.
            let share_weights = weights[..ways.len()]
                .chunks(2)
                .all(|two| matches!(two, [x, y] if x == y));
            let passes: &[u32] = if share_weights {
                &[u32::MAX]
            } else {
                &[0xffff, 0xffff << 16]
            };
            for (first, weights) in (0..MAX_WIDTH)
                .step_by(width)
                .zip(weights[..ways.len()].chunks(2 * width))
            {
                for (pass, &halves) in passes.iter().enumerate() {
                    // A patch has under 2^16 ways, so neither the low halves nor the high ones overflow.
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

/// Fills the lines of a window's shapes, each with its cell from each source. Only so many `ways` matter.
#[inline(always)]
fn transpose<L: Pieces>(
    lanes: L,
    sources: &[Source; 2 * MAX_WIDTH],
    ways: usize,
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
        for first in (0..ways.div_ceil(2)).step_by(L::WIDTH) {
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
