//! A test of the join at any size: one random tally is found as a count finds it, and again by a
//! plain search.

use crate::board::bits;
use crate::engine::color_split::context::Context;
use crate::engine::color_split::numbering::Numbering;
use crate::engine::color_split::numbering::lines::{COLORS, Color, Parity, Set};
use crate::engine::color_split::numbering::terms::{Class, Necklace, Terms};
use crate::engine::color_split::scope::{Quarter, Side, UnitScope};
use crate::engine::color_split::shapes::{Axis, ColorLines};
use crate::engine::color_split::unit::{Join, UnitWork};
use crate::engine::color_split::workspace::Workspace;
use crate::engine::{Probe, Stop};
use crate::position::Open;
use fastrand::Rng;

/// Draws a tally by `seed`, and compares what the join and a plain search find for it.
pub(in crate::engine::color_split) fn probe(
    numbering: &Numbering,
    open: &Open,
    seed: u64,
    context: Context,
) -> Option<Probe> {
    if numbering.units == 0 {
        return Some(Probe::NotApplicable);
    }
    let mut random = Rng::with_seed(seed);
    let terms = numbering.unit(random.u64(..numbering.units)).terms();
    let tally = TallyProbe::draw(&terms, COLORS[random.usize(..2)], &mut random);
    let by_join = tally.by_join(open, context)?;
    let by_search = tally.by_search(open, context.stop)?;
    let [rows, columns] = [tally.rows, tally.columns].map(|lines| masks(lines).iter().sum::<u32>());
    Some(match by_join == by_search {
        true => Probe::Agreed,
        false => Probe::Differed(format!(
            "the join finds {by_join} ways to place a color on rows {rows:#x} and columns {columns:#x}, but a plain search finds {by_search}"
        )),
    })
}

/// One color in one term, whose tally can be found in two ways.
pub struct TallyProbe {
    /// The term's four necklaces, as a unit of their own.
    terms: Terms,
    color: Color,
    rows: ColorLines,
    columns: ColorLines,
}

impl TallyProbe {
    /// Draws one of `terms` at random.
    pub fn draw(terms: &Terms, color: Color, random: &mut Rng) -> Self {
        let class = terms.class;
        // With equal ranks none is outranked, so the join leaves out only what the bound rules out.
        let [a, b, c, d] = terms.lists().map(|list| Necklace {
            rank: 0,
            ..list[random.usize(..list.len())]
        });
        let mut lines = |axis, necklaces| match (color, lay(class, necklaces, random)) {
            (Color::White, white) => white,
            (Color::Black, white) => white.left_to_black(class.size, axis),
        };
        let (rows, columns) = (lines(Axis::Rows, [a, b]), lines(Axis::Columns, [c, d]));
        let terms = Terms {
            class,
            a: vec![a],
            b: vec![b],
            c: vec![c],
            d: vec![d],
        };
        Self {
            terms,
            color,
            rows,
            columns,
        }
    }

    /// Finds the tally by a plain search of the term's own squares, with no sliding.
    pub fn by_search(&self, open: &Open, stop: &Stop) -> Option<u64> {
        let halves = masks(self.rows).into_iter().zip(masks(self.columns));
        let squares = halves.flat_map(|(rows, columns)| {
            bits(rows).map(move |row| (row, columns & open.rows()[row]))
        });
        plain_search(&squares.collect::<Vec<_>>(), [0; 3], stop)
    }

    /// Slides the color to its shape, and runs the one join of the unit that has that shape.
    pub(in crate::engine::color_split) fn by_join(
        &self,
        open: &Open,
        context: Context,
    ) -> Option<u64> {
        let color = self.color;
        let mut scope = UnitScope::new(*open, self.terms.clone());
        // One tally must be right whatever the other color does.
        scope.keeps_light_color = true;
        let rows = scope.rows.of[color as usize].find(self.rows);
        let columns = scope.columns.of[color as usize].find(self.columns);
        let quarter = Quarter {
            color,
            row_grid: rows.grid,
            column_grid: columns.grid,
        };
        let [_, sliced_columns] = scope.sets(quarter, Side::Sliced);
        let sliced_group = rows.sliced * sliced_columns.len() + columns.sliced;

        let unit = UnitWork::new(scope, context);
        let quarter = unit.index_of(quarter);
        unit.prepare(quarter)?;
        let is_wanted = |join: &&Join| (join.quarter, join.rows) == (quarter, rows.listed);
        // As in a count, the placements are listed for the first join of the task.
        let (first, wanted) = unit
            .listings()
            .find_map(|joins| Some((joins[0], *joins.iter().find(is_wanted)?)))
            .expect("each shape has a join");
        let outcome = Workspace::of_this_thread(context.pool, |workspace| {
            unit.join(wanted, &mut unit.list(first, workspace)?)
        })?;
        Some(outcome.tallies.get(sliced_group, columns.listed))
    }
}

/// A random one of the ways to lay two of white's necklaces on the board.
fn lay(class: Class, [front, back]: [Necklace; 2], random: &mut Rng) -> ColorLines {
    let parities: Vec<Parity> = class.parities().collect();
    let parity = parities[random.usize(..parities.len())];
    let mut any_set = |parity, necklace: Necklace| {
        let sets: Vec<Set> = class.rotations(parity, necklace.set).collect();
        sets[random.usize(..sets.len())]
    };
    ColorLines {
        parity,
        sliced: any_set(parity, front),
        listed: any_set(parity.other(), back),
    }
}

/// For each half, a mask of the board's own lines.
fn masks(lines: ColorLines) -> [u32; 2] {
    let ColorLines {
        parity,
        sliced,
        listed,
    } = lines;
    [
        board_lines(parity, sliced),
        board_lines(parity.other(), listed),
    ]
}

/// A set as a mask of the board's own lines.
pub fn board_lines(parity: Parity, set: Set) -> u32 {
    parity.lines(set).map(|line| 1 << line).sum()
}

/// Counts the ways to put a queen in each row, which is given as its number and a mask of its open
/// squares. Earlier queens have `taken` three masks: of columns, of sums and of differences.
pub fn plain_search(rows: &[(usize, u32)], taken: [u64; 3], stop: &Stop) -> Option<u64> {
    let Some((&(row, squares), rows)) = rows.split_first() else {
        return Some(1);
    };
    stop.check()?;
    let [columns, sums, differences] = taken;
    let attacked = (columns | sums >> row | differences >> (31 - row)) as u32;
    let with_queen = |column: usize| {
        let taken = [
            columns | 1 << column,
            sums | 1 << (column + row),
            differences | 1 << (column + 31 - row),
        ];
        plain_search(rows, taken, stop)
    };
    bits(squares & !attacked).map(with_queen).sum()
}
