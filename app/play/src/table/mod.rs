//! A game as it is seen: both seats, the log, and the telling of each move. Its look is in
//! `app/style/play.css`.

mod motion;
mod pieces;
mod seats;
mod spot;
mod words;

use std::sync::Arc;

use arena::{Happened, Id, Piece, View, What};
use arena_worker::Frame;
use card::Card;
use card::example::Side;
use gloo::timers::future::TimeoutFuture;
use leptos::html::Div;
use leptos::prelude::*;
use ui::card_face::Art;
use ui::elements::{group, live, nothing, text};
use ui::play::Entrant;
use wasm_bindgen_futures::spawn_local;

pub use self::spot::{Controls, Light, Spot};

/// How soon a pause notices that it is to be cut short.
const TICK_MS: u32 = 40;

/// One of the maker's cards.
struct Guest {
    card: Card,
    art: Option<Art>,
}

#[derive(Clone, Copy)]
pub struct Table {
    pub view: RwSignal<Option<Arc<View>>>,
    pub log: RwSignal<Vec<Happened>>,
    /// The piece that is shown large, with its words.
    pub inspected: RwSignal<Option<Piece>>,
    /// While this is set, moves are shown with no pause.
    pub is_hurried: StoredValue<bool>,
    pub element: NodeRef<Div>,
    /// A card that is being played.
    spotlight: RwSignal<Option<Piece>>,
    guests: RwSignal<Vec<Guest>>,
    speed: u32,
}

impl Table {
    pub fn new(speed: u32) -> Self {
        Self {
            view: RwSignal::default(),
            log: RwSignal::default(),
            inspected: RwSignal::default(),
            is_hurried: StoredValue::default(),
            element: NodeRef::new(),
            spotlight: RwSignal::default(),
            guests: RwSignal::default(),
            speed,
        }
    }

    pub fn clear(self) {
        self.view.set(None);
        self.log.set(Vec::new());
        self.inspected.set(None);
        self.spotlight.set(None);
        self.guests.set(Vec::new());
    }

    /// Clears the table for a game with these cards, whose art follows when it has been read.
    pub fn seat(self, entrants: &[Entrant]) {
        self.clear();
        let guest = |entrant: &Entrant| Guest { card: entrant.card.clone(), art: None };
        self.guests.set(entrants.iter().map(guest).collect());
        for Entrant { card, art, .. } in entrants {
            let (Some(key), card) = (art, card.clone()) else { continue };
            let stored = ui::store::get_text(key);
            spawn_local(async move {
                let art = stored.await.ok().flatten().and_then(|it| serde_json::from_str(&it).ok());
                let mut guests = self.guests.write();
                if let Some(guest) = guests.iter_mut().find(|guest| guest.card == card) {
                    guest.art = art;
                }
            });
        }
    }

    /// Shows a frame that has the whole log, at once.
    pub fn jump(self, frame: Frame) {
        self.spotlight.set(None);
        self.log.set(frame.happened);
        self.show(frame.view);
    }

    fn show(self, view: View) {
        self.view.set(Some(Arc::new(view)));
        let inspected = self.inspected.read_untracked().as_ref().map(|piece| piece.id);
        if let Some(now) = inspected.and_then(|id| untrack(|| self.piece(id))) {
            self.inspected.set(Some(now));
        }
    }

    pub async fn pause(self, ms: u32) {
        let end = js_sys::Date::now() + f64::from(ms / self.speed);
        while js_sys::Date::now() < end && self.is_hurried.try_get_value() == Some(false) {
            TimeoutFuture::new(TICK_MS.min(ms)).await;
        }
    }

    /// Wherever it is in sight.
    pub fn piece(self, id: Id) -> Option<Piece> {
        let view = self.view.get()?;
        let pieces = [&view.friendly, &view.enemy].into_iter().flat_map(|seat| {
            let held = seat.hand.iter().chain(&seat.secrets).filter_map(|held| held.card.as_ref());
            let rest = seat.weapon.iter().chain(&seat.minions).chain(&seat.quests);
            [&seat.hero, &seat.power].into_iter().chain(rest).chain(held)
        });
        pieces.into_iter().find(|piece| piece.id == id).cloned()
    }

    pub fn inspect(self, id: Id) {
        if let Some(piece) = untrack(|| self.piece(id)) {
            self.inspected.set(Some(piece));
        }
    }

    /// The first sentence about the last move.
    pub fn latest_move(self) -> String {
        let log = self.log.read();
        let step = log.last().map(|it| it.step);
        let told = || log.iter().filter(|it| Some(it.step) == step);
        let first = told().find(|it| it.what == What::TurnStarted).or_else(|| told().next());
        first.map(|it| it.text.clone()).unwrap_or_default()
    }

    /// `middle` lies between the two rows of minions.
    pub fn draw(self, controls: Controls, middle: AnyView) -> AnyView {
        let spotlight = live(move || match self.spotlight.get() {
            Some(piece) => group("arena-spotlight", vec![self.face(piece)]),
            None => nothing(),
        });
        view! {
            <div class="arena-frame">
                <div class="arena" node_ref=self.element>
                    {seats::bench(self, controls, Side::Enemy)}
                    {seats::minions(self, controls, Side::Enemy)}
                    <div class="arena-middle">{middle}</div>
                    {seats::minions(self, controls, Side::Friendly)}
                    {seats::bench(self, controls, Side::Friendly)}
                    {seats::hand(self, controls)}
                    {spotlight}
                </div>
            </div>
        }
        .into_any()
    }

    /// The inspected piece and the log.
    pub fn margin(self) -> AnyView {
        let inspected = live(move || match self.inspected.get() {
            Some(piece) => {
                let words = group("", self.account(&piece));
                group("arena-inspected", vec![self.face(piece), words])
            }
            None => group("arena-inspected", vec![text("hint", "Point at a card to read it.")]),
        });
        let lines = move || {
            let log = self.log.read();
            let line = |(index, it): (usize, &Happened)| {
                let is_own = it.subject.maker.is_some();
                let class = if it.what == What::TurnStarted {
                    "turn"
                } else if is_own {
                    "own"
                } else {
                    ""
                };
                (index, class, it.text.clone())
            };
            log.iter().enumerate().map(line).collect::<Vec<_>>()
        };
        view! {
            <div class="arena-reader" data-testid="play-inspected">{inspected}</div>
            <div class="arena-log" role="log" aria-label="What has happened" tabindex="0" data-testid="play-log">
                <div>
                    <For each=lines key=Clone::clone children=|(_, class, words)| view! { <p class=class>{words}</p> } />
                </div>
            </div>
        }
        .into_any()
    }
}
