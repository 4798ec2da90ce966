//! The look-up tables of one block, which both ways of tallying read.
//!
//! There is a table for each two rows of the listed half. For each two picks in those rows, it has
//! the slots that fit both queens. So each byte of a placement's picks indexes one table.

use super::block::{Block, WORDS};
use crate::board::{bits, low_bits};
use crate::engine::color_split::half::{Both, DIAGONALS, Half, Taken};
use crate::engine::color_split::numbering::lines::MAX_LINES;
use crate::simd::{Lanes, Line, Vectorized};

/// A half has at most 13 rows, since `can_fit` allows at most 25 queens on one color.
pub(super) const MAX_TABLES: usize = 7;
/// The spare entries shift each table onto other cache sets than the one before.
const TABLE_LEN: usize = 256 + 5;

#[derive(bytemuck::Zeroable)]
pub(super) struct Tables {
    entries: [[Line; TABLE_LEN]; MAX_TABLES],
    /// How many tables the listed half needs.
    pub count: usize,
}

/// Calls a function with the number of tables as a constant, which unrolls its look-ups.
macro_rules! with_table_count {
    ($tables:expr, $function:ident $(::<$more:ident>)? ($($argument:expr),*)) => {
        match $tables.count {
            2 => $function::<_, 2 $(, $more)?>($($argument),*),
            3 => $function::<_, 3 $(, $more)?>($($argument),*),
            4 => $function::<_, 4 $(, $more)?>($($argument),*),
            5 => $function::<_, 5 $(, $more)?>($($argument),*),
            _ => $function::<_, MAX_TABLES $(, $more)?>($($argument),*),
        }
    };
}
pub(super) use with_table_count;

impl Tables {
    /// One vector, from word `at` on, of the slots that fit a candidate with these picks.
    #[inline(always)]
    pub fn hits<L: Lanes, const TABLES: usize>(
        &self,
        lanes: L,
        picks: [u32; 2],
        at: usize,
    ) -> L::Vector {
        let mut hits = lanes.splat(u32::MAX);
        for (number, table) in self.entries[..TABLES].iter().enumerate() {
            let entry = picks[number / 4] >> (number % 4 * 8) & 0xff;
            hits = hits & lanes.load(&table[entry as usize].0[at..]);
        }
        hits
    }
}

/// Fills just the entries that a candidate can look up: it takes none of the block's shared diagonals.
pub(super) struct Fill<'a> {
    pub tables: &'a mut Tables,
    pub block: &'a Block,
    /// The diagonals that all the block's placements take.
    pub filtered: Taken,
    pub half: &'a Half,
}

impl Vectorized for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let lanes = lanes.wide();
        let Self {
            tables: Tables { entries, count },
            block,
            filtered,
            half,
        } = self;
        *count = match half.rows.len().div_ceil(2) {
            needed @ ..=5 => needed.max(2),
            _ => MAX_TABLES,
        };
        let mut pairs_of_rows = half.rows.chunks(2);
        for table in &mut entries[..*count] {
            match *pairs_of_rows.next().unwrap_or_default() {
                [first, second] => {
                    let first = ListedRow::new(block, filtered, half, first);
                    let second = ListedRow::new(block, filtered, half, second);
                    fill_pairs(lanes, table, first, second);
                }
                [only] => {
                    let row = ListedRow::new(block, filtered, half, only);
                    for pick in bits(row.picks) {
                        table[pick] = row.fits(lanes, pick);
                    }
                }
                // Rows that the half lacks have pick 0, and rule out nothing.
                _ => table[0] = block.filled,
            }
        }
    }
}

/// Fills the table of two rows. It takes the first row's picks a few at a time, so that their
/// bitmaps stay in registers.
#[inline(always)]
fn fill_pairs<L: Lanes>(
    lanes: L,
    table: &mut [Line; TABLE_LEN],
    mut first: ListedRow,
    second: ListedRow,
) {
    while first.picks != 0 {
        let mut few = [(0, Line::default()); 4];
        let few = &mut few[..if L::WIDTH < 8 { 2 } else { 4 }];
        for (pick, fits) in &mut *few {
            // If the picks run out, it fills entries that nobody reads.
            *pick = (first.picks.trailing_zeros() as usize) % MAX_LINES;
            *fits = first.fits(lanes, *pick);
            first.picks &= first.picks.wrapping_sub(1);
        }
        for second_pick in bits(second.picks).map(|pick| pick % MAX_LINES) {
            let second_fits = second.fits(lanes, second_pick);
            for (first_pick, first_fits) in &*few {
                let entry = &mut table[MAX_LINES * second_pick + first_pick];
                for at in (0..WORDS).step_by(L::WIDTH) {
                    let both = lanes.load(&first_fits.0[at..]) & lanes.load(&second_fits.0[at..]);
                    lanes.store(&mut entry.0[at..], both);
                }
            }
        }
    }
}

/// A row of the listed half, as a block sees it.
struct ListedRow<'a> {
    block: &'a Block,
    /// The diagonals of pick 0. With each pick the rising one goes up, and the falling one down.
    first: Both<usize>,
    /// The picks that a candidate can have.
    picks: u32,
}

impl<'a> ListedRow<'a> {
    #[inline(always)]
    fn new(block: &'a Block, filtered: Taken, half: &Half, row: usize) -> Self {
        let first = half.diagonals(row, 0);
        let on_rising = filtered.rising >> first.rising;
        let on_falling = (filtered.falling << (DIAGONALS - 1 - first.falling)).reverse_bits();
        let blocked = on_rising | on_falling;
        Self {
            block,
            first,
            picks: low_bits(half.picks().end) & !blocked,
        }
    }

    /// The slots that fit a queen.
    #[inline(always)]
    fn fits<L: Lanes>(&self, lanes: L, pick: usize) -> Line {
        let rising = &self.block.rising[(self.first.rising + pick) % DIAGONALS];
        let falling = &self.block.falling[self.first.falling.wrapping_sub(pick) % DIAGONALS];
        let mut fits = Line::default();
        for at in (0..WORDS).step_by(L::WIDTH) {
            let attacked = lanes.load(&rising.0[at..]) | lanes.load(&falling.0[at..]);
            lanes.store(&mut fits.0[at..], attacked ^ lanes.splat(u32::MAX));
        }
        fits
    }
}
