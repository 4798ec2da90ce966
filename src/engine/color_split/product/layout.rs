//! Which of white's tallies goes with which of black's, as far as the columns decide it. That is
//! the same for all the rows of a unit, so it is worked out once.

use crate::engine::color_split::join::{PIECE_CELLS, SPAN};
use crate::engine::color_split::numbering::terms::{Necklace, Rivals};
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
    /// It starts and ends with a whole piece of cells.
    pub listed: Range<usize>,
    pub first: usize,
}

/// The ways to lay a few necklaces C and D on the board.
pub(super) struct Patch {
    /// For each color, a window on each of its grids.
    pub windows: [Vec<Window>; 2],
    /// For each way, the numbers of its white and its black shape. Those of equal weight are together.
    pub ways: Vec<(Rivals, Vec<[u16; 2]>)>,
}

pub struct ProductLayout {
    pub(super) patches: Vec<Patch>,
}

impl ProductLayout {
    pub fn new(scope: &UnitScope) -> Self {
        let class = scope.terms.class;
        let cut = |list: &[Necklace], parity| -> Vec<Range<usize>> {
            let sets = list
                .iter()
                .map(|necklace| class.rotations(parity, necklace.set).count());
            let len = PATCH_SETS / sets.max().unwrap_or(1);
            (0..list.len())
                .step_by(len)
                .map(|first| first..list.len().min(first + len))
                .collect()
        };
        let (c, d) = (
            cut(&scope.terms.c, class.parity),
            cut(&scope.terms.d, class.parity.other()),
        );
        Self {
            patches: c
                .iter()
                .flat_map(|c| d.iter().map(move |d| Patch::new(scope, c, d)))
                .collect(),
        }
    }
}

impl Patch {
    fn new(scope: &UnitScope, c: &Range<usize>, d: &Range<usize>) -> Self {
        let [white, black] = &scope.columns.of;
        let windows = [windows(&white.grids, c, d), windows(&black.grids, d, c)];
        let number = |color: usize,
                      ShapeIndex {
                          grid,
                          sliced,
                          listed,
                      }| {
            let window: &Window = &windows[color][grid];
            let row = (sliced - window.sliced.start) * window.listed.len();
            ((window.first + row + listed - window.listed.start) * STRIDE) as u16
        };
        let (terms, mut ways) = (&scope.terms, Vec::<(Rivals, Vec<_>)>::new());
        for &c in &terms.c[c.clone()] {
            for &d in &terms.d[d.clone()] {
                let rivals = Rivals::new(c, &terms.a).and(Rivals::new(d, &terms.a));
                let at = ways
                    .iter()
                    .rposition(|&(each, _)| each == rivals)
                    .unwrap_or_else(|| {
                        ways.push((rivals, Vec::new()));
                        ways.len() - 1
                    });
                let ways = &mut ways[at].1;
                scope.columns.visit([c, d], |[white, black]| {
                    ways.push([number(0, white), number(1, black)])
                });
            }
        }
        Self { windows, ways }
    }
}

/// The windows on the sets of some sliced necklaces and some listed ones.
fn windows(grids: &[Grid], sliced: &Range<usize>, listed: &Range<usize>) -> Vec<Window> {
    let mut next = 0;
    let window = |grid: &Grid| {
        let (sliced, Range { start, end }) = (grid.sliced.of(sliced), grid.listed.of(listed));
        let listed = start - start % PIECE_CELLS..end.next_multiple_of(PIECE_CELLS);
        let first = next;
        next += sliced.len() * listed.len();
        Window {
            sliced,
            listed,
            first,
        }
    };
    grids.iter().map(window).collect()
}
