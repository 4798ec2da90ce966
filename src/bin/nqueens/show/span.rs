//! Lengths of time, as tables, plots and progress lines spell them for people.

/// A length of time in the unit that suits it.
pub fn span(seconds: f64) -> String {
    const DAY: f64 = 86_400.0;
    match seconds {
        0.0 => "0 s".into(),
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..0.1 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..10.0 => format!("{seconds:.2} s"),
        ..120.0 => format!("{seconds:.1} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        ..172_800.0 => format!("{:.1} h", seconds / 3600.0),
        _ if seconds < 730.0 * DAY => format!("{:.1} days", seconds / DAY),
        _ => format!("{:.1} years", seconds / (365.25 * DAY)),
    }
}
