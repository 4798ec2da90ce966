//! The route: the order in which blocks are met, and how the listed placements narrow on the way.
//!
//! Blocks that share a diagonal share the work of filtering by it. So the blocks hang in a tree,
//! whose edges are filters, and the route lists that tree's nodes in preorder.

use super::key::{KEY_BITS, Key, Strengths};
use crate::board::bits;
use std::ops::Range;

/// A node of the tree. Its candidates are those of its parent that leave `diagonals` free.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub diagonals: Key,
    /// The root has depth 0, and all the candidates.
    depth: u32,
    first_block: u32,
    own_blocks_end: u32,
    subtree_end: u32,
}

impl Node {
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    /// The blocks that meet this node's candidates.
    #[inline(always)]
    pub fn own_blocks(&self) -> Range<usize> {
        self.first_block as usize..self.own_blocks_end as usize
    }

    /// The index of the first node that comes after all those below this one.
    #[inline(always)]
    pub fn subtree_end(&self) -> usize {
        self.subtree_end as usize
    }
}

#[derive(Default)]
pub(super) struct Route {
    /// The nodes number the blocks as they are met.
    pub nodes: Vec<Node>,
    /// For each block as it is met, the number that it came with.
    pub order: Vec<usize>,
}

/// A block that has no node yet.
struct LooseBlock {
    number: usize,
    /// The diagonals that its placements share, and that no filter above has used.
    unused: Key,
}

impl Route {
    /// A route for blocks whose placements all take the diagonals that `shared` has for each.
    pub fn new(shared: &[Key], strengths: &Strengths) -> Self {
        let loose = |(number, &unused)| LooseBlock { number, unused };
        let blocks = shared.iter().enumerate().map(loose).collect();
        let mut route = Self::default();
        route.add_subtree(blocks, 0, 0, strengths);
        route
    }

    /// Adds a node that filters by `diagonals`, and hangs `blocks` in and below it.
    fn add_subtree(
        &mut self,
        mut blocks: Vec<LooseBlock>,
        diagonals: Key,
        depth: u32,
        strengths: &Strengths,
    ) {
        let index = self.nodes.len();
        let first_block = self.order.len();
        for block in &mut blocks {
            block.unused ^= diagonals;
        }
        let own = blocks.extract_if(.., |block| block.unused == 0);
        self.order.extend(own.map(|block| block.number));
        self.nodes.push(Node {
            diagonals,
            depth,
            first_block: first_block as u32,
            own_blocks_end: self.order.len() as u32,
            subtree_end: 0,
        });
        while !blocks.is_empty() {
            let best = best_filter(&blocks, strengths);
            let below: Vec<_> = blocks
                .extract_if(.., |block| block.unused & best != 0)
                .collect();
            let shared = below.iter().fold(Key::MAX, |all, block| all & block.unused);
            self.add_subtree(below, shared, depth + 1, strengths);
        }
        self.nodes[index].subtree_end = self.nodes.len() as u32;
    }
}

/// The one diagonal that spares the most blocks the most candidates.
fn best_filter(blocks: &[LooseBlock], strengths: &Strengths) -> Key {
    let mut gains = [0.0_f32; KEY_BITS];
    for diagonal in blocks.iter().flat_map(|block| bits(block.unused)) {
        gains[diagonal] += strengths.of_diagonal(diagonal);
    }
    let best = (0..KEY_BITS).max_by(|&one, &other| gains[one].total_cmp(&gains[other]));
    1 << best.unwrap_or(0)
}
