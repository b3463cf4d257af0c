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
const IMPLIED: [(&str, i64); 20] = [
    ("twice", 2), ("double", 2), ("doubles", 2), ("both", 2), ("couple", 2), ("pair", 2),
    ("second", 2), ("again", 2), ("another", 2), ("thrice", 3), ("triple", 3), ("third", 3),
    ("fourth", 4), ("fifth", 5), ("half", 50), ("coin", 50), ("free", 0), ("nothing", 0), ("zero", 0), ("no", 0),
];
const UNITS: [&str; 5] = ["damage", "health", "attack", "armor", "cards"];

fn count(tokens: &[Token], number: i64) -> usize {
    let implies = |token: &Token| IMPLIED.contains(&(&*token.word, number));
    tokens.iter().filter(|token| token.number == Some(number) || implies(token)).count()
}

fn has(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(&&*token.word))
}

/// Each number with what binds it: "3/2" or "3 damage".
fn bound<'a>(
    text: &'a str,
    tokens: &'a [Token],
) -> impl Iterator<Item = (i64, Result<i64, &'a str>)> {
    tokens.windows(2).filter_map(|pair| {
        let number = pair[0].number.filter(|_| !pair[0].is_aside)?;
        let between = text[pair[0].span.end..pair[1].span.start].trim_end_matches(['+', '-']);
        match (between, pair[1].number) {
            ("/", Some(second)) => Some((number, Ok(second))),
            (" ", None) if UNITS.contains(&&*pair[1].word) => Some((number, Err(&*pair[1].word))),
            _ => None,
        }
    })
}

/// A number of the text that the read-back lacks, or has for something else.
pub fn lacking(text: &str, words: &[Token], read_back: &str, program: &[Token]) -> Option<String> {
    let asked = || words.iter().filter(|token| !token.is_aside).filter_map(|token| token.number);
    let is_near = |n: i64| {
        has(words, &STRICT) && program.iter().filter_map(|t| t.number).any(|m| m.abs_diff(n) == 1)
    };
    let is_offer = |n: i64| {
        (n == 3 && has(program, &["discover"]))
            || words.windows(2).any(|pair| pair[0].word == "all" && pair[1].number == Some(n))
    };
    let is_unsaid = |n: i64| match n {
        0 => count(program, 0) == 0 && !text.contains('/'),
        1 => {
            count(program, 1) == 0
                && !has(program, &["equal", "a", "an", "one", "once", "another", "next", "it"])
        }
        _ => count(program, n) == 0,
    };
    if let Some(number) = asked().find(|&n| is_unsaid(n) && !is_near(n) && !is_offer(n)) {
        return Some(number.to_string());
    }
    let theirs: Vec<_> = bound(read_back, program).collect();
    bound(text, words).filter(|ours| !theirs.contains(ours) && !is_near(ours.0)).find_map(
        |(number, with)| {
            let is_unasked =
                |other: &&(i64, Result<i64, &str>)| !bound(text, words).any(|ours| ours == **other);
            let mut rivals = theirs.iter().filter(is_unasked);
            match with {
                Ok(second) => {
                    rivals.any(|rival| rival.1.is_ok()).then(|| format!("{number}/{second}"))
                }
                Err(unit) => {
                    rivals.any(|rival| rival.1 == with).then(|| format!("{number} {unit}"))
                }
            }
        },
    )
}

/// A number of the read-back that the text lacks.
pub fn unasked(words: &[Token], program: &[Token]) -> Option<String> {
    let is_near = |n: i64| {
        has(words, &STRICT) && words.iter().filter_map(|t| t.number).any(|m| m.abs_diff(n) == 1)
    };
    let mut numbers =
        program.iter().filter(|token| !token.is_aside).filter_map(|token| token.number);
    let number = numbers.find(|&n| n > 1 && count(words, n) == 0 && !is_near(n))?;
    (!has(words, &VAGUE)).then(|| number.to_string())
}
