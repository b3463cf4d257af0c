use card_api::{attribute_names, card_names, class, classes, global_names, parameters};

#[test]
fn signatures_tell_required_optional_and_keyword_only_apart() {
    let found: Vec<_> = parameters("GreaterThan")
        .unwrap()
        .iter()
        .map(|p| (p.name, p.required, p.keyword_only))
        .collect();
    assert_eq!(
        found,
        [("amount", false, false), ("multiplier", false, false), ("value", true, true)]
    );
    assert_eq!(parameters("_Charge"), Some(&[][..]));
    assert_eq!(parameters("And"), None);
    assert_eq!(parameters("Lifesteal"), None);
}

#[test]
fn every_base_is_in_the_table() {
    for base in classes().iter().filter_map(|class| class.base) {
        assert!(class(base).is_some(), "{base}");
    }
}

#[test]
fn no_name_is_both_a_card_and_a_global() {
    assert!(card_names().any(|name| name == "Whelp"));
    assert_eq!(card_names().find(|card| global_names().any(|name| name == *card)), None);
    assert!(attribute_names().all(|name| !name.is_empty()));
}

#[test]
fn every_parameter_of_a_class_has_a_kind() {
    for class in classes().iter().filter(|class| class.name != "ConstantSelector") {
        for slot in &card_api::constructor(class.name).unwrap().slots {
            assert_ne!(slot.takes, card_api::Takes::ANY, "{}.{}", class.name, slot.parameter.name);
        }
    }
}

#[test]
fn stats_are_the_simulators() {
    let catalogue = include_str!("../../simulator/src/catalogue/cards.txt");
    for name in card_names() {
        let row = catalogue.lines().find(|row| row.starts_with(&format!("{name} |"))).unwrap();
        let words = row.rsplit("| ").next().filter(|words| !words.starts_with("hero"));
        let theirs = words.and_then(|words| words.split(' ').find(|word| word.contains('/')));
        let ours = card_api::stats(name).map(|(attack, health)| format!("{attack}/{health}"));
        assert_eq!(ours.as_deref(), theirs, "{name}");
    }
}
