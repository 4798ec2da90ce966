//! The join for a color with many queens. Few pairs of halves fit, so it avoids most pairs, by a
//! tree, and tallies the others one by one.

use super::block::{Block, SLOTS, Tables, WORDS};
use super::half::PICKED_ROWS;
use super::join::Join;
use super::tree::{Step, Tree, key};
use crate::simd::{Lanes, MAX_WIDTH, Vectorized};

/// Listed placements tested before their hits are tallied.
const BATCH: usize = 256;

/// Listed placements that may fit a branch.
#[derive(Default)]
struct Candidates {
    keys: Vec<u32>,
    picks: Vec<u32>,
    /// Where each one's row of tallies starts. If it has more rows than `picks` holds, its index.
    tags: Vec<u32>,
    len: usize,
}

impl Candidates {
    fn make_room(&mut self, len: usize) {
        for field in [&mut self.keys, &mut self.picks, &mut self.tags] {
            field.resize(field.len().max(len + MAX_WIDTH), 0);
        }
    }

    /// Sets the length. The keys just past it match no bit, so a last vector may run over.
    #[inline(always)]
    fn end_at(&mut self, len: usize) {
        self.len = len;
        self.keys[len..len + MAX_WIDTH].fill(0);
    }
}

/// The slots of one word that fit one candidate.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Hit {
    slots: u32,
    /// The start of the candidate's row of tallies, a multiple of `WORDS`, plus the word.
    origin: u32,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// One list for each depth of the tree.
    lists: Vec<Candidates>,
    hits: Vec<Hit>,
}

pub(super) struct SparseJoin<'a>(pub &'a Tree, pub &'a mut Scratch, pub Join<'a>);

impl Vectorized for SparseJoin<'_> {
    /// The steps taken.
    type Output = Option<u64>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<u64> {
        let Self(tree, Scratch { lists, hits }, mut join) = self;
        lists.resize_with(u32::BITS as usize + 1, Candidates::default);
        hits.resize(BATCH * WORDS, Hit::default());
        let hits = hits.first_chunk_mut().expect("it was just made that long");
        list_all(&join, &mut lists[0]);
        let mut taken = 0;
        for step in &tree.steps {
            join.stop.check()?;
            match *step {
                Step::Narrow { depth, bit } => {
                    let (above, below) = lists.split_at_mut(depth + 1);
                    narrow(lanes, &above[depth], bit, &mut below[0]);
                }
                Step::Meet { depth, block } if lists[depth].len > 0 => {
                    let (sets, block) = (&tree.sets[block], &tree.blocks[block]);
                    join.tables.fill(lanes, block, join.half);
                    let meeting = Meeting { candidates: &lists[depth], block, sets };
                    taken += match Tables::needed(join.half) {
                        1 => meeting.tally::<L, 1>(lanes, &mut join, hits),
                        2 => meeting.tally::<L, 2>(lanes, &mut join, hits),
                        3 => meeting.tally::<L, 3>(lanes, &mut join, hits),
                        _ => meeting.tally::<L, 4>(lanes, &mut join, hits),
                    };
                }
                Step::Meet { .. } => {}
            }
        }
        Some(taken)
    }
}

#[inline(always)]
fn list_all(join: &Join, all: &mut Candidates) {
    let Join { half, listed, tallies, .. } = join;
    let range = listed.range();
    all.make_room(range.len());
    all.end_at(range.len());
    let free = listed.free[0][range.clone()].iter().zip(&listed.free[1][range.clone()]);
    for (to, (&sums, &differences)) in all.keys.iter_mut().zip(free) {
        *to = key(half.size(), sums, differences);
    }
    all.picks[..range.len()].copy_from_slice(&listed.picks[range.clone()]);
    if half.rows.len() > PICKED_ROWS {
        all.tags.iter_mut().zip(range).for_each(|(tag, index)| *tag = index as u32);
    } else {
        for (set, group) in listed.groups().enumerate() {
            all.tags[group.start - range.start..][..group.len()]
                .fill((set * tallies.row_len) as u32);
        }
    }
}

#[inline(always)]
fn narrow<L: Lanes>(lanes: L, from: &Candidates, bit: u32, to: &mut Candidates) {
    to.make_room(from.len);
    let end = from.len.next_multiple_of(L::WIDTH);
    let fields = (from.keys[..end].chunks_exact(L::WIDTH))
        .zip(from.picks[..end].chunks_exact(L::WIDTH))
        .zip(from.tags[..end].chunks_exact(L::WIDTH));
    let (to_keys, to_picks) = (&mut to.keys[..end], &mut to.picks[..end]);
    let to_tags = &mut to.tags[..end];
    let mut len = 0;
    for ((keys, picks), tags) in fields {
        let keys = lanes.load(keys);
        let free = lanes.overlap(keys, lanes.splat(bit));
        lanes.pack(&mut to_keys[len..], keys, free);
        lanes.pack(&mut to_picks[len..], lanes.load(picks), free);
        lanes.pack(&mut to_tags[len..], lanes.load(tags), free);
        len += lanes.count(free);
    }
    to.end_at(len);
}

/// A list of candidates, and the block that it has come down to.
struct Meeting<'a> {
    candidates: &'a Candidates,
    block: &'a Block,
    sets: &'a [u16; SLOTS],
}

impl Meeting<'_> {
    /// Returns the steps: one for each candidate, and one for each hit.
    ///
    /// Each loop keeps what has more to give by a store and an add, since a branch would be a guess.
    #[inline(always)]
    fn tally<L: Lanes, const TABLES: usize>(
        &self,
        lanes: L,
        join: &mut Join,
        hits: &mut [Hit; BATCH * WORDS],
    ) -> u64 {
        let mut steps = self.candidates.len;
        let Candidates { picks, tags, len, .. } = self.candidates;
        let (tables, row_len) = (&*join.tables, join.tallies.row_len);
        let cells = &mut join.tallies.cells[..];
        let has_untested_rows = TABLES == PICKED_ROWS / 2 && join.half.rows.len() > PICKED_ROWS;
        // A candidate's place in the batch, above one bit for each of its words with a hit.
        let mut queue = [0_u32; BATCH];
        for (picks, tags) in picks[..*len].chunks(BATCH).zip(tags.chunks(BATCH)) {
            let tags = &tags[..picks.len()];
            let mut queued = 0;
            for (place, &picks) in picks.iter().enumerate() {
                let mut words = 0;
                for at in (0..WORDS).step_by(L::WIDTH) {
                    words |= lanes.nonzero(tables.fits::<L, TABLES>(lanes, picks, at)) << at;
                }
                queue[queued % BATCH] = (place << WORDS) as u32 | words;
                queued += usize::from(words != 0);
            }
            let mut found = 0;
            while queued > 0 {
                steps += queued;
                for turn in 0..std::mem::take(&mut queued) {
                    let entry = queue[turn % BATCH];
                    let (place, word) =
                        (entry as usize >> WORDS, entry.trailing_zeros() as usize % WORDS);
                    let rest = entry & (entry - 1);
                    queue[queued % BATCH] = rest;
                    queued += usize::from(rest as u16 != 0);
                    let mut slots = tables.fits_in_word::<TABLES>(picks[place], word);
                    let mut row = tags[place] as usize;
                    if has_untested_rows {
                        slots &= !self.block.clashes(word, join.listed, row);
                        if slots == 0 {
                            continue;
                        }
                        row = join.listed.group_of(row) * row_len;
                    }
                    let rest = self.tally_one(Hit { slots, origin: (row + word) as u32 }, cells);
                    hits[found % (BATCH * WORDS)] = rest;
                    found += usize::from(rest.slots != 0);
                }
            }
            while found > 0 {
                steps += found;
                for turn in 0..std::mem::take(&mut found) {
                    let rest = self.tally_one(hits[turn % (BATCH * WORDS)], cells);
                    hits[found % (BATCH * WORDS)] = rest;
                    found += usize::from(rest.slots != 0);
                }
            }
        }
        steps as u64
    }

    /// Tallies the first slot of `hit`, and returns the others.
    #[inline(always)]
    fn tally_one(&self, Hit { slots, origin }: Hit, cells: &mut [u32]) -> Hit {
        let slot = (32 * origin as usize + slots.trailing_zeros() as usize) % SLOTS;
        let cell = &mut cells[origin as usize / WORDS * WORDS + usize::from(self.sets[slot])];
        // No small bound is known for large groups, so every add is checked.
        *cell = cell.checked_add(1).expect("a tally stays below 2^32");
        Hit { slots: slots & (slots - 1), origin }
    }
}
