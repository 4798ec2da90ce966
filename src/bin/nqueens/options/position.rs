//! The options that make boards out of sizes, files and squares, which `count`, `list` and `solve`
//! share.

use crate::failure::{Failure, Outcome};
use crate::options::board_file;
use crate::show;
use n_queens::{Board, MAX_SIZE, Square};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(id = "position_options")]
#[command(next_help_heading = "Positions")]
pub struct Args {
    /// A file of boards, in place of a size; Q is a queen and * is blocked; - is stdin
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Place a queen, as in b4; a1 is bottom left; repeatable
    #[arg(long, value_name = "SQ", value_delimiter = ',')]
    queen: Vec<Square>,
    /// Block a square; repeatable
    #[arg(long, value_name = "SQ", value_delimiter = ',')]
    block: Vec<Square>,
    #[command(flatten)]
    symbols: board_file::Args,
}

impl Args {
    /// Whether any of these options was given.
    pub fn is_given(&self) -> bool {
        let has_squares = !self.queen.is_empty() || !self.block.is_empty();
        has_squares || self.board.is_some() || self.symbols.given().is_some()
    }

    /// All the boards at once, so that a bad one is found before any work. `example` is a command
    /// with a size, for the message if there is none.
    pub fn boards(&self, sizes: &[usize], example: &str) -> Outcome<Vec<Board>> {
        let mut boards = match &self.board {
            None => self.empty_boards(sizes, example)?,
            Some(path) if sizes.is_empty() => self.symbols.positions(path)?,
            Some(_) => {
                let problem = "give a size or --board, not both: a board has its own size";
                return Err(Failure::usage(problem));
            }
        };
        for board in &mut boards {
            for &square in &self.queen {
                board.place(square)?;
            }
            for &square in &self.block {
                board.block(square)?;
            }
        }
        Ok(boards)
    }

    fn empty_boards(&self, sizes: &[usize], example: &str) -> Outcome<Vec<Board>> {
        if sizes.is_empty() {
            let advice =
                format!("give a size from 0 to {MAX_SIZE}, as in `{example}`, or --board FILE");
            return Err(Failure::usage(advice));
        }
        if let Some(option) = self.symbols.given() {
            let problem = format!("{option} applies to a file: give --board FILE");
            return Err(Failure::usage(problem));
        }
        sizes.iter().map(|&size| Ok(Board::new(size)?)).collect()
    }
}

/// Prints a note if two of the board's queens attack each other.
pub fn note_attack(board: &Board) {
    if let Some(why) = describe_attack(board) {
        show::note(&why);
    }
}

/// Prints a note that one of some boards has no solution, and why if that is plain.
pub fn note_no_solution(boards: &[Board], index: usize) {
    let why = describe_attack(&boards[index]).unwrap_or_else(|| "there is no solution".into());
    if boards.len() > 1 {
        show::note(&format!("board {}: {why}", index + 1));
    } else {
        show::note(&why);
    }
}

fn describe_attack(board: &Board) -> Option<String> {
    let [one, other] = board.attacking_pair()?;
    Some(format!(
        "the queens on {one} and {other} attack each other, so there is no solution"
    ))
}

/// Refuses `--unique` for a position. Turning one makes another position, so the rotations of its
/// solutions are not its own.
pub fn check_unique(boards: &[Board]) -> Outcome {
    if boards.iter().all(Board::is_empty) {
        return Ok(());
    }
    let problem = "--unique applies to empty boards only, not to a position";
    Err(Failure::usage(problem))
}
