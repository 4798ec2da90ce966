//! Plan version 1: sets in order of their masks, in small units.

use super::family::{self, UnitFamily, UnitLimits};
use super::group_len::group_len;
use super::sets::{Order, symmetric_terms};
use super::terms::Class;

pub fn families(class: Class) -> Vec<UnitFamily> {
    let group_len = group_len(class.size, class.queens(class.heavy()).div_ceil(2));
    let (a, b) = match class.size {
        ..20 => (8, 32),
        20..23 => (2, 8),
        23.. => (1, 8),
    };
    let tile = (600_000 / group_len).clamp(1, 1024);
    family::families(symmetric_terms(class, Order::Mask), |_| UnitLimits {
        a,
        b,
        c: tile,
        d: tile,
    })
}
