//! What the table asks of the player: the line between the minions, and the sheets that cover them.

use arena::{Action, Asked, Decision, Ending, Id, Phase, Piece};
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use play_view::table::Spot;
use ui::elements::{Button, group, live, text};

use crate::aim::{Aim, Aiming, Need};
use crate::session::{Screen, Session};

pub fn middle(session: Session) -> AnyView {
    let is_own_move =
        Memo::new(move |_| session.phase() == Some(Phase::YourMove) && !session.is_busy.get());
    let is_spent = move || {
        is_own_move.get()
            && session.table.view.read().as_ref().is_some_and(|it| it.moves.len() == 1)
    };
    // The second click of a double one was meant for the turn before.
    let end = move |event: MouseEvent| {
        if !ui::is_second_click(&event) {
            end_turn(session);
        }
    };
    view! {
        {live(move || prompt(session))}
        <button
            type="button"
            class="arena-end"
            class:spent=is_spent
            data-testid="end-turn"
            aria-keyshortcuts="E"
            aria-disabled=move || (!is_own_move.get()).then_some("true")
            on:click=end
        >
            "End turn"
        </button>
    }
    .into_any()
}

pub fn end_turn(session: Session) {
    if untrack(|| session.phase()) == Some(Phase::YourMove) {
        session.decide(Decision::Move(Action::End.into()));
    }
}

fn prompt(session: Session) -> AnyView {
    let (words, buttons) = match (session.aim.get(), session.phase()) {
        (Some(aim), _) => aiming(session, &aim),
        (_, Some(Phase::BotMove)) => {
            let skip = Button::new("small skip-moves")
                .saying("Skip", move || session.table.is_hurried.set_value(true));
            (session.table.latest_move(), vec![skip])
        }
        (_, Some(Phase::YourMove)) if session.is_busy.get() => {
            (session.table.latest_move(), Vec::new())
        }
        (_, Some(Phase::YourMove)) if session.lights().is_empty() => {
            ("Nothing left to do.".to_owned(), Vec::new())
        }
        (_, Some(Phase::YourMove)) => ("Your turn. Pick something lit.".to_owned(), Vec::new()),
        _ => (String::new(), Vec::new()),
    };
    group("arena-ask", vec![text("arena-prompt", words), group("toolbar", buttons)])
}

fn aiming(session: Session, aim: &Aim) -> (String, Vec<AnyView>) {
    let source = Spot::Piece(aim.source);
    let confirm = |verb| Button::new("small primary").saying(verb, move || session.press(source));
    let (words, confirm) = match (aim.need(), aim.action()) {
        (Need::Place(2..), _) => ("Where?", Some(confirm("Play"))),
        (Need::Target(_), Some(Action::Attack(_))) => ("Attack what?", None),
        (Need::Target(_), _) => ("Pick a target.", None),
        (Need::Nothing(_) | Need::Place(_), Some(Action::Play(_))) => ("", Some(confirm("Play"))),
        (Need::Nothing(_), _) => ("", Some(confirm("Use"))),
        _ => ("", None),
    };
    let cancel = Button::new("small").label("Cancel").saying("✕", move || session.aim.set(None));
    let is_covered = matches!(aim.need(), Need::Option(_));
    let buttons = confirm.into_iter().chain(others(session, aim)).chain([cancel]);
    (words.to_owned(), buttons.filter(|_| !is_covered).collect())
}

fn others(session: Session, aim: &Aim) -> Vec<AnyView> {
    let button = |&action: &Action| {
        let verb = if matches!(action, Action::Trade(_)) { "Trade" } else { "Forge" };
        Button::new("small").saying(verb, move || session.take(Aiming::Done(action.into())))
    };
    aim.others.iter().map(button).collect()
}

/// The mulligan, a choice, or how the game ended.
pub fn sheet(session: Session) -> impl IntoView {
    let phase = Memo::new(move |_| session.phase());
    let choosing =
        Memo::new(move |_| session.aim.get().filter(|aim| matches!(aim.need(), Need::Option(_))));
    move || {
        let (phase, choosing) = (phase.get(), choosing.get());
        let (title, body, buttons) = untrack(|| match (phase?, choosing) {
            (_, Some(aim)) => Some(choose_one(session, aim)),
            (Phase::Mulligan, _) => Some(mulligan(session)),
            (Phase::Question(asked), _) => Some(question(session, asked)),
            (Phase::Over(ending), _) => Some(result(session, ending)),
            (Phase::YourMove | Phase::BotMove, _) => None,
        })?;
        let is_lifted = RwSignal::new(false);
        let lift = live(move || {
            let words = if is_lifted.get() { "Back" } else { "See the table" };
            Button::new("small arena-lift").saying(words, move || is_lifted.update(|it| *it = !*it))
        });
        Some(view! {
            <div class="arena-sheet" class:lifted=is_lifted role="group" aria-label=title data-testid="play-sheet">
                <h3>{title}</h3>
                {body}
                <div class="toolbar">{buttons}</div>
                {lift}
            </div>
        })
    }
}

/// A title, what it offers, and buttons.
type Sheet = (&'static str, AnyView, Vec<AnyView>);

/// Its words are there in a size that can be read.
fn offer(session: Session, piece: &Piece) -> Vec<AnyView> {
    vec![session.table.face(piece.clone()), group("words", session.table.account(piece))]
}

fn mulligan(session: Session) -> Sheet {
    let thrown = RwSignal::new(Vec::<Id>::new());
    let view = session.table.view.get();
    let cards =
        view.iter().flat_map(|view| &view.friendly.hand).filter_map(|held| held.card.clone());
    let card = move |piece: Piece| {
        let id = piece.id;
        let toggle = move |_| {
            thrown.update(|ids| match ids.iter().position(|it| *it == id) {
                Some(place) => drop(ids.remove(place)),
                None => ids.push(id),
            });
        };
        view! {
            <button
                type="button"
                class="arena-offer"
                aria-pressed=move || thrown.read().contains(&id).to_string()
                on:click=toggle
            >
                <span class="sr-only">"Replace"</span>
                {offer(session, &piece)}
            </button>
        }
        .into_any()
    };
    let cards = group("arena-offers", cards.map(card).collect());
    let order = if view.is_some_and(|view| view.goes_first) { "first" } else { "second" };
    let hint = text("", format!("You go {order}. Pick any cards to replace."));
    let keep = live(move || {
        let words = match thrown.read().len() {
            0 => "Keep these".to_owned(),
            count => format!("Replace {count}"),
        };
        Button::new("primary")
            .saying(words, move || session.decide(Decision::Mulligan(thrown.get_untracked())))
    });
    ("Your opening hand", vec![hint, cards].into_any(), vec![keep])
}

fn choose_one(session: Session, aim: Aim) -> Sheet {
    let offers = if let Need::Option(offers) = aim.need() { offers } else { &[] };
    let option = |offer: &arena::Offer| {
        let (aim, option) = (aim.clone(), offer.option);
        Button::new("arena-option")
            .saying(&offer.text, move || session.take(aim.clone().with_option(option)))
    };
    let mut buttons = others(session, &aim);
    buttons.push(Button::new("small").saying("Cancel", move || session.aim.set(None)));
    ("Choose One", group("arena-offers", offers.iter().map(option).collect()), buttons)
}

fn question(session: Session, asked: Asked) -> Sheet {
    let answer = move |index| move || session.decide(Decision::Answer(index));
    let pieces = |pieces: &[Piece]| {
        let card = |(index, piece)| {
            Button::new("arena-offer").holding(offer(session, piece), Box::new(answer(index)))
        };
        pieces.iter().enumerate().map(card).collect()
    };
    let (title, offers) = match &asked {
        Asked::Cards(cards) => ("Choose a card", pieces(cards)),
        Asked::Targets(targets) => ("Choose a target", pieces(targets)),
        Asked::Options(options) => {
            let option = |(index, words): (usize, &String)| {
                Button::new("arena-option").saying(words, answer(index))
            };
            ("Choose One", options.iter().enumerate().map(option).collect())
        }
    };
    let undo = Button::new("small").saying("Take the move back", move || session.undo());
    (title, group("arena-offers", offers), vec![undo])
}

fn result(session: Session, ending: Ending) -> Sheet {
    let rounds = session.table.view.get().map_or(0, |view| view.round);
    let after = format!("In round {rounds}.");
    let (title, words) = match ending {
        Ending::Won => ("You won", after),
        Ending::Lost => ("The bot won", after),
        Ending::Drawn => ("A draw", after),
        Ending::Broken(cause) => {
            ("The game broke off", format!("A move could not be finished: {cause}."))
        }
    };
    let again = move || {
        if let Some(game) = session.game.get_untracked() {
            session.deal(game.set, game.playables);
        }
    };
    let buttons = vec![
        Button::new("primary").saying("Play again", again),
        Button::new("").saying("Undo", move || session.undo()),
        Button::new("").saying("Change the game", move || session.screen.set(Screen::Lobby)),
    ];
    (title, text("", words), buttons)
}
