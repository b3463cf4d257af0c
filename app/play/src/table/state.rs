//! What is on the table, and what has happened on it.

use std::sync::Arc;

use arena::{Happened, Id, Piece, View, What};
use arena_worker::Frame;
use card::Card;
use gloo::timers::future::TimeoutFuture;
use leptos::html::Div;
use leptos::prelude::*;
use ui::card_face::Art;
use ui::play::Playable;
use wasm_bindgen_futures::spawn_local;

/// How soon a pause notices that it is to be cut short.
const TICK_MS: u32 = 40;

/// One of the maker's cards.
pub(super) struct OwnCard {
    pub(super) card: Card,
    pub(super) art: Option<Art>,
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
    pub(super) spotlight: RwSignal<Option<Piece>>,
    pub(super) own_cards: RwSignal<Vec<OwnCard>>,
    pub(super) speed: u32,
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
            own_cards: RwSignal::default(),
            speed,
        }
    }

    pub fn clear(self) {
        self.view.set(None);
        self.log.set(Vec::new());
        self.inspected.set(None);
        self.spotlight.set(None);
        self.own_cards.set(Vec::new());
    }

    /// Clears the table for a game with these cards, whose art follows when it has been read.
    pub fn seat(self, playables: &[Playable]) {
        self.clear();
        let own = |playable: &Playable| OwnCard { card: playable.card.clone(), art: None };
        self.own_cards.set(playables.iter().map(own).collect());
        for Playable { card, art, .. } in playables {
            let (Some(key), card) = (art, card.clone()) else { continue };
            let stored = ui::store::get_text(key);
            spawn_local(async move {
                let art = stored.await.ok().flatten().and_then(|it| serde_json::from_str(&it).ok());
                let mut own_cards = self.own_cards.write();
                if let Some(own) = own_cards.iter_mut().find(|own| own.card == card) {
                    own.art = art;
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

    pub(super) fn show(self, view: View) {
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
}
