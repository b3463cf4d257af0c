//! The plain cards of an example, which have only what their descriptions say.

use card::example::{Piece, Sort};
use card::{Class, Keyword, Kind, Rarity};
use rules::{Design, LanguageError};

/// Each waits for what never comes, or does nothing when it does.
pub const IDLE_DEATHRATTLE: &str = "Deathrattle(Pick(this))";
pub const IDLE_SECRET: &str = "Secret(Whenever(GameStarts(), Pick(this)))";
/// It finds no target.
const API_DEATHRATTLE: &str = "deathrattle=Deathrattle(Kill(), MinionSelector(Not(IsMinion()))), ";

pub fn design(piece: &Piece, name: &str) -> Result<Option<Design>, LanguageError> {
    let (kind, mut abilities) = match piece.sort {
        Sort::This | Sort::Named(_) => return Ok(None),
        Sort::Any => (Kind::Minion, Vec::new()),
        Sort::Weapon => (Kind::Weapon, Vec::new()),
        Sort::Spell => (Kind::Spell, Vec::new()),
        Sort::Secret => (Kind::Spell, vec![IDLE_SECRET.to_owned()]),
        Sort::DamageSpell(amount) => (Kind::Spell, vec![format!("Damage({amount}, Chosen())")]),
        Sort::HealingSpell(amount) => (Kind::Spell, vec![format!("Heal({amount}, Chosen())")]),
    };
    abilities.extend(piece.traits.keys().map(|&keyword| match keyword {
        Keyword::Deathrattle => IDLE_DEATHRATTLE.to_owned(),
        _ => keyword.name().to_owned(),
    }));
    let spell_damage = piece.spell_damage.filter(|&amount| amount > 0);
    abilities.extend(spell_damage.map(|amount| format!("SpellDamage({amount})")));
    let (attack, health) = piece.stats.unwrap_or_default();
    Ok(Some(Design {
        cost: piece.cost.unwrap_or_default().into(),
        attack: attack.into(),
        health: health.into(),
        classes: piece.class.into_iter().filter(|&class| class != Class::Neutral).collect(),
        tribes: piece.races().collect(),
        school: piece.school,
        rarity: Some(Rarity::Common),
        abilities: rules::parse(&abilities.join(", "))?,
        ..Design::new(name, kind)
    }))
}

/// The card in Hearthbreaker's API, if that can say it. `name` is our own words and numbers.
pub fn source(piece: &Piece, name: &str) -> Option<String> {
    if piece.class.is_some() || piece.school.is_some() || !piece.other_races.is_empty() {
        return None;
    }
    let (attack, health) = piece.stats.unwrap_or_default();
    let aimed = |effect: String| {
        let methods = format!("use(self, player, game): super().use(player, game); {effect}");
        ("Spell", "target_func=hearthbreaker.targeting.find_spell_target".to_owned(), methods)
    };
    let keywords = keywords(piece)?;
    let (kind, argument, methods) = match piece.sort {
        Sort::This | Sort::Named(_) => return None,
        Sort::Any => {
            let tribe = piece.race.map_or("NONE", |race| race.label()).to_uppercase();
            card_api::constant("MINION_TYPE", &tribe)?;
            let body = format!("Minion({attack}, {health}, {keywords})");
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
fn keywords(piece: &Piece) -> Option<String> {
    let (mut arguments, mut buffs) = (String::new(), String::new());
    for keyword in piece.traits.keys() {
        let (list, item) = match keyword {
            Keyword::Taunt => (&mut arguments, "taunt=True, "),
            Keyword::Charge => (&mut arguments, "charge=True, "),
            Keyword::DivineShield => (&mut arguments, "divine_shield=True, "),
            Keyword::Stealth => (&mut arguments, "stealth=True, "),
            Keyword::Windfury => (&mut arguments, "windfury=True, "),
            Keyword::Elusive => (&mut arguments, "spell_targetable=False, "),
            Keyword::Deathrattle => (&mut arguments, API_DEATHRATTLE),
            Keyword::Frozen => (&mut buffs, "Buff(Frozen()), "),
            Keyword::Immune => (&mut buffs, "Buff(Immune()), "),
            _ => return None,
        };
        list.push_str(item);
    }
    let spell_damage = piece.spell_damage.unwrap_or_default();
    Some(format!("{arguments}buffs=[{buffs}], spell_damage={spell_damage}"))
}
