//! For each two rows of the listed half, and each two picks in them, the slots of one block that
//! fit those two queens. So each byte of a placement's picks indexes one table.

use super::block::{Block, WORDS};
use super::candidates::Candidates;
use crate::board::{bits, low_bits};
use crate::engine::color_split::half::{Both, DIAGONALS, Half};
use crate::engine::color_split::numbering::lines::MAX_LINES;
use crate::simd::{Aligned, Lanes, Line, Pieces, Vectorized};

/// A half has at most 13 rows, since `can_fit` allows at most 25 queens on one color.
pub(super) const MAX_TABLES: usize = 7;
/// The spare entries shift each table onto other cache sets than the one before.
const TABLE_LEN: usize = 256 + 5;
/// An offset counts in eighths of an entry, so that scaling it to an address costs no instruction.
const OFFSET_SHIFT: u32 = 3;
/// Room for an entry at any offset, so that no look-up needs a check.
const ROOM: usize = MAX_TABLES * TABLE_LEN * WORDS + (2 << u16::BITS);

pub(super) struct Tables {
    words: Aligned,
    /// How many the listed half needs.
    pub count: usize,
    /// For each candidate, the offsets of its entries: four, or eight if there are more tables.
    offsets: Aligned,
    /// The picks of the candidates, where each has two words of them.
    wide_picks: Vec<[u32; 2]>,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            words: Aligned::zeros(ROOM),
            count: 0,
            offsets: Aligned::default(),
            wide_picks: Vec::new(),
        }
    }
}

/// Calls a function with the number of tables and of offsets as constants, which unrolls its look-ups.
macro_rules! with_table_count {
    ($tables:expr, $function:ident $arguments:tt) => {
        match $tables.count {
            2 => $function::<_, 2, 4> $arguments,
            3 => $function::<_, 3, 4> $arguments,
            4 => $function::<_, 4, 4> $arguments,
            5 => $function::<_, 5, 8> $arguments,
            _ => $function::<_, MAX_TABLES, 8> $arguments,
        }
    };
}
pub(super) use with_table_count;

/// The offsets of a candidate that has no hits. A spare entry always stays empty.
pub(super) const fn no_hits<const LEN: usize>() -> [u16; LEN] {
    let mut offsets = [0; LEN];
    offsets[cfg!(target_endian = "big") as usize] = 256 << OFFSET_SHIFT;
    offsets
}

pub(super) struct Lookups<'a, const TABLES: usize, const LEN: usize> {
    pub entries: Entries<'a, TABLES>,
    /// The offsets of each. They run on past the last.
    pub candidates: &'a [[u16; LEN]],
}

impl Tables {
    #[inline(always)]
    pub fn lookups<const TABLES: usize, const LEN: usize>(&self) -> Lookups<'_, TABLES, LEN> {
        let entries = Entries(self.words.first_chunk().expect("it was made so long"));
        Lookups { entries, candidates: bytemuck::cast_slice(&self.offsets).as_chunks().0 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entries<'a, const TABLES: usize>(&'a [u32; ROOM]);

impl<const TABLES: usize> Entries<'_, TABLES> {
    /// One vector, from word `at` on, of the slots that fit a candidate.
    #[inline(always)]
    pub fn hits<L: Lanes, const LEN: usize>(
        self,
        lanes: L,
        offsets: &[u16; LEN],
        at: usize,
    ) -> L::Vector {
        let mut hits = lanes.splat(u32::MAX);
        for table in 0..TABLES {
            // As halves in memory, each offset is one load. Indexing by eighths, in place of a shift,
            // keeps the compiler from working out the addresses in a vector.
            let offset = offsets[table ^ usize::from(cfg!(target_endian = "big"))];
            let (eighths, _) = self.0[table * TABLE_LEN * WORDS + at..].as_chunks::<2>();
            hits = hits & lanes.load(eighths[usize::from(offset)..].as_flattened());
        }
        hits
    }
}

/// Fills just the entries that a candidate can look up: it takes none of the block's shared diagonals.
pub(super) struct Fill<'a> {
    pub tables: &'a mut Tables,
    pub block: &'a Block,
    pub half: &'a Half,
    pub candidates: &'a Candidates,
}

impl Vectorized for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (
            Self { tables: Tables { words, count, offsets, wide_picks }, block, half, candidates },
            lanes,
        ) = (self, lanes.wide());
        *count = match half.rows.len().div_ceil(2) {
            needed @ ..=5 => needed.max(2),
            _ => MAX_TABLES,
        };
        find_offsets(lanes, candidates, wide_picks, offsets);
        let lines: &mut [Line] =
            bytemuck::cast_slice_mut(&mut words[..MAX_TABLES * TABLE_LEN * WORDS]);
        let mut pairs_of_rows = half.rows.chunks(2);
        for table in &mut lines.as_chunks_mut::<TABLE_LEN>().0[..*count] {
            let Some(rows) = pairs_of_rows.next() else {
                // Rows that the half lacks have pick 0, and rule out nothing.
                table[0] = block.filled;
                continue;
            };
            // No placement has the same pick twice, so those entries can hold the first row by itself.
            let (first_row, stride) =
                (Row::new(block, half, rows[0]), if rows.len() == 2 { MAX_LINES + 1 } else { 1 });
            for first in bits(first_row.picks) {
                table[first % MAX_LINES * stride] = first_row.fits(lanes, first);
            }
            let Some(&second_row) = rows.get(1) else { continue };
            let second_row = Row::new(block, half, second_row);
            for second in bits(second_row.picks).map(|second| second % MAX_LINES) {
                let fits = second_row.fits(lanes, second);
                for first in bits(first_row.picks & !(1 << second)).map(|first| first % MAX_LINES) {
                    for at in (0..WORDS).step_by(<L::Wide as Lanes>::WIDTH) {
                        let both = lanes.load(&table[first * (MAX_LINES + 1)].0[at..])
                            & lanes.load(&fits.0[at..]);
                        lanes.store(&mut table[MAX_LINES * second + first].0[at..], both);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn find_offsets<L: Pieces>(
    lanes: L,
    candidates: &Candidates,
    wide: &mut Vec<[u32; 2]>,
    offsets: &mut Aligned,
) {
    let mut picks = candidates.picks(0);
    if candidates.is_wide {
        wide.clear();
        wide.extend(picks.iter().zip(candidates.picks(1)).map(|(&first, &second)| [first, second]));
        picks = wide.as_flattened();
    }
    offsets.make_room(2 * picks.len());
    for (offsets, picks) in offsets.chunks_exact_mut(L::WIDTH).zip(picks.chunks_exact(L::WIDTH / 2))
    {
        lanes.store(offsets, lanes.load_bytes(picks) << lanes.splat(OFFSET_SHIFT));
    }
}

/// A row of the listed half, as a block sees it.
struct Row<'a> {
    block: &'a Block,
    /// The diagonals of pick 0. With each pick the rising one goes up, and the falling one down.
    first: Both<usize>,
    /// Those that a candidate can have.
    picks: u32,
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn new(block: &'a Block, half: &Half, row: usize) -> Self {
        let (first, Both { rising, falling }) = (half.diagonals(row, 0), block.filtered);
        let blocked =
            rising >> first.rising | (falling << (DIAGONALS - 1 - first.falling)).reverse_bits();
        Self { block, first, picks: low_bits(half.picks().end) & !blocked }
    }

    /// The slots that fit a queen.
    #[inline(always)]
    fn fits<L: Lanes>(&self, lanes: L, pick: usize) -> Line {
        let (Both { rising, falling }, mut fits) = (&self.block.takers, Line::default());
        let rising = &rising[(self.first.rising + pick) % DIAGONALS];
        let falling = &falling[self.first.falling.wrapping_sub(pick) % DIAGONALS];
        for at in (0..WORDS).step_by(L::WIDTH) {
            let attacked = lanes.load(&rising.0[at..]) | lanes.load(&falling.0[at..]);
            lanes.store(&mut fits.0[at..], attacked ^ lanes.splat(u32::MAX));
        }
        fits
    }
}
