//! What a card says of itself, before any battle.

use std::rc::Rc;

use rules::{CardType, Class, Design, Race, Rarity};
use simulator::{Game, Hook, Keyword, Kind, Outcome};

pub use simulator::CardKind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    /// The program's card class; empty for other cards.
    pub class_name: String,
    pub name: String,
    /// The name that moves and states use.
    pub ref_name: String,
    pub kind: CardKind,
    pub cost: i64,
    /// A member of `CHARACTER_CLASS`, such as `MAGE` or `ALL`; `?` for any other value.
    pub class: &'static str,
    /// A member of `CARD_RARITY`, or `?`.
    pub rarity: &'static str,
    /// A member of `MINION_TYPE`, such as `BEAST` or `NONE`, or `?`.
    pub tribe: &'static str,
    pub overload: i64,
    /// A minion's or weapon's printed attack.
    pub attack: Option<i64>,
    pub health: Option<i64>,
    pub durability: Option<i64>,
    /// Those of a minion alone on the board, or of a weapon in hand.
    pub keywords: Vec<Keyword>,
    pub spell_damage: i64,
    pub has_battlecry: bool,
    pub has_combo: bool,
    pub has_choices: bool,
    pub has_enrage: bool,
    /// The card, or its minion or weapon, has triggered effects.
    pub has_effects: bool,
    pub has_auras: bool,
    /// The card, or its minion or weapon, has buffs. Keywords such as Taunt are buffs too.
    pub has_buffs: bool,
    /// Its class defines `use`.
    pub has_use: bool,
    /// Its program, if that is in the card language. The `has_` facts then say nothing.
    pub design: Option<Rc<Design>>,
}

impl Facts {
    pub(super) fn read(game: &Game, name: &str, class_name: &str) -> Outcome<Self> {
        let card = game.deal(name)?;
        let spec = game.spec(card)?;
        let body = game.place_alone(card)?;
        let stat = |kind| body.map(|id| &game[id]).filter(|body| body.kind == kind);
        let any = |has: fn(&simulator::Entity) -> bool| {
            body.into_iter().chain([card]).any(|id| has(&game[id]))
        };
        let constant = |holder, value| card_api::constant_name(holder, value).unwrap_or("?");
        let mut keywords = body.map(|body| game.keywords(body)).transpose()?.unwrap_or_default();
        keywords.retain(|keyword| *keyword != Keyword::CanAttack);
        let facts = Self {
            design: None,
            class_name: class_name.to_owned(),
            name: spec.name.to_string(),
            ref_name: spec.ref_name.to_string(),
            kind: spec.kind,
            cost: game[card].mana.get(),
            class: constant("CHARACTER_CLASS", game[card].class.get()),
            rarity: constant("CARD_RARITY", game[card].rarity.get()),
            tribe: constant("MINION_TYPE", game[card].tribe.get()),
            overload: game[card].overload.get(),
            attack: body.map(|id| game[id].base_attack.get()),
            health: stat(Kind::Minion).map(|minion| minion.base_health.get()),
            durability: stat(Kind::Weapon).map(|weapon| weapon.durability.get()),
            keywords,
            spell_damage: game.sides[0].spell_damage.get(),
            has_battlecry: !spec.battlecries.is_empty(),
            has_combo: spec.combo.is_some(),
            has_choices: !spec.choices.is_empty(),
            has_enrage: any(|entity| !entity.enrage.is_empty()),
            has_effects: any(|entity| !entity.effects.is_empty()),
            has_auras: any(|entity| !entity.auras.is_empty()),
            has_buffs: any(|entity| !entity.buffs.is_empty()),
            has_use: spec.hooks.contains(&Hook::Use),
        };
        Ok(match &spec.design {
            Some(declared) => facts.of_design(&declared.design),
            None => facts,
        })
    }

    /// The stats as they are printed, before any of its abilities has changed them.
    fn of_design(self, design: &Design) -> Self {
        let stated = |stat, value| design.card_type.stats().contains(&stat).then_some(value);
        Self {
            cost: design.cost,
            attack: stated("attack", design.attack),
            health: stated("health", design.health),
            durability: stated("durability", design.health),
            design: Some(Rc::new(design.clone())),
            ..self
        }
    }

    /// What is printed on the card, in the language's terms. It has abilities only if it is declared.
    pub fn printed(&self) -> Design {
        if let Some(design) = &self.design {
            return Design::clone(design);
        }
        let card_type = match self.kind {
            CardKind::Minion => CardType::Minion,
            CardKind::Weapon => CardType::Weapon,
            CardKind::Hero => CardType::Hero,
            _ => CardType::Spell,
        };
        Design {
            cost: self.cost,
            attack: self.attack.unwrap_or_default(),
            health: self.health.or(self.durability).unwrap_or_default(),
            classes: Class::from_label(self.class).into_iter().collect(),
            tribes: Race::from_label(self.tribe).into_iter().collect(),
            rarity: Rarity::from_label(self.rarity),
            ..Design::new(&self.name, card_type)
        }
    }
}
