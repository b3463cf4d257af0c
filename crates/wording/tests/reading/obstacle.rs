use wording::{Obstacle, obstacle};

use crate::{minion, references, rows};

#[test]
fn other_languages_are_named() {
    let table = "
        Inflige $7 points de dégâts à un Naga adverse. => French
        Provocation => French
        Zieht sieben Karten. => German
        Spott => German
        Roba siete cartas. => Spanish
        Infligge 7 danni a un servitore. => Italian
        Compre sete cards. => Portuguese
        Dobierz 7 kart. => Polish
        Возьмите семь карт. => Russian
        抽七张牌。 => Chinese
        Taunt 抽七张牌 => Chinese
        カードを7枚引く。 => Japanese
        카드를 7장 뽑습니다. => Korean
    ";
    for row in rows(table) {
        let said = obstacle(&minion(row[0])).map(|obstacle| obstacle.to_string());
        assert_eq!(said, Some(format!("the text is not English (it looks {})", row[1])), "{row:?}");
    }
    for text in ["asdf qwer zxcv", "اسحب سبع بطاقات", "Yedi kart çek ve düşmanı dondur."]
    {
        assert!(matches!(obstacle(&minion(text)), Some(Obstacle::NotEnglish(_))), "{text}");
    }
}

#[test]
fn placeholders_are_quoted() {
    for (text, mark) in
        [("Deal ${0} damage.", "{0}"), ("Gain @ Armor.", "@"), ("Draw {count} cards.", "{count}")]
    {
        let obstacle = obstacle(&minion(text)).unwrap();
        assert_eq!(obstacle.words(), Some(mark));
        assert_eq!(
            obstacle.to_string(),
            format!("the text has the placeholder {mark} where a value belongs")
        );
    }
}

#[test]
fn loose_english_is_no_obstacle() {
    let table = "
        tuant, lifestael
        bc 7 dmg 2 face lol
        dr: sumon 2 1/1 ratz
        yeet dat boi
        Flying, Trample, Vigilance
        Summon a 7/7 El Niño.
        Summon a 1/1 Café Crème.
        Summon a 2/7 Дракон with Taunt.
        Battlecry: Die.
        @ end of turn gain 7 armor
        Rush. Summon a{1} {0} Jade Golem.
        +7/+7
    ";
    for row in rows(table).chain([vec![""]]) {
        assert_eq!(obstacle(&minion(row[0])), None, "{row:?}");
    }
    for (card, design) in references(7) {
        assert!(obstacle(&card).is_none() || !design.unknown().is_empty(), "{}", card.text);
    }
}
