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

use super::Listed;
use super::cells::BATCH;
use super::key::{Key, Keys};
use crate::engine::color_split::half::Both;
use crate::simd::{Aligned, LANE_NUMBERS, Lanes, MAX_WIDTH, Vectorized};
use std::ops::Range;

const GROUP_SHIFT: u32 = 24;

/// The word that has the group, for a listed half with so many rows.
pub(super) fn group_word(rows: usize) -> usize {
    match rows {
        ..=6 => 1,
        7 | 8 => 0,
        9.. => 2,
    }
}

/// The candidates of one group: its number in the top byte, and below that the index of the last.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Run(u32);

impl Run {
    #[inline(always)]
    pub fn group(self) -> usize {
        (self.0 >> GROUP_SHIFT) as usize
    }

    #[inline(always)]
    pub fn end(self) -> usize {
        (self.0 % (1 << GROUP_SHIFT)) as usize + 1
    }
}

/// Candidates, group after group.
#[derive(Default)]
pub(super) struct Candidates {
    /// One array for each word. After the last key and the last group come all ones, which no filter
    /// lets through.
    words: [Aligned; 3],
    group_word: usize,
    len: usize,
}

impl Candidates {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The words whose top bytes are the groups.
    #[inline(always)]
    pub fn groups(&self) -> Groups<'_> {
        Groups(&self.words[self.group_word])
    }

    /// The second words mean something only if the half has over 8 rows.
    #[inline(always)]
    pub fn picks(&self) -> [&[u32]; 2] {
        [&self.words[1][..self.len], &self.words[2][..self.len]]
    }

    /// One for each group that has candidates.
    #[inline(always)]
    pub fn runs<'a, L: Lanes>(
        &self,
        lanes: L,
        runs: &'a mut [u32; BATCH + MAX_WIDTH],
    ) -> &'a [Run] {
        let (group_bits, mut len) = (lanes.splat(u32::MAX << GROUP_SHIFT), 0);
        let (mut indices, groups) = (lanes.load(&LANE_NUMBERS), self.groups());
        let end = self.len.next_multiple_of(L::WIDTH);
        for (words, next) in groups.0[..end]
            .chunks_exact(L::WIDTH)
            .zip(groups.0[1..=end].chunks_exact(L::WIDTH))
        {
            let is_last = lanes.overlap(lanes.load(words) ^ lanes.load(next), group_bits);
            lanes.pack(
                &mut runs[len..],
                lanes.load(words) & group_bits | indices,
                is_last,
            );
            len += lanes.count(is_last);
            indices = indices + lanes.splat(L::WIDTH as u32);
        }
        // The last group of a full batch looks like what follows it.
        runs[len] = u32::MAX << GROUP_SHIFT | (self.len - 1) as u32;
        bytemuck::cast_slice(&runs[..len + usize::from(groups.of(self.len - 1) == BATCH - 1)])
    }

    #[inline(always)]
    fn start(&mut self, group_word: usize, most: usize) {
        self.group_word = group_word;
        self.words.iter_mut().for_each(|word| word.make_room(most));
    }

    #[inline(always)]
    fn end_at<L: Lanes>(&mut self, lanes: L, len: usize) {
        self.len = len;
        for word in [0, self.group_word] {
            lanes.store(&mut self.words[word][len..], lanes.splat(u32::MAX));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Groups<'a>(&'a [u32]);

impl Groups<'_> {
    #[inline(always)]
    pub fn of(self, candidate: usize) -> usize {
        (self.0[candidate] >> GROUP_SHIFT) as usize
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
        let Self {
            listed:
                Listed {
                    half,
                    placements,
                    groups,
                },
            batch,
            to,
        } = self;
        let all = groups[batch.clone()].iter().map(Range::len).sum();
        assert!(
            all < 1 << GROUP_SHIFT,
            "a tile has few enough placements for a run to number"
        );
        let group_word = group_word(half.rows.len());
        to.start(group_word, all);
        let (keys, taken, picks) = (
            Keys::of_listed(half),
            placements.taken(),
            placements.picks(),
        );
        let [to_keys, to_first, to_second] = to.words.each_mut().map(|word| &mut **word);
        let mut len = 0;
        for (number, range) in (0..).zip(&groups[batch]) {
            let mut group = [lanes.splat(0); 3];
            group[group_word] = lanes.splat(number << GROUP_SHIFT);
            // The last vector runs past the group, and what comes next overwrites that.
            for offset in (0..range.len()).step_by(L::WIDTH) {
                let (from, at) = (range.start + offset, len + offset);
                let rising = lanes.load(&taken.rising[from..]);
                let falling = lanes.load(&taken.falling[from..]);
                let key = keys.of_lanes(lanes, Both { rising, falling });
                lanes.store(&mut to_keys[at..], key | group[0]);
                lanes.store(
                    &mut to_first[at..],
                    lanes.load(&picks[0][from..]) | group[1],
                );
                if group_word == 2 {
                    lanes.store(
                        &mut to_second[at..],
                        lanes.load(&picks[1][from..]) | group[2],
                    );
                }
            }
            len += range.len();
        }
        to.end_at(lanes, len);
    }
}

/// Keeps the candidates that leave `diagonals` free. It copies them, since fetching those that pass
/// by their indices waits longer for the cache, even if the keys are sliced.
pub(super) struct Filter<'a> {
    pub from: &'a Candidates,
    pub to: &'a mut Candidates,
    pub diagonals: Key,
    /// Whether no later filter needs their keys.
    pub is_last: bool,
}

impl Vectorized for Filter<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        match (self.from.group_word, self.is_last) {
            (1, true) => self.pack::<L, false, false>(lanes),
            (2, true) => self.pack::<L, false, true>(lanes),
            (2, false) => self.pack::<L, true, true>(lanes),
            _ => self.pack::<L, true, false>(lanes),
        }
    }
}

impl Filter<'_> {
    #[inline(always)]
    fn pack<L: Lanes, const WORD_0: bool, const WORD_2: bool>(self, lanes: L) {
        let Self {
            from,
            to,
            diagonals,
            ..
        } = self;
        to.start(from.group_word, from.len);
        // Slices of one length share their bounds checks.
        let end = from.len.next_multiple_of(L::WIDTH);
        let ([keys, first, second], [to_keys, to_first, to_second]) = (&from.words, &mut to.words);
        let (keys, first, second) = (&keys[..end], &first[..end], &second[..end]);
        let (to_keys, to_first, to_second) = (
            &mut to_keys[..end],
            &mut to_first[..end],
            &mut to_second[..end],
        );
        let (diagonals, mut len) = (lanes.splat(diagonals), 0_u32);
        let picks = first
            .chunks_exact(L::WIDTH)
            .zip(second.chunks_exact(L::WIDTH));
        for (keys, (first, second)) in keys.chunks_exact(L::WIDTH).zip(picks) {
            let (keys, first, second) = (lanes.load(keys), lanes.load(first), lanes.load(second));
            let (pass, room) = (
                lanes.disjoint(keys, diagonals),
                len as usize..len as usize + L::WIDTH,
            );
            if WORD_0 {
                lanes.pack(&mut to_keys[room.clone()], keys, pass);
            }
            lanes.pack(&mut to_first[room.clone()], first, pass);
            if WORD_2 {
                lanes.pack(&mut to_second[room], second, pass);
            }
            len += lanes.count(pass) as u32;
        }
        to.end_at(lanes, len as usize);
    }
}
