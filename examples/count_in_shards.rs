//! Counts n = 14 in shards that are saved in a folder, and adds them up once all are there.
//!
//! ```text
//! cargo run --example count_in_shards -- FOLDER 1/3 2/3
//! cargo run --example count_in_shards -- FOLDER 3/3
//! ```
//!
//! Each shard could run on another machine. One that is interrupted resumes from its checkpoint.

use n_queens::{Board, Checkpoints, Counter, Shard};
use std::error::Error;
use std::time::Duration;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let folder = arguments
        .next()
        .ok_or("give a folder, and then shards such as 1/3")?;
    let shards: Vec<Shard> = arguments
        .map(|argument| argument.parse())
        .collect::<Result<_, _>>()?;

    // Given a folder, the counter names a checkpoint file in it for each shard.
    fs::create_dir_all(&folder)?;
    let counter = Counter::new(Board::new(14)?)
        .checkpoint(&folder)
        .checkpoint_every(Duration::from_secs(10));
    for shard in shards {
        let report = counter.run_shard(shard)?;
        println!("shard {shard} is in {}", report.path.display());
    }

    let saved = Checkpoints::open([&folder])?;
    let missing = saved.missing_shards();
    if missing.is_empty() {
        println!("{} solutions", saved.total()?.solutions);
    }
    for shard in missing {
        println!("shard {shard} is still to count");
    }
    Ok(())
}
