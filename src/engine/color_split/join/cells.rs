//! Where a batch counts its hits: a byte for each tally, so that all stay in the cache.
//!
//! A strip is the line of one sliced group with a slab of listed groups. Once a byte of it reaches
//! 128, it is drained into the tallies. So between drains, up to 128 can be added unchecked.
//!
//! Prefetching strips, using huge pages for them, or adding up the slots of one owner before they
//! are moved, each gains at most 3%.

use super::tallies::{self, SLAB, SPAN, Tallies, WideStrip};
use crate::buffer::{Buffer, BufferPool};
use crate::simd::{Lanes, Line, MAX_WIDTH, Pieces, Vectorized, prefetch};
use std::ops::Range;

/// The most groups in a batch, since a candidate has one byte for its group.
pub const BATCH: usize = 256;
pub(super) const MAX_SLABS: usize = BATCH / SLAB;
/// The top bit of each byte in a lane.
pub(super) const TOP_BITS: u32 = 0x8080_8080;

/// A sliced group, as the offset of its strip. It counts in quarters of a line, so that any
/// value is in bounds.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Owner(u16);

impl Owner {
    pub const MAX_GROUPS: usize = 1 << 14;

    #[inline(always)]
    pub fn new(group: u16) -> Self {
        Self(group * 4)
    }

    /// The first byte of its strip in a slab.
    #[inline(always)]
    pub fn byte(self) -> usize {
        self.word() * size_of::<u32>()
    }

    /// The first word of its strip in a slab.
    #[inline(always)]
    pub fn word(self) -> usize {
        usize::from(self.0) * (MAX_WIDTH / 4)
    }
}

/// Room for a strip at any offset, so that none needs a bounds check. The spare lines shift each
/// slab onto other cache sets than the one before.
pub(super) const SLAB_WORDS: usize = (Owner::MAX_GROUPS + 2069) * MAX_WIDTH;

const SLAB_BYTES: usize = SLAB_WORDS * size_of::<u32>();
/// Lanes count their bytes from the lowest. This turns that into the order in memory.
const BYTE_ORDER: usize = if cfg!(target_endian = "big") { 3 } else { 0 };

/// The cells of a thread.
pub struct Cells {
    /// The cells, slab after slab. Between batches they are all 0.
    words: Buffer<u32>,
    /// For each slab and sliced group, whether the strip has been drained in this batch.
    drained: Vec<bool>,
}

impl Cells {
    /// The bytes of address space that the cells take.
    pub const BYTES: usize = MAX_SLABS * SLAB_BYTES;

    /// How many of those bytes a join with so many sliced groups writes.
    pub fn written_bytes(sliced_groups: usize) -> usize {
        BATCH * sliced_groups
    }

    pub(super) fn new(pool: &BufferPool) -> Option<Self> {
        Some(Self {
            words: Buffer::sparse(MAX_SLABS * SLAB_WORDS, pool)?,
            drained: Vec::new(),
        })
    }

    /// Lends the cells to a `batch` of listed groups, whose hits will end up in `tallies`.
    pub(super) fn of_batch<'a>(
        &'a mut self,
        tallies: &'a mut Tallies,
        batch: &Range<usize>,
    ) -> BatchCells<'a> {
        let slabs = batch.start / SLAB..batch.end.div_ceil(SLAB);
        self.drained.clear();
        self.drained
            .resize(slabs.len() * tallies.sliced_groups, false);
        let slab_words = self
            .words
            .as_chunks_mut()
            .0
            .first_chunk_mut()
            .expect("it was made so long");
        BatchCells {
            slabs: slab_words,
            drain: CellDrain {
                drained: &mut self.drained,
                tallies,
                slabs,
                groups: batch.len(),
            },
        }
    }
}

/// The cells of a thread while they count the hits of one batch.
pub(super) struct BatchCells<'a> {
    pub slabs: &'a mut [[u32; SLAB_WORDS]; MAX_SLABS],
    pub drain: CellDrain<'a>,
}

/// Moves a batch's cells into its tallies.
pub(super) struct CellDrain<'a> {
    /// For each slab and sliced group, whether the strip has been drained in this batch.
    drained: &'a mut [bool],
    tallies: &'a mut Tallies,
    /// The batch's slabs in the tallies.
    pub slabs: Range<usize>,
    /// The number of listed groups in the batch.
    groups: usize,
}

impl CellDrain<'_> {
    /// Moves the strip that starts at `word` of a slab of the batch into the tallies.
    #[inline(always)]
    pub fn strip<L: Pieces>(
        &mut self,
        lanes: L,
        slab: usize,
        cells: &mut [u32; SLAB_WORDS],
        word: usize,
    ) {
        let halves = self.halves_in_use(slab);
        let group = word / MAX_WIDTH;
        let strip = &mut cells[word..][..MAX_WIDTH];
        let drained = &mut self.drained[slab * self.tallies.sliced_groups + group];
        let was_drained = std::mem::replace(drained, true);
        let wide = &mut self.tallies.slab_mut(self.slabs.start + slab)[group];
        if widen(lanes, strip, wide, halves, was_drained) {
            self.tallies.spill(self.slabs.start + slab, group);
        }
    }

    /// How many halves of a slab have groups. The tallies of an empty half stay out of the cache.
    fn halves_in_use(&self, slab: usize) -> usize {
        1 + usize::from(self.groups > slab * SLAB + SLAB / 2)
    }
}

/// Moves so many `halves` of a strip's bytes into its tallies, which it `adds` to or else overwrites.
/// It says whether one of those has reached its top bit.
#[inline(always)]
fn widen<L: Pieces>(
    lanes: L,
    strip: &mut [u32],
    to: &mut WideStrip,
    halves: usize,
    adds: bool,
) -> bool {
    let mut all = lanes.splat(0);
    for half in 0..2 {
        if half == 1 && halves == 1 {
            break;
        }
        for at in (0..MAX_WIDTH).step_by(L::WIDTH) {
            let mut wide = lanes.load_bytes(&strip[(half * MAX_WIDTH + at) / 2..]);
            if adds {
                wide = wide + lanes.load(&to.0[half].0[at..]);
                all = all | wide;
            }
            lanes.store(&mut to.0[half].0[at..], wide);
        }
    }
    strip.fill(0);
    adds && lanes.any(all & lanes.splat(tallies::TOP_BITS))
}

impl BatchCells<'_> {
    /// How many listed groups the batch's slabs have room for.
    #[inline(always)]
    pub fn listed_room(&self) -> usize {
        self.drain.slabs.len() * SLAB
    }

    /// The byte of a listed group of the batch, in the strips of the first sliced group. Adding
    /// [`Owner::byte`] gives its cell with any other.
    #[inline(always)]
    pub fn first_byte(group: usize) -> usize {
        group / SLAB * SLAB_BYTES + ((group % SLAB) ^ BYTE_ORDER)
    }

    /// The [`first_byte`](Self::first_byte) of each of a vector of groups.
    #[inline(always)]
    pub fn first_bytes<L: Lanes>(lanes: L, groups: L::Vector) -> L::Vector {
        let mut bytes = groups & lanes.splat(SLAB as u32 - 1) ^ lanes.splat(BYTE_ORDER as u32);
        // Lanes cannot multiply, so it goes by the bits of the slab's number.
        for bit in 0..MAX_SLABS.ilog2() {
            let has_bit = groups >> lanes.splat(SLAB.ilog2() + bit) & lanes.splat(1);
            let mask = lanes.splat(0) - has_bit;
            bytes = bytes + (mask & lanes.splat((SLAB_BYTES << bit) as u32));
        }
        bytes
    }

    /// Adds up to 128 `hits` to each of some `bytes` of the slabs.
    #[inline(always)]
    pub fn add_to_each<L: Pieces>(
        &mut self,
        lanes: L,
        bytes: impl Iterator<Item = usize>,
        hits: u8,
    ) {
        let (slabs, drain) = (&mut *self.slabs, &mut self.drain);
        for byte in bytes {
            let cell = &mut bytemuck::cast_slice_mut::<_, u8>(slabs.as_flattened_mut())[byte];
            *cell += hits;
            if *cell >= 128 {
                cold_path();
                let word = byte / size_of::<Line>() * MAX_WIDTH;
                let slab = word / SLAB_WORDS;
                drain.strip(lanes, slab, &mut slabs[slab], word % SLAB_WORDS);
            }
        }
    }
}

/// Tells the compiler that its caller's branch is seldom taken.
#[cold]
#[inline(always)]
pub(super) fn cold_path() {}

/// Ends a batch, by draining all its strips into the tallies.
pub(super) struct DrainAll<'a, 'b>(pub &'a mut BatchCells<'b>);

impl Vectorized for DrainAll<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let BatchCells { slabs, drain } = self.0;
        for (slab, cells) in slabs.iter_mut().enumerate().take(drain.slabs.len()) {
            let groups = drain.tallies.sliced_groups;
            let halves = drain.halves_in_use(slab);
            let strips = cells.as_chunks_mut::<MAX_WIDTH>().0;
            let drained = &drain.drained[slab * groups..][..groups];
            let wide = drain.tallies.slab_mut(drain.slabs.start + slab);
            let mut full_groups = Vec::new();
            for (group, (strip, &was_drained)) in strips.iter_mut().zip(drained).enumerate() {
                prefetch(&wide[group + SPAN / 2]);
                if widen(lanes.wide(), strip, &mut wide[group], halves, was_drained) {
                    full_groups.push(group);
                }
            }
            for group in full_groups {
                drain.tallies.spill(drain.slabs.start + slab, group);
            }
        }
    }
}
