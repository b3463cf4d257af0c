//! The cards that a program describes and makes.

use card::Fields;
use rules::{CardType, Core, Design, Race, Selection, Term};

/// Each different token of a program in the card language. `maker` lends them its class.
pub fn of(program: &str, maker: &Fields) -> Vec<Fields> {
    let abilities = abilities(program).unwrap_or_default();
    let mut tokens = Vec::new();
    for token in abilities.iter().flat_map(Term::descendants).filter_map(|term| token(term, maker))
    {
        if !tokens.contains(&token) {
            tokens.push(token);
        }
    }
    tokens
}

/// None if the list holds Python of the maker's own.
fn abilities(program: &str) -> Option<Vec<Term>> {
    let lines = program.lines().filter(|line| !line.trim_start().starts_with('#'));
    let from_list: String =
        lines.skip_while(|line| !line.trim_start().starts_with("abilities")).collect();
    let (_, list) = from_list.split_once('[')?;
    list.match_indices(']').find_map(|(end, _)| rules::parse(&list[..end]).ok())
}

/// As the engine makes it.
fn token(term: &Term, maker: &Fields) -> Option<Fields> {
    // An amount that is worked out in play is drawn as unknown.
    let number = |name| term.get(name).and_then(Term::number);
    let (attack, health) = (number("attack"), number("health"));
    let by_stats =
        attack.zip(health).map(|(attack, health)| (attack.saturating_add(health) / 2).clamp(1, 10));
    let stated = |usual| term.get("cost").map_or(Some(usual), Term::number);
    let (kind, unnamed, cost) = match term.core()? {
        Core::Selection(Selection::Token) => (CardType::Minion, "Token", by_stats),
        Core::Selection(Selection::WeaponToken) => (CardType::Weapon, "Weapon", by_stats),
        Core::Selection(Selection::SpellToken) => (CardType::Spell, "Spell", stated(1)),
        Core::Selection(Selection::PowerToken) => (CardType::HeroPower, "Hero Power", stated(2)),
        _ => return None,
    };
    let mut design = Design::new(term.get("name").and_then(Term::text).unwrap_or(unnamed), kind);
    design.tribes.extend(design.name.split(' ').filter_map(Race::from_label));
    for described in term.all("traits") {
        match described.core() {
            Some(Core::Tribe(tribe)) if design.tribes.contains(&tribe) => {}
            Some(Core::Tribe(tribe)) => design.tribes.push(tribe),
            Some(Core::School(school)) => design.school = Some(school),
            _ => design.abilities.push(described.clone()),
        }
    }
    let shown = |number: Option<i64>| number.map(|number| number.to_string()).unwrap_or_default();
    Some(Fields {
        kind: kind.to_string(),
        cost: shown(cost),
        attack: shown(attack),
        health: shown(health),
        durability: shown(health),
        class: maker.class.clone(),
        race: design.tribes.iter().map(|tribe| tribe.label()).collect::<Vec<_>>().join("/"),
        school: design.school.map(|school| school.to_string()).unwrap_or_default(),
        text: wording::read_back(&design),
        name: design.name,
        ..Fields::default()
    })
}
