//! The cards of an example. Each plain one is a small program, named after its description.

use std::collections::BTreeMap;

use card::example::{Example, ExampleError, Move, Piece, Side, Sort, Trait, Zone};
use card::{Card, Kind};
use simulator::catalogue::{self, Entry};

use super::super::claims::Claims;
use crate::host::{CardKind, Extra, HEROES, Host, Raised, SUBJECT, Setup};

const DECK_SIZE: usize = 10;

pub struct Cast {
    pub setup: Setup,
    pub extras: Vec<Extra>,
}

impl Cast {
    pub fn new(host: &Host, example: &Example) -> Result<Self, Raised> {
        let filler = Piece::default();
        let pieces = placed(example).into_iter().chain([(&filler, Zone::Deck)]);
        let plain = pieces.map(|(piece, zone)| design(piece, zone));
        let sources: BTreeMap<String, String> = plain
            .filter_map(|piece| Some((piece.to_string(), source(&piece, &piece.to_string())?)))
            .collect();
        let extras = sources.iter().map(|(name, source)| host.extra(name, source));

        let players = [Side::Friendly, Side::Enemy].map(|side| example.given.player(side));
        let heroes = players.map(|player| {
            let class = player.class.map(|class| class.label().to_uppercase());
            let value = class.and_then(|class| card_api::constant("CHARACTER_CLASS", &class));
            HEROES[value.map_or(0, |value| value as usize - 1)].to_owned()
        });
        let decks = players.map(|player| match player.zones.get(&Zone::Deck) {
            Some(deck) => deck.iter().map(|piece| name(piece, Zone::Deck)).collect(),
            None => vec![name(&filler, Zone::Deck); DECK_SIZE],
        });
        Ok(Self { setup: Setup { heroes, decks }, extras: extras.collect::<Result<_, _>>()? })
    }
}

/// Checks what a reader of cards cannot know: that named cards exist, and are where they can be.
pub fn vet(card: &Card) -> Result<(), ExampleError> {
    let own_kind = || match card.kind {
        Kind::Minion => CardKind::Minion,
        Kind::Weapon => CardKind::Weapon,
        _ if Claims::new(&card.text).triggers.contains(&"secret") => CardKind::Secret,
        _ => CardKind::Spell,
    };
    for (index, example) in card.examples.iter().enumerate() {
        let bad = |cause| ExampleError { number: index + 1, cause };
        for (piece, zone) in placed(example) {
            let unknown = || bad(format!("there is no built-in card named {piece}"));
            let kind = match &piece.sort {
                Sort::This => own_kind(),
                Sort::Named(name) => built_in(name).ok_or_else(unknown)?.kind,
                _ => continue,
            };
            let home = match kind {
                CardKind::Minion => Zone::Minions,
                CardKind::Weapon => Zone::Weapon,
                CardKind::Secret => Zone::Secrets,
                _ => Zone::Hand,
            };
            if ![home, Zone::Hand, Zone::Deck].contains(&zone) {
                let kind = format!("{kind:?}").to_lowercase();
                return Err(bad(format!("{piece} is a {kind}, and does not belong in {zone}")));
            }
        }
    }
    Ok(())
}

/// What a move or a deck calls the card.
pub fn name(piece: &Piece, zone: Zone) -> String {
    match &piece.sort {
        Sort::This => SUBJECT.to_owned(),
        Sort::Named(name) => {
            built_in(name).map_or(name.as_str(), |entry| entry.ref_name).to_owned()
        }
        _ => design(piece, zone).to_string(),
    }
}

/// What a message calls the playing of a card, as in "after your spell".
pub fn deed(name: &str) -> &'static str {
    match (catalogue::find(name).map(|entry| entry.kind), name.split(' ').next()) {
        (Some(CardKind::Weapon), _) | (None, Some("weapon")) => "weapon is played",
        (Some(CardKind::Minion), _) => "minion is played",
        (Some(_), _) | (None, Some("spell" | "secret")) => "spell",
        (None, Some(word)) if word.contains('/') => "minion is played",
        (None, _) => "new card is played",
    }
}

fn built_in(name: &str) -> Option<&'static Entry> {
    let name = name.replace('’', "'");
    let is_dealt = |entry: &&Entry| !matches!(entry.kind, CardKind::Hero | CardKind::Choice);
    let cards = || catalogue::entries().iter().filter(is_dealt);
    let exact = cards().find(|entry| entry.ref_name.eq_ignore_ascii_case(&name));
    exact.or_else(|| cards().find(|entry| entry.name.eq_ignore_ascii_case(&name)))
}

/// The cards that an example puts in the game, and where.
fn placed(example: &Example) -> Vec<(&Piece, Zone)> {
    let given = example.given.friendly.zones.iter().chain(&example.given.enemy.zones);
    let given = given.map(|(&zone, pieces)| (pieces.as_slice(), zone));
    let moved = example.moves.iter().chain(&example.cannot).map(|action| match action {
        Move::Add { cards, zone, .. } => (cards.as_slice(), *zone),
        _ => (action.pieces(), Zone::Hand),
    });
    let all = given.chain(moved);
    all.flat_map(|(pieces, zone)| pieces.iter().map(move |piece| (piece, zone))).collect()
}

/// The card as it is printed: unhurt, and with nothing left to its place.
fn design(piece: &Piece, zone: Zone) -> Piece {
    let sort = match (&piece.sort, zone) {
        (Sort::Any, Zone::Weapon) => Sort::Weapon,
        (Sort::Any, Zone::Secrets) => Sort::Secret,
        (sort, _) => sort.clone(),
    };
    let (attack, health) = piece.stats.unwrap_or((1, 1));
    let stats = matches!(sort, Sort::Any | Sort::Weapon)
        .then_some((attack, piece.max_health.unwrap_or(health)));
    let mut printed = Piece { sort, stats, max_health: None, ..piece.clone() };
    printed.traits.retain(|_, has| *has);
    printed
}

/// The program of a plain card. Its name is made of our own words and of numbers.
pub fn source(piece: &Piece, name: &str) -> Option<String> {
    let (attack, health) = piece.stats.unwrap_or_default();
    let aimed = |effect: String| {
        let methods = format!("use(self, player, game): super().use(player, game); {effect}");
        ("Spell", "target_func=hearthbreaker.targeting.find_spell_target".to_owned(), methods)
    };
    let (kind, argument, methods) = match piece.sort {
        Sort::This | Sort::Named(_) => return None,
        Sort::Any => {
            let tribe = piece.race.map_or("NONE", |race| race.label()).to_uppercase();
            let body = format!("Minion({attack}, {health}, {})", keywords(piece));
            let methods = format!("create_minion(self, player): return {body}");
            ("Minion", format!("minion_type=MINION_TYPE.{tribe}"), methods)
        }
        Sort::Weapon => {
            let methods = format!("create_weapon(self, player): return Weapon({attack}, {health})");
            ("Weapon", String::new(), methods)
        }
        Sort::Secret => {
            let methods = ["_reveal(self)", "activate(self, player)", "deactivate(self, player)"];
            ("Secret", String::new(), methods.join(": pass\n    def ") + ": pass")
        }
        Sort::Spell => {
            let methods = "use(self, player, game): super().use(player, game)";
            ("Spell", String::new(), methods.to_owned())
        }
        Sort::DamageSpell(amount) => {
            aimed(format!("self.target.damage(player.effective_spell_damage({amount}), self)"))
        }
        Sort::HealingSpell(amount) => {
            aimed(format!("self.target.heal(player.effective_heal_power({amount}), self)"))
        }
    };
    let cost = piece.cost.unwrap_or_default();
    Some(format!(
        "class Plain({kind}Card):
    def __init__(self):
        super().__init__('{name}', {cost}, CHARACTER_CLASS.ALL, CARD_RARITY.COMMON, {argument})
    def {methods}
"
    ))
}

/// The arguments of `Minion` that give the piece its keywords.
fn keywords(piece: &Piece) -> String {
    let (mut arguments, mut buffs) = (String::new(), String::new());
    for keyword in piece.traits.keys() {
        let (list, item) = match keyword {
            Trait::Taunt => (&mut arguments, "taunt=True, "),
            Trait::Charge => (&mut arguments, "charge=True, "),
            Trait::DivineShield => (&mut arguments, "divine_shield=True, "),
            Trait::Stealth => (&mut arguments, "stealth=True, "),
            Trait::Windfury => (&mut arguments, "windfury=True, "),
            Trait::Elusive => (&mut arguments, "spell_targetable=False, "),
            Trait::Deathrattle => (&mut arguments, IDLE_DEATHRATTLE),
            Trait::Frozen => (&mut buffs, "Buff(Frozen()), "),
            Trait::Immune => (&mut buffs, "Buff(Immune()), "),
        };
        list.push_str(item);
    }
    format!("{arguments}buffs=[{buffs}], spell_damage={}", piece.spell_damage.unwrap_or_default())
}

/// It finds no target, and so does nothing.
const IDLE_DEATHRATTLE: &str = "deathrattle=Deathrattle(Kill(), MinionSelector(Not(IsMinion()))), ";
