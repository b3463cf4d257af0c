use std::collections::HashSet;

use card::Kind;
use rules::{Design, Head, Race, parse, print};
use wording::{Menu, menus};

use crate::{card, references, rows};

fn of(kind: Kind, abilities: &str) -> Vec<Menu> {
    menus(&card(kind, "").design(parse(abilities).unwrap()))
}

#[test]
fn a_choice_changes_one_thing() {
    let table = r#"
        Taunt, Battlecry(Damage(3, Chosen())) => Who => all enemy minions => Taunt, Battlecry(Damage(3, All(enemy, minion)))
        Battlecry(Damage(3, Chosen())) => How much => 5 => Battlecry(Damage(5, Chosen()))
        Battlecry(Freeze(Chosen(enemy))) => When => Deathrattle: … => Deathrattle(Freeze(Random(enemy)))
        Whenever(Casts(), Armor(1)) => When (trigger) => after you cast a spell, … => After(Casts(), Armor(1))
        Whenever(Dies(Naga), Armor(1)) => When (event) => a Naga takes damage => Whenever(Damaged(Naga), Armor(1))
        Battlecry(Give(this, Stats(1, 2))) => How much (Health) => 7 => Battlecry(Give(this, Stats(1, 7)))
        Battlecry(Give(this, Rush)) => When (duration) => this turn => Battlecry(Give(this, Rush, this_turn))
        Battlecry(Draw(1)) => Who (player) => your opponent => Battlecry(Draw(1, opponent))
        Battlecry(Draw(1, opponent)) => Who (kind) => Naga => Battlecry(Draw(1, Naga, opponent))
        Battlecry(Get(New(spell))) => How much => 3 => Battlecry(Get(3, New(spell)))
    "#;
    for row in rows(table) {
        let menus = of(Kind::Minion, row[0]);
        let menu = menus.iter().find(|menu| menu.title == row[1]).expect(row[1]);
        let choice = menu.choices.iter().find(|choice| choice.label == row[2]).expect(row[2]);
        assert_eq!(print(&choice.abilities), row[3]);
    }
}

#[test]
fn the_tables_fill_them_and_only_a_play_is_aimed() {
    let menus = of(Kind::Minion, "Deathrattle(Destroy(Random(Naga)))");
    let labels: Vec<_> = menus.iter().flat_map(|menu| &menu.choices).map(|c| &*c.label).collect();
    assert!(Race::ALL.iter().all(|tribe| labels.contains(&tribe.label())));
    assert!(labels.contains(&"all enemy Nagas") && !labels.contains(&"an enemy Naga"));
}

#[test]
fn keywords_and_python_have_none() {
    assert_eq!(of(Kind::Minion, "Taunt, Unknown('order a pizza')"), []);
    let mut abilities = parse("Draw(1)").unwrap();
    abilities.push(Head::Function(0).into());
    assert_eq!(menus(&card(Kind::Spell, "").design(abilities)), []);
}

#[test]
fn every_choice_is_a_program() {
    for (_, design) in references(31) {
        let (own, mut titles) = (print(&design.abilities), HashSet::new());
        for menu in menus(&design) {
            let place = format!("{} of {own}", menu.title);
            assert!(titles.insert((menu.clause, menu.title.clone())), "{place}");
            assert!((2..=27).contains(&menu.choices.len()), "{place}: {}", menu.choices.len());
            assert_eq!(menu.choices[menu.current].abilities, design.abilities, "{place}");
            for choice in menu.choices {
                let source = print(&choice.abilities);
                assert_eq!(parse(&source).map(|terms| print(&terms)), Ok(source), "{place}");
                let changed = Design { abilities: choice.abilities, ..design.clone() };
                assert!(changed.abilities[menu.clause].lowered().is_ok(), "{place}");
                assert!(!choice.label.is_empty(), "{place}");
            }
        }
    }
}
