//! Candidates: the listed placements that the filters so far have let through.

use super::Listed;
use super::key::{KEY_BITS, Key, Keys};
use crate::engine::color_split::half::Both;
use crate::engine::color_split::placements::ROWS_PER_WORD;
use crate::simd::{Aligned, Lanes, MAX_WIDTH, Vectorized};
use std::ops::Range;

/// Above a candidate's key stands its group, counted from the start of the batch.
pub(super) const GROUP_SHIFT: u32 = KEY_BITS as u32;

pub(super) static LANE_NUMBERS: [u32; MAX_WIDTH] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Candidates, group after group, with one array for their keys and one for each word of picks.
#[derive(Default)]
pub(super) struct Candidates {
    /// Those that follow the last are all ones, which no filter lets through.
    keys: Aligned,
    picks: [Aligned; 2],
    /// Whether the picks need their second word.
    pub is_wide: bool,
    len: usize,
}

impl Candidates {
    pub fn len(&self) -> usize {
        self.len
    }

    /// These and the picks run on to the end of a line.
    #[inline(always)]
    pub fn keys(&self) -> &[u32] {
        &self.keys[..self.len.next_multiple_of(MAX_WIDTH)]
    }

    #[inline(always)]
    pub fn picks(&self, word: usize) -> &[u32] {
        &self.picks[word][..self.len.next_multiple_of(MAX_WIDTH)]
    }

    /// For each group that has candidates, its byte as in their keys, and below that the index of its last.
    #[inline(always)]
    pub fn runs<'a, L: Lanes>(&self, lanes: L, runs: &'a mut [u32]) -> &'a [u32] {
        let (group_bits, mut len) = (lanes.splat(u32::MAX << GROUP_SHIFT), 0);
        let mut indices = lanes.load(&LANE_NUMBERS);
        let end = self.len.next_multiple_of(L::WIDTH);
        for (keys, next) in
            self.keys[..end].chunks_exact(L::WIDTH).zip(self.keys[1..=end].chunks_exact(L::WIDTH))
        {
            let is_last = lanes.overlap(lanes.load(keys) ^ lanes.load(next), group_bits);
            lanes.pack(&mut runs[len..], lanes.load(keys) & group_bits | indices, is_last);
            len += lanes.count(is_last);
            indices = indices + lanes.splat(L::WIDTH as u32);
        }
        // The last group of a full batch looks like what follows it.
        runs[len] = u32::MAX << GROUP_SHIFT | (self.len - 1) as u32;
        &runs[..len + usize::from(self.keys[self.len - 1] >> GROUP_SHIFT == 0xff)]
    }

    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        self.keys.make_room(len);
        self.picks.iter_mut().for_each(|word| word.make_room(len));
    }

    #[inline(always)]
    fn end_at<L: Lanes>(&mut self, lanes: L, len: usize) {
        self.len = len;
        lanes.store(&mut self.keys[len..], lanes.splat(u32::MAX));
    }
}

/// Makes a candidate of each placement in the groups of a batch.
pub(super) struct Start<'a> {
    pub listed: Listed<'a>,
    pub batch: Range<usize>,
    pub to: &'a mut Candidates,
}

impl Vectorized for Start<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { listed: Listed { half, placements, groups }, batch, to } = self;
        to.is_wide = half.rows.len() > ROWS_PER_WORD;
        let all = groups[batch.clone()].iter().map(Range::len).sum();
        assert!(all < 1 << GROUP_SHIFT, "a tile has few enough placements for a run to number");
        to.make_room(all);
        let (keys, taken, picks) = (Keys::new(half.size), placements.taken(), placements.picks());
        let (to_keys, [to_first, to_second]) = (&mut *to.keys, &mut to.picks);
        let mut len = 0;
        for (number, range) in (0..).zip(&groups[batch]) {
            // The last vector runs past the group, and what comes next overwrites that.
            for offset in (0..range.len()).step_by(L::WIDTH) {
                let (from, at) = (range.start + offset, len + offset);
                let rising = lanes.load(&taken.rising[from..]);
                let falling = lanes.load(&taken.falling[from..]);
                let key = keys.of_lanes(lanes, Both { rising, falling });
                lanes.store(&mut to_keys[at..], key | lanes.splat(number << GROUP_SHIFT));
                lanes.store(&mut to_first[at..], lanes.load(&picks[0][from..]));
                if to.is_wide {
                    lanes.store(&mut to_second[at..], lanes.load(&picks[1][from..]));
                }
            }
            len += range.len();
        }
        to.end_at(lanes, len);
    }
}

/// Keeps the candidates that leave `diagonals` free.
pub(super) struct Filter<'a> {
    pub from: &'a Candidates,
    pub to: &'a mut Candidates,
    pub diagonals: Key,
}

impl Vectorized for Filter<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        if self.from.is_wide { self.pack::<L, true>(lanes) } else { self.pack::<L, false>(lanes) }
    }
}

impl Filter<'_> {
    #[inline(always)]
    fn pack<L: Lanes, const WIDE: bool>(self, lanes: L) {
        let Self { from, to, diagonals } = self;
        to.is_wide = from.is_wide;
        to.make_room(from.len);
        // Slices of one length share their bounds checks.
        let end = from.len.next_multiple_of(L::WIDTH);
        let (keys, first, second) =
            (&from.keys[..end], &from.picks[0][..end], &from.picks[1][..end]);
        let [to_first, to_second] = &mut to.picks;
        let (to_keys, to_first, to_second) =
            (&mut to.keys[..end], &mut to_first[..end], &mut to_second[..end]);
        let (diagonals, mut len) = (lanes.splat(diagonals), 0_u32);
        let picks = first.chunks_exact(L::WIDTH).zip(second.chunks_exact(L::WIDTH));
        for (keys, (first, second)) in keys.chunks_exact(L::WIDTH).zip(picks) {
            let (keys, first, second) = (lanes.load(keys), lanes.load(first), lanes.load(second));
            let (pass, room) =
                (lanes.disjoint(keys, diagonals), len as usize..len as usize + L::WIDTH);
            lanes.pack(&mut to_keys[room.clone()], keys, pass);
            lanes.pack(&mut to_first[room.clone()], first, pass);
            if WIDE {
                lanes.pack(&mut to_second[room], second, pass);
            }
            len += lanes.count(pass) as u32;
        }
        to.end_at(lanes, len as usize);
    }
}
