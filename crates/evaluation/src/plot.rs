//! Plots as SVG. They have no background, and their colours read on both light and dark ones.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use serde::Deserialize;

use crate::lines::filled_lines;
use crate::metrics::percent;
use crate::published::PAPER;
use crate::trust::Bin;

/// The newest version of a training log's lines that can be read.
const LOG_VERSION: u32 = 1;
const WIDTH: u32 = 760;
const PANEL_HEIGHT: u32 = 300;
/// Of one line of a title or a legend.
const LINE_HEIGHT: u32 = 20;
/// Between the dashes of a line.
const GAP: u32 = 6;
const INK: RGBColor = RGBColor(0x7a, 0x82, 0x8d);
const COLOURS: [RGBColor; 5] = [
    RGBColor(0x2f, 0x81, 0xf7),
    RGBColor(0xdb, 0x6d, 0x28),
    RGBColor(0x2a, 0x9d, 0x62),
    RGBColor(0xa3, 0x71, 0xf7),
    RGBColor(0xdb, 0x4b, 0x8a),
];
/// More points than this are drawn as a bare line.
const MOST_MARKS: usize = 32;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlotError {
    #[error("it is not the output of `eval --json`: {0}")]
    NotResults(String),
    #[error("line {line} is not from a training log: {cause}")]
    NotLog { line: usize, cause: String },
    #[error("it has version {0}, which is newer than this program")]
    Newer(u32),
    #[error("there is nothing in it to plot")]
    Empty,
    #[error("cannot draw the plot: {0}")]
    Drawing(String),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
struct Curve {
    cards: usize,
    passed_after_round: Vec<usize>,
}

#[derive(Deserialize)]
struct Scored {
    weights: String,
    protocol: String,
    card_set: String,
    judge: String,
    #[serde(flatten)]
    model: Curve,
    control: Option<Curve>,
    baseline: Option<Curve>,
    published: Option<serde::de::IgnoredAny>,
}

/// Test-Acc after each round, from the JSON form of [`crate::Results`].
pub fn rounds(json: &str) -> Result<String, PlotError> {
    let Scored { weights, protocol, card_set, judge, model, control, baseline, published } =
        read_results(json)?;
    if model.passed_after_round.is_empty() {
        return Err(PlotError::Empty);
    }
    let title = [
        format!("Weights {weights}, protocol {protocol}"),
        format!("{card_set} ({} cards), judged by {judge}", model.cards),
    ];
    let numbered = |rates: Vec<f64>| (1..).map(f64::from).zip(rates).collect();
    let ours = [
        ("With feedback", Some(model)),
        ("Without feedback: the next-best programs", control),
        ("Retrieval baseline", baseline),
    ];
    let (mut names, mut lines) = (Vec::new(), Vec::new());
    for (name, curve) in ours {
        let Some(Curve { cards, passed_after_round }) = curve else { continue };
        names.push(name.to_owned());
        lines.push(numbered(passed_after_round.iter().map(|&n| percent(n, cards)).collect()));
    }
    if published.is_some() {
        names.push(format!("The paper: {}, judged by {}", PAPER.card_set, PAPER.judge));
        lines.push(numbered(PAPER.ablations[0].test_acc.to_vec()));
    }
    draw(&title, &names, &[Panel { x: "Round", y: "Test-Acc, %", decimals: 0, lines }])
}

/// Accuracy against confidence, from the JSON of an `eval` that ran from the text alone.
pub fn confidence(json: &str) -> Result<String, PlotError> {
    #[derive(Deserialize)]
    struct Trust {
        bins: Vec<Bin>,
    }
    #[derive(Deserialize)]
    struct Trusted {
        weights: String,
        card_set: String,
        trust: Option<Trust>,
    }
    let Trusted { weights, card_set, trust } = read_results(json)?;
    let bins = trust.map(|it| it.bins).filter(|bins| !bins.is_empty()).ok_or(PlotError::Empty)?;
    let point = |bin: &Bin| (100.0 * bin.mean_confidence, percent(bin.right, bin.cards));
    let lines = vec![bins.iter().map(point).collect(), vec![(0.0, 0.0), (100.0, 100.0)]];
    let programs: usize = bins.iter().map(|bin| bin.cards).sum();
    let title = [format!("Weights {weights}, {card_set}: {programs} programs that failed no test")];
    let names = ["Measured", "If the confidence were exact"].map(str::to_owned);
    draw(&title, &names, &[Panel { x: "Confidence, %", y: "Right, %", decimals: 0, lines }])
}

fn read_results<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, PlotError> {
    let malformed = |error: serde_json::Error| PlotError::NotResults(error.to_string());
    let Versioned { version } = serde_json::from_str(json).map_err(malformed)?;
    if version > crate::VERSION {
        return Err(PlotError::Newer(version));
    }
    serde_json::from_str(json).map_err(malformed)
}

#[derive(Clone, Copy, Deserialize)]
struct Entry {
    step: u32,
    /// JSON has no number for a loss that has diverged.
    loss: Option<f32>,
    dev_likely: usize,
    dev_cards: usize,
}

/// The `log.jsonl` of a training run.
pub struct Log(Vec<Entry>);

impl Log {
    pub fn read(text: &str) -> Result<Self, PlotError> {
        let mut entries: Vec<Entry> = Vec::new();
        for (line, text) in filled_lines(text) {
            let malformed = |cause| PlotError::NotLog { line, cause };
            let Versioned { version } = from_line(text).map_err(malformed)?;
            if version > LOG_VERSION {
                return Err(PlotError::Newer(version));
            }
            let entry: Entry = from_line(text).map_err(malformed)?;
            // A resumed run takes again the steps since its checkpoint.
            entries.truncate(entries.partition_point(|earlier| earlier.step < entry.step));
            entries.push(entry);
        }
        if entries.is_empty() { Err(PlotError::Empty) } else { Ok(Self(entries)) }
    }
}

/// The loss, and the dev cards whose reference the model finds likely, for each named run.
pub fn training(runs: &[(String, Log)]) -> Result<String, PlotError> {
    let panel = |y, decimals, value: fn(&Entry) -> Option<f64>| {
        let point = |entry: &Entry| Some((f64::from(entry.step), value(entry)?));
        let lines = runs.iter().map(|(_, log)| log.0.iter().filter_map(point).collect()).collect();
        Panel { x: "Step", y, decimals, lines }
    };
    let panels = [
        panel("Training loss", 2, |entry| entry.loss.filter(|l| l.is_finite()).map(f64::from)),
        panel("Likely dev references, %", 0, |e| Some(percent(e.dev_likely, e.dev_cards))),
    ];
    let names: Vec<String> = runs.iter().map(|(name, _)| name.clone()).collect();
    draw(&["Training".to_owned()], &names, &panels)
}

struct Panel {
    x: &'static str,
    y: &'static str,
    /// Of the labels on the y axis.
    decimals: usize,
    /// One for each name in the legend.
    lines: Vec<Vec<(f64, f64)>>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// A line's length of dash and its stroke. Every other line is dashed, so that one which lies
/// exactly on the last does not hide it.
fn pen(index: usize) -> (u32, ShapeStyle) {
    let dash = if index.is_multiple_of(2) { 1000 * WIDTH } else { GAP };
    (dash, COLOURS[index % COLOURS.len()].stroke_width(2))
}

fn lettering() -> TextStyle<'static> {
    ("sans-serif", 17).into_font().color(&INK)
}

/// The legend goes above the panels, where no line can cross it.
fn draw(title: &[String], names: &[String], panels: &[Panel]) -> Result<String, PlotError> {
    let head_height = LINE_HEIGHT * (title.len() + names.len() + 1) as u32;
    let size = (WIDTH, head_height + PANEL_HEIGHT * panels.len() as u32);
    let mut svg = String::new();
    let mut paint = || -> Drawn {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let (head, body) = root.split_vertically(head_height);
        draw_head(&head, title, names)?;
        for (panel, area) in panels.iter().zip(body.split_evenly((panels.len(), 1))) {
            panel.draw(&area)?;
        }
        Ok(root.present()?)
    };
    paint().map_err(|error| PlotError::Drawing(error.to_string()))?;
    Ok(svg)
}

fn draw_head(area: &Area<'_>, title: &[String], names: &[String]) -> Drawn {
    let top = |line: usize| 8 + (LINE_HEIGHT as usize * line) as i32;
    // XML allows almost no control characters.
    let clean = |text: &str| text.replace(char::is_control, " ");
    for (line, text) in title.iter().enumerate() {
        area.draw_text(&clean(text), &lettering(), (12, top(line)))?;
    }
    for (index, name) in names.iter().enumerate() {
        let top = top(title.len() + index) + 6;
        let (dash, stroke) = pen(index);
        area.draw(&DashedPathElement::new([(66, top + 6), (96, top + 6)], dash, GAP, stroke))?;
        area.draw_text(&clean(name), &lettering(), (104, top))?;
    }
    Ok(())
}

impl Panel {
    fn draw(&self, area: &Area<'_>) -> Drawn {
        let points = || self.lines.iter().flatten();
        let last = points().map(|point| point.0).fold(1.0, f64::max);
        let first = points().map(|point| point.0).fold(last - 1.0, f64::min);
        let top = points().map(|point| point.1).fold(0.01, f64::max);
        let slack = (last - first) * 0.03;
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(60)
            .build_cartesian_2d(first - slack..last + slack, 0.0..top * 1.12)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(INK.mix(0.25))
            .axis_style(INK)
            .label_style(lettering())
            .x_labels(((last - first) as usize + 1).min(10))
            .y_labels(8)
            .x_label_formatter(&|x| format!("{x:.0}"))
            .y_label_formatter(&|y| format!("{y:.*}", self.decimals))
            .x_desc(self.x)
            .y_desc(self.y)
            .draw()?;
        for (index, line) in self.lines.iter().enumerate() {
            let (dash, stroke) = pen(index);
            chart.draw_series([DashedPathElement::new(line.clone(), dash, GAP, stroke)])?;
            let marks = line.iter().filter(|_| line.len() <= MOST_MARKS);
            chart.draw_series(marks.map(|&point| Circle::new(point, 3, stroke.filled())))?;
        }
        Ok(())
    }
}

/// Parses one line of a file. The error has no line number, as the caller knows the true one.
fn from_line<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| error.to_string().replace(" line 1 ", " "))
}
