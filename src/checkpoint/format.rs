//! A state as text, and back. Errors read as the rest of a sentence that starts with a file's name.

use super::history::{History, MachineTime};
use super::{shard::Shard, state::State};
use crate::board::{Board, Square};
use crate::engine::{Engine, JobName, Split, Subtotal, latest_version};
use crate::error::{Error, Result};
use crate::ledger::{Ledger, Record};
use serde::{Deserialize, Serialize};
use std::fmt::Write;
use std::time::Duration;

const MAGIC: &str = "nqueens-checkpoint ";
const VERSION: u64 = 1;
const CHECKSUM: &str = "crc32 ";
/// No true sum comes near this, and 2^16 parts of it still fit in a `u128` with room to add to.
const MAX_SUM: u128 = 1 << 104;

#[derive(Serialize, Deserialize)]
struct Header {
    plan: String,
    plan_version: u64,
    n: usize,
    queens: Vec<String>,
    blocked: Vec<String>,
    split_rows: Option<usize>,
    /// `bitmask`'s plan version 2 has these two.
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

fn names(squares: impl Iterator<Item = Square>) -> Vec<String> {
    squares.map(|square| square.to_string()).collect()
}

pub(super) fn write(state: &State) -> String {
    let JobName {
        board,
        engine,
        plan_version,
        split,
    } = &state.name;
    let chosen_split = split.as_ref().filter(|split| !split.is_top_rows(board));
    let header = Header {
        plan: engine.to_string(),
        plan_version: *plan_version,
        n: board.size(),
        queens: names(board.queens()),
        blocked: names(board.blocked()),
        split_rows: state.name.split_rows(),
        split_lines: chosen_split.map(|split| split.lines.clone()),
        split_by_columns: chosen_split.map(|split| split.by_columns),
        units: state.ledger.units(),
        parts: state.ledger.records().len(),
        shard: state.shard.number,
        shards: state.shard.count,
        seconds: state.elapsed.as_secs_f64(),
        kernel: state.kernel.to_string(),
        threads: state.threads,
        origin: state.history.origin.clone(),
        machines: Some(state.history.machines.clone()),
    };
    let header = serde_json::to_string(&header).expect("a header is plain data");
    let mut text = format!("{MAGIC}{VERSION}\n{header}\n");
    for (part, Record { done, subtotal }) in state.ledger.records().iter().enumerate() {
        if *done > 0 {
            writeln!(text, "{part}\t{done}\t{}\t{}", subtotal.sum, subtotal.steps)
                .expect("a string grows");
        }
    }
    sealed(text)
}

/// `text` with its checksum line.
fn sealed(text: String) -> String {
    let checksum = crc32fast::hash(text.as_bytes());
    text + &format!("{CHECKSUM}{checksum:08x}\n")
}

pub(super) fn starts_like_a_checkpoint(bytes: &[u8]) -> bool {
    as_written(bytes).starts_with(MAGIC.as_bytes())
}

/// Undoes what a trip through Windows, git or FTP may do to text: another encoding, and CRLF.
fn as_written(bytes: &[u8]) -> Vec<u8> {
    encoding_rs::UTF_8
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .into_bytes()
}

pub(super) fn read(bytes: &[u8]) -> Result<State> {
    let bytes = as_written(bytes);
    let text = unsealed(&bytes)?;
    let mut lines = text.lines().skip(1);
    let mut state = read_header(lines.next().unwrap_or_default())?;
    let mut next_part = 0;
    for (line, number) in lines.zip(3..) {
        let entered = read_record(line).filter(|&(part, record)| {
            part >= next_part && state.shard.owns(part) && state.ledger.restore(part, record)
        });
        let problem = || {
            Error::invalid(format!(
                "is damaged: line {number} is no record of its plan"
            ))
        };
        next_part = entered.ok_or_else(problem)?.0 + 1;
    }
    Ok(state)
}

/// The text before the checksum line, if this release can read it and it is whole.
fn unsealed(bytes: &[u8]) -> Result<&str> {
    let Some(rest) = bytes.strip_prefix(MAGIC.as_bytes()) else {
        return Err(Error::invalid(match bytes {
            [] => "is empty, so it is no checkpoint or a truncated one",
            _ if MAGIC.as_bytes().starts_with(bytes) => "is truncated",
            _ => "is not an nqueens checkpoint",
        }));
    };
    // Before the checksum, since a newer format may have another.
    let version = rest
        .split(|&byte| byte == b'\n')
        .next()
        .and_then(|line| str::from_utf8(line).ok());
    let version = version.and_then(|version| version.parse::<u64>().ok());
    if let Some(newer) = version.filter(|&version| version > VERSION) {
        return Err(Error::invalid(format!(
            "has format version {newer}, and this release reads up to {VERSION}: upgrade nqueens"
        )));
    }
    let altered = || Error::invalid("was altered: its checksum does not match");
    let text = str::from_utf8(bytes).map_err(|_| altered())?;
    let body = text
        .rfind(CHECKSUM)
        .filter(|_| text.ends_with('\n'))
        .map(|end| &text[..end]);
    let body =
        body.ok_or_else(|| Error::invalid("is truncated or altered: it has no checksum line"))?;
    if sealed(body.into()) != text || version != Some(VERSION) {
        return Err(altered());
    }
    Ok(body)
}

fn read_header(line: &str) -> Result<State> {
    let damaged =
        |cause: &dyn std::fmt::Display| Error::invalid(format!("has a damaged header: {cause}"));
    let header: Header = serde_json::from_str(line).map_err(|cause| damaged(&cause))?;
    let known = [Engine::Bitmask, Engine::ColorSplit].into_iter();
    let mut known =
        known.filter(|&engine| (1..=latest_version(engine)).contains(&header.plan_version));
    let engine = known
        .find(|engine| engine.to_string() == header.plan)
        .ok_or_else(|| {
            let Header {
                plan, plan_version, ..
            } = &header;
            Error::invalid(format!(
                "has plan {plan:?} version {plan_version}, unknown here: upgrade nqueens"
            ))
        })?;
    header.state(engine).map_err(|cause| damaged(&cause))
}

impl Header {
    fn state(&self, engine: Engine) -> Result<State> {
        let mut board = Board::new(self.n)?;
        self.queens
            .iter()
            .try_for_each(|name| board.place(name.parse()?))?;
        self.blocked
            .iter()
            .try_for_each(|name| board.block(name.parse()?))?;
        let ledger = Ledger::new(self.units);
        if ledger.records().len() != self.parts {
            return Err(Error::invalid("its parts do not fit its units"));
        }
        let split = self.split_rows.map(|rows| match &self.split_lines {
            Some(lines) => Split {
                by_columns: self.split_by_columns == Some(true),
                lines: lines.clone(),
            },
            None => Split::top_rows(&board, rows),
        });
        let name = JobName {
            board,
            engine,
            plan_version: self.plan_version,
            split,
        };
        if name.split_rows() != self.split_rows {
            return Err(Error::invalid("its split does not fit its board"));
        }
        // Without machines, the latest run stands for all of them.
        let latest_run = || {
            vec![MachineTime::unnamed(
                &self.kernel,
                self.threads,
                self.seconds,
            )]
        };
        let machines = self.machines.clone().unwrap_or_else(latest_run);
        if machines
            .iter()
            .any(|machine| machine.seconds.min(machine.core_seconds) < 0.0)
        {
            return Err(Error::invalid("a machine's seconds are no length of time"));
        }
        Ok(State {
            name,
            shard: Shard::new(self.shard, self.shards)?,
            ledger,
            elapsed: Duration::try_from_secs_f64(self.seconds)
                .map_err(|_| Error::invalid("its seconds are no length of time"))?,
            // Only a remark on the last run, so a kernel from a later release does no harm.
            kernel: self.kernel.parse().unwrap_or_default(),
            threads: self.threads,
            history: History {
                origin: self.origin.clone(),
                machines,
            },
        })
    }
}

fn read_record(line: &str) -> Option<(usize, Record)> {
    let fields: Option<Vec<u128>> = line.split('\t').map(|field| field.parse().ok()).collect();
    let [part, done, sum, steps] = fields?.try_into().ok()?;
    let record = Record {
        done: done.try_into().ok()?,
        subtotal: Subtotal { sum, steps },
    };
    (done > 0 && sum.max(steps) < MAX_SUM).then_some((part.try_into().ok()?, record))
}
