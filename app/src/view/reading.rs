//! What the program does, above its listing, and the menus that change one clause of it.

use leptos::html::Div;
use leptos::prelude::*;
use messages::Menu;
use repair::Round;
use report::Verdict;
use ui::elements::{Button, group, live, nothing, text};
use ui::listing::{Pointer, read_back};
use ui::{Phase, Start};
use wasm_bindgen_futures::spawn_local;

use super::battle::controls::choice;
use super::battle::question::next_step;
use crate::battle::session::Session;
use crate::state::State;

/// What a choice from a menu replaced.
#[derive(Clone)]
struct Change {
    program: String,
    edit: Option<String>,
    /// The edit that the choice made.
    after: String,
}

/// A program's menus, or the tester's complaint.
type Menus = Option<(String, Result<Vec<Menu>, String>)>;

/// `tested` is the round that tested the program on show.
pub fn view(session: Session, tested: Memo<Option<Round>>, pointer: Pointer) -> AnyView {
    let (state, run) = (session.state, session.state.runner.run);
    // A test is over in a moment, and a menu that went meanwhile would take the focus with it.
    let shown = Memo::new(move |last: Option<&Option<Round>>| {
        let is_testing = run.phase.get().is_running()
            && *run.start.read() != Start::Card
            && run.rounds.read().is_empty();
        tested.get().or_else(|| last.filter(|_| is_testing)?.clone())
    });
    let changes = RwSignal::new(Vec::<Change>::new());
    Effect::new(move || {
        state.opened.track();
        changes.set(Vec::new());
    });
    Effect::new(move || {
        if shown.read().is_none() {
            pointer.clear();
        }
    });
    let offered = ask_for_menus(state, shown, pointer);

    let element = NodeRef::<Div>::new();
    Effect::new(move || {
        let has_ended = matches!(run.phase.get(), Phase::Ended { .. });
        if has_ended && untrack(|| *run.start.read() == Start::Card && is_current(state)) {
            request_animation_frame(move || bring_into_view(element));
        }
    });
    let parts = vec![
        live(move || {
            let said = shown.read().as_ref().and_then(|round| read_back(&round.report, pointer));
            said.unwrap_or_else(nothing)
        }),
        live(move || standing(session, tested)),
        live(move || menus(state, shown, pointer, offered, changes)),
        live(move || undo_notice(state, changes)),
    ];
    let is_stale = move || {
        let is_old = |(program, _): &(String, _)| {
            pointer.picked.get().is_some()
                && tested.read().as_ref().is_some_and(|round| round.code != *program)
        };
        *shown.read() != *tested.read() || offered.read().as_ref().is_some_and(is_old)
    };
    view! {
        <div class="meaning" aria-busy=move || is_stale().then_some("true") node_ref=element>
            {parts}
        </div>
    }
    .into_any()
}

fn is_current(state: State) -> bool {
    *state.runner.run.card.read() == state.card().ok()
}

/// Only if the screen's edge cuts it: further off, the user has turned to something else.
fn bring_into_view(element: NodeRef<Div>) {
    let Some(element) = element.get_untracked() else { return };
    let (place, screen) = (element.get_bounding_client_rect(), ui::screen_height());
    if place.top() < screen && place.bottom() > screen && place.height() < screen {
        element.scroll_into_view_with_bool(false);
    }
}

/// On a narrow screen the verdict is out of sight, so its doubt is repeated here.
fn standing(session: Session, tested: Memo<Option<Round>>) -> AnyView {
    let run = session.state.runner.run;
    let kept = run.kept().filter(|kept| tested.read().as_ref() == Some(kept));
    match kept.filter(|kept| kept.report.verdict == Verdict::Unsure && is_current(session.state)) {
        Some(kept) => {
            let doubt = format!("Unsure. {}", ui::verdict::doubt(&kept.report));
            group("standing", vec![text("", doubt), next_step(session)])
        }
        None => nothing(),
    }
}

/// Asks once a clause is picked, and again for each program from then on.
fn ask_for_menus(state: State, shown: Memo<Option<Round>>, pointer: Pointer) -> RwSignal<Menus> {
    let offered = RwSignal::new(None);
    let wanted = Memo::new(move |_| {
        pointer.picked.get()?;
        Some(shown.read().as_ref()?.code.clone())
    });
    Effect::new(move || {
        let Some(program) = wanted.get() else { return offered.set(None) };
        let tester = state.runner.tester();
        spawn_local(async move {
            let menus = tester.menus(&program).await;
            if wanted.read_untracked().as_ref() == Some(&program) {
                offered.set(Some((program, menus.map_err(|fault| ui::explain("tester", &fault)))));
            }
        });
    });
    offered
}

fn menus(
    state: State,
    shown: Memo<Option<Round>>,
    pointer: Pointer,
    offered: RwSignal<Menus>,
    changes: RwSignal<Vec<Change>>,
) -> AnyView {
    let count = |round: &Round| Some(round.report.reading.as_ref()?.clauses.len());
    let clauses = shown.read().as_ref().and_then(count).unwrap_or(0);
    let hint = |words: &str| group("menus", vec![text("hint", words)]);
    let Some(clause) = pointer.picked.get().filter(|&clause| clause < clauses) else {
        let invitation = "Pick a clause to see its code, or to change it.";
        return if clauses == 0 { nothing() } else { hint(invitation) };
    };
    let (program, menus) = match offered.get() {
        None => return hint("Looking for what can be changed…"),
        Some((_, Err(complaint))) => return hint(&complaint),
        Some((program, Ok(menus))) => (program, menus),
    };
    let field = |Menu { question, choices, current, .. }| {
        let labels = choices.iter().map(|choice| choice.label.clone()).collect();
        let before = program.clone();
        let choose = move |index: usize| {
            if let Some(choice) = choices.get(index) {
                change(state, changes, before.clone(), choice.program.clone());
            }
        };
        choice(&question, labels, current, std::sync::Arc::new(choose))
    };
    let fields: Vec<_> = menus.into_iter().filter(|it| it.clause == clause).map(field).collect();
    match fields.is_empty() {
        true => hint("This clause has no menu. To change it, edit the program or the text."),
        false => group("menus", fields),
    }
}

fn change(state: State, changes: RwSignal<Vec<Change>>, program: String, after: String) {
    changes.write().push(Change {
        program,
        edit: state.edit.get_untracked(),
        after: after.clone(),
    });
    state.begin_edit(after.clone());
    state.begin_or_point(Start::Test(after));
}

/// For as long as the edit is as a menu left it.
fn undo_notice(state: State, changes: RwSignal<Vec<Change>>) -> AnyView {
    let last = changes.read().last().cloned();
    let Some(last) = last.filter(|last| state.edit.read().as_ref() == Some(&last.after)) else {
        return nothing();
    };
    let words = match last.edit.as_ref().is_some_and(|edit| *edit != last.program) {
        true => "The changed program has taken the place of your earlier edit.",
        false => "The changed program is now your edit.",
    };
    let undo = Button::new("small").label("Undo the change").saying("Undo", move || {
        changes.write().pop();
        state.edit.set(last.edit.clone());
        state.editing.set(false);
        state.begin_or_point(Start::Test(last.program.clone()));
        if changes.read_untracked().is_empty() {
            ui::focus("program-heading");
        }
    });
    group("changed", vec![text("", words), undo])
}
