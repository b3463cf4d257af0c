//! The card and rounds on show, kept for the next visit.

use card::Card;
use repair::Round;
use serde::{Deserialize, Serialize};
use ui::store;

const KEY: &str = "inside:subject";

#[derive(Serialize, Deserialize)]
pub struct Memory {
    /// The workbench's card at the time. If it has another now, the view follows it instead.
    pub followed: Option<Card>,
    pub card: Card,
    pub rounds: Vec<Round>,
    pub round: Option<usize>,
}

impl Memory {
    pub async fn recall() -> Option<Self> {
        serde_json::from_str(&store::get_text(KEY).await.ok()??).ok()
    }

    pub fn keep(mut self) -> store::Pending<()> {
        // Battles are large, and the view shows none.
        for failure in self.rounds.iter_mut().filter_map(|round| round.report.failure.as_mut()) {
            failure.battle = None;
        }
        store::put_text(KEY, &serde_json::to_string(&self).expect("it is plain data"))
    }
}
