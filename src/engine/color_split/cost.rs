//! Rough sizes of the work. None of this changes a sum.

use super::numbering::bound::{Bound, Moments};
use super::numbering::lines::{COLORS, Color, Parity};
use super::numbering::ownership::squares_of;
use super::numbering::terms::{Class, Necklace, Sliding};
use super::numbering::{Unit, group_len};
use crate::board::bits;
use crate::position::Open;

/// What the smallest count takes beyond its terms.
pub(super) const START_UP_SECONDS: f64 = 0.005;
/// The nanoseconds to multiply the tallies of one term.
const PRODUCT: f64 = 0.5;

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
struct Remains {
    placed_queens: usize,
    /// The share of its squares that are open, where the row and the column are free.
    open_share: f64,
}

/// Guesses the time of units.
pub(super) struct Costs {
    /// For each color.
    remains: [Remains; 2],
}

impl Costs {
    pub fn new(open: &Open) -> Self {
        let remains = COLORS.map(|color| {
            let in_row = |row| squares_of(color, open, row).count_ones();
            let on_free_columns = |row| (color.columns_of(row) & open.free_columns).count_ones();
            let (free, all) = (|| bits(open.free_rows), 0..open.size());
            let open_squares: u32 = free().map(in_row).sum();
            Remains {
                placed_queens: (all.map(in_row).sum::<u32>() - open_squares) as usize,
                open_share: f64::from(open_squares)
                    / f64::from(free().map(on_free_columns).sum::<u32>().max(1)),
            }
        });
        Self { remains }
    }

    /// About the nanoseconds that a unit takes.
    pub fn of_unit(&self, unit: &Unit) -> f64 {
        terms(unit) as f64 * self.of_term(unit.class) * useful_share(unit)
    }

    /// The formulas are fits to measured times: one where many pairs fit, and one where few do.
    fn of_term(&self, class: Class) -> f64 {
        let of_color = |color: Color| {
            let Remains {
                placed_queens,
                open_share,
            } = self.remains[color as usize];
            let (size, queens) = (class.size, class.queens(color));
            let free = queens.saturating_sub(placed_queens);
            let group = |queens| group_len(size, queens) as f64 * open_share.powi(queens as i32);
            let group = (group(free / 2) * group(free.div_ceil(2))).sqrt();
            let tally = match 2 * queens < size + 4 {
                true => 1.0 + 0.025 * group.powf(1.45),
                false => (0.19 * 1.3_f64.powi(size as i32 - 20) * group.powf(0.8)).max(0.1),
            };
            tally * joined_share(class, color)
        };
        PRODUCT + of_color(Color::White) + of_color(Color::Black)
    }

    /// The share of a class's time that goes into products.
    pub fn share_of_products(&self, class: Class) -> f64 {
        PRODUCT / self.of_term(class)
    }
}

/// A floor under the time of a position: each choice of a color for its free lines is a term, and
/// about one in n² of those has sets whose sizes agree.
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
    let bound = Bound {
        queens: class.queens(class.heavy()),
    };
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
