//! The fair costs of many cards: one table and one plot.

use std::cmp::Ordering;

use arena::fair::Estimate;
use leptos::prelude::*;
use ui::elements::{group, live, text};

use super::controls::{progress_bar, switch};
use super::plot;
use crate::fair::prices::{Measurement, Prices, figure, judgement};
use crate::keep::games::{KeptCard, named_programs};
use crate::state::State;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Printed,
    Fair,
    Gap,
}

const COLUMNS: [(Column, &str); 4] = [
    (Column::Name, "Card"),
    (Column::Printed, "Costs"),
    (Column::Fair, "Plays like"),
    (Column::Gap, "Gap"),
];

#[derive(Clone, PartialEq)]
struct Row {
    name: String,
    /// `None` for a card with no program.
    printed: Option<u32>,
    measurement: Option<Measurement>,
}

impl Row {
    fn new(prices: Prices, card: &KeptCard) -> Self {
        let work = card.work.as_ref();
        let measurement = work.and_then(|(_, program)| prices.of(program));
        Self { name: card.name.clone(), printed: work.map(|(card, _)| card.cost), measurement }
    }

    fn priced(&self) -> Option<(&str, u32, &Estimate)> {
        Some((&self.name, self.printed?, &self.measurement.as_ref()?.as_ref().ok()?.estimate))
    }

    fn number(&self, column: Column) -> Option<f64> {
        match column {
            Column::Name => Some(0.0),
            Column::Printed => self.printed.map(f64::from),
            Column::Fair => self.priced().map(|(.., estimate)| estimate.fair_cost),
            Column::Gap => Some(self.number(Column::Fair)? - self.number(Column::Printed)?),
        }
    }

    /// Those with no figure come last either way.
    fn compare(&self, other: &Self, column: Column, is_falling: bool) -> Ordering {
        let by_name = || self.name.to_lowercase().cmp(&other.name.to_lowercase());
        match (self.number(column), other.number(column)) {
            (Some(own), Some(theirs)) => {
                let order = own.total_cmp(&theirs).then_with(by_name);
                if is_falling { order.reverse() } else { order }
            }
            (own, theirs) => theirs.is_some().cmp(&own.is_some()),
        }
    }

    fn draw(&self) -> AnyView {
        let (mut fair, mut gap, mut note) = (Vec::new(), Vec::new(), String::new());
        match (&self.measurement, self.printed) {
            (Some(Ok(price)), Some(printed)) => {
                let ([low, high], estimate) = (price.estimate.interval, &price.estimate);
                let (tone, word) =
                    if price.is_whole { judgement(estimate, printed) } else { ("busy", "so far") };
                fair.push(text("", figure(estimate)));
                fair.extend((low < high).then(|| text("hint", format!(" ({low} to {high})"))));
                let badge = view! { <span class="badge" data-tone=tone>{word}</span> };
                gap = vec![
                    text("", format!("{:+.1} ", estimate.fair_cost - f64::from(printed))),
                    badge.into_any(),
                ];
                note = price.caveats.join(" ");
            }
            (Some(Err(why)), _) => note.clone_from(why),
            (_, None) => note.push_str("It has no program that passes. Run it first."),
            (None, _) => fair.push(text("hint", "not measured")),
        }
        view! {
            <tr data-testid="fair-row">
                <th scope="row">{text("", &self.name)}{text("hint", note)}</th>
                <td>{self.printed}</td>
                <td>{fair}</td>
                <td>{gap}</td>
            </tr>
        }
        .into_any()
    }
}

/// `back` is a button that leaves it.
pub fn of_set(state: State, cards: Memo<Vec<KeptCard>>, back: AnyView) -> AnyView {
    let prices = state.prices;
    let order = RwSignal::new((Column::Gap, true));
    let rows = Memo::new(move |_| {
        let mut rows: Vec<_> = cards.read().iter().map(|card| Row::new(prices, card)).collect();
        let (column, is_falling) = order.get();
        rows.sort_by(|a, b| a.compare(b, column, is_falling));
        rows
    });
    let heading = move |(column, title): (Column, &'static str)| {
        let sorted = move || {
            let (by, is_falling) = order.get();
            (by == column).then_some(if is_falling { "descending" } else { "ascending" })
        };
        let sort = move |_| order.set((column, order.get_untracked() == (column, false)));
        view! { <th scope="col" aria-sort=sorted><button type="button" class="small quiet" on:click=sort>{title}</button></th> }
    };
    let label = move || {
        let cards = cards.read();
        let mut programs = cards.iter().filter_map(|card| card.work.as_ref()).peekable();
        programs.peek()?;
        Some(if programs.all(|(_, it)| prices.is_known(it)) {
            "Measure again"
        } else {
            "Measure the rest"
        })
    };
    let start = move || {
        prices.measure_lacking(state.runner, named_programs(cards.get()));
        if label() == Some("Measure again") {
            prices.measure(state.runner, named_programs(cards.get()));
        }
    };
    let plot = live(move || {
        plot::against_printed(&Vec::from_iter(rows.read().iter().filter_map(Row::priced)))
    });
    let table = view! {
        <table data-testid="fair-table">
            <thead><tr>{COLUMNS.map(heading)}</tr></thead>
            <tbody>{live(move || Vec::from_iter(rows.read().iter().map(Row::draw)).into_any())}</tbody>
        </table>
    };
    let tools = vec![back, switch(prices, Box::new(label), Box::new(start)), progress_bar(prices)];
    group("fair-set", vec![group("toolbar", tools), plot, table.into_any()])
}
