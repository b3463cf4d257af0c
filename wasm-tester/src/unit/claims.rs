//! What a card's text plainly claims. People type loosely, so a claim is made only where the
//! wording leaves no doubt, while any likely spelling or synonym counts as a mention.

use card::plain_text;

use crate::host::Keyword;

/// Each keyword's wordings, and the words of which any may refer to it.
const KEYWORDS: [(Keyword, &[&str], &str); 7] = [
    (Keyword::Taunt, &["taunt"], "taunt guard taunter taunting provoke first must forces"),
    (Keyword::Charge, &["charge"], "charge haste immediately instantly away can soon sickness"),
    (
        Keyword::DivineShield,
        &["divine shield"],
        "divine shield bubble ds divineshield div holy shielded first",
    ),
    (Keyword::Stealth, &["stealth"], "stealth stealthed stealthy hidden invisible until"),
    (Keyword::MegaWindfury, &["mega windfury"], "mega megawindfury four"),
    (Keyword::Windfury, &["windfury"], "windfury wind fury wf twice two times"),
    (Keyword::Elusive, &ELUSIVE, "elusive target targeted untargetable hexproof spells"),
];
const ELUSIVE: [&str; 2] = ["elusive", "cant be targeted by spells or hero powers"];
/// They count only at the start of a sentence.
pub const TRIGGERS: [&str; 9] = [
    "battlecry",
    "deathrattle",
    "combo",
    "enrage",
    "inspire",
    "secret",
    "choose one",
    "at the end of",
    "at the start of",
];
/// After a keyword, these show that it is not simply the card's own.
const QUALIFIERS: &str = "minion minions card cards until while if when this for on to is are \
    aura enemy friendly allied creature creatures unit units monster monsters guy guys dude dudes mob mobs";
/// Before a keyword in its sentence, these show that it is another's, or is gained later.
const GIVERS: &str = "give gives gain gains grant grants summon summons transform";
/// Just before a keyword, these tie it to the giving.
const LINKS: &str = "and gain gains it minion minions or them with";
const NUMBER_WORDS: [&str; 9] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

#[derive(Debug, Default)]
pub struct Claims {
    /// In lower case, without reminders in brackets. `:`, `/` and `%` are words too.
    pub words: Vec<String>,
    /// The words that are left without the card's own keywords, by sentence.
    pub effect: Vec<Vec<String>>,
    pub keywords: Vec<Keyword>,
    pub spell_damage: Option<i64>,
    pub overload: Option<i64>,
    /// Those of the card itself, and not of a quoted text that it gives to others.
    pub triggers: Vec<&'static str>,
    has_remarks: bool,
}

impl Claims {
    pub fn new(text: &str) -> Self {
        let has_remarks = text.split('(').skip(1).any(|rest| !rest.starts_with(char::is_numeric));
        let mut claims = Self { has_remarks, ..Self::default() };
        for sentence in without_reminders(&plain_text(text)).split(['.', '!']).map(words) {
            let rest = claims.read_keywords(&sentence);
            claims.read_triggers(rest);
            if !rest.is_empty() {
                claims.effect.push(rest.to_vec());
            }
            claims.words.extend(sentence);
        }
        claims
    }

    /// Takes the card's own keywords from the start of a sentence, and returns the rest.
    fn read_keywords<'a>(&mut self, mut rest: &'a [String]) -> &'a [String] {
        let first_number = |words: &[String]| words.first().and_then(|word| word.parse().ok());
        loop {
            let next = after(rest, "and").unwrap_or(rest);
            let keyword = KEYWORDS.iter().find_map(|(keyword, wordings, _)| {
                Some((*keyword, wordings.iter().find_map(|wording| after(next, wording))?))
            });
            let amount = |phrase| {
                let tail = after(next, phrase)?;
                let tail = after(tail, ":").unwrap_or(tail);
                Some((first_number(tail)?, &tail[1..])).filter(|(_, tail)| !is_qualified(tail))
            };
            if let Some((keyword, tail)) = keyword.filter(|(_, tail)| !is_qualified(tail)) {
                self.keywords.push(keyword);
                rest = tail;
            } else if let Some((amount, tail)) = amount("spell damage") {
                (self.spell_damage, rest) = (Some(amount), tail);
            } else if let Some((amount, tail)) = amount("overload") {
                (self.overload, rest) = (Some(amount), tail);
            } else {
                return rest;
            }
        }
    }

    fn read_triggers(&mut self, mut rest: &[String]) {
        while let Some((trigger, tail)) =
            TRIGGERS.iter().find_map(|trigger| Some((*trigger, after(rest, trigger)?)))
        {
            if tail.first().is_some_and(|word| is_among(word, "minion minions cards effects")) {
                return;
            }
            self.triggers.push(trigger);
            let Some(tail) = after(tail, "and") else { return };
            rest = tail;
        }
    }

    /// Whether the text has any of these words, or a near misspelling of one.
    pub fn mentions(&self, words: &str) -> bool {
        self.words.iter().any(|said| words.split(' ').any(|word| is_near(said, word)))
    }

    /// Whether a spell must be a secret, must not, or may be either.
    pub fn is_secret(&self) -> Option<bool> {
        let may_be =
            self.has_remarks || self.mentions("secret trap when whenever after once time if");
        if self.triggers.contains(&"secret") { Some(true) } else { (!may_be).then_some(false) }
    }

    /// Whether the card must have the keyword, must not, or may either way.
    pub fn keyword(&self, keyword: Keyword) -> Option<bool> {
        if self.keywords.contains(&keyword) {
            return Some(true);
        }
        let (_, _, hints) = KEYWORDS.iter().find(|(known, ..)| *known == keyword)?;
        let is_hint = |word: &String| hints.split(' ').any(|hint| is_near(word, hint));
        let may_be_own = |sentence: &Vec<String>| {
            let giver = sentence.iter().position(|word| is_among(word, GIVERS));
            let (head, tail) = sentence.split_at(giver.unwrap_or(sentence.len()));
            // Sentences may run into one another, as in "battlecry gain 2 armor taunt".
            let stands_apart = |pair: &[String]| {
                is_hint(&pair[1]) && !is_hint(&pair[0]) && !is_among(&pair[0], LINKS)
            };
            let follows_itself = |row: &[String]| row[0] == "this" && is_hint(&row[2]);
            head.iter().any(is_hint)
                || tail.windows(2).any(stands_apart)
                || tail.windows(3).any(follows_itself)
        };
        (!self.effect.iter().any(may_be_own)).then_some(false)
    }

    /// Whether some sentence of the effect has these words in a row.
    pub fn says(&self, phrase: &str) -> bool {
        let holds =
            |words: &Vec<String>| (0..words.len()).any(|i| after(&words[i..], phrase).is_some());
        self.effect.iter().any(holds)
    }

    /// The amounts and the stats, such as "2/3", that the effect states.
    pub fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        for sentence in &self.effect {
            let word = |index: usize| sentence.get(index).map_or("", String::as_str);
            for index in 0..sentence.len() {
                let (before, next) = (word(index.wrapping_sub(1)), word(index + 1));
                let Some(value) = number(word(index)).filter(|_| before != "/") else { continue };
                match (next, number(word(index + 2))) {
                    ("/", Some(50)) => {}
                    ("/", Some(health)) => figures.push(Figure::Stats(value, health)),
                    ("%" | "percent" | "times" | "each" | "every", _) => {}
                    // Battles have no clock.
                    ("seconds" | "secs" | "minutes", _) => {}
                    // As in "the two minions next to it".
                    _ if is_among(before, "the both its these")
                        && value == 2
                        && next != "damage" => {}
                    _ => {
                        let is_bound = [next, word(index + 2)].contains(&"or")
                            || is_among(before, "least most than under over below above");
                        figures.push(Figure::Amount {
                            value,
                            is_bound,
                            is_mana: is_among(next, "mana cost drop"),
                        });
                    }
                }
            }
        }
        figures
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Figure {
    /// A bound, such as "7 or more", may be written with its neighbour in a program.
    Amount {
        value: i64,
        is_bound: bool,
        is_mana: bool,
    },
    Stats(i64, i64),
}

fn number(word: &str) -> Option<i64> {
    let spelled = || Some(NUMBER_WORDS.iter().position(|known| *known == word)? as i64 + 2);
    word.parse::<u16>().ok().map(i64::from).or_else(spelled)
}

/// Drops remarks in brackets, but not amounts such as "(2)".
fn without_reminders(text: &str) -> String {
    let mut pieces = text.split('(');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let remark = piece.split_once(')').filter(|(inside, _)| inside.contains(' '));
        kept.push(' ');
        kept.push_str(remark.map_or(piece, |(_, rest)| rest));
    }
    kept
}

fn words(sentence: &str) -> Vec<String> {
    // The digits of a name such as "K-9" are no amount.
    let is_name = |chunk: &&str| {
        chunk.starts_with(char::is_uppercase)
            && chunk.split('-').skip(1).any(|part| part.starts_with(char::is_numeric))
    };
    let chunks: Vec<&str> = sentence.split(' ').filter(|chunk| !is_name(chunk)).collect();
    let mut spaced = String::new();
    for c in chunks.join(" ").to_lowercase().chars() {
        match c {
            '+' if spaced.ends_with(char::is_numeric) => spaced.push_str(" or "),
            '\'' => {}
            ':' | '/' | '%' => spaced.extend([' ', c, ' ']),
            _ => spaced.push(if c.is_alphanumeric() { c } else { ' ' }),
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// What follows the phrase, if the words start with it.
fn after<'a>(words: &'a [String], phrase: &str) -> Option<&'a [String]> {
    phrase.split(' ').try_fold(words, |rest, word| {
        rest.split_first().filter(|(first, _)| *first == word).map(|(_, tail)| tail)
    })
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_qualified(tail: &[String]) -> bool {
    tail.first().is_some_and(|word| is_among(word, QUALIFIERS))
}

/// Equal, or for a longer word, apart by one letter or one swap.
fn is_near(said: &str, word: &str) -> bool {
    let (said, word) = (said.as_bytes(), word.as_bytes());
    let head = said.iter().zip(word).take_while(|(a, b)| a == b).count();
    let (a, b) = (&said[head..], &word[head..]);
    let tail = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&a[..a.len() - tail], &b[..b.len() - tail]) {
        ([], []) => true,
        _ if word.len() < 5 => false,
        ([] | [_], [] | [_]) => true,
        ([a, b], [c, d]) => a == d && b == c,
        _ => false,
    }
}
