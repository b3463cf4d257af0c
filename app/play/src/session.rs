//! What the view knows, and the actions that change it.

use arena::fair::Story;
use arena::{Decision, Phase};
use arena_worker::{Command, Frame, Progress, Request};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use play_view::table::{Light, Spot, Table};
use ui::Fault;
use ui::TaskSlot;
use ui::play::{Playable, WorkbenchStatus};
use ui::views::Workbench;
use ui::workers::Arena;
use wasm_bindgen_futures::spawn_local;

use crate::aim::{self, Aim, Aiming};
use crate::game::{Game, Options};

#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    /// The stored game is being read.
    Opening,
    Lobby,
    Game,
    Story,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub workbench: Workbench,
    pub status: Memo<WorkbenchStatus>,
    pub screen: RwSignal<Screen>,
    pub table: Table,
    pub game: RwSignal<Option<Game>>,
    /// With how many of its decisions are on show.
    pub story: RwSignal<Option<(Story, usize)>>,
    pub options: RwSignal<Options>,
    pub aim: RwSignal<Option<Aim>>,
    /// A move is being worked out or shown.
    pub is_busy: RwSignal<bool>,
    /// What the player should know, as sentences.
    pub remark: RwSignal<Option<String>>,
    /// Why the game cannot go on for now.
    pub trouble: RwSignal<Option<String>>,
    /// The workbench's card is to be dealt as soon as it is ready.
    pub is_awaited: RwSignal<bool>,
    pub arena: StoredValue<Arena, LocalStorage>,
    task: TaskSlot,
}

impl Session {
    pub fn new(workbench: Workbench) -> Self {
        let status = Memo::new(move |_| {
            serde_json::from_str(&workbench.context.read().for_play).unwrap_or_default()
        });
        let session = Self {
            workbench,
            status,
            screen: RwSignal::new(Screen::Opening),
            table: Table::new(1),
            game: RwSignal::default(),
            story: RwSignal::default(),
            options: RwSignal::default(),
            aim: RwSignal::default(),
            is_busy: RwSignal::default(),
            remark: RwSignal::default(),
            trouble: RwSignal::default(),
            is_awaited: RwSignal::default(),
            arena: StoredValue::new_local(Arena::start()),
            task: TaskSlot::default(),
        };
        spawn_local(async move {
            match Game::load().await {
                Ok(game) => session.game.set(game),
                Err(remark) => session.remark.set(Some(remark)),
            }
            session.is_awaited.set(session.game.read_untracked().is_none());
            session.resume();
        });
        session.follow_workbench();
        session
    }

    pub fn phase(self) -> Option<Phase> {
        Some(self.table.view.read().as_ref()?.phase.clone())
    }

    pub fn deal(self, set: Option<String>, playables: Vec<Playable>) {
        let unknown: Vec<_> =
            playables.iter().flat_map(|it| it.design.unknown()).map(String::from).collect();
        self.remark
            .set((!unknown.is_empty()).then(|| ui::left_out(&unknown[..unknown.len().min(5)])));
        self.game.set(Some(Game::new(set, playables, self.options.get_untracked())));
        self.resume();
    }

    /// Turns to the game as its record has it, or else to the lobby.
    pub fn resume(self) {
        self.story.set(None);
        let Some(game) = self.game.get_untracked() else { return self.screen.set(Screen::Lobby) };
        self.is_awaited.set(false);
        self.table.seat(&game.playables);
        self.screen.set(Screen::Game);
        self.command(Command::Look);
    }

    /// Does some work in place of any in progress.
    pub fn work(self, work: LocalBoxFuture<'static, Result<(), Fault>>) {
        self.aim.set(None);
        self.trouble.set(None);
        self.is_busy.set(true);
        self.table.is_hurried.set_value(false);
        let whole = async move {
            let outcome = work.await;
            self.trouble.set(outcome.err().map(|fault| ui::explain("game", &fault)));
            self.is_busy.set(false);
        };
        self.task.start(whole);
    }

    pub fn decide(self, decision: Decision) {
        if !self.is_busy.get_untracked() {
            self.command(Command::Decide(decision));
        }
    }

    /// Also while the bot's answer is being shown.
    pub fn undo(self) {
        let can_undo = self.table.view.read_untracked().as_ref().is_some_and(|view| view.can_undo);
        let has_moves =
            self.game.read_untracked().as_ref().is_some_and(|it| !it.record.decisions.is_empty());
        if can_undo && has_moves {
            self.command(Command::Undo);
        }
    }

    fn command(self, command: Command) {
        let work = async move {
            let is_move = matches!(command, Command::Decide(_));
            for frame in self.advance(command).await? {
                match is_move {
                    true => self.table.perform(frame, false).await,
                    false => self.table.jump(frame),
                }
            }
            if untrack(|| self.phase()) == Some(Phase::BotMove) {
                for frame in self.advance(Command::BotTurn).await? {
                    self.table.perform(frame, true).await;
                }
            }
            Ok(())
        };
        self.work(work.boxed_local());
    }

    async fn advance(self, command: Command) -> Result<Vec<Frame>, Fault> {
        let Some(mut game) = self.game.get_untracked() else { return Ok(Vec::new()) };
        // Another tab's game is not written over by one that was only looked at.
        let is_changed = !matches!(command, Command::Look) || game.record.decisions.is_empty();
        let request = Request::Game(game.record.clone(), command);
        let Progress { decisions, frames } = self.arena.get_value().ask(&request).await?;
        game.record.decisions = decisions;
        if is_changed {
            let saved = game.save();
            spawn_local(async move {
                if let Err(error) = saved.await {
                    self.remark.set(Some(format!("{error}, so a reload would end this game.")));
                }
            });
        }
        self.game.set(Some(game));
        Ok(frames)
    }

    pub fn lights(self) -> Vec<(Spot, Light)> {
        match (&*self.aim.read(), &*self.table.view.read()) {
            (Some(aim), _) => aim.lights(),
            (None, Some(view)) if !self.is_busy.get() => aim::starts(view),
            _ => Vec::new(),
        }
    }

    pub fn can_start(self, spot: Spot) -> bool {
        let view = self.table.view.get_untracked().filter(|_| !self.is_busy.get_untracked());
        view.is_some_and(|view| aim::starts(&view).contains(&(spot, Light::Ready)))
    }

    pub fn press(self, spot: Spot) {
        let aim = self.aim.get_untracked();
        if let Some(aiming) = aim.clone().and_then(|aim| aim.press(spot)) {
            return self.take(aiming);
        }
        let Spot::Piece(id) = spot else { return };
        self.table.inspect(id);
        let is_free = !self.is_busy.get_untracked() && aim.is_none_or(|aim| aim.source != id);
        let view = self.table.view.get_untracked().filter(|_| is_free);
        self.aim.set(view.and_then(|view| Aim::at(&view, id)));
    }

    pub fn take(self, aiming: Aiming) {
        match aiming {
            Aiming::Unfinished(aim) => self.aim.set(Some(aim)),
            Aiming::Done(choice) => self.decide(Decision::Move(choice)),
        }
    }
}
