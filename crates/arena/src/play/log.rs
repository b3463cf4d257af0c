//! What a move did, as the player may know it.

use card::example::Side;
use rules::Event;
use serde::{Deserialize, Serialize};
use simulator::{CardKind, Happening, Id, Kind};

use super::Piece;
use super::piece::Viewer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum What {
    TurnStarted,
    Played,
    UsedPower,
    UsedLocation,
    Traded,
    Forged,
    Attacked,
    Damaged,
    Healed,
    Died,
    Summoned,
    Equipped,
    Drew,
    Got,
    Discarded,
    Shuffled,
    Revealed,
    GainedArmor,
    Overloaded,
    LostShield,
    Froze,
    GainedStats,
    Awoke,
}

/// Other changes, such as a Silence, show only in the next [`crate::View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Happened {
    /// The index of its decision in the record.
    pub step: usize,
    pub what: What,
    /// Whose the subject is.
    pub side: Side,
    /// For what a player does with no card, their hero.
    pub subject: Named,
    /// The target of a spell, a power or an attack, or the source of damage or healing.
    pub other: Option<Named>,
    pub amount: i64,
    /// The face of a card that was played, revealed or discarded, unless it is hidden.
    pub card: Option<Box<Piece>>,
    /// A sentence for the log.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    pub id: Id,
    /// Such as "a card" for one that is hidden.
    pub name: String,
    /// Which of the set-up's cards it is.
    pub maker: Option<usize>,
}

/// With its sentence.
fn row(event: Event) -> Option<(What, &'static str)> {
    Some(match event {
        Event::TurnStarts => (What::TurnStarted, "{whose} turn"),
        Event::Plays => (What::Played, "{who} play{s} {it}{on}"),
        Event::UsesPower => (What::UsedPower, "{who} use{s} {it}{on}"),
        Event::UsesLocation => (What::UsedLocation, "{who} use{s} {it}{on}"),
        Event::Trades => (What::Traded, "{who} trade{s} {it}"),
        Event::Forges => (What::Forged, "{who} forge{s} {it}"),
        Event::Attacks => (What::Attacked, "{it} attacks {other}"),
        Event::Damaged => (What::Damaged, "{it} takes {amount} damage"),
        Event::Healed => (What::Healed, "{it} is healed by {amount}"),
        Event::Dies => (What::Died, "{it} is destroyed"),
        Event::Summons => (What::Summoned, "{who} summon{s} {it}"),
        Event::Equips => (What::Equipped, "{who} equip{s} {it}"),
        Event::Draws => (What::Drew, "{who} draw{s} {it}"),
        Event::Gets => (What::Got, "{who} get{s} {it}"),
        Event::Discards => (What::Discarded, "{who} discard{s} {it}"),
        Event::Shuffles => (What::Shuffled, "{who} put{s} {it} in a deck"),
        Event::Reveals => (What::Revealed, "{whose} Secret, {it}, is set off"),
        Event::GainsArmor => (What::GainedArmor, "{who} gain{s} {amount} Armor"),
        Event::Overloads => (What::Overloaded, "{who} Overload{s} {amount}"),
        Event::LosesShield => (What::LostShield, "{it} loses Divine Shield"),
        Event::IsFrozen => (What::Froze, "{it} is Frozen"),
        Event::GainsStats => (What::GainedStats, "{it} gains stats"),
        Event::Awakens => (What::Awoke, "{it} awakens"),
        _ => return None,
    })
}

/// The happenings after the first so many.
pub(super) fn since(viewer: &Viewer, start: usize, step: usize) -> Vec<Happened> {
    let mut played = None;
    let is_news = |happening: &Happening| {
        if happening.event == Event::Plays {
            played = Some(happening.subject);
        }
        // A played minion is summoned too. Turns before 0 only age the opening hands.
        happening.turn >= 0
            && (happening.event, played) != (Event::Summons, Some(happening.subject))
    };
    viewer
        .game
        .history_since(start)
        .filter(is_news)
        .filter_map(|it| tell(viewer, it, step))
        .collect()
}

fn tell(viewer: &Viewer, happening: Happening, step: usize) -> Option<Happened> {
    use What::{Discarded, Drew, Forged, Got, Played, Revealed, Traded};
    let (what, sentence) = row(happening.event)?;
    let (side, id) = (viewer.side(happening.player), happening.subject);
    let is_secret = what == Played && viewer.game.card_kind(id) == Some(CardKind::Secret);
    let is_private = is_secret || matches!(what, Drew | Got | Traded | Forged);
    let is_hidden = (side == Side::Enemy && is_private)
        || (viewer.is_hidden(id) && !matches!(what, Played | Revealed));
    let named = |id, is_hidden| match is_hidden {
        true => {
            Named { id, name: if is_secret { "a Secret" } else { "a card" }.into(), maker: None }
        }
        false => Named { id, name: name(viewer, id), maker: viewer.maker(id) },
    };
    let subject = named(id, is_hidden);
    let other = happening.other.map(|id| named(id, viewer.is_hidden(id)));
    let is_own = side == Side::Friendly;
    let fill = |hole: &str| match hole {
        "who" => if is_own { "You" } else { "The bot" }.to_owned(),
        "whose" => if is_own { "Your" } else { "The bot's" }.to_owned(),
        "s" => if is_own { "" } else { "s" }.to_owned(),
        "it" => subject.name.clone(),
        "amount" => happening.amount.to_string(),
        "on" => other.as_ref().map(|it| format!(" on {}", it.name)).unwrap_or_default(),
        _ => other.as_ref().map(|it| it.name.clone()).unwrap_or_default(),
    };
    // Holes are at the odd places, so a name that has braces stays as it is.
    let parts = sentence.split(['{', '}']).enumerate();
    let mut text: String =
        parts.map(|(at, part)| if at % 2 == 1 { fill(part) } else { part.to_owned() }).collect();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text.push('.');
    let is_shown = !is_hidden && matches!(what, Played | Revealed | Discarded);
    let card = is_shown.then(|| viewer.piece(id).ok().map(Box::new)).flatten();
    Some(Happened { step, what, side, subject, other, amount: happening.amount, card, text })
}

fn name(viewer: &Viewer, id: Id) -> String {
    let own = &viewer.game[id];
    match (own.kind, own.player.get().map(|player| viewer.side(player))) {
        (Kind::Hero, Some(Side::Friendly)) => "your hero".to_owned(),
        (Kind::Hero, _) => "the enemy hero".to_owned(),
        (Kind::Power, _) if viewer.name(id) == "Hero Power" => "the Hero Power".to_owned(),
        _ => viewer.name(id),
    }
}
