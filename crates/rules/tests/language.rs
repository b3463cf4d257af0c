use std::collections::HashSet;

use rules::{
    CardType, Design, Kind, LanguageError, Race, Term, Word, is_declaration, parse, print,
};

/// The shortest term of a kind.
fn sample(kind: Kind) -> Term {
    match kind {
        Kind::Number | Kind::Amount => 2.into(),
        _ if kind.is_text() => "Sheep".into(),
        _ => {
            let fitting = Word::all().iter().filter(|word| word.fits(kind));
            least(
                fitting
                    .min_by_key(|w| w.parameters.iter().filter(|p| p.is_required()).count())
                    .unwrap(),
            )
        }
    }
}

fn least(word: &'static Word) -> Term {
    let required = word.parameters.iter().filter(|parameter| parameter.is_required());
    Term::call(word, required.map(|parameter| sample(parameter.kind)).collect()).unwrap()
}

#[test]
fn every_word_has_its_own_name_and_lowers_to_core_words_of_its_kind() {
    let mut names = HashSet::new();
    for word in Word::all() {
        assert!(names.insert(word.name), "{} is declared twice", word.name);
        let lowered =
            least(word).lowered().unwrap_or_else(|error| panic!("{}: {error}", word.name));
        assert!(lowered.fits(word.kind), "{}", word.name);
        assert_eq!(lowered.name(), word.name);
        assert!(lowered.descendants().all(|term| term.word().is_none() || term.core().is_some()));
    }
}

#[test]
fn arguments_go_to_parameters_by_kind() {
    let terms = parse("Draw(2, Beast, Costs(3), opponent), Summon(Token(1, 1))").unwrap();
    assert_eq!(print(terms[0].all("filters")), "Beast, Costs(3)");
    assert_eq!(terms[0].get("player").unwrap().name(), "opponent");
    assert!(terms[1].get("count").is_none());
}

#[test]
fn a_wrong_program_is_told_its_fault() {
    let fault = |source| parse(source).unwrap_err().to_string();
    assert_eq!(fault("Flying"), "name 'Flying' is not defined");
    assert_eq!(fault("Damage(2)"), "Damage(amount, targets) is missing its targets");
    assert_eq!(fault("Freeze(3)"), "Freeze(targets) cannot take 3 as argument 1");
    assert_eq!(fault("my_hero"), "the selection my_hero is not an ability, a keyword or an action");
    assert_eq!(parse(&"Repeat(2, ".repeat(500)), Err(LanguageError::TooLarge));
}

#[test]
fn tidying_gives_one_spelling() {
    let tidied = |source| parse(source).unwrap()[0].tidied().to_string();
    let plain = "Summon(Random(other, friendly, Beast, Died()))";
    assert_eq!(
        tidied("Summon(1, Random(1, Died(this_game), Beast, minion, friendly, other))"),
        plain
    );
    assert_eq!(tidied("Lasting(Taunt, this_game)"), "Lasting(Taunt, this_game)");
}

#[test]
fn a_design_prints_as_python_in_which_its_name_stays_text() {
    let design = Design {
        cost: 3,
        attack: 2,
        health: 4,
        tribes: vec![Race::Beast, Race::Elemental],
        abilities: parse("Rush, Battlecry(Unknown('fly'))").unwrap(),
        ..Design::new("Fox \"\\", CardType::Minion)
    };
    let source = design.source("Fox");
    let expected = r#"class Fox(MinionType):
    name, cost, attack, health = "Fox \"\\", 3, 2, 4
    tribes = [Beast, Elemental]
    abilities = [
        Rush,
        Battlecry(Unknown("fly")),
    ]
"#;
    assert_eq!(source, expected);
    assert_eq!(design.unknown(), ["fly"]);
    assert!(is_declaration(&source) && !is_declaration("class Fox(MinionCard):\n    pass"));
}
