//! What a plot shows. `bench` and `score` describe one with these types, and `svg` draws it.

#[derive(Default)]
pub struct Plot {
    /// The panels stand side by side, above one legend for all of their series.
    pub panels: Vec<Panel>,
    /// The notes go below the legend, in small print.
    pub notes: Vec<String>,
}

pub enum Panel {
    Lines(LineChart),
    Bars(BarChart),
    /// The reason why there is nothing to draw.
    Message(&'static str),
}

pub struct LineChart {
    pub title: String,
    pub axes: Axes,
    /// There is at least one series, with at least one value.
    pub series: Vec<Series>,
}

/// What the axes of a line chart measure, named as "y by x".
#[derive(Clone, Copy)]
pub enum Axes {
    TimeBySize,
    /// A time as a multiple of another.
    FactorBySize,
    TimeByThreads,
    /// The chart also has the ideal line, on which the speed-up equals the threads.
    SpeedupByThreads,
    /// The points of a score, over the time of its run.
    PointsBySeconds,
}

/// One line of a chart. Series that have the same label have the same color, in every panel.
pub struct Series {
    pub label: String,
    /// The points are in the order of `x`.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    /// A missing value leaves a gap in the line.
    pub y: Option<f64>,
}

pub struct BarChart {
    pub title: &'static str,
    pub groups: Vec<BarGroup>,
}

/// One or two horizontal bars, beside a label.
pub struct BarGroup {
    pub label: String,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub length: f64,
    /// The text at the end of the bar.
    pub text: String,
}
