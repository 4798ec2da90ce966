//! Candidates: the listed placements that the filters so far have let through.
//!
//! Filtering costs by the word, so a candidate has as few as can be. Its group, counted from the
//! start of the batch, takes whichever top byte is spare:
//!
//! | Rows | Word 0 | Word 1 | Word 2 |
//! |---|---|---|---|
//! | Up to 6 | Key | Picks and group | |
//! | 7 or 8 | A shorter key, and group | Picks | |
//! | More | Key | Picks | More picks, and group |

use super::cells::BATCH;
use super::key::{Key, Keys, group_word};
use crate::buffer::{Buffer, BufferPool};
use crate::engine::color_split::half::{Both, Half};
use crate::engine::color_split::placements::Placements;
use crate::simd::{LANE_NUMBERS, Lanes, MAX_WIDTH};
use std::ops::Range;

pub(super) const GROUP_SHIFT: u32 = 24;
pub(super) const GROUP_BITS: u32 = u32::MAX << GROUP_SHIFT;

/// The listed half of a join.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub(in crate::engine::color_split) half: &'a Half,
    pub(in crate::engine::color_split) placements: &'a Placements,
    /// Where in those placements its groups are.
    pub groups: &'a [Range<usize>],
}

/// The candidates of one group: its number in the top byte, and below that the index of the last.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct GroupRun(u32);

impl GroupRun {
    #[inline(always)]
    pub fn group(self) -> usize {
        (self.0 >> GROUP_SHIFT) as usize
    }

    #[inline(always)]
    pub fn end(self) -> usize {
        (self.0 & !GROUP_BITS) as usize + 1
    }
}

/// One list of candidates, group after group.
///
/// Each array runs on for at least a vector past the list. There the groups are all ones.
#[derive(Clone, Copy)]
pub(super) struct Candidates<'a> {
    pub len: usize,
    /// The second array means something only if the half has over 8 rows.
    pub picks: [&'a [u32]; 2],
    /// The words whose top bytes are the groups.
    pub groups: &'a [u32],
}

impl Candidates<'_> {
    /// A run for each group that has candidates. There must be some.
    #[inline(always)]
    pub fn runs<'r, L: Lanes>(
        &self,
        lanes: L,
        room: &'r mut [u32; BATCH + MAX_WIDTH],
    ) -> &'r [GroupRun] {
        let group_bits = lanes.splat(GROUP_BITS);
        let mut indices = lanes.load(&LANE_NUMBERS);
        let mut runs = 0;
        let end = self.len.next_multiple_of(L::WIDTH);
        let vectors = self.groups[..end].chunks_exact(L::WIDTH);
        let successors = self.groups[1..=end].chunks_exact(L::WIDTH);
        for (words, next) in vectors.zip(successors) {
            let words = lanes.load(words);
            let is_last = lanes.overlap(words ^ lanes.load(next), group_bits);
            lanes.pack(&mut room[runs..], words & group_bits | indices, is_last);
            runs += lanes.count(is_last);
            indices = indices + lanes.splat(L::WIDTH as u32);
        }
        // The last group of a full batch looks like the ones that follow it, so its end was missed.
        room[runs] = GROUP_BITS | (self.len - 1) as u32;
        runs += usize::from(self.groups[self.len - 1] >= GROUP_BITS);
        bytemuck::cast_slice(&room[..runs])
    }
}

/// Where a list is in a [`CandidateStack`].
#[derive(Clone, Copy, Default)]
pub(super) struct ListSpan {
    start: usize,
    len: usize,
}

impl ListSpan {
    /// Where the list above this one starts. That leaves room for the padding, and is on a line.
    #[inline(always)]
    fn next_start(self) -> usize {
        (self.start + self.len).next_multiple_of(MAX_WIDTH) + MAX_WIDTH
    }
}

/// The lists of the nodes from the root of the route to the current one, each above its parent's.
#[derive(Default)]
pub(super) struct CandidateStack {
    words: [Buffer<u32>; 3],
    group_word: usize,
    /// How many candidates all the words that are in use have room for.
    capacity: usize,
}

impl CandidateStack {
    #[inline(always)]
    pub fn list(&self, ListSpan { start, len }: ListSpan) -> Candidates<'_> {
        let picks = &self.words[1][start..];
        let (more_picks, groups) = match self.group_word {
            0 => (picks, &self.words[0][start..]),
            1 => (picks, picks),
            _ => (&self.words[2][start..], &self.words[2][start..]),
        };
        Candidates {
            len,
            picks: [picks, more_picks],
            groups,
        }
    }

    /// Starts anew, with a candidate for each placement in the groups of a `batch`.
    #[inline(always)]
    pub fn start<L: Lanes>(
        &mut self,
        lanes: L,
        batch: Listed,
        pool: &BufferPool,
    ) -> Option<ListSpan> {
        let all = ListSpan {
            start: 0,
            len: batch.groups.iter().map(Range::len).sum(),
        };
        assert!(
            all.len < 1 << GROUP_SHIFT,
            "a tile has few enough placements for a run to number"
        );
        let group_word = group_word(batch.half.rows.len());
        self.group_word = group_word;
        self.reserve(all.next_start(), 0, pool)?;

        let keys = Keys::of_listed(batch.half);
        let (taken, picks) = (batch.placements.taken(), batch.placements.picks());
        let [to_keys, to_picks, to_more_picks] = self.words.each_mut().map(|word| &mut **word);
        let mut len = 0;
        for (number, range) in (0..).zip(batch.groups) {
            let mut group = [lanes.splat(0); 3];
            group[group_word] = lanes.splat(number << GROUP_SHIFT);
            // The last vector runs past the group, and what comes next overwrites that.
            for offset in (0..range.len()).step_by(L::WIDTH) {
                let (from, to) = (range.start + offset, len + offset);
                let rising = lanes.load(&taken.rising[from..]);
                let falling = lanes.load(&taken.falling[from..]);
                let key = keys.of_lanes(lanes, Both { rising, falling });
                lanes.store(&mut to_keys[to..], key | group[0]);
                lanes.store(
                    &mut to_picks[to..],
                    lanes.load(&picks[0][from..]) | group[1],
                );
                if group_word == 2 {
                    let more_picks = lanes.load(&picks[1][from..]);
                    lanes.store(&mut to_more_picks[to..], more_picks | group[2]);
                }
            }
            len += range.len();
        }
        self.pad(lanes, all);
        Some(all)
    }

    /// Puts above `parent` those of its candidates that leave `diagonals` free. It copies them, since
    /// fetching them by their indices waits longer for the cache. A leaf's list needs no keys.
    #[inline(always)]
    pub fn filter<L: Lanes>(
        &mut self,
        lanes: L,
        parent: ListSpan,
        diagonals: Key,
        is_leaf: bool,
        pool: &BufferPool,
    ) -> Option<ListSpan> {
        let mut child = ListSpan {
            start: parent.next_start(),
            len: parent.len,
        };
        if self.capacity < child.next_start() {
            self.reserve(child.next_start(), child.start, pool)?;
        }
        child.len = match (self.group_word, is_leaf) {
            (1, true) => self.pack::<L, false, false>(lanes, parent, diagonals),
            (2, true) => self.pack::<L, false, true>(lanes, parent, diagonals),
            (2, false) => self.pack::<L, true, true>(lanes, parent, diagonals),
            _ => self.pack::<L, true, false>(lanes, parent, diagonals),
        };
        self.pad(lanes, child);
        Some(child)
    }

    /// The loop of a filter, which gives how many pass. The constants say which words it copies
    /// beside word 1.
    #[inline(always)]
    fn pack<L: Lanes, const WORD_0: bool, const WORD_2: bool>(
        &mut self,
        lanes: L,
        parent: ListSpan,
        diagonals: Key,
    ) -> usize {
        let end = parent.len.next_multiple_of(L::WIDTH);
        let [keys, picks, more_picks] = &mut self.words;
        let (keys, to_keys) = list_and_room(keys, parent, end);
        let (picks, to_picks) = list_and_room(picks, parent, end);
        let (more_picks, to_more_picks) = match WORD_2 {
            true => list_and_room(more_picks, parent, end),
            false => (picks, Default::default()),
        };
        let diagonals = lanes.splat(diagonals);
        let mut len = 0_u32;
        let vectors = keys
            .chunks_exact(L::WIDTH)
            .zip(picks.chunks_exact(L::WIDTH))
            .zip(more_picks.chunks_exact(L::WIDTH));
        for ((keys, picks), more_picks) in vectors {
            let to = len as usize..len as usize + L::WIDTH;
            let (keys, picks, more_picks) =
                (lanes.load(keys), lanes.load(picks), lanes.load(more_picks));
            let passing = lanes.disjoint(keys, diagonals);
            if WORD_0 {
                lanes.pack(&mut to_keys[to.clone()], keys, passing);
            }
            lanes.pack(&mut to_picks[to.clone()], picks, passing);
            if WORD_2 {
                lanes.pack(&mut to_more_picks[to], more_picks, passing);
            }
            len += lanes.count(passing) as u32;
        }
        len as usize
    }

    /// Ends a list with keys and groups of all ones, which no filter lets through.
    #[inline(always)]
    fn pad<L: Lanes>(&mut self, lanes: L, list: ListSpan) {
        for word in [0, self.group_word] {
            let padding = &mut self.words[word][list.start + list.len..];
            lanes.store(padding, lanes.splat(u32::MAX));
        }
    }

    /// Makes room for `len` candidates, and keeps the first `kept`.
    #[cold]
    fn reserve(&mut self, len: usize, kept: usize, pool: &BufferPool) -> Option<()> {
        let words_in_use = if self.group_word == 2 { 3 } else { 2 };
        self.capacity = usize::MAX;
        for word in &mut self.words[..words_in_use] {
            if word.len() < len {
                word.grow(len + len / 4, kept, pool)?;
            }
            self.capacity = self.capacity.min(word.len());
        }
        Some(())
    }
}

/// One word of the list `parent`, and the room above it. Both are cut to `len`, so that they share
/// their bounds checks.
#[inline(always)]
fn list_and_room(word: &mut [u32], parent: ListSpan, len: usize) -> (&[u32], &mut [u32]) {
    let (below, above) = word.split_at_mut(parent.next_start());
    (&below[parent.start..][..len], &mut above[..len])
}
