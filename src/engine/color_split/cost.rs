//! Rough sizes of the work. None of this changes a sum.

use super::numbering::bound::{Bound, Moments};
use super::numbering::lines::{COLORS, Color};
use super::numbering::ownership::squares_of;
use super::numbering::terms::{Class, Necklace, Sliding};
use super::numbering::{Unit, group_len};
use super::tuning::PLACEMENTS_KEPT;
use crate::board::bits;
use crate::engine::Memory;
use crate::position::Open;

/// What the smallest count takes beyond its terms.
pub(super) const START_UP_SECONDS: f64 = 0.005;
/// The nanoseconds to multiply the tallies of one term.
const PRODUCT: f64 = 0.5;

/// The sets of A, B, C and D. Only those of A are counted: few necklaces lack any of their rotations.
fn sets(unit: &Unit) -> [usize; 4] {
    let Class {
        size,
        parity,
        sliding,
        ..
    } = unit.class;
    let a = unit
        .a
        .iter()
        .map(|a| unit.class.rotations(parity, a.set).count())
        .sum();
    let [front, back] = [parity, parity.other()].map(|parity| {
        if sliding == Sliding::None {
            1
        } else {
            parity.count(size)
        }
    });
    [
        a,
        unit.b.len() * back,
        unit.c.len() * front,
        unit.d.len() * back,
    ]
}

pub(super) fn terms(unit: &Unit) -> u64 {
    sets(unit).map(|sets| sets as u64).iter().product::<u64>()
        * unit.class.parities().count().pow(2) as u64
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

/// About the most memory that a unit needs.
pub(super) fn memory(unit: &Unit) -> Memory {
    // These are fits to measured peaks. Groups can be half as long again as `group_len` says.
    const BYTES_WHILE_SLICING: f64 = 25.0;
    const BYTES_ONCE_SLICED: f64 = 11.0;
    const BYTES_PER_LISTED: f64 = 56.0;
    /// The tallies of so many necklaces B wait for their products: one at each end of the list of
    /// tasks, and one being multiplied.
    const WAITING: f64 = 3.0;
    let (class, [a, b, c, d]) = (unit.class, sets(unit).map(|sets| sets as f64));
    let ways = class.parities().count().pow(2) as f64 * b / unit.b.len() as f64;
    let (mut sliced, mut tallies, mut listed) = (0.0, 0.0, 0.0_f64);
    for (color, sliced_sets, listed_sets) in [(Color::White, c, d), (Color::Black, d, c)] {
        let queens = class.queens(color);
        let [sliced_len, listed_len] = [class.parity, class.parity.other()]
            .map(|parity| group_len(class.size, parity.count(queens)) as f64);
        // With sliding, a second grid of rows or of columns slices the sets with the first line again.
        let again = if class.sliding == Sliding::None {
            0.0
        } else {
            queens as f64 / class.size as f64
        };
        sliced += a * sliced_sets * sliced_len * (1.0 + again).powi(2);
        tallies += WAITING * ways * a * c * d * joined_share(class, color);
        listed = listed
            .max((sliced_sets * sliced_len).min(PLACEMENTS_KEPT as f64))
            .max(listed_sets * listed_len);
    }
    let joining = sliced * BYTES_ONCE_SLICED + tallies * size_of::<u16>() as f64;
    let per_unit = joining.max(sliced * BYTES_WHILE_SLICING);
    // Each thread also has a byte for each tally of a batch.
    let per_thread = listed * BYTES_PER_LISTED + a * c * d;
    Memory {
        per_unit: per_unit as u64,
        per_thread: per_thread as u64,
        leaner_version: None,
    }
}
