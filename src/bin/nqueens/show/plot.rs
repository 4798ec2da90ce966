//! What a plot shows. `svg` draws it.

#[derive(Default)]
pub struct Plot {
    /// Side by side.
    pub panels: Vec<Panel>,
    /// In small print below them.
    pub notes: Vec<String>,
}

pub enum Panel {
    Lines {
        title: String,
        axes: Axes,
        lines: Vec<Line>,
    },
    /// Up to two bars for each label.
    Bars {
        title: &'static str,
        rows: Vec<(String, Vec<Bar>)>,
    },
    /// Why there is nothing to draw.
    Message(&'static str),
}

#[derive(Clone, Copy)]
pub enum Axes {
    /// Values on a log scale, spelled by this function, against n.
    Sizes(fn(f64) -> String),
    /// Speed-ups against threads, beside the ideal.
    Threads,
    /// Points against time.
    Seconds,
}

/// Lines with the same label have the same color, in all the panels.
pub struct Line {
    pub label: String,
    /// A value that is NaN leaves a gap.
    pub points: Vec<(f64, f64)>,
}

pub struct Bar {
    pub length: f64,
    pub text: String,
}
