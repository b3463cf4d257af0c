//! The marks, shown here in square brackets.

use std::ops::Range;

use wording::{Account, account};

use crate::{minion, references, rows};

fn of(text: &str, abilities: &str) -> Account {
    let card = minion(text);
    account(&card, &card.design(rules::parse(abilities).unwrap()))
}

fn bracketed(text: &str, marks: &[Range<usize>]) -> String {
    let mut text = text.to_owned();
    for mark in marks.iter().rev() {
        text.insert(mark.end, ']');
        text.insert(mark.start, '[');
    }
    text
}

fn is_quiet(account: &Account) -> bool {
    account.unread.is_empty() && account.unasked.is_empty()
}

#[test]
fn right_programs_have_no_marks() {
    let table = r#"
        <b>Battlecry:</b> Deal $7 damage to an enemy Naga. => Battlecry(Damage(7, Chosen(enemy, Naga)))
        bc: zap their face for 7 => Battlecry(Damage(7, enemy_hero))
        when this guy dies u get two 1/5 moths w/ taunt => Deathrattle(Summon(2, Token(1, 5, "Moth", Taunt)))
        tuant, lifestael => Taunt, Lifesteal
        Rush (Can attack minions at once.) => Rush
        Gain 9 Armor at the end of your turn. => EndOfTurn(Armor(9))
        If you have more than 6 Armor, draw a card. => If(AtLeast(ArmorOf(my_hero), 7), Draw(1))
        Give a Naga +2 Attack and +5 Health. => Give(Chosen(Naga), Stats(2, 5))
        Draw a Quilboar and a weapon. => Draw(1, Quilboar), Draw(1, weapon)
        Deal 7 damage to a Naga. Finale: Deal 9 instead. => Damage(7, Chosen(Naga)), Finale(Instead(Damage(9, Chosen(Naga))))
        Deathrattle: Freeze an enemy Naga. => Deathrattle(Freeze(Random(enemy, Naga)))
        Frenzy: Silence Ember Fox. => Frenzy(Silence(this))
        Draw a card. Draw a card. => Draw(1), Draw(1)
    "#;
    let marked: Vec<_> =
        rows(table).map(|row| of(row[0], row[1])).filter(|a| !is_quiet(a)).collect();
    assert!(marked.is_empty(), "{marked:#?}");
    assert!(is_quiet(&of("", "")));
}

#[test]
fn the_words_at_fault_are_marked() {
    let table = r#"
        Freeze a [random] Naga. => Freeze(Chosen(Naga)) => Freeze a Naga.
        Freeze a Naga. => Freeze(Random(Naga)) => Freeze a [random] Naga.
        Freeze a [friendly] Naga. => Freeze(Chosen(enemy, Naga)) => Freeze an [enemy] Naga.
        Freeze all [other] Nagas. => Freeze(All(Naga)) => Freeze all Nagas.
        Freeze the [left-most] Naga. => Freeze(Chosen(Naga)) => Freeze a Naga.
        Freeze a [Naga]. => Freeze(Chosen(Mech)) => Freeze a [Mech].
        Give all Nagas in [your hand] +7/+1. => Give(All(Naga), Stats(7, 1)) => Give all Nagas +7/+1.
        Give a Naga +7 Attack [this turn]. => Give(Chosen(Naga), Attack(7)) => Give a Naga +7 Attack.
        [After] your hero attacks, gain 9 Armor. => Whenever(Attacks(my_hero), Armor(9)) => [Whenever] your hero attacks, gain 9 Armor.
        At the [start] of your turn, gain 9 Armor. => EndOfTurn(Armor(9)) => At the [end] of your turn, gain 9 Armor.
        Draw a card. [Draw] a card. => Draw(1) => Draw a card.
        Draw a card. => Draw(1), Draw(1) => Draw a card. [Draw] a card.
        Gain [9] Armor. => Armor(8) => Gain [8] Armor.
        Taunt [Flying] => Taunt => Taunt
        Draw a card and [order a pizza]. => Draw(1) => Draw a card.
        Draw a card and [order a pizza]. => Draw(1), Unknown("order a pizza") => Draw a card. order a pizza.
    "#;
    for row in rows(table) {
        let account = of(&row[0].replace(['[', ']'], ""), row[1]);
        assert_eq!(bracketed(&account.text, &account.unread), row[0]);
        assert_eq!(bracketed(&account.read_back, &account.unasked), row[2]);
    }
}

#[test]
fn the_same_words_in_other_places_are_marked() {
    let table = r#"
        Summon a 2/7 Moth. => Summon(Token(7, 2, "Moth"))
        Deal 6 damage. Gain 7 Armor. => Damage(7, Chosen()), Armor(6)
        Battlecry: Draw a Naga. Deathrattle: Gain 9 Armor. => Battlecry(Armor(9)), Deathrattle(Draw(1, Naga))
        Rush. Finale: Gain Reborn. => Reborn, Finale(Give(this, Rush))
        Freeze an enemy Naga and Silence a friendly Naga. => Freeze(Chosen(friendly, Naga)), Silence(Chosen(enemy, Naga))
        Battlecry: Draw a Naga. It costs (7) less. => Battlecry(Draw(1, Naga), Give(this, Cheaper(7)))
        Battlecry: Draw a Naga. Reduce its Cost by (7). => Battlecry(Draw(1, Naga), Give(this, Cheaper(7)))
        Summon a 2/7 Moth. Gain Reborn. => Summon(Token(2, 7, "Moth")), Give(it, Reborn)
    "#;
    let quiet: Vec<_> = rows(table).filter(|row| is_quiet(&of(row[0], row[1]))).collect();
    assert!(quiet.is_empty(), "{quiet:#?}");
}

#[test]
fn each_ability_has_its_part_of_the_read_back() {
    let abilities = r#"Taunt, Rush, Battlecry(Freeze(Random(other, minion)), Summon(Token(8, 1, "Élan"))), Armor(2)"#;
    let account = of("", abilities);
    assert_eq!(
        bracketed(&account.read_back, &account.clauses),
        "[Taunt], [Rush]. [Battlecry: Freeze another random minion. Summon an 8/1 Élan]. When played, [gain 2 Armor]."
    );
}

#[test]
fn references_are_mostly_quiet_and_their_spans_are_sound() {
    let (mut quiet, mut all) = (0, 0);
    for (card, design) in references(7) {
        let account = account(&card, &design);
        assert_eq!(account.read_back, wording::read_back(&design));
        assert_eq!(account.clauses.len(), design.abilities.len());
        let Account { text, read_back, unread, unasked, clauses } = &account;
        for (text, spans) in [(text, unread), (read_back, unasked), (read_back, clauses)] {
            assert!(spans.iter().all(|span| text.get(span.clone()).is_some()), "{account:?}");
            assert!(spans.windows(2).all(|two| two[0].end <= two[1].start), "{account:?}");
        }
        let echo = of(read_back, &rules::print(&design.abilities));
        assert!(echo.unasked.is_empty() || echo.read_back != echo.text, "{echo:?}");
        all += usize::from(design.unknown().is_empty());
        quiet += usize::from(is_quiet(&account));
    }
    assert!(quiet * 100 >= all * 80, "{quiet} of {all}");
}

#[test]
fn odd_texts_are_marked_without_a_panic() {
    let long = "Draw a card, ".repeat(700);
    for text in [
        "(",
        "a (b",
        "? ?x",
        "99999999999999999999/1",
        "İ'’ é1é",
        "ééé's 1+é -",
        "more than 9223372036854775807",
        &long,
    ] {
        assert!(!is_quiet(&of(text, "Unknown(''), Armor(7), Draw(1)")), "{text}");
    }
}
