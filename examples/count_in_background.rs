//! Counts on another thread, shows its progress on this one, and gives up after a minute.

use n_queens::{Board, Counter, Error, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

fn main() -> Result<(), Error> {
    let board = Board::new(18)?;
    let cancel = &AtomicBool::new(false);
    let (sender, reports) = mpsc::channel();
    let result = std::thread::scope(|scope| {
        // A counter cannot move between threads, so it is built on the one that runs it.
        let counting = scope.spawn(move || {
            let report = move |progress| _ = sender.send(progress);
            Counter::new(board)
                .cancel_on(cancel)
                .on_progress(report)
                .run()
        });
        for progress in reports {
            println!("{:.0}%", 100.0 * progress.fraction);
            if progress.elapsed > Duration::from_secs(60) {
                cancel.store(true, Ordering::Relaxed);
            }
        }
        counting.join().expect("a count does not panic")
    });
    match result {
        Err(error) if error.kind() == ErrorKind::Cancelled => println!("gave up"),
        count => println!("{} solutions", count?.solutions),
    }
    Ok(())
}
