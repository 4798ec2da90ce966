//! What the commands share. Nothing here imports a command.

pub mod failure;
pub mod options;
pub mod output;
pub mod reports;
pub mod running;
pub mod signals;
pub mod timing;
