//! What is on the screen, and the telling of a run at a pace that people can read.

use card::Card;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use play_view::Exhibition;
use repair::Round;
use report::replay::Replay;
use report::{Report, Span, Verdict};
use ui::board::STEP_MILLISECONDS;
use ui::verdict::{doubt, likelihood, shortfall, tone};
use ui::{Runner, count};

use crate::live::{self, Finished};

const READING_MS: u32 = 2_000;
const TYPING_MS: u32 = 3_000;
const FRAME_MS: u32 = 50;
const TESTING_MS: u32 = 1_000;
/// The board plays four steps at most, and the last then stays for a while.
const BATTLE_MS: u32 = 6 * STEP_MILLISECONDS;
const FAILURE_MS: u32 = 4_500;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Write,
    Test,
    Repair,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub activity: Activity,
    /// The style sheet's name for its colour.
    pub tone: &'static str,
    pub headline: String,
    pub detail: String,
    pub is_verdict: bool,
}

#[derive(Clone, Copy)]
pub struct Slide {
    pub code: RwSignal<String>,
    /// How many bytes of it have been typed out.
    pub typed: RwSignal<usize>,
    pub fault: RwSignal<Option<Span>>,
    /// The program's report, for its read-back, once it is typed out.
    pub report: RwSignal<Option<Report>>,
    /// While there is one, it has the screen.
    pub battle: RwSignal<Option<Replay>>,
    /// A visitor's card is shown in a game instead.
    pub game: Exhibition,
    pub caption: RwSignal<Caption>,
    /// How long the run really took.
    pub seconds: RwSignal<Option<f64>>,
    speed: u32,
}

impl Slide {
    pub fn new(speed: u32) -> Self {
        Self {
            code: RwSignal::default(),
            typed: RwSignal::default(),
            fault: RwSignal::default(),
            report: RwSignal::default(),
            battle: RwSignal::default(),
            game: Exhibition::new(speed),
            caption: RwSignal::default(),
            seconds: RwSignal::default(),
            speed,
        }
    }

    pub fn clear(self) {
        self.code.set(String::new());
        self.typed.set(0);
        self.fault.set(None);
        self.report.set(None);
        self.battle.set(None);
        self.game.clear();
        self.caption.set(Caption::default());
        self.seconds.set(None);
    }

    pub async fn pause(self, ms: u32) {
        TimeoutFuture::new(ms / self.speed).await;
    }

    /// Runs the loop on the card, and tells how it went, up to the verdict.
    pub async fn present(self, runner: Runner, card: &Card, is_visitors: bool) {
        self.clear();
        self.say(Activity::Write, "busy", "Reading the card".into(), String::new());
        let (finished, ()) = futures::join!(live::run(runner, card), self.pause(READING_MS));
        self.seconds.set(Some(finished.seconds));

        // Of a long search, only the best program and the failure that led to it.
        let best = finished.best.and_then(|index| finished.rounds.get(index));
        let earlier = best.filter(|best| best.round > 1).map(|best| best.repairs.unwrap_or(1));
        let earlier = earlier.and_then(|number| finished.rounds.get(number - 1));
        if let Some(failed) = earlier.filter(|round| round.report.verdict == Verdict::Fails) {
            self.write_and_test(failed).await;
            self.say(Activity::Test, "fail", "A test fails".into(), self.mark_failure(failed));
            self.pause(FAILURE_MS).await;
        }
        if let Some(best) = best {
            self.write_and_test(best).await;
            if finished.verdict != Verdict::Fails
                && !(is_visitors && self.game.show(&runner.tester(), card, &best.code).await)
                && let Some(battle) = live::scene(runner, card, &best.code).await
            {
                self.battle.set(Some(battle));
                self.pause(BATTLE_MS).await;
                self.battle.set(None);
            }
        }
        self.conclude(&finished, best);
    }

    async fn write_and_test(self, round: &Round) {
        let (activity, headline, detail) = match (round.repairs, round.round) {
            (Some(_), _) => (Activity::Repair, "Repairing", "The failure goes back to the model."),
            (None, 1) => {
                (Activity::Write, "Writing Python", "It grows a syntax tree, rule by rule.")
            }
            (None, _) => (Activity::Write, "Trying another", "The model’s next likeliest program."),
        };
        self.say(activity, "busy", headline.into(), detail.into());
        self.type_out(&round.code).await;
        self.report.set(Some(round.report.clone()));
        let detail = "The card is played in simulated battles.";
        self.say(Activity::Test, "busy", "Testing".into(), detail.into());
        self.pause(TESTING_MS).await;
    }

    /// From where it first differs from the program on the screen.
    async fn type_out(self, code: &str) {
        let old = self.code.get_untracked();
        let same = old.bytes().zip(code.bytes()).take_while(|(old, new)| old == new).count();
        self.fault.set(None);
        self.report.set(None);
        self.code.set(code.to_owned());
        let frames = (TYPING_MS / FRAME_MS / self.speed).max(1) as usize;
        for frame in 1..=frames {
            self.typed.set(code.floor_char_boundary(same + (code.len() - same) * frame / frames));
            TimeoutFuture::new(FRAME_MS.min(TYPING_MS / self.speed)).await;
        }
    }

    /// Gives the failure's message.
    fn mark_failure(self, round: &Round) -> String {
        let failure = round.report.failure.as_ref();
        self.fault.set(failure.and_then(|failure| failure.span));
        failure.map(|failure| failure.message.clone()).unwrap_or_default()
    }

    fn conclude(self, finished: &Finished, best: Option<&Round>) {
        let tone = tone(finished.verdict);
        let confidence = best.and_then(|best| best.confidence);
        // It takes no account of examples.
        let confidence = confidence.filter(|_| finished.verdict != Verdict::PassesExamples);
        let chance = confidence.map(|it| format!(" About {}.", likelihood(it))).unwrap_or_default();
        let detail = match best {
            Some(best) if finished.verdict.passed() => {
                let battles = count(best.report.battles as usize, "battle");
                format!("Round {} passed, in {battles}.{chance}", best.round)
            }
            Some(best) if finished.verdict == Verdict::Unsure => {
                format!(
                    "{}{chance} Is the program what you meant? If not, reword the card.",
                    doubt(&best.report)
                )
            }
            Some(best) if finished.verdict == Verdict::Unsupported => {
                self.mark_failure(best);
                shortfall(&best.report)
            }
            Some(best) => self.mark_failure(best),
            None => "The model finished no program. Try a shorter text.".into(),
        };
        let headline = finished.verdict.label().into();
        self.caption.set(Caption {
            activity: Activity::Test,
            tone,
            headline,
            detail,
            is_verdict: true,
        });
    }

    fn say(self, activity: Activity, tone: &'static str, headline: String, detail: String) {
        self.caption.set(Caption { activity, tone, headline, detail, is_verdict: false });
    }
}
