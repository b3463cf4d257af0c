//! The parts of one player's side of the table.

use std::sync::Arc;

use arena::{Id, Seat};
use card::example::Side;
use leptos::prelude::*;
use ui::count;
use ui::elements::{group, live, nothing, text};

use super::pieces::{card, token};
use super::spot::{Controls, Spot};
use super::state::Table;

fn follow<T>(table: Table, side: Side, part: fn(&Seat) -> T) -> Memo<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| {
        let view = table.view.get();
        let seat =
            view.as_ref().map(|it| if side == Side::Enemy { &it.enemy } else { &it.friendly });
        seat.map(part).unwrap_or_default()
    })
}

/// Each keeps its element for as long as it stays, and with that the focus.
fn keyed(ids: Memo<Vec<Id>>, draw: Arc<dyn Fn(Id) -> AnyView + Send + Sync>) -> AnyView {
    view! { <For each=move || ids.get() key=|id| *id children=move |id| draw(id) /> }.into_any()
}

fn whose(side: Side) -> &'static str {
    if side == Side::Enemy { "The bot’s" } else { "Your" }
}

/// The hero, with all that stands beside it.
pub fn bench(table: Table, controls: Controls, side: Side) -> AnyView {
    let tokens = move |class, ids: fn(&Seat) -> Vec<Id>| {
        keyed(follow(table, side, ids), Arc::new(move |id| token(table, controls, id, class)))
    };
    let known = tokens("arena-token secret", |seat| {
        let secrets = seat.secrets.iter().filter_map(|held| held.card.as_ref());
        seat.quests.iter().chain(secrets).map(|piece| piece.id).collect()
    });
    let hidden =
        follow(table, side, |seat| seat.secrets.iter().filter(|it| it.card.is_none()).count());
    let hidden = move || {
        let mark = |_| view! { <span class="arena-token secret" role="img" aria-label="A Secret">"?"</span> };
        (0..hidden.get()).map(mark).collect_view()
    };
    let is_spent = follow(table, side, |seat| seat.is_power_used);
    let stores = follow(table, side, |seat| {
        [seat.hand.len() as i64, seat.deck, seat.fatigue, seat.corpses, seat.spell_damage]
    });
    let is_knight = follow(table, side, |seat| seat.class == card::Class::DeathKnight);
    let mana = follow(table, side, |seat| [seat.mana, seat.max_mana, seat.locked, seat.overload]);
    view! {
        <div class=format!("arena-bench {}", if side == Side::Enemy { "enemy" } else { "friendly" }) role="group" aria-label=format!("{} hero", whose(side))>
            {live(move || supplies(side, stores.get(), is_knight.get()))}
            <div class="arena-beside">{tokens("arena-token weapon", |seat| seat.weapon.iter().map(|it| it.id).collect())}</div>
            <div class="arena-throne">
                {tokens("arena-token hero", |seat| vec![seat.hero.id])}
                <div class="arena-secrets">{known}{hidden}</div>
            </div>
            <div class="arena-beside" class:spent=is_spent>{tokens("arena-token power", |seat| vec![seat.power.id])}</div>
            {live(move || crystals(mana.get()))}
        </div>
    }
    .into_any()
}

fn supplies(
    side: Side,
    [hand, deck, fatigue, corpses, spell_damage]: [i64; 5],
    is_knight: bool,
) -> AnyView {
    let mut lines = Vec::new();
    if side == Side::Enemy {
        lines.push(group("backs", (0..hand).map(|_| text("", "")).collect()));
        lines.push(text("", format!("Hand {hand}")));
    }
    lines.push(text(
        "",
        if deck > 0 { format!("Deck {deck}") } else { format!("Fatigue {fatigue}") },
    ));
    lines.extend((is_knight && corpses > 0).then(|| text("", count(corpses as usize, "Corpse"))));
    lines.extend((spell_damage > 0).then(|| text("", format!("Spells +{spell_damage}"))));
    group("arena-supplies", lines)
}

fn crystals([mana, most, locked, overload]: [i64; 4]) -> AnyView {
    let crystal = |index| match index {
        _ if index < mana => text("full", ""),
        _ if index >= most - locked => text("locked", ""),
        _ => text("", ""),
    };
    let row = group("crystals", (0..most.max(mana).min(20)).map(crystal).collect());
    let overload = if overload > 0 { text("", format!("Overload {overload}")) } else { nothing() };
    group("arena-mana", vec![text("amount", format!("{mana}/{most} Mana")), row, overload])
}

pub fn minions(table: Table, controls: Controls, side: Side) -> AnyView {
    let ids = follow(table, side, |seat| seat.minions.iter().map(|it| it.id).collect::<Vec<_>>());
    let gap = move |place: Signal<usize>| {
        live(move || if side == Side::Enemy { nothing() } else { gap(controls, place.get()) })
    };
    let minion = move |id| {
        let place = move || ids.read().iter().position(|it| *it == id).unwrap_or(usize::MAX);
        (gap(Signal::derive(place)), token(table, controls, id, "arena-token minion")).into_any()
    };
    view! {
        <div class="arena-row" role="group" aria-label=format!("{} minions", whose(side))>
            {keyed(ids, Arc::new(minion))}
            {gap(Signal::derive(move || ids.read().len()))}
        </div>
    }
    .into_any()
}

/// It is there only while a minion could be put in it.
fn gap(controls: Controls, place: usize) -> AnyView {
    let spot = Spot::Place(place);
    let draw = |_| {
        view! {
            <button
                type="button"
                class="arena-gap"
                aria-label=format!("Put it in place {}", place + 1)
                data-spot=spot.attribute()
                data-light="target"
                on:click=move |_| controls.press.run(spot)
            ></button>
        }
    };
    controls.light(spot).map(draw).into_any()
}

pub fn hand(table: Table, controls: Controls) -> AnyView {
    let ids =
        follow(table, Side::Friendly, |seat| seat.hand.iter().map(|it| it.id).collect::<Vec<_>>());
    let held = move |id| group("", vec![card(table, controls, id)]);
    view! { <div class="arena-hand" role="group" aria-label="Your hand">{keyed(ids, Arc::new(held))}</div> }
        .into_any()
}
