//! Reads boards from standard input, and completes each one that is not a solution yet.

use n_queens::{Error, Reader};

fn main() -> Result<(), Error> {
    let reading = Reader::new().read(std::io::stdin())?;
    for note in &reading.notes {
        eprintln!("note: {note}");
    }
    for board in reading.boards {
        match (board.check(), board.solve()) {
            (Ok(()), _) => println!("a solution already"),
            (Err(flaw), Some(solution)) => println!("{flaw}, but this completes it:\n{solution}"),
            (Err(flaw), None) => println!("{flaw}, and nothing completes it"),
        }
    }
    Ok(())
}
