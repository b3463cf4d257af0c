//! A scene's title: its last move, and what it was set up with.

use card::MAX_NAME_CHARS;
use card::example::{Example, Move, Piece, Place, Side, Sort, Stat, Zone};

use super::plan::{Intent, Item, Plan};

/// It is none of those that are `taken`.
pub fn title(script: &Example, plan: &Plan, is_missed: bool, taken: &[&str]) -> String {
    let mut turn = Side::Friendly;
    let mut told = Vec::new();
    let kills = (plan.items.iter())
        .any(|item| matches!(item, Item::Before(Intent::Kill(_)) | Item::After(Intent::Kill(_))));
    for action in script.moves.iter().chain(&script.cannot) {
        told.extend(caption(action, turn, kills));
        if *action == Move::EndTurn {
            turn = turn.other();
        }
    }
    let mut last = told.pop().unwrap_or_else(|| "The board is set".to_owned());
    if told.last() == Some(&last) {
        // The blow before a fatal one may only have broken a Divine Shield.
        last.push_str(if last.ends_with("dies") { "" } else { " again" });
    } else if told.last().is_some_and(|before| before.starts_with("Played")) {
        last = format!("Played, then {}", small(&last));
    }
    let prelude = || {
        let is_prepared = plan.items.iter().any(|item| matches!(item, Item::Before(_)));
        let first = told.first().filter(|first| is_prepared && !first.starts_with("Played"))?;
        Some(format!(", after {}", small(first)))
    };
    let remark = match () {
        () if script.cannot.is_some() => Some(": not allowed".to_owned()),
        () if is_missed => Some(", and the condition is not met".to_owned()),
        () => prelude().or_else(|| Some(format!(", {}", plan.items.iter().find_map(setting)?))),
    };
    let whole = format!("{last}{}", remark.unwrap_or_default());
    let title = if whole.chars().count() + " (2)".len() > MAX_NAME_CHARS { last } else { whole };
    let numbered = (2..).map(|number| format!("{title} ({number})"));
    let mut all = [title.clone()].into_iter().chain(numbered);
    all.find(|title| !taken.contains(&title.as_str())).unwrap_or_default()
}

/// `kills` says that the plan's blows are fatal.
fn caption(action: &Move, turn: Side, kills: bool) -> Option<String> {
    let does = |side, verb: &str, rest: &str| match side {
        Side::Friendly => format!("You {verb} {rest}"),
        Side::Enemy => format!("The enemy {verb}s {rest}"),
    };
    let aim = action.decisions().map_or_else(String::new, |decisions| {
        match (decisions.option, decisions.targets.first()) {
            (Some(option), _) => format!(" with option {option}"),
            (None, Some(&target)) => format!(" at {}", character(target)),
            (None, None) => String::new(),
        }
    });
    Some(match action {
        Move::Play { card: Piece { sort: Sort::This, .. }, .. } => format!("Played{aim}"),
        Move::Play { card, decisions } => match card.sort {
            Sort::HealingSpell(_) => {
                let healed = decisions.targets.first().map_or("a character", |&it| character(it));
                does(turn, "heal", healed)
            }
            Sort::Spell | Sort::DamageSpell(_) => does(turn, "cast", &noun(card)),
            Sort::Weapon => does(turn, "equip", &noun(card)),
            _ => does(turn, "play", &noun(card)),
        },
        Move::PlayHeld { .. } => does(turn, "play", "the right-most card"),
        Move::Attack { attacker, decisions } => {
            let target = character(*decisions.targets.first()?);
            format!("{} attacks {target}", capital(character(*attacker)))
        }
        Move::Power { .. } => does(turn, "use", "the Hero Power"),
        Move::Use { location: Place::This, .. } => format!("Used{aim}"),
        Move::Use { .. } => does(turn, "use", "a Location"),
        Move::Trade { .. } => does(turn, "trade", "a card"),
        Move::Forge { .. } => does(turn, "forge", "a card"),
        Move::EndTurn if turn == Side::Friendly => "Your turn ends".to_owned(),
        Move::EndTurn => "Your next turn starts".to_owned(),
        Move::Draw { side, .. } => does(*side, "draw", "a card"),
        Move::Damage { hits } => {
            let fate = if kills { "dies" } else { "is damaged" };
            format!("{} {fate}", capital(character(hits.first()?.1)))
        }
        Move::Add { .. } | Move::Mana { .. } => return None,
    })
}

fn character(place: Place) -> &'static str {
    match place {
        Place::This => "it",
        Place::Hero(Side::Friendly) => "your hero",
        Place::Hero(Side::Enemy) => "the enemy hero",
        Place::Minion(Side::Friendly, _) => "a friendly minion",
        Place::Minion(Side::Enemy, _) => "an enemy minion",
    }
}

fn noun(piece: &Piece) -> String {
    let noun = match (&piece.sort, piece.race, piece.school) {
        (Sort::This, ..) => return "a copy of it".to_owned(),
        (Sort::Named(name), ..) => return name.clone(),
        (Sort::Any, Some(tribe), _) => tribe.to_string(),
        (Sort::Any, None, _) => match piece.traits.keys().next() {
            Some(keyword) => format!("{keyword} minion"),
            None => "minion".to_owned(),
        },
        (Sort::Weapon, ..) => "weapon".to_owned(),
        (Sort::Secret, ..) => "Secret".to_owned(),
        (_, _, Some(school)) => format!("{school} spell"),
        _ => "spell".to_owned(),
    };
    format!("{} {noun}", if noun.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" })
}

/// What an item adds to the board, if that is worth saying.
fn setting(item: &Item) -> Option<String> {
    let whose = |side| if side == Side::Friendly { "your" } else { "the enemy's" };
    Some(match *item {
        Item::Put(side, zone, ref piece) => {
            let (card, whose) = (noun(piece), whose(side));
            match zone {
                Zone::Hand | Zone::Deck => format!("with {card} in {whose} {zone}"),
                _ => format!("with {card} on {whose} side"),
            }
        }
        Item::Set(side, stat, number) => {
            let unit = match stat {
                Stat::Health => "Health",
                Stat::Armor => "Armor",
                Stat::MaxMana => "Mana Crystals",
                Stat::Corpses => "Corpses",
                _ => "Mana",
            };
            let whom = if side == Side::Friendly { "" } else { "the enemy at " };
            format!("with {whom}{number} {unit}")
        }
        Item::InDeck => "straight from the deck".to_owned(),
        _ => return None,
    })
}

fn small(words: &str) -> String {
    words[..1].to_lowercase() + &words[1..]
}

fn capital(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}
