//! Builds a position from numbers, and counts and lists its solutions.

use n_queens::{Board, Counter, Error};

fn main() -> Result<(), Error> {
    let mut board = Board::new(8)?;
    // Rows and columns count from 0, and from the top left.
    for (row, column) in [(3, 3), (4, 1)] {
        board.place(board.square(row, column)?)?;
    }
    let count = Counter::new(board.clone()).run()?;
    println!("{board}has {} solutions:", count.solutions);
    for solution in board.solutions() {
        println!("{:?}", solution.columns());
    }
    Ok(())
}
