//! English inflection.

const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// A verb, its past and its participle.
#[rustfmt::skip]
const IRREGULAR: [(&str, &str, &str); 17] = [
    ("be", "was", "been"), ("cast", "cast", "cast"), ("cost", "cost", "cost"),
    ("deal", "dealt", "dealt"), ("do", "did", "done"), ("draw", "drew", "drawn"),
    ("equip", "equipped", "equipped"), ("fall", "fell", "fallen"), ("get", "got", "got"),
    ("go", "went", "gone"), ("have", "had", "had"), ("hit", "hit", "hit"), ("lose", "lost", "lost"),
    ("put", "put", "put"), ("spend", "spent", "spent"), ("swing", "swung", "swung"),
    ("take", "took", "taken"),
];

pub fn number_word(number: i64) -> Option<&'static str> {
    NUMBERS.get(usize::try_from(number).ok()?).copied()
}

/// With the ending that plurals and the third person share.
fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| word.ends_with(end)) => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    }
}

pub fn plural(noun: &str) -> String {
    if let Some((head, rest)) = noun.split_once(" of ") {
        return format!("{} of {rest}", with_s(head));
    }
    let lower = noun.to_ascii_lowercase();
    let ends = |endings: &[&str]| endings.iter().any(|end| lower.ends_with(end));
    if ends(&["undead", "draenei", "sheep", "fish", "deer", "as", "es", "ds", "ts", "!"]) {
        noun.to_owned()
    } else if ends(&["olf", "elf", "ief", "eaf", "arf"]) {
        format!("{}ves", &noun[..noun.len() - 1])
    } else if ends(&["mouse"]) {
        format!("{}ice", &noun[..noun.len() - 4])
    } else if ends(&["hero"]) {
        format!("{noun}es")
    } else if ends(&["mech"]) {
        format!("{noun}s")
    } else {
        with_s(noun)
    }
}

pub fn present(verb: &str, is_third: bool) -> String {
    match (verb, is_third) {
        ("be", true) => "is".to_owned(),
        ("be", false) => "are".to_owned(),
        ("have", true) => "has".to_owned(),
        ("go" | "do", true) => format!("{verb}es"),
        (_, true) => with_s(verb),
        (_, false) => verb.to_owned(),
    }
}

/// The verb whose third person this is.
pub fn base(verb: &str) -> Option<&str> {
    match verb {
        "is" => Some("be"),
        "has" => Some("have"),
        "goes" | "does" => verb.strip_suffix("es"),
        _ if verb.ends_with("shes") || verb.ends_with("ches") => verb.strip_suffix("es"),
        _ => verb.strip_suffix('s'),
    }
}

pub fn past(verb: &str, is_participle: bool) -> String {
    match IRREGULAR.iter().find(|row| row.0 == verb) {
        Some(row) => if is_participle { row.2 } else { row.1 }.to_owned(),
        None => format!("{}ed", verb.strip_suffix('e').unwrap_or(verb)),
    }
}

/// Whether "a" is "an" before this.
pub fn takes_an(next: &str) -> bool {
    let digits = next.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
    let starts =
        |start: &str| next.get(..start.len()).is_some_and(|s| s.eq_ignore_ascii_case(start));
    digits.starts_with('8')
        || matches!(digits, "11" | "18")
        || starts("X/")
        || (["a", "e", "i", "o", "u"].into_iter().any(starts)
            && !["uni", "one", "use"].into_iter().any(starts))
}
