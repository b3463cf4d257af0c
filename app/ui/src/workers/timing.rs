//! Times this device in a model worker of its own, which ends when the future is dropped.

use card::Card;
use messages::{ModelReply, ModelRequest, TimingNews};

use super::link::launch_with;
use super::model::WEIGHTS;
use crate::fault::Fault;

/// What `codegen-test bench` would print for these cards. `on_stage` hears what is being measured.
pub async fn time_device(cards: Vec<Card>, on_stage: impl Fn(String)) -> Result<String, Fault> {
    let link = launch_with("model-worker", &[WEIGHTS]).await?;
    link.send(&ModelRequest::Time { weights_url: WEIGHTS.to_owned(), cards });
    loop {
        let news: Result<TimingNews, String> = match link.receive().await? {
            ModelReply::Answer { json, .. } => {
                serde_json::from_str(&json).map_err(|_| Fault::Garbled)?
            }
            ModelReply::Error { message } => Err(message),
            _ => return Err(Fault::Garbled),
        };
        match news.map_err(Fault::Reported)? {
            TimingNews::Stage(stage) => on_stage(stage),
            TimingNews::Report(report) => return Ok(report),
        }
    }
}
