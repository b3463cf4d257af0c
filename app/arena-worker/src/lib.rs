//! What the page asks of the arena's worker, as JSON, and the answers.

use arena::fair::{self, Batch, Trial};
use arena::{Decision, Error, Happened, Match, Record, View, What};
use rules::Design;
use serde::{Deserialize, Serialize};

/// How many deals an exhibition tries for one in which the card is played.
const DEALS: u32 = 12;
/// It shows no more moves than this.
const MOST_MOVES: usize = 9;

/// The reply is a `Result` of what each names, or of a cause.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// [`Progress`].
    Game(Record, Command),
    /// `Option<Example>`: the last move in which the set-up's card at this index had a part.
    Example(Record, usize),
    /// [`fair::Tally`].
    Batch(Design, Batch),
    /// [`fair::Story`], of the study with this seed.
    Story(Design, u64, Trial),
    /// `Vec<Frame>`: a few moves of the bot's, among which it plays the card. None if it never does.
    Exhibition(Design),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// This and `Undo` give one frame, with the whole log.
    Look,
    Undo,
    Decide(Decision),
    /// A frame for each of its moves.
    BotTurn,
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    /// All of the record's, from now on.
    pub decisions: Vec<Decision>,
    pub frames: Vec<Frame>,
}

/// What a move did, and the table after it.
#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub happened: Vec<Happened>,
    pub view: View,
}

pub fn answer(request: &str) -> String {
    match serde_json::from_str(request) {
        Ok(Request::Game(record, command)) => reply(advance(&record, command)),
        Ok(Request::Example(record, maker)) => {
            reply(Match::resume(&record).and_then(|game| game.example(maker, None)))
        }
        Ok(Request::Batch(design, batch)) => reply(fair::play(&design, batch)),
        Ok(Request::Story(design, seed, trial)) => reply(fair::story(&design, seed, trial)),
        Ok(Request::Exhibition(design)) => reply(exhibition(&design)),
        Err(error) => reply::<(), _>(Err(error)),
    }
}

fn reply<T: Serialize, E: ToString>(outcome: Result<T, E>) -> String {
    let outcome = outcome.map_err(|error| error.to_string());
    serde_json::to_string(&outcome).expect("replies are plain data")
}

fn advance(record: &Record, command: Command) -> Result<Progress, Error> {
    let mut game = Match::resume(record)?;
    let mut frames = Vec::new();
    match command {
        Command::Look => frames.push(whole(&game)?),
        Command::Undo => {
            game.undo()?;
            frames.push(whole(&game)?);
        }
        Command::Decide(decision) => {
            frames.push(Frame { happened: game.decide(decision)?, view: game.view()? });
        }
        Command::BotTurn => {
            while let Some(happened) = game.bot_move()? {
                frames.push(Frame { happened, view: game.view()? });
            }
        }
    }
    Ok(Progress { decisions: game.record().decisions.clone(), frames })
}

fn whole(game: &Match) -> Result<Frame, Error> {
    Ok(Frame { happened: game.log().to_vec(), view: game.view()? })
}

/// From the start of the turn in which the card is first played.
fn exhibition(design: &Design) -> Result<Vec<Frame>, Error> {
    for pair in 0..DEALS {
        let story = fair::story(design, 0, Trial { cost: design.cost, pair, goes_first: true })?;
        let Some(&played) = story.steps.first() else { continue };
        let before = Match::at(&story.record, played)?;
        let turn = before.log().iter().rfind(|it| it.what == What::TurnStarted);
        let first = turn.map_or(0, |it| it.step).max(played.saturating_sub(MOST_MOVES / 3));
        let frame = |step| {
            let mut frame = whole(&Match::at(&story.record, step + 1)?)?;
            frame.happened.retain(|it| it.step == step && step > first);
            Ok(frame)
        };
        return (first..story.record.decisions.len()).take(1 + MOST_MOVES).map(frame).collect();
    }
    Ok(Vec::new())
}
