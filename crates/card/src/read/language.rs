//! Which language a card's text is in, if it is not English.

use crate::plain_text;

/// Words that card texts have in English and in none of the languages below.
const ENGLISH: &str = "add after all and armor attack battlecry card cards costs damage deal \
    deathrattle destroy draw each enemy friendly gain give health hero minion minions of random \
    restore rush shield spell stealth summon taunt the this turn whenever with your";

/// The game's other languages in Latin letters, by their commonest words on cards. One of the
/// keywords before the `|` is proof alone.
#[rustfmt::skip]
const LATIN: [(&str, &str); 6] = [
    ("French", "ruée râle camouflage réincarnation toxicité | adverse adverses armure au aux avec bouclier carte \
        cartes cri de des dégâts détruit divin donne du et furie gagne guerre héros inflige invoque la le les \
        pioche piochez points provocation rend serviteur serviteurs tour tous un une vents vie vol vos votre vous à"),
    ("German", "spott ansturm eifer gottesschild kampfschrei todesröcheln verstohlenheit windzorn lebensentzug \
        | alle allen angriff das der diener dienern ein eine einem einen erhält euer eure fügt herbei \
        ihr karte karten leben mit ruft rüstung schaden und verleiht vernichtet verursacht zieht zu"),
    ("Spanish", "provocar embestir sigilo viento | al aliento armadura carta cartas con daño de del destruye divino \
        el enemigo enemigos esbirro esbirros escudo grito héroe inflige invoca los obtienes otorga roba salud \
        todos tu tus turno un una y último"),
    ("Italian", "provocazione assalto carica furtività rantolo | armatura battaglia carta carte con danni danno del \
        di distrugge divino eroe evoca fornisce grido il infligge nemici nemico pesca salute scudo \
        servitore servitori tuo tuoi turno tutti un una"),
    ("Portuguese", "investida furtividade rapidez | ao armadura card cards cause com compre conceda dano de destrua \
        evoque grito guerra herói inimigo inimigos lacaio lacaios os receba seu seus suspiro todos turno um uma vida"),
    ("Polish", "prowokacja szarża zryw ukrycie agonia | bohatera bojowy boska dobierz kartę karty obrażeń okrzyk \
        pancerza pkt przyzwij stronnika stronnikom stronnikowi tarcza tury wszystkim zadaj zdrowia zniszcz"),
];

/// The language's name in English. None if the text is English, or may be.
pub fn foreign_language(text: &str) -> Option<&'static str> {
    let text = plain_text(text).to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
    let hits = |list: &str| list.split(' ').filter(|w| !w.is_empty() && words.contains(w)).count();
    let score = |list: &str| hits(list) + hits(list.split('|').next().unwrap_or_default());
    // Portuguese says "card".
    if hits(ENGLISH) > hits("card cards") {
        return None;
    }
    by_script(&text).or_else(|| {
        let scores = LATIN.iter().rev().map(|(name, list)| (*name, score(list)));
        let (name, score) = scores.max_by_key(|(_, score)| *score)?;
        (score > 1 + hits("card cards")).then_some(name)
    })
}

fn by_script(text: &str) -> Option<&'static str> {
    let letters = || text.chars().filter(|c| c.is_alphabetic());
    let has = |first, last| letters().any(|c| (first..=last).contains(&c));
    let foreign = letters().filter(|&c| c >= '\u{370}').count();
    // Japanese has Chinese characters too, so it comes first.
    let scripts = [
        ('\u{3040}', '\u{30ff}', "Japanese"),
        ('\u{ac00}', '\u{d7af}', "Korean"),
        ('\u{4e00}', '\u{9fff}', "Chinese"),
        ('\u{400}', '\u{4ff}', "Russian or another language in Cyrillic"),
        ('\u{e00}', '\u{e7f}', "Thai"),
        ('\u{370}', '\u{1dff}', "another alphabet"),
    ];
    let script = scripts.into_iter().find(|&(first, last, _)| has(first, last))?;
    (2 * foreign > letters().count()).then_some(script.2)
}
