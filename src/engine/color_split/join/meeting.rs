//! Candidates meeting a block: its `tables` are filled, and then its hits are tallied `singly` or in
//! `bulk`, whichever its `statistics` favor.

use super::block::{Block, Owners};
use super::bulk::{Bulk, TallyInBulk};
use super::candidates::Candidates;
use super::cells::{BatchCells, DrainAll};
use super::sieves::{EmptySieves, HitTarget, Sieves};
use super::singly::TallySingly;
use super::sliced::Sliced;
use super::statistics::HitStatistics;
use super::tables::{Fill, Tables};
use crate::board::{bits, low_bits};
use crate::engine::color_split::half::{DIAGONALS, Half, Taken};
use crate::engine::color_split::tuning::HITS_WORTH_ALL_OWNERS;
use crate::simd::{Backend, Line, prefetch};
use bytemuck::zeroed_box;

/// The memory that a thread's meetings reuse.
pub(super) struct MeetingBuffers {
    tables: Box<Tables>,
    bulk: Bulk,
    sieves: Box<Sieves>,
}

impl Default for MeetingBuffers {
    fn default() -> Self {
        Self {
            tables: zeroed_box(),
            bulk: Bulk::default(),
            sieves: zeroed_box(),
        }
    }
}

/// The meetings of one batch. Some of their hits wait until it is [finished](Self::finish).
pub(super) struct Meetings<'a> {
    sliced: &'a Sliced,
    blocks: &'a [Block],
    owners: &'a [Owners],
    half: &'a Half,
    buffers: &'a mut MeetingBuffers,
    cells: BatchCells<'a>,
    statistics: &'a mut HitStatistics,
    backend: Backend,
    steps: u64,
}

impl<'a> Meetings<'a> {
    pub fn new(
        sliced: &'a Sliced,
        half: &'a Half,
        buffers: &'a mut MeetingBuffers,
        cells: BatchCells<'a>,
        statistics: &'a mut HitStatistics,
        backend: Backend,
    ) -> Self {
        statistics.blocks += sliced.shared.len() as u64;
        Self {
            sliced,
            blocks: &sliced.blocks[..sliced.shared.len()],
            owners: &sliced.owners,
            half,
            buffers,
            cells,
            statistics,
            backend,
            steps: 0,
        }
    }

    /// Lets some candidates meet the block with this number.
    #[inline(never)]
    pub fn meet(&mut self, block: usize, candidates: Candidates) {
        self.steps += candidates.len as u64;
        let next = (block + 1).min(self.blocks.len() - 1);
        // The next block is fetched in two parts, since the CPU can wait for only so many lines.
        let filtered = self.filtered(next);
        self.prefetch_takers(&self.blocks[next].rising, filtered.rising);
        let fill = Fill {
            filtered: self.filtered(block),
            tables: &mut self.buffers.tables,
            block: &self.blocks[block],
            half: self.half,
        };
        self.backend.dispatch(fill);
        self.prefetch_takers(&self.blocks[next].falling, filtered.falling);
        if self
            .statistics
            .favor_singly(candidates.len, self.cells.listed_room())
        {
            if self
                .statistics
                .expect_more_hits(candidates.len, HITS_WORTH_ALL_OWNERS)
            {
                prefetch(&self.owners[block]);
            }
            self.tally_singly(block, candidates);
        } else {
            prefetch(&self.owners[next]);
            self.tally_in_bulk(block, candidates);
        }
    }

    /// The diagonals that no candidate of a block takes.
    fn filtered(&self, block: usize) -> Taken {
        self.sliced.keys.diagonals(self.sliced.shared[block])
    }

    /// Asks for a block's bitmaps of one direction, but for those of the `filtered` diagonals. A longer
    /// burst of requests would stall the filling of the tables.
    fn prefetch_takers(&self, takers: &[Line; DIAGONALS], filtered: u32) {
        for diagonal in bits(low_bits(self.half.size) & !filtered) {
            prefetch(&takers[diagonal]);
        }
    }

    fn tally_singly(&mut self, block: usize, candidates: Candidates) {
        self.statistics.single_steps += candidates.len as u64;
        self.backend.dispatch(TallySingly {
            block,
            tables: &self.buffers.tables,
            candidates,
            sieves: &mut self.buffers.sieves,
            target: HitTarget {
                owners: self.owners,
                cells: &mut self.cells,
                hits: &mut self.statistics.single_hits,
            },
        });
    }

    fn tally_in_bulk(&mut self, block: usize, candidates: Candidates) {
        self.statistics.bulk_blocks += 1;
        self.backend.dispatch(TallyInBulk {
            tables: &self.buffers.tables,
            candidates,
            owners: &self.owners[block],
            cells: &mut self.cells,
            bulk: &mut self.buffers.bulk,
            statistics: self.statistics,
            backend: self.backend,
        });
    }

    /// Moves all the batch's hits into the tallies, and gives the steps taken.
    pub fn finish(mut self) -> u64 {
        self.backend.dispatch(EmptySieves {
            sieves: &mut self.buffers.sieves,
            target: HitTarget {
                owners: self.owners,
                cells: &mut self.cells,
                hits: &mut self.statistics.single_hits,
            },
        });
        self.backend.dispatch(DrainAll(&mut self.cells));
        self.steps
    }
}
