//! One batch taking the route. Plainly:
//!
//! ```text
//! visit(node, the parent's candidates):
//!     candidates = those that leave the node's diagonals free
//!     each of the node's blocks meets the candidates
//!     for each child: visit(child, candidates)
//! ```
//!
//! It is a loop over the nodes in preorder, since a kernel cannot call itself. A node with no
//! candidates is skipped with all that is below it, which in the heaviest classes is most blocks.

use super::candidates::{CandidateStack, ListSpan, Listed};
use super::key::KEY_BITS;
use super::meeting::Meetings;
use super::route::Node;
use crate::engine::color_split::context::Context;
use crate::simd::{Lanes, Vectorized};

pub(super) struct WalkRoute<'a, 'b> {
    pub route: &'a [Node],
    pub batch: Listed<'a>,
    pub stack: &'a mut CandidateStack,
    pub meetings: &'a mut Meetings<'b>,
    pub context: Context<'a>,
}

impl Vectorized for WalkRoute<'_, '_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<()> {
        let Self {
            route,
            batch,
            stack,
            meetings,
            context: Context { stop, pool, .. },
        } = self;
        // The list at each depth. Each filter uses up a bit of the key.
        let mut lists = [ListSpan::default(); KEY_BITS + 1];
        lists[0] = stack.start(lanes, batch, pool)?;
        let mut index = 0;
        while let Some(node) = route.get(index) {
            let depth = node.depth();
            if depth > 0 {
                let parent = lists[depth - 1];
                let is_leaf = node.subtree_end() == index + 1;
                lists[depth] = stack.filter(lanes, parent, node.diagonals, is_leaf, pool)?;
            }
            let candidates = stack.list(lists[depth]);
            if candidates.len == 0 {
                index = node.subtree_end();
                continue;
            }
            for block in node.own_blocks() {
                stop.check()?;
                meetings.meet(block, candidates);
            }
            index += 1;
        }
        Some(())
    }
}
