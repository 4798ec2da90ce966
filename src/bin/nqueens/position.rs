//! The options that make boards out of sizes, files and squares.

use crate::failure::{Failure, Outcome};
use crate::output;
use n_queens::{Board, MAX_SIZE, Square};
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(id = "position_options")]
#[command(next_help_heading = "Positions")]
pub struct Args {
    /// A file of boards with queens (Q) and blocked squares (*), in place of a size; - is stdin
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Place a queen, as in b4; a1 is bottom left; repeatable
    #[arg(long, value_name = "SQ", value_delimiter = ',')]
    queen: Vec<Square>,
    /// Block a square; repeatable
    #[arg(long, value_name = "SQ", value_delimiter = ',')]
    block: Vec<Square>,
}

impl Args {
    /// All the boards, so that a bad one is found before any work. `example` shows a size in use.
    pub fn boards(&self, sizes: &[usize], example: &str) -> Outcome<Vec<Board>> {
        let mut boards = match (&self.board, sizes) {
            (None, []) => {
                let advice =
                    format!("give a size from 0 to {MAX_SIZE}, as in `{example}`, or --board FILE");
                return Err(Failure::usage(advice));
            }
            (None, sizes) => {
                sizes.iter().map(|&size| Board::new(size)).collect::<Result<_, _>>()?
            }
            (Some(path), []) => read(path)?,
            (Some(_), _) => {
                return Err(Failure::usage(
                    "give a size or --board, not both: a board has its own size",
                ));
            }
        };
        for board in &mut boards {
            self.queen.iter().try_for_each(|&square| board.place(square))?;
            self.block.iter().try_for_each(|&square| board.block(square))?;
        }
        Ok(boards)
    }
}

fn read(path: &Path) -> Outcome<Vec<Board>> {
    let fail = |name: &dyn std::fmt::Display, cause: &dyn std::fmt::Display| {
        Failure::usage(format!("cannot read {name}: {cause}"))
    };
    if path == Path::new("-") {
        return Board::read(std::io::stdin().lock())
            .map_err(|cause| fail(&"standard input", &cause));
    }
    // Windows would only say that access is denied.
    if path.is_dir() {
        return Err(fail(&path.display(), &"it is a directory"));
    }
    let file = File::open(path).map_err(|cause| fail(&path.display(), &cause))?;
    Board::read(file).map_err(|cause| fail(&path.display(), &cause))
}

pub fn note_attack(board: &Board) {
    if let Some([one, other]) = board.attacking_pair() {
        output::note(&format!(
            "the queens on {one} and {other} attack each other, so there is no solution"
        ));
    }
}

/// Turning a position makes another position, so its solutions have no twins to leave out.
pub fn check_unique(boards: &[Board]) -> Outcome {
    match boards.iter().all(Board::is_empty) {
        true => Ok(()),
        false => Err(Failure::usage("--unique applies to empty boards only, not to a position")),
    }
}
