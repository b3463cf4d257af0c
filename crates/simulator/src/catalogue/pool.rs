//! Our cards in the card language: the pool of today's random effects, and the later classes' heroes.

use std::rc::Rc;

use rules::{CardType, Class, Core, Design, Meaning, Word};

use super::{HEROES, class_number};
use crate::CardSpec;

const LATER_HEROES: &str = "\
Illidan Stormrage | hero DemonHunter | SetPower(PowerToken(1, 'DemonHunterPower', Give(my_hero, Attack(1), this_turn)))
Arthas Menethil | hero DeathKnight | SetPower(PowerToken('DeathKnightPower', Summon(Token(1, 1, 'Frail Ghoul', Undead, Charge, EndOfTurn(Destroy(this))))))";

thread_local! {
    static POOL: Rc<[Rc<CardSpec>]> = read(include_str!("pool.txt"));
    static HERO_CARDS: Rc<[Rc<CardSpec>]> = read(LATER_HEROES);
}

pub fn pool() -> Rc<[Rc<CardSpec>]> {
    POOL.with(Rc::clone)
}

/// A card of the pool, or a later hero.
pub fn declared(name: &str) -> Option<CardSpec> {
    let find = |cards: &Rc<[Rc<CardSpec>]>| {
        cards.iter().find(|spec| *spec.ref_name == *name).map(|spec| CardSpec::clone(spec))
    };
    HERO_CARDS.with(find).or_else(|| POOL.with(find))
}

/// The reference name of a class's starting hero. A Neutral player is a Mage.
pub fn hero(class: Class) -> &'static str {
    let later = LATER_HEROES.lines().find(|row| row.split(' ').any(|word| word == class.name()));
    match later.and_then(|row| row.split_once(" | ")) {
        Some((name, _)) => name,
        None => HEROES.get((class_number(class) - 1).max(0) as usize).unwrap_or(&HEROES[0]),
    }
}

fn read(table: &str) -> Rc<[Rc<CardSpec>]> {
    let rows = table.lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    let spec = |row| design(row).and_then(|design| CardSpec::declared(&design).ok());
    rows.map(|row| Rc::new(spec(row).unwrap_or_else(|| panic!("a bad row of the pool: {row}"))))
        .collect()
}

/// From `name | words | abilities`.
fn design(row: &str) -> Option<Design> {
    let [name, words, abilities] = row.splitn(3, '|').map(str::trim).collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut words = words.split(' ');
    let mut design = Design::new(name, CardType::from_label(words.next()?)?);
    design.abilities = rules::parse(abilities).ok()?;
    for word in words {
        match (word.split_once(['=', '/']), Word::named(word).map(|word| word.meaning)) {
            (Some(("cost", cost)), _) => design.cost = cost.parse().ok()?,
            (Some(("armor", armor)), _) => design.armor = armor.parse().ok()?,
            (Some((attack, health)), _) => {
                (design.attack, design.health) = (attack.parse().ok()?, health.parse().ok()?);
            }
            (_, Some(Meaning::Core(Core::Class(Class::Neutral)))) => {}
            (_, Some(Meaning::Core(Core::Class(class)))) => design.classes.push(class),
            (_, Some(Meaning::Core(Core::Tribe(tribe)))) => design.tribes.push(tribe),
            (_, Some(Meaning::Core(Core::School(school)))) => design.school = Some(school),
            (_, Some(Meaning::Core(Core::Rarity(rarity)))) => design.rarity = Some(rarity),
            _ => return None,
        }
    }
    Some(design)
}
