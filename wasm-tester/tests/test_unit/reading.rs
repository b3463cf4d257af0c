//! The read-back beside the text: what it decides, and the menus that change it.

use report::{Span, Verdict};
use serde_json::json;
use wasm_tester::TestUnit;

use crate::language::{API_HERON, card, check, program};

fn part(text: &str, span: Span) -> &str {
    &text[span.start..span.end]
}

#[test]
fn each_clause_leads_to_its_code_whatever_the_verdict() {
    let card = card(json!({"text": "Taunt. Battlecry: Gain 2 Armor."}));
    for (armor, verdict) in [(2, Verdict::PassesChecks), (5, Verdict::Fails)] {
        let battlecry = format!("Battlecry(Armor({armor}))");
        let source = program(&card, &format!("Taunt, {battlecry}"));
        let report = check(&card, &source, None);
        assert_eq!((report.verdict, report.doubt), (verdict, None));
        let (said, clauses) = (report.read_back.unwrap(), report.reading.unwrap().clauses);
        let pairs = clauses.iter().map(|it| [part(&said, it.said), part(&source, it.code)]);
        let words = format!("Battlecry: Gain {armor} Armor");
        assert_eq!(Vec::from_iter(pairs), [["Taunt", "Taunt"], [&*words, &*battlecry]]);
    }
}

#[test]
fn a_word_that_is_not_understood_is_a_doubt_until_an_example_settles_it() {
    let text = "Battlecry: Deal 3 damage to a baddie.";
    let bare = card(json!({"text": text}));
    let source = program(&bare, "Battlecry(Damage(3, Chosen(enemy)))");
    let report = check(&bare, &source, None);
    assert_eq!((report.verdict, report.failure), (Verdict::Unsure, None));
    assert!(report.doubt.unwrap().contains("baddie\""));

    let example = json!({"moves": "play this at enemy hero", "expect": {"enemy": {"health": 27}}});
    let report = check(&card(json!({"text": text, "examples": [example]})), &source, None);
    assert_eq!((report.verdict, report.doubt), (Verdict::PassesExamples, None));
    assert!(report.reading.is_some());
}

#[test]
fn a_function_is_a_doubt() {
    let card = card(json!({"type": "Spell", "text": "Gain 4 Armor."}));
    let function = "def brace(player, game):\n    player.hero.increase_armor(4)\n\n";
    let report = check(&card, &(function.to_owned() + &program(&card, "brace")), None);
    assert_eq!(report.verdict, Verdict::Unsure);
    assert!(report.doubt.unwrap().contains("Python function"));
}

#[test]
fn a_foreign_text_or_a_placeholder_never_passes() {
    let example = json!({"moves": "play this", "expect": {"enemy": {"health": 27}}});
    for (text, cause) in [
        ("Battlecry: Deal {0} damage to the enemy hero.", "{0}"),
        ("Battlecry: Deal @ damage to the enemy hero.", "@"),
        ("Cri de guerre : inflige 3 points de dégâts au héros adverse.", "English"),
    ] {
        for examples in [json!([]), json!([example])] {
            let card = card::Card { text: text.to_owned(), ..card(json!({"examples": examples})) };
            for source in [&program(&card, "Battlecry(Damage(3, enemy_hero))"), API_HERON] {
                let report = check(&card, source, None);
                assert_eq!(report.verdict, Verdict::Unsupported, "{text}");
                assert!(report.failure.unwrap().message.contains(cause), "{text}");
            }
        }
    }
}

#[test]
fn a_menu_rewrites_only_its_clause() {
    let unit = TestUnit::new(&[]).unwrap();
    let abilities = "Battlecry( Armor(1 + 1) ),  # mine\n Deathrattle(Draw(2))";
    let source = program(&card(json!({})), abilities);
    let menus = unit.menus(&source).unwrap();
    for menu in &menus {
        assert_eq!(menu.choices[menu.current].program, source);
        menu.choices.iter().for_each(|choice| _ = unit.host().load(&choice.program).unwrap());
    }
    let of_the_draw = menus.iter().filter(|menu| menu.clause == 1).flat_map(|menu| &menu.choices);
    let programs: Vec<&String> = of_the_draw.map(|choice| &choice.program).collect();
    assert!(programs.contains(&&source.replace("Draw(2)", "Draw(3)")), "{programs:?}");
    assert_eq!(unit.menus(API_HERON).unwrap(), []);
}
