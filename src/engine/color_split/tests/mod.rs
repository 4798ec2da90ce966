mod bound;
mod joins;
mod numbering;
mod reference;
mod shapes;

use super::checks::tally::{self, board_lines};
use super::context::Context;
use super::numbering::Numbering;
use super::numbering::lines::{Color, Parity};
use super::numbering::terms::{Class, Sliding, Terms};
use super::scope::UnitScope;
use super::unit::UnitWork;
use crate::board::{Board, bits};
use crate::buffer::BufferPool;
use crate::engine::{Stop, Subtotal};
use crate::position::Open;
use crate::simd::Backend;

const VERSIONS: [u64; 4] = [1, 2, 3, 4];

fn numbering(size: usize, version: u64) -> Numbering {
    Numbering::new(&Board::new(size).unwrap(), version)
}

fn empty(size: usize) -> Open {
    Open::of(&Board::new(size).unwrap())
}

fn class(size: usize, white_queens: usize) -> Class {
    Class {
        size,
        white_queens,
        sliding: Sliding::None,
        parity: Parity::Even,
    }
}

fn sliding(size: usize, white: usize, parity: Parity) -> Class {
    Class {
        sliding: [Sliding::ByOne, Sliding::ByTwo][size % 2],
        parity,
        ..class(size, white)
    }
}

/// The ways to put a queen in each of `rows`, on `columns` and on squares of `color`, by trying
/// every square. The masks are of the board's own lines.
fn plain_search(color: Color, rows: u32, columns: u32) -> u128 {
    let mut rows: Vec<_> = bits(rows)
        .map(|row| (row, columns & color.columns_of(row)))
        .collect();
    rows.sort_by_key(|&(row, _)| row % 2);
    tally::plain_search(&rows, [0; 3], &Stop::default())
        .unwrap()
        .into()
}

fn with_context<T>(backend: Backend, work: impl FnOnce(Context) -> Option<T>) -> T {
    let context = Context {
        backend,
        stop: &Stop::default(),
        pool: &BufferPool::default(),
    };
    work(context).expect("nothing stops it")
}

fn count(terms: &Terms, backend: Backend) -> Subtotal {
    let scope = UnitScope::new(empty(terms.class.size), terms.clone());
    with_context(backend, |context| {
        UnitWork::new(scope, context).into_tasks().count_all()
    })
}
