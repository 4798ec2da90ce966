//! The cost model: rough sizes of the work, by which a plan orders its units, predicts its time
//! and competes with `bitmask`. None of this changes a sum.

use super::numbering::bound::{Bound, Moments};
use super::numbering::lines::{COLORS, Color, Parity};
use super::numbering::ownership::squares_of;
use super::numbering::terms::{Class, Necklace, Sliding};
use super::numbering::{Unit, group_len};
use crate::board::bits;
use crate::position::Open;

/// The time that the smallest count takes beyond its terms.
pub(super) const START_UP_SECONDS: f64 = 0.005;
/// The nanoseconds to multiply the tallies of one term.
const PRODUCT_NANOSECONDS: f64 = 0.5;

/// The seconds that a cost of 1 stands for.
pub(super) const SECONDS_PER_COST: f64 = 1e-9;

/// How many sets a unit's necklaces have. Only those of A are counted one by one, since few necklaces
/// lack any of their rotations.
pub(super) struct SetCounts {
    pub a: usize,
    pub of_one_b: usize,
    pub c: usize,
    pub d: usize,
}

impl SetCounts {
    pub fn of(unit: &Unit) -> Self {
        let class = unit.class;
        let rotations = |parity: Parity| match class.sliding {
            Sliding::None => 1,
            Sliding::ByOne | Sliding::ByTwo => parity.count(class.size),
        };
        let sets_of = |necklace: &Necklace| class.rotations(class.parity, necklace.set).count();
        Self {
            a: unit.a.iter().map(sets_of).sum(),
            of_one_b: rotations(class.parity.other()),
            c: unit.c.len() * rotations(class.parity),
            d: unit.d.len() * rotations(class.parity.other()),
        }
    }
}

/// About how many terms a unit has.
pub(super) fn terms(unit: &Unit) -> u64 {
    let sets = SetCounts::of(unit);
    let parities = unit.class.parities().count();
    let rows = sets.a * unit.b.len() * sets.of_one_b * parities;
    let columns = sets.c * sets.d * parities;
    rows as u64 * columns as u64
}

/// The share of a color's tallies that are joined, since they have the first row and column.
fn joined_share(class: Class, color: Color) -> f64 {
    let own = class.queens(color) as f64 / class.size as f64;
    match class.sliding {
        Sliding::None => 1.0,
        Sliding::ByTwo => (own * (2.0 - own)).powi(2),
        Sliding::ByOne => own.powi(2),
    }
}

/// What a position leaves of one color.
#[derive(Clone, Copy)]
struct OpenColor {
    placed_queens: usize,
    /// The share of its squares that are open, where the row and the column are free.
    open_share: f64,
}

/// The model that guesses the time of a board's units.
pub(super) struct Costs {
    /// What is open to each color, indexed by [`Color`].
    colors: [OpenColor; 2],
}

impl OpenColor {
    fn new(color: Color, open: &Open) -> Self {
        let open_in_row = |row| squares_of(color, open, row).count_ones();
        let free_in_row = |row| (color.columns_of(row) & open.free_columns).count_ones();
        let in_all_rows: u32 = (0..open.size()).map(open_in_row).sum();
        let in_free_rows: u32 = bits(open.free_rows).map(open_in_row).sum();
        let on_free_lines: u32 = bits(open.free_rows).map(free_in_row).sum();
        Self {
            // In a row that has a queen, her square is the only open one.
            placed_queens: (in_all_rows - in_free_rows) as usize,
            open_share: f64::from(in_free_rows) / f64::from(on_free_lines.max(1)),
        }
    }
}

impl Costs {
    pub fn new(open: &Open) -> Self {
        Self {
            colors: COLORS.map(|color| OpenColor::new(color, open)),
        }
    }

    /// About the nanoseconds that a unit takes.
    pub fn of_unit(&self, unit: &Unit) -> f64 {
        terms(unit) as f64 * self.of_term(unit.class) * useful_share(unit)
    }

    /// About the nanoseconds that one term takes.
    fn of_term(&self, class: Class) -> f64 {
        PRODUCT_NANOSECONDS
            + self.of_tally(class, Color::White)
            + self.of_tally(class, Color::Black)
    }

    /// About the nanoseconds that one color's tally adds to a term. The formulas are fits to
    /// measured times: one where many pairs fit, and one where few do.
    fn of_tally(&self, class: Class, color: Color) -> f64 {
        let OpenColor {
            placed_queens,
            open_share,
        } = self.colors[color as usize];
        let size = class.size;
        let queens = class.queens(color);
        let free = queens.saturating_sub(placed_queens);
        let open_len = |queens| group_len(size, queens) as f64 * open_share.powi(queens as i32);
        let mean_len = (open_len(free / 2) * open_len(free.div_ceil(2))).sqrt();
        let many_pairs_fit = 2 * queens < size + 4;
        let nanoseconds = if many_pairs_fit {
            1.0 + 0.025 * mean_len.powf(1.45)
        } else {
            (0.19 * 1.3_f64.powi(size as i32 - 20) * mean_len.powf(0.8)).max(0.1)
        };
        nanoseconds * joined_share(class, color)
    }

    /// The share of a class's time that goes into products.
    pub fn share_of_products(&self, class: Class) -> f64 {
        PRODUCT_NANOSECONDS / self.of_term(class)
    }
}

/// A lower bound on the time of a position: each choice of a color for its free lines is a term,
/// and about one in n² of those has sets whose sizes agree.
pub(super) fn least_seconds(open: &Open) -> f64 {
    let free_lines = open.free_rows.count_ones() + open.free_columns.count_ones();
    START_UP_SECONDS + 1e-9 * 2_f64.powi(free_lines as i32) / open.size().pow(2) as f64
}

/// About the share of a unit's terms that can count, from a few that lie evenly along
/// its lists. It is never 0, since even an empty unit takes a moment.
fn useful_share(unit: &Unit) -> f64 {
    const SAMPLES: usize = 4;
    let class @ Class {
        size,
        parity,
        sliding,
        ..
    } = unit.class;
    let bound = Bound::of_heavy_color(class);
    let moments = |parity, white: &Necklace| {
        Moments::of(parity, class.heavy().share(size, parity, white.set))
    };
    let spread = |front, back| bound.spread(moments(parity, front), moments(parity.other(), back));
    let useful = (0..SAMPLES).filter(|sample| {
        let at = |len: usize| len * sample / SAMPLES;
        let b = unit
            .b
            .clone()
            .nth(at(unit.b.len()))
            .expect("no list is empty");
        let [a, c, d] = [unit.a, unit.c, unit.d].map(|list| &list[at(list.len())]);
        sliding != Sliding::None || bound.allows(spread(a, b), spread(c, d))
    });
    (useful.count() as f64 / SAMPLES as f64).max(0.01)
}
