//! Candidates: the listed placements that the filters so far have let through.

use super::Listed;
use super::key::{Key, Keys};
use crate::engine::color_split::half::Both;
use crate::engine::color_split::placements::ROWS_PER_WORD;
use crate::simd::{Lanes, MAX_WIDTH, Vectorized};
use std::ops::Range;

/// Stands after each group, in place of picks. It passes every filter, and fits no slot. No
/// placement looks like it, since two queens never have the same pick.
pub(super) const END_OF_GROUP: u32 = u32::MAX;

/// Candidates, group after group, with one array for their keys and one for each word of picks.
#[derive(Default)]
pub(super) struct Candidates {
    keys: Vec<Key>,
    picks: [Vec<u32>; 2],
    /// Whether the picks need their second word.
    is_wide: bool,
    groups: usize,
    len: usize,
}

impl Candidates {
    /// The entries, which are the placements and the ends of their groups.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn placements(&self) -> usize {
        self.len - self.groups
    }

    /// The two words of each entry's picks.
    #[inline(always)]
    pub fn picks(&self) -> [&[u32]; 2] {
        [&self.picks[0][..self.len], &self.picks[1][..self.len]]
    }

    fn make_room(&mut self, len: usize) {
        if self.keys.len() < len + MAX_WIDTH {
            let [first, second] = &mut self.picks;
            for field in [&mut self.keys, first, second] {
                // Fresh zeros cost no memory until they are written, and most of these never are.
                *field = vec![0; len + len / 4 + MAX_WIDTH];
            }
        }
    }

    /// Fills up the last vector with keys that no filter lets through.
    #[inline(always)]
    fn end_at<L: Lanes>(&mut self, lanes: L, len: usize) {
        self.len = len;
        lanes.store(&mut self.keys[len..], lanes.splat(Key::MAX));
    }
}

/// Makes a candidate of each placement in the wanted groups of a batch.
pub(super) struct Start<'a> {
    pub listed: Listed<'a>,
    pub batch: Range<usize>,
    pub to: &'a mut Candidates,
}

impl Vectorized for Start<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { listed: Listed { half, placements, wanted }, batch, to } = self;
        (to.is_wide, to.groups) = (half.rows.len() > ROWS_PER_WORD, batch.len());
        let all = placements.group(batch.start).start..placements.group(batch.end - 1).end;
        to.make_room(all.len() + batch.len());
        let (keys, taken, picks) = (Keys::new(half.size), placements.taken(), placements.picks());
        let mut len = 0;
        for group in batch {
            let range = if wanted[group] { placements.group(group) } else { 0..0 };
            // The last vector runs past the group, and what comes next overwrites that.
            for offset in (0..range.len()).step_by(L::WIDTH) {
                let (from, at) = (range.start + offset, len + offset);
                let rising = lanes.load(&taken.rising[from..]);
                let falling = lanes.load(&taken.falling[from..]);
                lanes.store(&mut to.keys[at..], keys.of_lanes(lanes, Both { rising, falling }));
                lanes.store(&mut to.picks[0][at..], lanes.load(&picks[0][from..]));
                if to.is_wide {
                    lanes.store(&mut to.picks[1][at..], lanes.load(&picks[1][from..]));
                }
            }
            len += range.len();
            (to.keys[len], to.picks[0][len]) = (0, END_OF_GROUP);
            len += 1;
        }
        to.end_at(lanes, len);
    }
}

/// Keeps the candidates that leave `diagonals` free.
pub(super) struct Filter<'a> {
    pub from: &'a Candidates,
    pub to: &'a mut Candidates,
    pub diagonals: Key,
    /// Whether no filter follows, so that the keys can be dropped.
    pub is_last: bool,
}

impl Vectorized for Filter<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        match (self.is_last, self.from.is_wide) {
            (true, false) => self.pack::<L, false, false>(lanes),
            (true, true) => self.pack::<L, false, true>(lanes),
            (false, false) => self.pack::<L, true, false>(lanes),
            (false, true) => self.pack::<L, true, true>(lanes),
        }
    }
}

impl Filter<'_> {
    #[inline(always)]
    fn pack<L: Lanes, const KEYS: bool, const WIDE: bool>(self, lanes: L) {
        let Self { from, to, diagonals, .. } = self;
        (to.is_wide, to.groups) = (from.is_wide, from.groups);
        to.make_room(from.len);
        // Slices of one length share their bounds checks.
        let end = from.len.next_multiple_of(L::WIDTH);
        let (keys, first, second) =
            (&from.keys[..end], &from.picks[0][..end], &from.picks[1][..end]);
        let [to_first, to_second] = &mut to.picks;
        let (to_keys, to_first, to_second) =
            (&mut to.keys[..end], &mut to_first[..end], &mut to_second[..end]);
        let (diagonals, mut len) = (lanes.splat(diagonals), 0);
        let picks = first.chunks_exact(L::WIDTH).zip(second.chunks_exact(L::WIDTH));
        for (keys, (first, second)) in keys.chunks_exact(L::WIDTH).zip(picks) {
            let keys = lanes.load(keys);
            let (pass, room) = (lanes.disjoint(keys, diagonals), len..len + L::WIDTH);
            if KEYS {
                lanes.pack(&mut to_keys[room.clone()], keys, pass);
            }
            lanes.pack(&mut to_first[room.clone()], lanes.load(first), pass);
            if WIDE {
                lanes.pack(&mut to_second[room], lanes.load(second), pass);
            }
            len += lanes.count(pass);
        }
        to.end_at(lanes, len);
    }
}
