//! Sliding: where a color's tally in any term is found. Plainly:
//!
//! ```text
//! shape = the color, with its rows slid up and its columns slid left as far as they go
//! tally = the tally of that shape, which is joined only once
//! ```
//!
//! Three things make that fast. The rows and the columns slide apart from each other, and all here
//! holds for either.
//!
//! 1. Necklaces (`Sets`). Sliding only rotates a set, so a term's shapes have the same necklaces as
//!    the term. A unit numbers their sets, and needs no table but its own.
//! 2. Grids (`Shapes`). A join takes every mix of some sliced sets and some listed ones. The shapes
//!    are just two such grids, by the half that has the first line.
//! 3. Order (`BothShapes::visit`). Terms are visited as they slide, so most tallies are in the cache.

use super::numbering::lines::{Color, MAX_LINES, Parity, Set};
use super::numbering::terms::{Class, Necklace, Sliding};
use smallvec::SmallVec;
use std::ops::Range;

/// A color's rows, or its columns, as a set for each of its halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ColorLines {
    /// The parity of the sliced half's lines. The listed half has the other parity.
    pub parity: Parity,
    pub sliced: Set,
    pub listed: Set,
}

impl ColorLines {
    /// Slides the lines as far as they go. A color that slides has queens in both halves.
    fn shape(mut self, sliding: Sliding) -> Self {
        if sliding == Sliding::None {
            return self;
        }
        // Shifting both sets by one bit slides the color by two lines.
        let slides_by_two = (self.sliced | self.listed).trailing_zeros();
        self.sliced >>= slides_by_two;
        self.listed >>= slides_by_two;
        let even = if self.parity == Parity::Even {
            &mut self.sliced
        } else {
            &mut self.listed
        };
        if sliding == Sliding::ByOne && *even & 1 == 0 {
            // Line 1 becomes line 0, so the odd set is now even as it stands. Line 2 becomes line 1.
            *even >>= 1;
            self.parity = self.parity.other();
        }
        self
    }

    /// Black's lines, if these are white's. In the rows that A leaves, black has the columns that D
    /// leaves, so along the columns the halves trade places.
    #[inline]
    pub fn left_to_black(self, size: usize, axis: Axis) -> Self {
        let parity = self.parity;
        let front = Color::Black.share(size, parity, self.sliced);
        let back = Color::Black.share(size, parity.other(), self.listed);
        match axis {
            Axis::Rows => Self {
                parity,
                sliced: front,
                listed: back,
            },
            Axis::Columns => Self {
                parity: parity.other(),
                sliced: back,
                listed: front,
            },
        }
    }
}

/// Some of a color's sets on the lines of one parity, necklace after necklace.
pub(super) struct Sets {
    pub parity: Parity,
    pub sets: Vec<Set>,
    /// For each set, the index of its necklace.
    pub necklaces: Vec<usize>,
    /// For each set, its index among all the sets of the necklaces, kept or not.
    pub among_all: Vec<usize>,
    /// For each mask, its index in `sets`.
    indices: Vec<u16>,
}

impl Sets {
    /// Takes the sets that `color` has with the necklaces `white`, if `keep` accepts them.
    fn new(
        class: Class,
        color: Color,
        parity: Parity,
        white: &[Necklace],
        keep: fn(Set) -> bool,
    ) -> Self {
        let mut kept = Self {
            parity,
            sets: Vec::new(),
            necklaces: Vec::new(),
            among_all: Vec::new(),
            indices: vec![0; 1 << parity.count(class.size)],
        };
        let mut index_among_all = 0;
        for (necklace, white) in white.iter().enumerate() {
            let own = color.share(class.size, parity, white.set);
            for set in class.rotations(parity, own) {
                if keep(set) {
                    kept.indices[set as usize] = kept.sets.len() as u16;
                    kept.sets.push(set);
                    kept.necklaces.push(necklace);
                    kept.among_all.push(index_among_all);
                }
                index_among_all += 1;
            }
        }
        kept
    }

    pub fn len(&self) -> usize {
        self.sets.len()
    }

    #[inline]
    fn index_of(&self, set: Set) -> usize {
        let index = usize::from(self.indices[set as usize]);
        debug_assert_eq!(self.sets[index], set, "sliding never leaves a necklace");
        index
    }

    /// The indices of the sets of some necklaces.
    pub fn of(&self, necklaces: &Range<usize>) -> Range<usize> {
        let first = |necklace| self.necklaces.partition_point(|&each| each < necklace);
        first(necklaces.start)..first(necklaces.end)
    }
}

/// Shapes that a join can take: every mix of some sliced sets and some listed ones.
pub(super) struct Grid {
    pub sliced: Sets,
    pub listed: Sets,
}

/// Where a shape is: its grid, and the indices of its two sets there.
#[derive(Clone, Copy)]
pub(super) struct ShapeIndex {
    pub grid: usize,
    pub sliced: usize,
    pub listed: usize,
}

/// The shapes of one color's rows in a unit, or those of its columns.
pub(super) struct Shapes {
    sliding: Sliding,
    /// There is one grid without sliding. With sliding there are two, by the half that has the
    /// first line.
    pub grids: Vec<Grid>,
    /// The listed sets of all the grids.
    pub all_listed: Vec<Set>,
}

impl Shapes {
    /// `sliced` and `listed` are white's necklaces, and the sliced ones are on lines of `parity`.
    pub fn new(
        class: Class,
        color: Color,
        parity: Parity,
        [sliced, listed]: [&[Necklace]; 2],
    ) -> Self {
        let grid = |parity: Parity, keep_sliced, keep_listed| Grid {
            sliced: Sets::new(class, color, parity, sliced, keep_sliced),
            listed: Sets::new(class, color, parity.other(), listed, keep_listed),
        };
        // A grid chooses its sets by whether they have the first line of their parity.
        let any = |_| true;
        let first = |set| set & 1 == 1;
        let later = |set| set & 1 == 0;
        let grids = match class.sliding {
            Sliding::None => vec![grid(parity, any, any)],
            Sliding::ByTwo => vec![grid(parity, any, first), grid(parity, first, later)],
            Sliding::ByOne => vec![
                grid(Parity::Even, first, any),
                grid(Parity::Odd, any, first),
            ],
        };
        let all_listed = Sets::new(class, color, parity.other(), listed, any).sets;
        Self {
            sliding: class.sliding,
            grids,
            all_listed,
        }
    }

    /// Finds the shape that some lines slide to. The lines must have necklaces of the unit.
    #[inline]
    pub fn find(&self, lines: ColorLines) -> ShapeIndex {
        let ColorLines {
            parity,
            sliced,
            listed,
        } = lines.shape(self.sliding);
        let grid = match self.sliding {
            Sliding::None => 0,
            Sliding::ByTwo => usize::from(listed & 1 == 0),
            Sliding::ByOne => parity as usize,
        };
        let sets = &self.grids[grid];
        ShapeIndex {
            grid,
            sliced: sets.sliced.index_of(sliced),
            listed: sets.listed.index_of(listed),
        }
    }
}

/// The two ways in which a board's lines run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

/// Both colors' shapes along one axis.
pub(super) struct BothShapes {
    class: Class,
    axis: Axis,
    /// The shapes of each color, indexed by [`Color`].
    pub of: [Shapes; 2],
}

impl BothShapes {
    /// The front and back necklaces are A and B for the rows, and C and D for the columns.
    pub fn new(class: Class, axis: Axis, [front, back]: [&[Necklace]; 2]) -> Self {
        let black = match axis {
            Axis::Rows => Shapes::new(class, Color::Black, class.parity, [front, back]),
            Axis::Columns => Shapes::new(class, Color::Black, class.parity.other(), [back, front]),
        };
        Self {
            class,
            axis,
            of: [
                Shapes::new(class, Color::White, class.parity, [front, back]),
                black,
            ],
        }
    }

    /// For each way to lay two necklaces on the board, shows where each color's shape is. Plainly:
    ///
    /// ```text
    /// for each set of the front necklace, each set of the back one, and each parity of the front:
    ///     visit(white's shape, black's shape)
    /// ```
    ///
    /// But here the two necklaces turn together, so that most ways are the one before, slid up. The
    /// color that lacked the first line then keeps its shape, which is still in the cache.
    #[inline]
    pub fn visit(&self, [front, back]: [Necklace; 2], mut visit: impl FnMut([ShapeIndex; 2])) {
        let class = self.class;
        let [white_shapes, black_shapes] = &self.of;
        let sets = |parity, necklace: Necklace| -> SmallVec<[Set; MAX_LINES]> {
            class.rotations(parity, necklace.set).collect()
        };
        let fronts = sets(class.parity, front);
        let backs = sets(class.parity.other(), back);
        for head_start in 0..backs.len() {
            let turning_back = backs.iter().cycle().skip(head_start);
            for (turn, &listed) in (0..fronts.len()).zip(turning_back) {
                // Sliding by one line turns the front alone, and gives it the other parity.
                let turned_front = *fronts.get(turn + 1).unwrap_or(&fronts[0]);
                for (parity, sliced) in class.parities().zip([fronts[turn], turned_front]) {
                    let white = ColorLines {
                        parity,
                        sliced,
                        listed,
                    };
                    let black = white.left_to_black(class.size, self.axis);
                    visit([white_shapes.find(white), black_shapes.find(black)]);
                }
            }
        }
    }
}
