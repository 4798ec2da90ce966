//! The memory that a unit needs, worked out from the buffers that it will hold. None of this changes
//! a sum.
//!
//! The numbers of groups follow from the unit's necklaces. The numbers of placements are known only
//! once they are listed, so those are taken from [`group_len`], with a margin.

use super::cost::SetCounts;
use super::join::{BATCH, Cells, Tallies};
use super::numbering::lines::{COLORS, Color, Parity};
use super::numbering::terms::{Class, Sliding};
use super::numbering::{Unit, group_len};
use super::product::Products;
use crate::engine::MemoryNeed;

/// Groups are this much longer than `group_len` says, at most, over the sets of one quarter.
const GROUP_MARGIN: f64 = 1.05;
/// Buffers are this much longer than was asked for, since the pool rounds up and lends its spares.
const POOL_MARGIN: f64 = 1.12;

/// A sliced placement has a bit in each of a block's 65 bitmaps, an owner, and a share of the route.
const BYTES_PER_SLICED: f64 = 10.4;
/// Before that it is a member.
const BYTES_PER_MEMBER: f64 = 10.0;
/// While it is covered it also has a state of 4 bytes, and 8 bytes in each shortlist that it reaches.
const BYTES_WHILE_COVERED: f64 = 20.0;
/// A listed placement has up to 16 bytes, and the shorter ones that it is built from as many again.
const BYTES_PER_ENUMERATED: f64 = 32.0;
/// It is also a candidate of up to 12 bytes, at each depth of the route that it reaches.
const BYTES_PER_CANDIDATE: f64 = 40.0;
/// The layout of the products has two shapes for each way to lay the columns, in lists that grow.
const BYTES_PER_WAY: f64 = 8.0;
/// The smallest buffers of a task, which the pool rounds up by more than `POOL_MARGIN`.
const SMALL_BUFFERS: f64 = (1 << 20) as f64;
/// With this much room for spares, the buffers of one class of a small board can serve the next.
const ROOM_FOR_SPARES: u64 = 8 << 20;

/// The most that `unit` holds in each piece of its work.
pub(super) fn need(unit: &Unit) -> MemoryNeed {
    let sets = SetCounts::of(unit);
    let mut need = MemoryNeed {
        for_spares: ROOM_FOR_SPARES,
        ..MemoryNeed::default()
    };
    let mut most_sliced_groups = 0;
    for color in COLORS {
        let color = ColorSize::new(unit.class, color, &sets);
        for quarter in color.quarters() {
            let slicing = color.slicing_bytes(&quarter);
            need.per_unit += color.block_bytes(&quarter);
            need.per_preparing_task = need.per_preparing_task.max(slicing);
            need.per_preparation += slicing;
            need.per_bundle += quarter.tally_bytes();
            most_sliced_groups = most_sliced_groups.max(quarter.sliced_groups as usize);
        }
        need.per_thread = need.per_thread.max(color.listing_bytes());
    }
    let ways = sets.c * sets.d * unit.class.parities().count();
    need.per_unit += (ways as f64 * BYTES_PER_WAY) as u64;
    // A necklace B has a task for each color and set.
    need.per_bundled_task = need.per_bundle / (2 * sets.of_one_b) as u64;
    need.written_sparse_per_thread =
        (Cells::written_bytes(most_sliced_groups) + Products::BYTES) as u64;
    need.sparse_per_thread = (Cells::BYTES + Products::BYTES) as u64;
    need
}

/// What a task holds beside its unit's blocks, while it slices so many `groups` of a color.
pub(super) fn slicing_bytes(class: Class, color: Color, row_sets: usize, groups: usize) -> u64 {
    let placements = groups as f64 * group_lens(class, color).sliced;
    let of_one_row_set = placements / row_sets.max(1) as f64;
    let while_listing = placements * BYTES_PER_MEMBER + of_one_row_set * BYTES_PER_ENUMERATED;
    let while_covering = placements * (BYTES_PER_MEMBER + BYTES_WHILE_COVERED);
    // Its blocks do not exist yet, so it has their room too.
    let blocks = placements * BYTES_PER_SLICED;
    pooled(while_listing.max(while_covering) - blocks + SMALL_BUFFERS)
}

/// The tallies of one join.
pub(super) fn tally_bytes(sliced_groups: usize, listed_groups: usize) -> u64 {
    pooled(Tallies::bytes(sliced_groups, listed_groups) as f64)
}

fn pooled(bytes: f64) -> u64 {
    (bytes * POOL_MARGIN) as u64
}

/// Something for each half of a color.
#[derive(Clone, Copy)]
struct Halves {
    sliced: f64,
    listed: f64,
}

fn group_lens(class: Class, color: Color) -> Halves {
    let of_half = |parity: Parity| {
        GROUP_MARGIN * group_len(class.size, parity.count(class.queens(color))) as f64
    };
    Halves {
        sliced: of_half(class.parity),
        listed: of_half(class.parity.other()),
    }
}

/// One color of a unit, by the numbers of its sets.
struct ColorSize {
    class: Class,
    color: Color,
    /// The listed rows are those of one necklace B.
    rows: Halves,
    columns: Halves,
}

/// One quarter of a color, by the numbers of its sets and groups.
struct QuarterSize {
    sliced_row_sets: f64,
    sliced_groups: f64,
    /// The joins for one necklace B.
    joins: f64,
    /// The listed groups of one join.
    listed_groups: f64,
}

impl ColorSize {
    fn new(class: Class, color: Color, sets: &SetCounts) -> Self {
        let (sliced_columns, listed_columns) = match color {
            Color::White => (sets.c, sets.d),
            Color::Black => (sets.d, sets.c),
        };
        Self {
            class,
            color,
            rows: Halves {
                sliced: sets.a as f64,
                listed: sets.of_one_b as f64,
            },
            columns: Halves {
                sliced: sliced_columns as f64,
                listed: listed_columns as f64,
            },
        }
    }

    /// For each grid, the share of each half's sets that it has. `Shapes::new` makes those grids.
    fn grid_shares(&self) -> Vec<Halves> {
        let Class { size, parity, .. } = self.class;
        let queens = self.class.queens(self.color);
        let [sliced_first, listed_first] = [parity, parity.other()]
            .map(|parity| parity.count(queens) as f64 / parity.count(size).max(1) as f64);
        let grid = |sliced, listed| Halves { sliced, listed };
        match self.class.sliding {
            Sliding::None => vec![grid(1.0, 1.0)],
            Sliding::ByTwo => vec![
                grid(1.0, listed_first),
                grid(sliced_first, 1.0 - listed_first),
            ],
            Sliding::ByOne => vec![grid(sliced_first, 1.0), grid(1.0, listed_first)],
        }
    }

    fn quarters(&self) -> Vec<QuarterSize> {
        let grids = self.grid_shares();
        let mut quarters = Vec::new();
        for rows in &grids {
            for columns in &grids {
                let sliced_row_sets = self.rows.sliced * rows.sliced;
                quarters.push(QuarterSize {
                    sliced_row_sets,
                    sliced_groups: sliced_row_sets * self.columns.sliced * columns.sliced,
                    joins: self.rows.listed * rows.listed,
                    listed_groups: self.columns.listed * columns.listed,
                });
            }
        }
        quarters
    }

    fn block_bytes(&self, quarter: &QuarterSize) -> u64 {
        let placements = quarter.sliced_groups * group_lens(self.class, self.color).sliced;
        pooled(placements * BYTES_PER_SLICED)
    }

    fn slicing_bytes(&self, quarter: &QuarterSize) -> u64 {
        let row_sets = quarter.sliced_row_sets as usize;
        slicing_bytes(
            self.class,
            self.color,
            row_sets,
            quarter.sliced_groups as usize,
        )
    }

    /// What a thread holds to list this color and to filter it.
    fn listing_bytes(&self) -> u64 {
        let group_len = group_lens(self.class, self.color).listed;
        let enumerated = self.columns.listed * group_len * BYTES_PER_ENUMERATED;
        let in_a_batch = self.columns.listed.min(BATCH as f64);
        pooled(enumerated + in_a_batch * group_len * BYTES_PER_CANDIDATE + SMALL_BUFFERS)
    }
}

impl QuarterSize {
    fn tally_bytes(&self) -> u64 {
        let of_one = tally_bytes(
            self.sliced_groups.round() as usize,
            self.listed_groups.round() as usize,
        );
        (self.joins * of_one as f64) as u64
    }
}
