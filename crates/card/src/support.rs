//! What a card asks for that the simulator lacks.

use crate::{Card, Class, Kind, Race, plain_text};

/// Keywords that the card API cannot express. It can express Lifesteal and Poisonous.
pub(crate) const MECHANICS: &str = "Adapt, Avenge, Blood Gem, Bonus Effect, Casts When Drawn, \
    Choose Twice, Colossal, Corpse, Corrupt, Dark Gift, Discover, Dormant, Dredge, Echo, Excavate, \
    Fabled, Finale, Forge, Frenzy, Gigantify, Herald, Honorable Kill, Imbue, Infuse, Invoke, \
    Jade Golem, Kindred, Lackey, Libram, Magnetic, Magnetize, Manathirst, Miniaturize, Outcast, \
    Overheal, Overkill, Quest, Questline, Quickdraw, Reborn, Recruit, Rewind, Rush, Shatter, \
    Sidequest, Soul Fragment, Spell School, Spellburst, Spellcraft, Starship, Start of Combat, \
    Start of Game, Summoned When Drawn, Titan, Tourist, Tradeable, Twinspell";
/// Those that cards also have in the past tense.
const VERBS: &str = "discover dredge excavate invoke";
/// Before "spell", each is a Spell School.
const SCHOOLS: &str = "arcane fel fire frost holy nature shadow";

/// After one of these, "Elemental" is the tribe and not part of a name like "Water Elemental".
const DETERMINERS: [&str; 13] = [
    "a", "all", "an", "another", "any", "each", "enemy", "every", "friendly", "non", "other",
    "random", "your",
];

/// So it is after these. The empty word is the start of a sentence.
const TRIBE_LEADS: [&str; 10] =
    ["", "adjacent", "and", "are", "draw", "give", "or", "three", "to", "two"];

/// Mechanics that are everyday words too, as in "imbue a minion with +2/+2".
const EVERYDAY: &str = "Adapt Colossal Corrupt Echo Fabled Forge Frenzy Herald Imbue Infuse \
    Invoke Outcast Titan Tourist";
/// After one of those, these show that it is an ordinary verb.
const OBJECTS: &str = "a all an another it its one the them this three two";
/// These end the name of a token that is typed in lower case.
const AFTER_NAMES: &str = "and at but discover for has if minion minions reborn rush that then to \
    w when which with";

impl Card {
    /// The names of the type, class, tribes and mechanics on this card that the simulator lacks.
    pub fn unsupported(&self) -> Vec<String> {
        let words = rule_words(self);
        let mut names = Vec::new();
        names.extend((!self.kind.is_supported()).then(|| self.kind.label()));
        let names_location = uses(&words, "location").any(|(word, _)| is_determiner(word));
        names.extend((names_location && self.kind != Kind::Location).then_some("Location"));

        let classes = Class::ALL.iter().filter(|class| !class.is_supported());
        let classes =
            classes.filter(|&&c| c == self.class || uses(&words, c.label()).next().is_some());
        names.extend(classes.map(|class| class.label()));

        let races = Race::ALL.iter().filter(|race| !race.is_supported()).filter(|&&race| {
            self.race == Some(race)
                || uses(&words, race.label()).any(|(word, _)| {
                    is_determiner(word)
                        || TRIBE_LEADS.contains(&word)
                        || word.starts_with(char::is_numeric)
                })
        });
        names.extend(races.map(|race| race.label()));

        names.extend(MECHANICS.split(", ").filter(|&mechanic| {
            uses(&words, mechanic).any(|(before, after)| is_keyword(mechanic, before, after))
        }));
        let names_school = uses(&words, "spell").any(|(word, _)| is_among(word, SCHOOLS));
        names.extend((names_school && !names.contains(&"Spell School")).then_some("Spell School"));

        let mut names: Vec<String> = names.into_iter().map(str::to_owned).collect();
        names.extend(self.other_classes.iter().map(|class| format!("a second class ({class})")));
        if self.has_every_race() {
            names.push("the tribe All".to_owned());
        } else {
            names.extend(self.other_races.iter().map(|race| format!("a second tribe ({race})")));
        }
        names
    }
}

fn is_determiner(word: &str) -> bool {
    DETERMINERS.contains(&word)
}

/// Whether a mechanic's name is meant as one, between this word and those that follow.
fn is_keyword(mechanic: &str, before: &str, after: &[String]) -> bool {
    let next = after.first().map_or("", String::as_str);
    let is_count = |word: &String| word.starts_with(char::is_numeric);
    // As in "recruit two 1/1 guards" and "a colossal 9/9".
    let has_stats = after.windows(2).take(2).any(|pair| pair.iter().all(is_count));
    match mechanic {
        "Recruit" => !(has_stats || before == "hand" || is_determiner(before)),
        "Corpse" | "Lackey" => !has_stats,
        // As keywords these take no object, unlike "shatter their weapon".
        "Avenge" | "Rewind" | "Shatter" => !next.starts_with(char::is_alphabetic),
        _ if is_among(mechanic, EVERYDAY) => {
            let is_verb = mechanic != "Adapt" && is_among(next, OBJECTS);
            !(has_stats || is_verb || (is_determiner(before) && next != "minion"))
        }
        _ => true,
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

/// The text's words in lower case, without the card's own name and those of its tokens. A mark
/// is an empty word.
fn rule_words(card: &Card) -> Vec<String> {
    let mut text = plain_text(&card.text);
    let name = plain_text(&card.name);
    if name.contains(' ') {
        text = text.replace(&name, "this");
    }
    let chunks: Vec<&str> = text.split(' ').collect();
    let mut words = Vec::new();
    let (mut naming, mut is_summoned) = (false, false);
    for (index, chunk) in chunks.iter().enumerate() {
        // In "a 2/2 Echo Moth" the capitals are a name; in "a 2/2 Rush minion" they are not.
        let describes = chunks.get(index + 1).is_some_and(|next| next.starts_with("minion"));
        let bare = chunk.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let is_lower_name =
            is_summoned && chunk.starts_with(char::is_lowercase) && !is_among(&bare, AFTER_NAMES);
        let is_keyword = describes || is_among(&bare, "reborn rush");
        naming &= (chunk.starts_with(char::is_uppercase) || is_lower_name) && !is_keyword;
        if !naming {
            let parts = chunk.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
            words.extend(parts.map(str::to_lowercase));
            // A mark keeps "Frenzy: a ..." from reading as a verb and its object.
            words.extend(chunk.ends_with([':', '.', ',']).then(String::new));
        }
        naming = (naming && chunk.ends_with(char::is_alphanumeric)) || is_stats(chunk);
        if is_stats(chunk) {
            // In "4 mana 3/5 echo" the stats are the card's own, and no name follows.
            is_summoned = index > 0 && chunks[index - 1] != "mana";
        }
    }
    words
}

fn is_stats(chunk: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    chunk.split_once('/').is_some_and(|(attack, health)| digits(attack) && digits(health))
}

/// The word before each use of a phrase, singular or plural, and the words after it.
fn uses<'a>(words: &'a [String], phrase: &str) -> impl Iterator<Item = (&'a str, &'a [String])> {
    let parts: Vec<String> = phrase.split(' ').map(str::to_lowercase).collect();
    let same = |(word, part): (&String, &String)| match word.strip_prefix(part.as_str()) {
        Some("d" | "ed") => is_among(part, VERBS),
        ending => matches!(ending, Some("" | "s")),
    };
    (0..words.len()).filter_map(move |start| {
        let (window, after) = words[start..].split_at_checked(parts.len())?;
        let before = start.checked_sub(1).map_or("", |index| words[index].as_str());
        window.iter().zip(&parts).all(same).then_some((before, after))
    })
}
