//! The route: the order in which blocks are met, and how the listed placements narrow on the way.
//!
//! Blocks that share a diagonal share the work of filtering by it. So the blocks hang in a tree,
//! whose edges are filters, and the route is a walk through that tree.

use super::key::{KEY_BITS, Key, Strengths};
use crate::board::bits;

/// One move of the walk. Each depth has its own list of candidates, and depth 0 has them all.
#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    /// Fills the next depth with the candidates that leave `diagonals` free. It `is_last` if no
    /// filter reads those.
    Filter {
        depth: usize,
        diagonals: Key,
        is_last: bool,
    },
    /// Joins the next block with the candidates at `depth`.
    Meet { depth: usize },
}

#[derive(Default)]
pub(super) struct Route {
    pub moves: Vec<Move>,
    /// The numbers of the blocks, as they are met.
    pub order: Vec<usize>,
}

/// A route for blocks whose placements all take the given diagonals.
pub(super) fn route(shared: impl Iterator<Item = Key>, strengths: &Strengths) -> Route {
    let mut route = Route::default();
    walk(shared.enumerate().collect(), 0, strengths, &mut route);
    route
}

/// `blocks` has each block's number, and its diagonals that no filter above has used.
fn walk(mut blocks: Vec<(usize, Key)>, depth: usize, strengths: &Strengths, route: &mut Route) {
    for (block, _) in blocks.extract_if(.., |&mut (_, unused)| unused == 0) {
        route.moves.push(Move::Meet { depth });
        route.order.push(block);
    }
    while !blocks.is_empty() {
        // The diagonal that spares the most blocks the most candidates.
        let mut gains = [0.0_f32; KEY_BITS];
        for diagonal in blocks.iter().flat_map(|&(_, unused)| bits(unused)) {
            gains[diagonal] += strengths.of_diagonal(diagonal);
        }
        let best = (0..KEY_BITS)
            .max_by(|&a, &b| gains[a].total_cmp(&gains[b]))
            .unwrap_or(0);
        let mut below: Vec<_> = blocks
            .extract_if(.., |&mut (_, unused)| unused >> best & 1 == 1)
            .collect();
        let diagonals = below
            .iter()
            .fold(Key::MAX, |shared, &(_, unused)| shared & unused);
        below
            .iter_mut()
            .for_each(|(_, unused)| *unused ^= diagonals);
        let is_last = below.iter().all(|&(_, unused)| unused == 0);
        route.moves.push(Move::Filter {
            depth,
            diagonals,
            is_last,
        });
        walk(below, depth + 1, strengths, route);
    }
}
