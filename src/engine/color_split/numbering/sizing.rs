//! The table of how large the joins and the units of plan versions 3 and 4 are. Its numbers come
//! from measurements, but a released row never changes.

use super::necklaces::Thinning;

/// The limits on a tile of columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    /// The most sets of columns.
    pub sets: usize,
    /// The most placements on those columns, in one set of rows.
    pub placements: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sizing {
    /// A class slides if its heavy color has under this percentage of the queens. A very heavy color
    /// has little room to slide, and gains more from the bound, which needs its sets in order of
    /// spread. Small boards have too few necklaces, so ties waste what sliding saves.
    pub slides_below: usize,
    /// On an odd board white has fewer queens in the odd rows. Those are sliced if it has from 50 to
    /// under this percentage of the queens, since tallying in bulk costs by the sliced placement.
    pub odd_rows_below: usize,
    pub thinning: Thinning,
    /// The tile that the heavy color slices.
    pub wide: Tile,
    /// The tile that it lists. Each thread holds those placements.
    pub narrow: Tile,
    /// Both tiles, if the colors have equally many queens.
    pub level: Tile,
    /// The most sliced placements in a join. More make stronger filters, but take memory,
    /// and on a small board slicing must be over in a moment.
    pub sliced_placements: SlicedPlacements,
    /// The most sliced groups in a join. Their cells should fit the cache.
    pub sliced_groups: usize,
    /// The most necklaces A in a family, for each kind of sliding. The later ones outrank some of its
    /// other necklaces. That is waste, though less on an odd board, whose B and D are never outranked.
    pub most_a: MostA,
    /// A unit's terms times the length of a group, in billions, which bounds its time.
    pub work: WorkLimit,
}

/// A limit on the sliced placements, for a class that does not slide and for one that does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SlicedPlacements {
    pub unslid: usize,
    pub slid: usize,
}

/// A limit on the necklaces A, for each kind of sliding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MostA {
    pub unslid: usize,
    pub by_two: usize,
    pub by_one: usize,
}

/// A limit on a unit's work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WorkLimit {
    pub usual: u64,
    /// The limit for a color with over 60% of the queens, where few pairs fit.
    pub very_heavy: u64,
}

const fn placements(unslid: usize, slid: usize) -> SlicedPlacements {
    SlicedPlacements { unslid, slid }
}

const fn work(usual: u64, very_heavy: u64) -> WorkLimit {
    WorkLimit { usual, very_heavy }
}

const fn tile(sets: usize, placements: usize) -> Tile {
    Tile { sets, placements }
}

impl Sizing {
    /// The plan version of a new count. A size whose row has not changed stays under version 3.
    pub fn latest_version(size: usize) -> u64 {
        if Self::of(4, size) == Self::of(3, size) {
            3
        } else {
            4
        }
    }

    /// The row of the table for a size, in version 3 or 4.
    pub fn of(version: u64, size: usize) -> Self {
        match version {
            3 => Self::version_3(size),
            _ => Self::version_4(size),
        }
    }

    fn version_3(size: usize) -> Self {
        Self {
            slides_below: match size {
                23 | 25 | 29 | 31 => 57,
                18 | 20 | 22 | 24 | 26 | 27 | 32 => 63,
                28 | 30 => 70,
                _ => 0,
            },
            odd_rows_below: 59,
            thinning: Thinning::FrontFirst,
            wide: tile(512, 700_000),
            narrow: tile(256, 800_000),
            level: tile(340, 600_000),
            sliced_placements: match size {
                ..=17 => placements(30_000, 4_000_000),
                18 => placements(60_000, 4_000_000),
                19 => placements(120_000, 4_000_000),
                20 => placements(300_000, 4_000_000),
                21 | 22 => placements(1_000_000, 4_000_000),
                23 | 24 => placements(4_000_000, 4_000_000),
                25.. => placements(8_000_000, 4_000_000),
            },
            sliced_groups: 8192,
            most_a: MostA {
                unslid: 16,
                by_two: 4,
                by_one: 1,
            },
            work: if size <= 26 {
                work(440, 440)
            } else {
                work(2000, 2000)
            },
        }
    }

    /// Version 4 changes the rows of version 3 at most sizes from 19 on.
    fn version_4(size: usize) -> Self {
        let third = Self::version_3(size);
        let fourth = |unslid| Self {
            thinning: Thinning::ListedFirst,
            sliced_placements: placements(unslid, 4_000_000),
            ..third
        };
        let large = Self {
            odd_rows_below: 57,
            thinning: if size.is_multiple_of(2) {
                Thinning::ListedFirst
            } else {
                third.thinning
            },
            wide: tile(1024, 2_900_000),
            narrow: tile(256, 2_600_000),
            level: tile(512, 1_500_000),
            sliced_placements: placements(64_000_000, 40_000_000),
            sliced_groups: 16_384,
            most_a: MostA {
                unslid: 64,
                by_two: 8,
                by_one: 4,
            },
            work: work(4000, 8000),
            ..third
        };
        let middle = Self {
            wide: tile(1024, 700_000),
            ..fourth(8_000_000)
        };
        match size {
            ..=18 | 21 => third,
            // With 11 sets A a join would fit in 2 MiB of cache, but take 8% longer in a larger one.
            19 => Self {
                odd_rows_below: 50,
                narrow: tile(128, 800_000),
                ..third
            },
            20 => fourth(600_000),
            // A wider tile would be 3% faster, but its tallies would take half as much memory again.
            22 => Self {
                wide: tile(352, 700_000),
                ..fourth(1_500_000)
            },
            23 => Self {
                narrow: tile(512, 800_000),
                sliced_groups: 16_384,
                ..middle
            },
            24 => Self {
                level: tile(700, 600_000),
                ..middle
            },
            25 => Self {
                sliced_groups: 16_384,
                most_a: MostA {
                    unslid: 16,
                    by_two: 8,
                    by_one: 1,
                },
                ..middle
            },
            26 => Self {
                slides_below: 62,
                work: work(1200, 8000),
                ..large
            },
            27 | 30 => Self {
                slides_below: 62,
                ..large
            },
            28 | 29 | 31 => large,
            32.. => Self {
                slides_below: 62,
                wide: tile(1024, 2_000_000),
                sliced_placements: placements(64_000_000, 24_000_000),
                most_a: MostA {
                    unslid: 64,
                    by_two: 8,
                    by_one: 1,
                },
                ..large
            },
        }
    }
}
