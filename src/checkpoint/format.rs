//! A checkpoint's state as text, and back. `file` writes it, and `load` and `merge` read it.
//!
//! The text is a line with the format's version, a JSON header, a line for each part that is begun,
//! and a checksum. Errors read as the rest of a sentence that starts with a file's name.

use super::history::{History, MachineTime};
use super::shard::Shard;
use super::state::State;
use crate::board::{Board, Square};
use crate::engine::{Engine, JobName, Split, Subtotal, latest_version};
use crate::error::{Error, Result};
use crate::ledger::{Ledger, PartRecord};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::time::Duration;

/// The start of the first line. The format's version follows it.
const MAGIC: &str = "nqueens-checkpoint ";
const FORMAT_VERSION: u64 = 1;
/// The start of the last line. The checksum follows it.
const CHECKSUM_LABEL: &str = "crc32 ";
/// The number of the line after the header, counting from 1.
const FIRST_RECORD_LINE: usize = 3;
/// No true sum comes near this, and 2^16 parts of it still fit in a `u128` with room to add to.
const MAX_SUM: u128 = 1 << 104;

/// The second line of a checkpoint. The names and the order of the fields are part of the format.
#[derive(Serialize, Deserialize)]
struct CheckpointHeader {
    /// The engine's name.
    plan: String,
    plan_version: u64,
    n: usize,
    queens: Vec<String>,
    blocked: Vec<String>,
    split_rows: Option<usize>,
    /// Only `bitmask`'s plan version 2 has this field and the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    split_lines: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    split_by_columns: Option<bool>,
    units: u64,
    parts: usize,
    shard: usize,
    shards: usize,
    seconds: f64,
    kernel: String,
    threads: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
    machines: Option<Vec<MachineTime>>,
}

/// A line between the header and the checksum.
struct RecordLine {
    part: usize,
    record: PartRecord,
}

/// The whole text of a checkpoint that holds `state`.
pub(super) fn write(state: &State) -> String {
    let header = CheckpointHeader::of(state);
    let header = serde_json::to_string(&header).expect("a header is plain data");
    let mut text = format!("{MAGIC}{FORMAT_VERSION}\n{header}\n");
    for (part, record) in state.ledger.records().iter().enumerate() {
        if record.done > 0 {
            let Subtotal { sum, steps } = record.subtotal;
            text += &format!("{part}\t{}\t{sum}\t{steps}\n", record.done);
        }
    }
    let checksum = checksum_line(&text);
    text + &checksum
}

fn checksum_line(body: &str) -> String {
    let checksum = crc32fast::hash(body.as_bytes());
    format!("{CHECKSUM_LABEL}{checksum:08x}\n")
}

pub(super) fn starts_like_a_checkpoint(bytes: &[u8]) -> bool {
    as_written(bytes).starts_with(MAGIC)
}

/// Undoes what a trip through Windows, git or FTP may do to text: a byte order mark with its
/// encoding, and CRLF. Bytes that are no text are replaced, and then fail the checksum.
fn as_written(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n")
}

/// The state that the `bytes` of a checkpoint hold.
pub(super) fn read(bytes: &[u8]) -> Result<State> {
    let text = as_written(bytes);
    let mut lines = checked_body(&text)?.lines().skip(1);
    let mut state = read_header(lines.next().unwrap_or_default())?;
    let mut lowest_next_part = 0;
    for (line, line_number) in lines.zip(FIRST_RECORD_LINE..) {
        let damaged = || {
            Error::invalid(format!(
                "is damaged: line {line_number} is no record of its plan"
            ))
        };
        let RecordLine { part, record } = read_record(line).ok_or_else(damaged)?;
        if part < lowest_next_part || !state.shard.owns(part) {
            return Err(damaged());
        }
        if !state.ledger.restore(part, record) {
            return Err(damaged());
        }
        lowest_next_part = part + 1;
    }
    Ok(state)
}

/// The text before the checksum line, if it is whole and this release can read its format.
fn checked_body(text: &str) -> Result<&str> {
    let Some(after_magic) = text.strip_prefix(MAGIC) else {
        return Err(Error::invalid(match text {
            "" => "is empty, so it is no checkpoint or a truncated one",
            _ if MAGIC.starts_with(text) => "is truncated",
            _ => "is not an nqueens checkpoint",
        }));
    };
    // The version is read before the checksum, since a newer format may have another kind.
    let first_line = after_magic.split('\n').next().unwrap_or_default();
    let version = first_line.parse::<u64>().ok();
    if let Some(newer) = version.filter(|&version| version > FORMAT_VERSION) {
        return Err(Error::invalid(format!(
            "has format version {newer}, and this release reads up to {FORMAT_VERSION}: \
             upgrade nqueens"
        )));
    }
    let (body, last_line) = match text.rfind(CHECKSUM_LABEL) {
        Some(start) if text.ends_with('\n') => text.split_at(start),
        _ => {
            let problem = "is truncated or altered: it has no checksum line";
            return Err(Error::invalid(problem));
        }
    };
    if last_line != checksum_line(body) || version != Some(FORMAT_VERSION) {
        return Err(Error::invalid("was altered: its checksum does not match"));
    }
    Ok(body)
}

/// The state that a header describes, with no part done yet.
fn read_header(line: &str) -> Result<State> {
    let header: CheckpointHeader = serde_json::from_str(line).map_err(damaged_header)?;
    let engine = header.engine()?;
    header.state(engine).map_err(damaged_header)
}

fn damaged_header(cause: impl Display) -> Error {
    Error::invalid(format!("has a damaged header: {cause}"))
}

fn read_record(line: &str) -> Option<RecordLine> {
    let fields: Vec<&str> = line.split('\t').collect();
    let [part, done, sum, steps] = fields[..] else {
        return None;
    };
    let done: u64 = done.parse().ok()?;
    let sum: u128 = sum.parse().ok()?;
    let steps: u128 = steps.parse().ok()?;
    if done == 0 || sum >= MAX_SUM || steps >= MAX_SUM {
        return None;
    }
    Some(RecordLine {
        part: part.parse().ok()?,
        record: PartRecord {
            done,
            subtotal: Subtotal { sum, steps },
        },
    })
}

fn square_names(squares: impl Iterator<Item = Square>) -> Vec<String> {
    squares.map(|square| square.to_string()).collect()
}

impl CheckpointHeader {
    fn of(state: &State) -> Self {
        let name = &state.name;
        // A split of the top rows follows from its depth, so only another split is spelled out.
        let split = name.split.as_ref();
        let chosen_split = split.filter(|split| !split.is_top_rows(&name.board));
        Self {
            plan: name.engine.to_string(),
            plan_version: name.plan_version,
            n: name.board.size(),
            queens: square_names(name.board.queens()),
            blocked: square_names(name.board.blocked()),
            split_rows: name.split_rows(),
            split_lines: chosen_split.map(|split| split.lines.clone()),
            split_by_columns: chosen_split.map(|split| split.by_columns),
            units: state.ledger.units(),
            parts: state.ledger.records().len(),
            shard: state.shard.number(),
            shards: state.shard.count(),
            seconds: state.elapsed.as_secs_f64(),
            kernel: state.kernel.to_string(),
            threads: state.threads,
            origin: state.history.origin.clone(),
            machines: Some(state.history.machines.clone()),
        }
    }

    /// The engine, if this release has it in the header's plan version.
    fn engine(&self) -> Result<Engine> {
        for engine in [Engine::Bitmask, Engine::ColorSplit] {
            let has_version = (1..=latest_version(engine)).contains(&self.plan_version);
            if engine.to_string() == self.plan && has_version {
                return Ok(engine);
            }
        }
        Err(Error::invalid(format!(
            "has plan {:?} version {}, unknown here: upgrade nqueens",
            self.plan, self.plan_version
        )))
    }

    fn state(&self, engine: Engine) -> Result<State> {
        let name = self.job_name(engine)?;
        let ledger = Ledger::new(self.units);
        if ledger.records().len() != self.parts {
            return Err(Error::invalid("its parts do not fit its units"));
        }
        let history = self.history()?;
        let shard = Shard::new(self.shard, self.shards)?;
        let elapsed = Duration::try_from_secs_f64(self.seconds)
            .map_err(|_| Error::invalid("its seconds are no length of time"))?;
        Ok(State {
            name,
            shard,
            ledger,
            elapsed,
            // The kernel is only a remark on the last run, so one from a later release does no harm.
            kernel: self.kernel.parse().unwrap_or_default(),
            threads: self.threads,
            history,
        })
    }

    fn job_name(&self, engine: Engine) -> Result<JobName> {
        let mut board = Board::new(self.n)?;
        for queen in &self.queens {
            board.place(queen.parse()?)?;
        }
        for square in &self.blocked {
            board.block(square.parse()?)?;
        }
        let split = match (self.split_rows, &self.split_lines) {
            (None, _) => None,
            (Some(rows), None) => Some(Split::top_rows(&board, rows)),
            (Some(_), Some(lines)) => Some(Split {
                by_columns: self.split_by_columns == Some(true),
                lines: lines.clone(),
            }),
        };
        let name = JobName {
            board,
            engine,
            plan_version: self.plan_version,
            split,
        };
        if name.split_rows() != self.split_rows {
            return Err(Error::invalid("its split does not fit its board"));
        }
        Ok(name)
    }

    fn history(&self) -> Result<History> {
        let machines = match &self.machines {
            Some(machines) => machines.clone(),
            // In a file that lists no machines, the latest run stands for all of them.
            None => vec![MachineTime::unnamed(
                &self.kernel,
                self.threads,
                self.seconds,
            )],
        };
        for machine in &machines {
            if machine.seconds < 0.0 || machine.core_seconds < 0.0 {
                return Err(Error::invalid("a machine's seconds are no length of time"));
            }
        }
        Ok(History {
            origin: self.origin.clone(),
            machines,
        })
    }
}
