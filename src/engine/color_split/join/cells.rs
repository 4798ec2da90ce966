//! Where a batch counts its hits: a byte for each tally, so that all stay in the cache.
//!
//! A strip is the line of one sliced group with a slab of listed groups. Once a byte of it reaches
//! 128, it is drained into the tallies. So between drains, up to 128 can be added unchecked.
//! Prefetching strips, or huge pages for them, gains at most 3%. So does adding up the slots of one
//! owner before they are moved.

use super::tallies::{self, SLAB, SPAN, Tallies, WideStrip};
use crate::simd::{Aligned, Lanes, Line, MAX_WIDTH, Pieces, Vectorized, prefetch};
use std::ops::Range;

/// The most groups in a batch, since a candidate has one byte for its group.
pub(super) const BATCH: usize = 256;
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

    /// The first word of its strip in a slab.
    #[inline(always)]
    pub fn word(self) -> usize {
        usize::from(self.0) * (MAX_WIDTH / 4)
    }
}

/// Room for a strip at any offset, so that none needs a check. The spare lines shift each slab onto
/// other cache sets than the one before.
pub(super) const SLAB_WORDS: usize = (Owner::MAX_GROUPS + 2069) * MAX_WIDTH;

pub(super) struct Cells {
    /// They are all 0, unless a join was stopped.
    words: Aligned,
    is_clean: bool,
    /// For each slab and sliced group, whether the strip has been drained in this batch.
    drained: Vec<bool>,
}

impl Default for Cells {
    fn default() -> Self {
        Self {
            words: Aligned::zeros(MAX_SLABS * SLAB_WORDS),
            is_clean: true,
            drained: Vec::new(),
        }
    }
}

impl Cells {
    pub fn of_batch<'a>(
        &'a mut self,
        tallies: &'a mut Tallies,
        batch: &Range<usize>,
    ) -> BatchCells<'a> {
        if !std::mem::take(&mut self.is_clean) {
            self.words.fill(0);
        }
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
            is_clean: &mut self.is_clean,
            drain: Drain {
                drained: &mut self.drained,
                tallies,
                slabs,
                groups: batch.len(),
            },
        }
    }
}

pub(super) struct BatchCells<'a> {
    pub slabs: &'a mut [[u32; SLAB_WORDS]; MAX_SLABS],
    is_clean: &'a mut bool,
    pub drain: Drain<'a>,
}

/// The way from a batch's cells to its tallies.
pub(super) struct Drain<'a> {
    drained: &'a mut [bool],
    tallies: &'a mut Tallies,
    /// The batch's slabs in the tallies.
    pub slabs: Range<usize>,
    /// Its listed groups.
    groups: usize,
}

impl Drain<'_> {
    /// Moves the strip that starts at `word` of a slab of the batch into the tallies.
    #[inline(always)]
    pub fn strip<L: Pieces>(
        &mut self,
        lanes: L,
        slab: usize,
        cells: &mut [u32; SLAB_WORDS],
        word: usize,
    ) {
        let is_half_empty = self.is_half_empty(slab);
        let (group, strip) = (word / MAX_WIDTH, &mut cells[word..][..MAX_WIDTH]);
        let drained = &mut self.drained[slab * self.tallies.sliced_groups + group];
        let wide = &mut self.tallies.slab_mut(self.slabs.start + slab)[group];
        if widen(
            lanes,
            strip,
            wide,
            std::mem::replace(drained, true),
            is_half_empty,
        ) {
            self.tallies.relieve(self.slabs.start + slab, group);
        }
    }

    /// Whether a slab's second half has no group. Those tallies then stay out of the cache.
    fn is_half_empty(&self, slab: usize) -> bool {
        self.groups <= slab * SLAB + SLAB / 2
    }
}

/// Moves a strip's bytes into its tallies, which it `adds` to or else overwrites. It returns whether
/// one of those needs relief.
#[inline(always)]
fn widen<L: Pieces>(
    lanes: L,
    strip: &mut [u32],
    to: &mut WideStrip,
    adds: bool,
    is_half_empty: bool,
) -> bool {
    let mut all = lanes.splat(0);
    for half in 0..2 {
        if half == 1 && is_half_empty {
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
    /// The byte of a listed group of the batch, in the strips of the owner at word 0.
    #[inline(always)]
    pub fn first_byte(group: usize) -> usize {
        let order = if cfg!(target_endian = "big") { 3 } else { 0 };
        group / SLAB * size_of::<[u32; SLAB_WORDS]>() + ((group % SLAB) ^ order)
    }

    /// Adds up to 128 to a byte of the slabs.
    #[inline(always)]
    pub fn add<L: Pieces>(&mut self, lanes: L, byte: usize, hits: u8) {
        let cell = &mut bytemuck::cast_slice_mut::<_, u8>(self.slabs.as_flattened_mut())[byte];
        *cell += hits;
        if *cell >= 128 {
            seldom();
            let word = byte / size_of::<Line>() * MAX_WIDTH;
            let slab = word / SLAB_WORDS;
            self.drain
                .strip(lanes, slab, &mut self.slabs[slab], word % SLAB_WORDS);
        }
    }
}

/// Tells the compiler that its caller's branch is seldom taken.
#[cold]
#[inline(always)]
pub(super) fn seldom() {}

/// Ends a batch.
pub(super) struct DrainAll<'a, 'b>(pub &'a mut BatchCells<'b>);

impl Vectorized for DrainAll<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let BatchCells {
            slabs,
            is_clean,
            drain,
        } = self.0;
        for (slab, cells) in slabs.iter_mut().enumerate().take(drain.slabs.len()) {
            let (groups, is_half_empty) = (drain.tallies.sliced_groups, drain.is_half_empty(slab));
            let (strips, mut full) = (cells.as_chunks_mut::<MAX_WIDTH>().0, Vec::new());
            let drained = &drain.drained[slab * groups..][..groups];
            let wide = drain.tallies.slab_mut(drain.slabs.start + slab);
            for (group, (strip, &drained)) in strips.iter_mut().zip(drained).enumerate() {
                prefetch(&wide[group + SPAN / 2]);
                if widen(
                    lanes.wide(),
                    strip,
                    &mut wide[group],
                    drained,
                    is_half_empty,
                ) {
                    full.push(group);
                }
            }
            full.into_iter()
                .for_each(|group| drain.tallies.relieve(drain.slabs.start + slab, group));
        }
        **is_clean = true;
    }
}
