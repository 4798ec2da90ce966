//! The sliced half of a sparse join, sorted into a tree.
//!
//! All placements in a branch have a queen on some crowded diagonal, so only the listed placements
//! that leave it free need to go down that branch.

use super::block::{Block, SLOTS};
use super::half::Placements;

/// The 16 middle diagonals of each direction that a placement leaves free.
#[inline(always)]
pub(super) fn key(size: usize, sums: u32, differences: u32) -> u32 {
    let edge = size.saturating_sub(16) / 2;
    sums >> edge & 0xffff | differences >> edge << 16
}

/// The tree, in the order it is walked. `depth` says which list of candidates a step reads.
pub(super) enum Step {
    /// Makes the next list from the candidates whose key has this bit.
    Narrow {
        depth: usize,
        bit: u32,
    },
    Meet {
        depth: usize,
        block: usize,
    },
}

#[derive(Clone, Copy)]
struct Member {
    key: u32,
    index: u32,
    set: u16,
}

pub(super) struct Tree {
    pub steps: Vec<Step>,
    pub blocks: Vec<Block>,
    /// For each block, the column set in each of its slots.
    pub sets: Vec<[u16; SLOTS]>,
}

impl Tree {
    pub fn new(size: usize, sliced: &Placements) -> Self {
        let mut members = Vec::with_capacity(sliced.range().len());
        for (set, group) in sliced.groups().enumerate() {
            members.extend(group.map(|index| Member {
                key: key(size, sliced.free[0][index], sliced.free[1][index]),
                index: index as u32,
                set: set as u16,
            }));
        }
        let blocks = members.len().div_ceil(SLOTS);
        let mut tree = Self {
            steps: Vec::new(),
            blocks: Vec::with_capacity(blocks),
            sets: Vec::with_capacity(blocks),
        };
        tree.grow(sliced, &mut members, 0, 0);
        tree
    }

    /// Adds the branches for `members`, which all have queens on the diagonals in `shared`.
    fn grow(&mut self, sliced: &Placements, mut members: &mut [Member], shared: u32, depth: usize) {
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
