//! How a loaded model answers the page, whether from a worker or from the desktop program.

use std::convert::Infallible;
use std::fmt::Display;
use std::time::Duration;

use card::Card;
use messages::inspection::{Question, UnknownWord};
use messages::{ModelReply, ModelRequest, TimingNews};
use repair::Generator;
use serde::Serialize;
use web_time::Instant;

use crate::{DeviceTiming, Gpu, Weights, Writer};

/// Each draft costs the page a redraw, and the model may write a thousand a second.
const DRAFT_INTERVAL: Duration = Duration::from_millis(30);
/// Finding words in typed text takes quadratic time. No card comes near this, even with markup.
const LONGEST_TYPED_BYTES: usize = 4 * card::MAX_TEXT_CHARS;

impl Writer {
    /// The last reply to a request; drafts go to `send` before it. Loading is the caller's job.
    pub async fn answer(
        &mut self,
        request: ModelRequest,
        send: &mut dyn FnMut(&ModelReply),
    ) -> ModelReply {
        match request {
            ModelRequest::Generate { request } => {
                let mut sent: Option<Instant> = None;
                let mut on_draft = |code: &str| {
                    if sent.is_none_or(|sent| sent.elapsed() >= DRAFT_INTERVAL) {
                        sent = Some(Instant::now());
                        send(&ModelReply::Draft { code: code.to_owned() });
                    }
                };
                match self.generate(&request, &mut on_draft).await {
                    Ok(candidates) => ModelReply::Done { candidates },
                    Err(error) => ModelReply::Error { message: error.to_string() },
                }
            }
            ModelRequest::Expect { cards } => {
                self.expect(&cards).await;
                ModelReply::Loaded { backend: self.backend() }
            }
            ModelRequest::AllowBenchmarkCards => {
                self.withheld.clear();
                ModelReply::Loaded { backend: self.backend() }
            }
            ModelRequest::Ask { id, question } => {
                let json = match question {
                    Question::About => json(Ok::<_, Infallible>(&self.about)),
                    Question::UnknownWords(text) => {
                        json(Ok::<_, Infallible>(self.unknown_words(&text)))
                    }
                    Question::Inspect(request) => json(self.inspect(&request).await),
                };
                ModelReply::Answer { id, json }
            }
            _ => ModelReply::Error { message: "weights are already loaded".to_owned() },
        }
    }

    /// The words of a card's text that the model has not learned, but for numbers and names, which
    /// it copies. A text far too long for a card has none.
    pub fn unknown_words(&self, typed: &str) -> Vec<UnknownWord> {
        if typed.len() > LONGEST_TYPED_BYTES {
            return Vec::new();
        }
        let known = &self.vocabulary.words;
        let words = self.vocabulary.grammar.plain_words(typed).into_iter();
        words
            .filter(|(word, _)| !known.knows(word))
            .map(|(word, at)| UnknownWord {
                start: at.start,
                end: at.end,
                read_as: known.correction(&word, self.vocabulary.grammar.language()),
            })
            .collect()
    }
}

/// The last reply to [`ModelRequest::Time`]. News of its stages goes to `send` before it.
pub async fn answer_timing(
    weights: &Weights,
    gpu: Option<&Gpu>,
    cards: &[Card],
    send: &mut dyn FnMut(&ModelReply),
) -> ModelReply {
    let reply = |news| ModelReply::Answer { id: 0, json: json(Ok::<_, Infallible>(news)) };
    // The page takes a long silence for a crash.
    let mut last = (String::new(), Instant::now());
    let mut on_stage = |stage: &str| {
        if last.0 != stage || last.1.elapsed().as_secs() > 0 {
            last = (stage.to_owned(), Instant::now());
            send(&reply(TimingNews::Stage(stage.to_owned())));
        }
    };
    match DeviceTiming::measure(weights, gpu, cards, &mut on_stage).await {
        Ok(timing) if gpu.is_some() => reply(TimingNews::Report(timing.to_string())),
        Ok(timing) => reply(TimingNews::Report(format!("{timing}There is no GPU to time.\n"))),
        Err(error) => ModelReply::Error { message: error.to_string() },
    }
}

fn json(answer: Result<impl Serialize, impl Display>) -> String {
    let answer = answer.map_err(|error| error.to_string());
    serde_json::to_string(&answer).expect("answers are plain data")
}
