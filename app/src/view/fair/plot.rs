//! The two plots. Both have mana along the bottom.

use arena::fair::{Estimate, MOST_COST};
use leptos::prelude::*;

use crate::fair::prices::{figure, judgement};

const LEFT: f64 = 58.0;
const RIGHT: f64 = 346.0;
const TOP: f64 = 22.0;
const MOST: f64 = MOST_COST as f64;

/// SVG markup of numbers and our own words. No word of the maker's is written here.
struct Plot {
    markup: String,
    bottom: f64,
}

fn across(cost: f64) -> f64 {
    LEFT + (RIGHT - LEFT) * cost.clamp(0.0, MOST) / MOST
}

impl Plot {
    /// `ticks` are the labels up the side, from the bottom to the top.
    fn new(height: f64, ticks: &[&str], side: &str, foot: &str) -> Self {
        let mut plot = Self { markup: String::new(), bottom: TOP + height };
        for (index, label) in ticks.iter().enumerate() {
            let y = plot.up(index as f64 / (ticks.len() - 1) as f64);
            plot.line("grid", [LEFT - 8.0, y, RIGHT + 8.0, y]);
            plot.label("end", LEFT - 12.0, y + 4.0, label);
        }
        for cost in 0..=MOST_COST {
            plot.label("middle", across(cost as f64), plot.bottom + 16.0, &cost.to_string());
        }
        plot.label("middle", across(MOST / 2.0), plot.bottom + 33.0, foot);
        let middle = plot.up(0.5);
        plot.markup += &format!(
            "<text text-anchor='middle' transform='translate(11 {middle}) rotate(-90)'>{side}</text>"
        );
        plot
    }

    fn up(&self, share: f64) -> f64 {
        self.bottom - (self.bottom - TOP) * share
    }

    fn line(&mut self, class: &str, [x, y, right, down]: [f64; 4]) {
        self.markup += &format!("<path class='{class}' d='M{x:.1} {y:.1}L{right:.1} {down:.1}'/>");
    }

    fn label(&mut self, anchor: &str, x: f64, y: f64, words: &str) {
        self.markup +=
            &format!("<text text-anchor='{anchor}' x='{x:.1}' y='{y:.1}'>{words}</text>");
    }

    fn draw(self, label: String, dots: Vec<AnyView>) -> AnyView {
        view! {
            <svg class="fair-plot" role="img" aria-label=label viewBox=format!("0 0 360 {}", self.bottom + 38.0) data-testid="fair-plot">
                <g inner_html=self.markup></g>
                {dots}
            </svg>
        }
        .into_any()
    }
}

/// `hint` shows under the pointer.
fn dot(x: f64, y: f64, tone: &'static str, hint: String) -> AnyView {
    let (x, y) = (format!("{x:.1}"), format!("{y:.1}"));
    view! { <circle cx=x cy=y r="4" data-tone=tone>{leptos::svg::title().child(hint)}</circle> }
        .into_any()
}

/// The win rate at each cost, with the fair cost's interval as a band.
pub fn win_rates(estimate: &Estimate, printed: u32) -> AnyView {
    let ticks = ["0%", "25%", "50%", "75%", "100%"];
    let mut plot = Plot::new(140.0, &ticks, "Games won", "If it cost this much");
    let ([low, high], bottom) = (estimate.interval.map(across), plot.bottom);
    plot.markup += &format!(
        "<path class='band' d='M{:.1} {TOP}H{:.1}V{bottom}H{0:.1}Z'/>",
        low - 1.0,
        high + 1.0
    );
    plot.line("even", [LEFT - 8.0, plot.up(0.5), RIGHT + 8.0, plot.up(0.5)]);
    let x = across(printed.into());
    plot.line("printed", [x, TOP - 6.0, x, bottom]);
    plot.label("middle", x.min(RIGHT - 24.0), TOP - 10.0, &format!("Your cost: {printed}"));
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let (mut dots, mut said) = (Vec::new(), Vec::new());
    for rate in &estimate.win_rates {
        let (x, [low, high]) = (across(rate.cost as f64), rate.interval);
        plot.line("whisker", [x, plot.up(low), x, plot.up(high)]);
        said.push(format!("{} at {}", percent(rate.win_rate), rate.cost));
        let (won, low, high) = (percent(rate.win_rate), percent(low), percent(high));
        let hint =
            format!("At {} it wins {won} ({low} to {high}) of {} games", rate.cost, rate.games);
        dots.push(dot(x, plot.up(rate.win_rate), "busy", hint));
    }
    plot.draw(format!("Games won, by cost: {}", said.join(", ")), dots)
}

/// Each card's name, printed cost and estimate. One above the diagonal is too cheap.
pub fn against_printed(cards: &[(&str, u32, &Estimate)]) -> AnyView {
    let mut plot = Plot::new(288.0, &["0", "2", "4", "6", "8", "10"], "Fair cost", "Printed cost");
    plot.line("even", [LEFT, plot.bottom, RIGHT, TOP]);
    plot.label("start", LEFT, TOP + 18.0, "Too cheap");
    plot.label("end", RIGHT, plot.bottom - 10.0, "Too dear");
    let mut dots = Vec::new();
    for (index, &(name, printed, estimate)) in cards.iter().enumerate() {
        // Cards of one cost stand a little apart.
        let earlier = cards[..index].iter().filter(|it| it.1 == printed).count();
        let x = across(printed.into()) + [0.0, 5.0, -5.0, 10.0, -10.0][earlier % 5];
        let [low, high] = estimate.interval.map(|cost| plot.up(cost / MOST));
        plot.line("whisker", [x, low, x, high]);
        let hint = format!("{name}: costs {printed}, plays like {}", figure(estimate));
        dots.push(dot(x, plot.up(estimate.fair_cost / MOST), judgement(estimate, printed).0, hint));
    }
    plot.draw("Printed against fair cost. The table has the figures.".to_owned(), dots)
}
