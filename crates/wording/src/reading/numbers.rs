//! Numbers that only one of two texts has.

use super::words::Token;

/// With one of these, a text leaves an amount to the program.
const VAGUE: [&str; 14] = [
    "fill", "some", "few", "several", "lot", "lots", "bunch", "big", "huge", "bit", "little",
    "ton", "tons", "small",
];
/// With one of these, a bound may be off by one: "more than 3" is "4 or more".
const STRICT: [&str; 5] = ["than", "over", "under", "above", "below"];
#[rustfmt::skip]
const IMPLIED: &[(&str, i64)] = &[
    ("dozen", 12), ("doubled", 2), ("forgetful", 50), ("clumsy", 50),
    ("twice", 2), ("double", 2), ("doubles", 2), ("both", 2), ("couple", 2), ("pair", 2),
    ("second", 2), ("again", 2), ("another", 2), ("thrice", 3), ("triple", 3), ("third", 3),
    ("fourth", 4), ("fifth", 5), ("half", 50), ("coin", 50), ("free", 0), ("nothing", 0), ("zero", 0), ("no", 0),
];
const UNITS: [&str; 5] = ["damage", "health", "attack", "armor", "cards"];

/// A text's words, and its numbers by what binds them.
pub struct Numbers<'a> {
    words: &'a [Token],
    /// "3/2", by the place of the 3.
    pairs: Vec<(usize, (i64, i64))>,
    /// "3 damage".
    measures: Vec<(i64, &'a str)>,
}

impl<'a> Numbers<'a> {
    pub fn of(text: &str, words: &'a [Token]) -> Self {
        let mut numbers = Self { words, pairs: Vec::new(), measures: Vec::new() };
        for (place, (word, next)) in words.iter().zip(words.iter().skip(1)).enumerate() {
            let Some(number) = word.number.filter(|_| !word.is_aside) else { continue };
            match (text[word.span.end..next.span.start].trim_end_matches(['+', '-']), next.number) {
                ("/", Some(second)) => numbers.pairs.push((place, (number, second))),
                (" ", None) if UNITS.contains(&&*next.word) => {
                    numbers.measures.push((number, &next.word))
                }
                _ => {}
            }
        }
        numbers
    }

    fn has(&self, words: &[&str]) -> bool {
        self.words.iter().any(|token| words.contains(&&*token.word))
    }

    fn has_pair(&self, pair: (i64, i64)) -> bool {
        self.pairs.iter().any(|(_, other)| *other == pair)
    }

    /// The words outside the pairs that both texts have.
    fn unpaired<'b>(&'b self, other: &'b Self) -> impl Iterator<Item = &'b Token> {
        let is_paired = |place: usize| {
            self.pairs
                .iter()
                .any(|&(at, pair)| (at..at + 2).contains(&place) && other.has_pair(pair))
        };
        self.words
            .iter()
            .enumerate()
            .filter(move |(place, _)| !is_paired(*place))
            .map(|(_, word)| word)
    }

    /// Whether it has a number of `other` to spare, or with `is_strict`, the one beside it.
    fn offers(&self, number: i64, other: &Self, is_strict: bool) -> bool {
        self.unpaired(other).any(|word| {
            word.number.is_some_and(|own| own.abs_diff(number) <= u64::from(is_strict))
                || IMPLIED.contains(&(&*word.word, number))
        })
    }

    /// One of its pairs that `other` has in no form.
    fn lone_pair(&self, other: &Self) -> Option<String> {
        let is_offered = |n: i64| {
            n == 0 || other.offers(n, self, false) || (n == 1 && other.has(&["one", "equal"]))
        };
        let has_rival = other.pairs.iter().any(|(_, pair)| !self.has_pair(*pair));
        let mut pairs = self.pairs.iter().map(|(_, pair)| *pair);
        let (a, b) = pairs.find(|&(a, b)| {
            !other.has_pair((a, b)) && (has_rival || !is_offered(a) || !is_offered(b))
        })?;
        Some(format!("{a}/{b}"))
    }
}

/// A number of the text that the read-back lacks, or has for something else.
pub fn lacking(text: &Numbers, program: &Numbers) -> Option<String> {
    let is_strict = text.has(&STRICT);
    let is_implied = |number: i64| match number {
        0 => !text.pairs.is_empty(),
        1 => program
            .has(&["a", "an", "one", "once", "another", "next", "it", "equal", "top", "split"]),
        2 if program.has(&["adjacent", "neighbors"]) => true,
        3 if program.has(&["discover"]) => true,
        _ => text
            .words
            .windows(2)
            .any(|pair| pair[0].word == "all" && pair[1].number == Some(number)),
    };
    let number = || {
        let mut asked =
            text.unpaired(program).filter(|word| !word.is_aside).filter_map(|word| word.number);
        asked
            .find(|&n| !program.offers(n, text, is_strict) && !is_implied(n))
            .map(|n| n.to_string())
    };
    let measure = || {
        let has_rival = |unit| {
            program.measures.iter().any(|other| other.1 == unit && !text.measures.contains(other))
        };
        let mut measures =
            text.measures.iter().filter(|own| !is_strict && !program.measures.contains(own));
        measures.find(|own| has_rival(own.1)).map(|(number, unit)| format!("{number} {unit}"))
    };
    text.lone_pair(program).or_else(number).or_else(measure)
}

/// A number of the read-back that the text lacks.
pub fn unasked(text: &Numbers, program: &Numbers) -> Option<String> {
    let number = || {
        let mut numbers =
            program.unpaired(text).filter(|word| !word.is_aside).filter_map(|word| word.number);
        numbers
            .find(|&n| n > 1 && !text.offers(n, program, text.has(&STRICT)))
            .map(|n| n.to_string())
    };
    program.lone_pair(text).or_else(number).filter(|_| !text.has(&VAGUE))
}
