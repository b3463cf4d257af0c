//! The names and class names of a card and of the tokens that its text describes.

/// Endings of plurals that the rules below would get wrong, each with its singular.
#[rustfmt::skip]
const IRREGULAR: &[(&str, &str)] = &[
    ("mice", "mouse"), ("geese", "goose"), ("teeth", "tooth"), ("feet", "foot"), ("oxen", "ox"),
    ("children", "child"), ("fungi", "fungus"), ("cacti", "cactus"), ("colossi", "colossus"),
    ("octopi", "octopus"), ("succubi", "succubus"), ("homunculi", "homunculus"), ("magi", "magus"),
    ("larvae", "larva"), ("cyclopes", "cyclops"), ("knives", "knife"), ("wives", "wife"),
    ("thieves", "thief"), ("leaves", "leaf"), ("hooves", "hoof"), ("loaves", "loaf"),
    ("staves", "staff"), ("valves", "valve"), ("lves", "lf"), ("arves", "arf"), ("axes", "axe"),
    ("heroes", "hero"), ("echoes", "echo"), ("itoes", "ito"), ("atoes", "ato"), ("does", "do"),
    ("volcanoes", "volcano"), ("buffaloes", "buffalo"), ("mantises", "mantis"), ("ouses", "ouse"),
    ("muses", "muse"), ("fuses", "fuse"), ("recluses", "recluse"), ("uses", "us"), ("emus", "emu"),
    ("gurus", "guru"), ("gnus", "gnu"), ("avalanches", "avalanche"), ("quizzes", "quiz"),
];
/// Singulars that end in "ie", and so not in "y".
const ENDING_IN_IE: &str = "zombie pixie faerie genie valkyrie magpie kelpie brownie rookie cookie \
    nixie selkie birdie beastie collie pie tie";
/// Endings of singulars that look plural.
const SINGULAR_ENDINGS: &str = "ss us mantis ibis nemesis chrysalis cyclops chaos tops ceros atlas";
/// Words in "men" that are not the plural of "man".
const ENDING_IN_MEN: [&str; 4] = ["omen", "specimen", "abdomen", "ramen"];

/// The name of one of these: "Spirit Wolf" for "spirit wolves".
pub fn token_name(words: &str) -> String {
    let lower = words.to_lowercase();
    let mut words: Vec<String> = lower.split_whitespace().map(String::from).collect();
    if let Some(last) = words.last_mut() {
        *last = singular(last);
    }
    let titled = |word: &String| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    words.iter().map(titled).collect::<Vec<_>>().join(" ")
}

/// The singular of an English noun in lower case.
pub(crate) fn singular(word: &str) -> String {
    if !word.ends_with(['s', 'e', 'h', 't', 'n', 'i']) || word.len() < 3 {
        return word.to_owned();
    }
    let replaced = |plural: &str, one: &str| Some(format!("{}{one}", word.strip_suffix(plural)?));
    if let Some(one) = IRREGULAR.iter().find_map(|(plural, one)| replaced(plural, one)) {
        return one;
    }
    let Some(stem) = word.strip_suffix('s') else {
        let man = replaced("men", "man").filter(|_| !ENDING_IN_MEN.contains(&word));
        return man.unwrap_or_else(|| word.to_owned());
    };
    // "Pie" and "tie" are whole words only: "harpies" and "deities" end in them too.
    let is_ie = |known: &str| stem == known || (known.len() > 3 && stem.ends_with(known));
    if SINGULAR_ENDINGS.split(' ').any(|ending| word.ends_with(ending)) || stem.ends_with('\'') {
        word.to_owned()
    } else if ["sse", "she", "che", "xe", "zze"].iter().any(|ending| stem.ends_with(ending)) {
        stem[..stem.len() - 1].to_owned()
    } else if ENDING_IN_IE.split(' ').any(is_ie) {
        stem.to_owned()
    } else {
        replaced("ies", "y").unwrap_or_else(|| stem.to_owned())
    }
}
