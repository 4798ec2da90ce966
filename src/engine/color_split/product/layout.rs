//! Which of white's tallies goes with which of black's, as far as the columns decide it. That is
//! the same for all the rows of a unit, so it is worked out once.

use crate::engine::color_split::join::{PIECE_CELLS, SPAN};
use crate::engine::color_split::numbering::lines::{Color, Parity};
use crate::engine::color_split::numbering::terms::{Class, Necklace, Rivals};
use crate::engine::color_split::scope::UnitScope;
use crate::engine::color_split::shapes::{Grid, ShapeIndex};
use crate::engine::color_split::tuning::PATCH_SETS;
use std::ops::Range;

/// The most shapes of one color that a patch can have, with two grids and rounding at both ends.
const MAX_SHAPES: usize = 2 * PATCH_SETS * (PATCH_SETS + 2 * PIECE_CELLS);
/// A shape's number is kept times this, so that scaling it to an address costs no instruction.
pub(super) const STRIDE: usize = 8;
const _: () = assert!(MAX_SHAPES * STRIDE <= 1 << u16::BITS && PATCH_SETS <= SPAN);

/// The part of a grid that a patch needs. Its shapes are numbered from `first`, a sliced set at a time.
pub(super) struct Window {
    pub sliced: Range<usize>,
    /// The listed sets, rounded out to whole pieces of cells.
    pub listed: Range<usize>,
    pub first: usize,
}

impl Window {
    /// The number of a shape in this window, times [`STRIDE`].
    fn number_of(&self, shape: ShapeIndex) -> u16 {
        let row = (shape.sliced - self.sliced.start) * self.listed.len();
        let column = shape.listed - self.listed.start;
        ((self.first + row + column) * STRIDE) as u16
    }
}

/// The arrangements of columns in a patch that weigh the same.
pub(super) struct ColumnArrangements {
    /// The necklaces C and D, as far as a weight depends on them.
    pub rivals: Rivals,
    /// For each arrangement, the numbers of its white and its black shape.
    pub shapes: Vec<[u16; 2]>,
}

/// The arrangements of a few necklaces C and D, whose shapes fit in the cache together.
pub(super) struct Patch {
    /// For each color, a window on each of its grids.
    pub windows: [Vec<Window>; 2],
    pub by_weight: Vec<ColumnArrangements>,
}

/// All the arrangements of a unit's columns, cut into patches.
pub struct ProductLayout {
    pub(super) patches: Vec<Patch>,
}

impl ProductLayout {
    pub fn new(scope: &UnitScope) -> Self {
        let class = scope.terms.class;
        let c_runs = cut(&scope.terms.c, class, class.parity);
        let d_runs = cut(&scope.terms.d, class, class.parity.other());
        let mut patches = Vec::new();
        for c in &c_runs {
            for d in &d_runs {
                patches.push(Patch::new(scope, c, d));
            }
        }
        Self { patches }
    }
}

/// Cuts a list of necklaces into runs that have at most `PATCH_SETS` sets.
fn cut(list: &[Necklace], class: Class, parity: Parity) -> Vec<Range<usize>> {
    let sets_of = |necklace: &Necklace| class.rotations(parity, necklace.set).count();
    let most_sets = list.iter().map(sets_of).max().unwrap_or(1);
    let len = PATCH_SETS / most_sets;
    let run = |first| first..list.len().min(first + len);
    (0..list.len()).step_by(len).map(run).collect()
}

impl Patch {
    /// The patch of the necklaces C and D with these indices.
    fn new(scope: &UnitScope, c: &Range<usize>, d: &Range<usize>) -> Self {
        let terms = &scope.terms;
        let [white, black] = &scope.columns.of;
        let windows = [windows(&white.grids, c, d), windows(&black.grids, d, c)];
        let number =
            |color: Color, shape: ShapeIndex| windows[color as usize][shape.grid].number_of(shape);
        let mut by_weight = Vec::<ColumnArrangements>::new();
        for &c in &terms.c[c.clone()] {
            for &d in &terms.d[d.clone()] {
                let rivals = Rivals::new(c, &terms.a).and(Rivals::new(d, &terms.a));
                let known = by_weight.iter().rposition(|each| each.rivals == rivals);
                let at = known.unwrap_or(by_weight.len());
                if known.is_none() {
                    by_weight.push(ColumnArrangements {
                        rivals,
                        shapes: Vec::new(),
                    });
                }
                let shapes = &mut by_weight[at].shapes;
                scope.columns.visit([c, d], |[white, black]| {
                    shapes.push([number(Color::White, white), number(Color::Black, black)]);
                });
            }
        }
        Self { windows, by_weight }
    }
}

/// The windows on the sets of some sliced necklaces and some listed ones.
fn windows(grids: &[Grid], sliced: &Range<usize>, listed: &Range<usize>) -> Vec<Window> {
    let mut windows = Vec::new();
    let mut first = 0;
    for grid in grids {
        let sliced = grid.sliced.of(sliced);
        let Range { start, end } = grid.listed.of(listed);
        let listed = start - start % PIECE_CELLS..end.next_multiple_of(PIECE_CELLS);
        let shapes = sliced.len() * listed.len();
        windows.push(Window {
            sliced,
            listed,
            first,
        });
        first += shapes;
    }
    windows
}
