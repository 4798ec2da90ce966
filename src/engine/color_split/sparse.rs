//! The join for a color with many queens. Few pairs of halves fit, so it avoids most pairs and
//! tallies the others one by one.
//!
//! The sliced half is sorted into a tree. All placements in a branch have a queen on some crowded
//! diagonal, so only the listed placements that leave it free go down that branch.

use super::block::{Block, SLOTS, Tables, WORDS};
use super::half::{PICKED_ROWS, Placements};
use super::join::Join;
use crate::simd::{Lanes, MAX_WIDTH, Vectorized};

/// Listed placements tested before their hits are tallied.
const BATCH: usize = 256;

/// The 16 middle diagonals of each direction that a placement leaves free.
#[inline(always)]
fn key(size: usize, sums: u32, differences: u32) -> u32 {
    let edge = size.saturating_sub(16) / 2;
    sums >> edge & 0xffff | differences >> edge << 16
}

/// The tree, in the order it is walked. `depth` says which list of candidates a step reads.
enum Step {
    /// Makes the next list from the candidates whose key has this bit.
    Narrow { depth: usize, bit: u32 },
    Meet { depth: usize, block: usize },
}

#[derive(Clone, Copy)]
struct Member {
    key: u32,
    index: u32,
    set: u16,
}

/// Listed placements that may fit a branch.
#[derive(Default)]
struct Candidates {
    keys: Vec<u32>,
    picks: Vec<u32>,
    indexes: Vec<u32>,
    len: usize,
}

impl Candidates {
    fn make_room(&mut self, len: usize) {
        for field in [&mut self.keys, &mut self.picks, &mut self.indexes] {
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

#[derive(Default)]
pub(super) struct Sparse {
    steps: Vec<Step>,
    blocks: Vec<Block>,
    /// For each block, the column set in each of its slots.
    sets: Vec<[u16; SLOTS]>,
    lists: Vec<Candidates>,
    /// For each listed placement, where its row of tallies starts.
    rows: Vec<u32>,
    /// Words with a hit, and where each comes from.
    hits: Vec<Hit>,
}

#[derive(Clone, Copy, Default)]
struct Hit {
    slots: u32,
    word: u32,
    row: u32,
}

impl Sparse {
    /// Slices `sliced`, and returns each column set's slot in the tallies.
    pub fn slice(&mut self, size: usize, sliced: &Placements) -> Vec<usize> {
        let mut members = Vec::with_capacity(sliced.len());
        for (set, group) in sliced.groups().enumerate() {
            members.extend(group.map(|index| Member {
                key: key(size, sliced.free[0][index], sliced.free[1][index]),
                index: index as u32,
                set: set as u16,
            }));
        }
        self.steps.clear();
        self.blocks.clear();
        self.sets.clear();
        self.hits.resize(BATCH * WORDS, Hit::default());
        self.grow(sliced, &mut members, 0, 0);
        (0..sliced.groups().len()).collect()
    }

    /// Adds the branches for `members`, which all have queens on the diagonals in `shared`.
    fn grow(&mut self, sliced: &Placements, mut members: &mut [Member], shared: u32, depth: usize) {
        if self.lists.len() <= depth {
            self.lists.push(Candidates::default());
        }
        while let Some(bit) = most_taken(members, shared) {
            let takers = move_takers_first(members, bit);
            // Whole blocks only. The takers left over lose nothing but some speed.
            let in_branch = if takers == members.len() { takers } else { takers / SLOTS * SLOTS };
            if in_branch == 0 {
                break;
            }
            let (branch, rest) = members.split_at_mut(in_branch);
            self.steps.push(Step::Narrow { depth, bit });
            self.grow(sliced, branch, shared | bit, depth + 1);
            members = rest;
        }
        for members in members.chunks(SLOTS) {
            self.steps.push(Step::Meet { depth, block: self.blocks.len() });
            let (mut block, mut sets) = (Block::default(), [0; SLOTS]);
            for (slot, member) in members.iter().enumerate() {
                block.put(slot, sliced, member.index as usize);
                sets[slot] = member.set;
            }
            self.blocks.push(block);
            self.sets.push(sets);
        }
    }
}

/// The key bit, outside `shared`, whose diagonal most of a sample of `members` take.
fn most_taken(members: &[Member], shared: u32) -> Option<u32> {
    const SAMPLE: usize = 128;
    // Byte j of counter i counts bit 8j + i. A sample has under 256 members.
    let mut counters = [0_u32; 8];
    for member in members.iter().step_by(members.len() / SAMPLE + 1) {
        for (shift, counter) in counters.iter_mut().enumerate() {
            *counter += !(member.key | shared) >> shift & 0x0101_0101;
        }
    }
    let takers = |bit: usize| counters[bit % 8].to_le_bytes()[bit / 8];
    (0..32).filter(|&bit| takers(bit) > 0).max_by_key(|&bit| takers(bit)).map(|bit| 1 << bit)
}

fn move_takers_first(members: &mut [Member], bit: u32) -> usize {
    let mut takers = 0;
    for index in 0..members.len() {
        let takes = members[index].key & bit == 0;
        members.swap(takers, index);
        takers += usize::from(takes);
    }
    takers
}

pub(super) struct SparseJoin<'a>(pub &'a mut Sparse, pub Join<'a>);

impl Vectorized for SparseJoin<'_> {
    /// The steps taken.
    type Output = Option<u64>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<u64> {
        let Self(Sparse { steps, blocks, sets, lists, rows, hits }, mut join) = self;
        list_all(&join, &mut lists[0], rows);
        let mut taken = 0;
        for step in steps {
            join.stop.check()?;
            match *step {
                Step::Narrow { depth, bit } => {
                    let (above, below) = lists.split_at_mut(depth + 1);
                    narrow(lanes, &above[depth], bit, &mut below[0]);
                }
                Step::Meet { depth, block } if lists[depth].len > 0 => {
                    let (candidates, sets, block) = (&lists[depth], &sets[block], &blocks[block]);
                    join.tables.fill(lanes, block, join.half);
                    let meeting = Meeting { candidates, block, sets, rows };
                    match Tables::needed(join.half) {
                        1 => meeting.tally::<L, 1>(lanes, &mut join, hits),
                        2 => meeting.tally::<L, 2>(lanes, &mut join, hits),
                        3 => meeting.tally::<L, 3>(lanes, &mut join, hits),
                        _ => meeting.tally::<L, 4>(lanes, &mut join, hits),
                    }
                    taken += candidates.len as u64;
                }
                Step::Meet { .. } => {}
            }
        }
        Some(taken)
    }
}

#[inline(always)]
fn list_all(join: &Join, all: &mut Candidates, rows: &mut Vec<u32>) {
    let Join { half, listed, tallies, .. } = join;
    all.make_room(listed.len());
    all.end_at(listed.len());
    let free = listed.free[0].iter().zip(&listed.free[1]);
    for (to, (&sums, &differences)) in all.keys[..all.len].iter_mut().zip(free) {
        *to = key(half.size(), sums, differences);
    }
    all.picks[..all.len].copy_from_slice(&listed.picks[..all.len]);
    for (to, index) in all.indexes[..all.len].iter_mut().zip(0..) {
        *to = index;
    }
    rows.clear();
    for (set, group) in listed.groups().enumerate() {
        rows.resize(group.end, (set * tallies.row_len) as u32);
    }
}

#[inline(always)]
fn narrow<L: Lanes>(lanes: L, from: &Candidates, bit: u32, to: &mut Candidates) {
    to.make_room(from.len);
    let end = from.len.next_multiple_of(L::WIDTH);
    let fields = (from.keys[..end].chunks_exact(L::WIDTH))
        .zip(from.picks[..end].chunks_exact(L::WIDTH))
        .zip(from.indexes[..end].chunks_exact(L::WIDTH));
    let (to_keys, to_picks) = (&mut to.keys[..end], &mut to.picks[..end]);
    let to_indexes = &mut to.indexes[..end];
    let mut len = 0;
    for ((keys, picks), indexes) in fields {
        let keys = lanes.load(keys);
        let free = lanes.overlap(keys, lanes.splat(bit));
        lanes.pack(&mut to_keys[len..], keys, free);
        lanes.pack(&mut to_picks[len..], lanes.load(picks), free);
        lanes.pack(&mut to_indexes[len..], lanes.load(indexes), free);
        len += lanes.count(free);
    }
    to.end_at(len);
}

/// A list of candidates, and the block that it has come down to.
struct Meeting<'a> {
    candidates: &'a Candidates,
    block: &'a Block,
    sets: &'a [u16; SLOTS],
    rows: &'a [u32],
}

impl Meeting<'_> {
    /// Each loop keeps what has more to give by a store and an add, since a branch would be a guess.
    #[inline(always)]
    fn tally<L: Lanes, const TABLES: usize>(&self, lanes: L, join: &mut Join, hits: &mut [Hit]) {
        let Candidates { picks, indexes, len, .. } = self.candidates;
        let (tables, cells) = (&*join.tables, &mut join.tallies.cells[..]);
        let has_untested_rows = TABLES == PICKED_ROWS / 2 && join.half.rows.len() > PICKED_ROWS;
        // A candidate's place in the batch, above one bit for each of its words with a hit.
        let mut queue = [0_u32; BATCH];
        for (picks, indexes) in picks[..*len].chunks(BATCH).zip(indexes.chunks(BATCH)) {
            let mut queued = 0;
            for (place, &picks) in picks.iter().enumerate() {
                let mut words = 0;
                for at in (0..WORDS).step_by(L::WIDTH) {
                    let fits = tables.fits::<L, TABLES>(lanes, picks, at);
                    words |= lanes.bits(lanes.overlap(fits, fits)) << at;
                }
                queue[queued % BATCH] = (place << WORDS) as u32 | words;
                queued += usize::from(words != 0);
            }
            let mut found = 0;
            while queued > 0 {
                for turn in 0..std::mem::take(&mut queued) {
                    let entry = queue[turn % BATCH];
                    let (place, word) = (entry as usize >> WORDS, entry.trailing_zeros());
                    let index = indexes[place] as usize;
                    let word_at = word as usize % WORDS;
                    let mut slots = tables.fits_in_word::<TABLES>(picks[place], word_at);
                    if has_untested_rows {
                        slots &= !self.block.clashes(word_at, join.listed, index);
                    }
                    hits[found] = Hit { slots, word, row: self.rows[index] };
                    found += usize::from(!has_untested_rows || slots != 0);
                    let rest = entry & (entry - 1);
                    queue[queued % BATCH] = rest;
                    queued += usize::from(rest as u16 != 0);
                }
            }
            while found > 0 {
                for turn in 0..std::mem::take(&mut found) {
                    let hit = hits[turn];
                    let slot = (32 * hit.word + hit.slots.trailing_zeros()) as usize % SLOTS;
                    let cell = &mut cells[hit.row as usize + usize::from(self.sets[slot])];
                    // No small bound is known for large groups, so every add is checked.
                    *cell = cell.checked_add(1).expect("a tally stays below 2^32");
                    let slots = hit.slots & (hit.slots - 1);
                    hits[found] = Hit { slots, ..hit };
                    found += usize::from(slots != 0);
                }
            }
        }
    }
}
