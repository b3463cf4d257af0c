//! A card, or what it became, as a player sees it.

use card::example::Side;
use rules::{CardType, Class, Design, Keyword, Race, Rarity, School, Term};
use serde::{Deserialize, Serialize};
use simulator::{CardKind, Game, Id, Kind, Outcome};

use super::setup::Seating;

/// What the built-in cards and powers of a match do. They have no program to read back.
const BUILT_IN: [(&str, &str); 12] = [
    ("The Coin", "One more Mana this turn."),
    ("Healing Totem", "Heals your minions by 1 when your turn ends."),
    ("Wrath of Air Totem", "Spell Damage +1"),
    ("DruidPower", "Your hero gains 1 Armor, and 1 Attack this turn."),
    ("HunterPower", "The enemy hero takes 2 damage."),
    ("MagePower", "A character takes 1 damage."),
    ("PaladinPower", "Summons a 1/1."),
    ("PriestPower", "Heals a character by 2."),
    ("RoguePower", "Equips a 1/2 weapon."),
    ("ShamanPower", "Summons one of four Totems that you lack."),
    ("WarlockPower", "Your hero takes 2 damage, and you draw."),
    ("WarriorPower", "Your hero gains 2 Armor."),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// It lasts while this stays in its zone. A card and its minion have different ones.
    pub id: Id,
    pub name: String,
    #[serde(rename = "type")]
    pub card_type: CardType,
    /// These are as they stand now. `health` is also Durability.
    pub cost: i64,
    pub attack: i64,
    pub health: i64,
    pub max_health: i64,
    /// A hero's, or what a Hero card gives.
    pub armor: i64,
    /// The Cost, Attack and Health on the card.
    pub printed: [i64; 3],
    pub keywords: Vec<Keyword>,
    /// Whether an aura or a trigger of its is in force.
    pub has_ability: bool,
    pub classes: Vec<Class>,
    pub tribes: Vec<Race>,
    pub school: Option<School>,
    pub rarity: Option<Rarity>,
    /// Its program's read-back.
    pub text: String,
    /// The read-back of the abilities that it has been given since.
    pub given: String,
    /// Which of the set-up's cards it is.
    pub maker: Option<usize>,
}

/// A game, from the player's seat.
pub(super) struct Viewer<'a> {
    pub game: &'a Game,
    pub seating: &'a Seating,
}

pub(super) fn read_back(abilities: &[Term], card_type: CardType) -> String {
    wording::read_back(&Design { abilities: abilities.to_vec(), ..Design::new("", card_type) })
}

impl Viewer<'_> {
    pub fn side(&self, player: Id) -> Side {
        if player == self.seating.player() { Side::Friendly } else { Side::Enemy }
    }

    fn card_of(&self, id: Id) -> Id {
        self.game[id].card.get().filter(|_| self.game[id].kind != Kind::Card).unwrap_or(id)
    }

    pub fn maker(&self, id: Id) -> Option<usize> {
        let spec = self.game.spec(self.card_of(id)).ok()?;
        self.seating.cards.iter().position(|card| std::rc::Rc::ptr_eq(card, &spec))
    }

    /// Whether it is in the opponent's hand or deck, or is a Secret of theirs.
    pub fn is_hidden(&self, id: Id) -> bool {
        let enemy = self.seating.player().opponent();
        let side = self.game.side(enemy);
        side.hand
            .live()
            .chain(side.secrets.live())
            .chain(self.game.undrawn(enemy))
            .any(|it| it == id)
    }

    /// What the engine calls it.
    fn key(&self, id: Id) -> String {
        let power = || self.game[id].power.get().map(|power| power.name.to_owned());
        let spec = self.game.spec(self.card_of(id));
        spec.map(|spec| spec.name.to_string()).ok().or_else(power).unwrap_or_default()
    }

    pub fn name(&self, id: Id) -> String {
        let (own, key) = (&self.game[id], self.key(id));
        let is_basic = Class::from_label(key.trim_end_matches("Power")).is_some();
        match (own.kind, own.player.get()) {
            (Kind::Hero, Some(player)) => self.seating.classes[player.side()].label().to_owned(),
            (Kind::Power, _) if is_basic => "Hero Power".to_owned(),
            _ => key,
        }
    }

    pub fn piece(&self, id: Id) -> Outcome<Piece> {
        let (game, own, card) = (self.game, &self.game[id], self.card_of(id));
        let program = game.with_program(id, |it| it.design.clone());
        let program = program.filter(|_| own.kind != Kind::Hero);
        let card_type = match (own.kind, game.card_kind(card)) {
            (Kind::Power, _) | (_, Some(CardKind::Power)) => CardType::HeroPower,
            (Kind::Hero, _) | (_, Some(CardKind::Hero)) => CardType::Hero,
            (Kind::Weapon, _) | (_, Some(CardKind::Weapon)) => CardType::Weapon,
            (_, Some(CardKind::Location)) => CardType::Location,
            (Kind::Minion, _) | (_, Some(CardKind::Minion)) => CardType::Minion,
            _ => CardType::Spell,
        };
        let seen = game.glance(id)?;
        let cost = match own.kind {
            Kind::Power => game.power_cost(id),
            Kind::Card if own.player.get().is_some() => game.cost(id)?,
            _ => game[card].mana.get(),
        };
        let has = |&keyword: &Keyword| match keyword {
            Keyword::Deathrattle => seen.deathrattles > 0,
            Keyword::Windfury => seen.attacks == 2,
            Keyword::MegaWindfury => seen.attacks > 2,
            _ => seen.has(keyword),
        };
        let key = self.key(id);
        let built_in = BUILT_IN.iter().find(|(name, _)| *name == key).map_or("", |(_, text)| text);
        let text = program.as_ref().map_or_else(|| built_in.to_owned(), wording::read_back);
        let design = program.unwrap_or_else(|| Design {
            cost: if own.kind == Kind::Power { 2 } else { game[card].mana.get() },
            attack: if own.kind == Kind::Card { seen.attack } else { own.base_attack.get() },
            health: if own.base_health.on() { own.base_health.get() } else { seen.health },
            tribes: game.tribes_of(id),
            ..Design::new("", card_type)
        });
        let is_character = Kind::CHARACTER.contains(&own.kind);
        Ok(Piece {
            id,
            name: self.name(id),
            card_type,
            cost,
            attack: seen.attack,
            health: seen.health,
            max_health: if is_character { game.max_health(id) } else { seen.health },
            armor: if own.kind == Kind::Hero { own.armor.get() } else { design.armor },
            printed: [design.cost, design.attack, design.health],
            keywords: Keyword::ALL.iter().copied().filter(has).collect(),
            has_ability: seen.abilities > 0 || seen.is_doomed,
            classes: design.classes,
            tribes: design.tribes,
            school: design.school,
            rarity: design.rarity,
            text,
            given: read_back(&game.given_abilities(id), card_type),
            maker: self.maker(id),
        })
    }
}
