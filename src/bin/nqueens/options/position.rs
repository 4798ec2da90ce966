//! The options that make boards out of sizes, files and squares.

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
    pub fn is_given(&self) -> bool {
        let has_squares = !(self.queen.is_empty() && self.block.is_empty());
        has_squares || self.board.is_some() || self.symbols.given().is_some()
    }

    /// All the boards, so that a bad one is found before any work. `example` shows a size in use.
    pub fn boards(&self, sizes: &[usize], example: &str) -> Outcome<Vec<Board>> {
        let mut boards = match (&self.board, sizes) {
            (None, []) => {
                let advice =
                    format!("give a size from 0 to {MAX_SIZE}, as in `{example}`, or --board FILE");
                return Err(Failure::usage(advice));
            }
            (None, sizes) => {
                if let Some(option) = self.symbols.given() {
                    return Err(Failure::usage(format!(
                        "{option} applies to a file: give --board FILE"
                    )));
                }
                sizes
                    .iter()
                    .map(|&size| Board::new(size))
                    .collect::<Result<_, _>>()?
            }
            (Some(path), []) => self.symbols.boards(path)?,
            (Some(_), _) => {
                return Err(Failure::usage(
                    "give a size or --board, not both: a board has its own size",
                ));
            }
        };
        for board in &mut boards {
            self.queen
                .iter()
                .try_for_each(|&square| board.place(square))?;
            self.block
                .iter()
                .try_for_each(|&square| board.block(square))?;
        }
        Ok(boards)
    }
}

pub fn note_attack(board: &Board) {
    if let Some(why) = attack(board) {
        show::note(&why);
    }
}

/// Says that one of some boards has no solution, and why if that is plain.
pub fn note_no_solution(boards: &[Board], index: usize) {
    let which = if boards.len() > 1 {
        format!("board {}: ", index + 1)
    } else {
        String::new()
    };
    show::note(&(which + &attack(&boards[index]).unwrap_or("there is no solution".into())));
}

fn attack(board: &Board) -> Option<String> {
    let [one, other] = board.attacking_pair()?;
    Some(format!(
        "the queens on {one} and {other} attack each other, so there is no solution"
    ))
}

/// Turning a position makes another position, so its solutions have no twins to leave out.
pub fn check_unique(boards: &[Board]) -> Outcome {
    match boards.iter().all(Board::is_empty) {
        true => Ok(()),
        false => Err(Failure::usage(
            "--unique applies to empty boards only, not to a position",
        )),
    }
}
