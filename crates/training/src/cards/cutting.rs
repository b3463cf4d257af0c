//! Cuts a text and its terms at the same place, by which words go with which terms in the corpus.

use std::collections::{BTreeSet, HashMap};

use evaluation::real::wording;
use rules::{Kind, Term, Word};

use super::Pair;
use super::pair::{all, places};

/// A word and a term that go together less than this say nothing of a cut.
const WEAK: f32 = 0.35;
/// What a word's partner across the cut may gain over the one on its own side, for nothing.
const SLACK: f32 = 0.12;
const MOST_COST: f32 = 0.35;
const NUMBER_WORDS: [&str; 9] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Some words of a text, and the terms that they mean.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub text: String,
    pub terms: Vec<Term>,
}

/// A trigger, a keyword or a condition, without what it does.
#[derive(Clone, Debug)]
pub(super) struct Head {
    /// With its colon or comma.
    pub text: String,
    pub word: &'static Word,
    pub arguments: Vec<Term>,
    pub is_secret: bool,
}

/// One side of a cut.
struct Side<'a> {
    text: &'a str,
    terms: &'a [Term],
    /// Words of the language that the side has besides its terms.
    more: Vec<usize>,
}

/// For each word of the texts, its correlation with each word of the language.
pub(super) struct Cutter(HashMap<String, Vec<f32>>);

impl Cutter {
    pub fn new(pairs: &[&Pair]) -> Self {
        let size = Word::all().len();
        let mut term_counts = vec![0.0f32; size];
        let mut rows = HashMap::<String, (f32, Vec<f32>)>::new();
        for pair in pairs {
            let terms: BTreeSet<usize> = indices(&pair.abilities).collect();
            terms.iter().for_each(|&term| term_counts[term] += 1.0);
            let wording = wording(&pair.card.text);
            for word in wording.split(' ').collect::<BTreeSet<_>>() {
                let (count, row) =
                    rows.entry(word.into()).or_insert_with(|| (0.0, vec![0.0; size]));
                *count += 1.0;
                terms.iter().for_each(|&term| row[term] += 1.0);
            }
        }
        let total = pairs.len() as f32;
        // Adding one to each count keeps a single meeting from looking like a law.
        let spread = |count: f32| ((count + 1.0) * (total - count + 1.0)).sqrt();
        let correlated = |(word, (count, mut row)): (String, (f32, Vec<f32>))| {
            for (both, &term) in row.iter_mut().zip(&term_counts) {
                *both = (*both * total - count * term) / (spread(count) * spread(term));
            }
            (word, row)
        };
        Self(rows.into_iter().map(correlated).collect())
    }

    /// A card's keywords, abilities and sentences.
    pub fn clauses(&self, pair: &Pair) -> Vec<Piece> {
        let (mut text, mut terms) = (pair.card.text.as_str(), &pair.abilities[..]);
        let mut clauses = Vec::new();
        while let Some((first, rest)) = terms.split_first()
            && let Some(end) = keyword_end(text, first)
        {
            clauses.push(Piece { text: text[..end].to_owned(), terms: vec![first.clone()] });
            (text, terms) = (text[end..].trim_start_matches(['.', ',', ';', ' ']), rest);
        }
        if !text.is_empty() && !terms.is_empty() {
            let rest = Piece { text: text.to_owned(), terms: terms.to_vec() };
            clauses.extend(self.split(rest, &[". ", "! ", ".\" ", ".) "]));
        }
        clauses
    }

    /// As many pieces as the marks part for sure.
    pub fn split(&self, piece: Piece, marks: &[&str]) -> Vec<Piece> {
        let mut cuts = Vec::new();
        for (left, right) in cuts_of(&piece.text, marks) {
            for at in 1..piece.terms.len() {
                let (ours, theirs) = piece.terms.split_at(at);
                let sides = [(left, ours), (right, theirs)];
                let cost = self.cost(sides.map(|(text, terms)| Side { text, terms, more: vec![] }));
                cuts.extend(cost.map(|cost| (cost, sides)));
            }
        }
        let Some((_, sides)) = cuts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return vec![piece];
        };
        let piece =
            |(text, terms): (&str, &[Term])| Piece { text: text.into(), terms: terms.into() };
        sides.into_iter().flat_map(|side| self.split(piece(side), marks)).collect()
    }

    /// Parts "Battlecry:" or "If you have a weapon," from its actions.
    pub fn behead(&self, piece: &Piece) -> Option<(Head, Piece)> {
        let [outer] = &piece.terms[..] else { return None };
        let is_secret = outer.name() == "Secret";
        let term = if is_secret { outer.arguments().first()? } else { outer };
        let (word, actions) = (term.word()?, term.all("do"));
        let arguments = term.arguments().strip_suffix(actions).filter(|_| !actions.is_empty())?;
        let more = [Some(word), outer.word()].into_iter().flatten().map(|word| word.index);
        let is_keyword = word.english.ends_with(": {do}");
        let marks: &[&str] = if is_keyword { &[": "] } else { &[", ", ": "] };
        let is_whole = |(left, _): &(&str, &str)| is_keyword || left.split(' ').count() > 2;
        let costed = cuts_of(&piece.text, marks).filter(is_whole).filter_map(|(left, right)| {
            let head = Side { text: left, terms: arguments, more: more.clone().collect() };
            Some((
                self.cost([head, Side { text: right, terms: actions, more: vec![] }])?,
                left,
                right,
            ))
        });
        let (_, left, right) = costed.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let head = Head { text: left.to_owned(), word, arguments: arguments.to_vec(), is_secret };
        Some((head, Piece { text: right.to_owned(), terms: actions.to_vec() }))
    }

    /// How much better the words and terms of each side go with the other's. `None` if that is too
    /// much, or if a number or a name would be parted from its source.
    fn cost(&self, sides: [Side; 2]) -> Option<f32> {
        let rows = sides.each_ref().map(|side| -> Vec<&Vec<f32>> {
            wording(side.text)
                .split(' ')
                .filter(|&w| w != "0")
                .filter_map(|w| self.0.get(w))
                .collect()
        });
        let terms = sides
            .each_ref()
            .map(|side| indices(side.terms).chain(side.more.iter().copied()).collect::<Vec<_>>());
        let best = |rows: &[&Vec<f32>], terms: &[usize]| {
            rows.iter().flat_map(|row| terms.iter().map(|&term| row[term])).fold(0.0, f32::max)
        };
        let loss =
            |own: f32, other: f32| if other > WEAK { (other - own - SLACK).max(0.0) } else { 0.0 };
        let mut cost = 0.0;
        for (us, them) in [(0, 1), (1, 0)] {
            let is_quoted = all(sides[us].terms).any(|term| term.text().is_some());
            if !has_sources(&sides[us], &sides[them])
                || (!is_quoted && best(&rows[us], &terms[us]) < WEAK)
            {
                return None;
            }
            for &term in &terms[us] {
                cost += loss(best(&rows[us], &[term]), best(&rows[them], &[term]));
            }
            for &row in &rows[us] {
                cost += loss(best(&[row], &terms[us]), best(&[row], &terms[them]));
            }
        }
        (cost < MOST_COST).then_some(cost)
    }
}

fn indices(terms: &[Term]) -> impl Iterator<Item = usize> {
    all(terms).filter_map(|term| Some(term.word()?.index))
}

/// Whether the side has the source of each of its numbers and names, and none of the other's alone.
fn has_sources(ours: &Side, theirs: &Side) -> bool {
    let says = |side: &Side, number: i64| {
        let word = usize::try_from(number - 2).ok().and_then(|index| NUMBER_WORDS.get(index));
        let digits = number.to_string();
        [digits.as_str()].iter().chain(word).any(|form| places(side.text, form).next().is_some())
    };
    let means = |side: &Side, number| all(side.terms).any(|term| term.number() == Some(number));
    let text = ours.text.to_lowercase();
    all(ours.terms).all(|term| match (term.number(), term.text()) {
        (Some(number), _) => {
            let is_far = says(theirs, number) && !means(theirs, number);
            !is_far && (number == 1 || says(ours, number) || !says(theirs, number))
        }
        // The last letters of a name may be a plural's.
        (_, Some(words)) => {
            let words = words.to_lowercase();
            let words = words.trim_start_matches("the ");
            text.contains(words.get(..words.len().saturating_sub(2)).unwrap_or(words))
        }
        _ => true,
    })
}

/// Where a keyword ends, if the text starts with this one as a clause of its own.
fn keyword_end(text: &str, term: &Term) -> Option<usize> {
    let word = term.word()?;
    let label = match (word.kind, word.name, term.arguments()) {
        (Kind::Keyword, ..) => word.english.to_owned(),
        (_, "SpellDamage", [amount]) => format!("Spell Damage +{amount}"),
        (_, "Overload", [amount]) => format!("Overload: ({amount})"),
        _ => return None,
    };
    places(text, &label).next().filter(|&at| at == 0)?;
    let rest = text[label.len()..].trim_start();
    (!rest.starts_with(|c: char| c.is_lowercase() || "(&".contains(c))).then_some(label.len())
}

/// The text before and after each mark that is outside quotes and brackets. A mark that is a word
/// goes to neither.
fn cuts_of<'a>(text: &'a str, marks: &[&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    let found = marks.iter().flat_map(|mark| text.match_indices(*mark));
    let mut cuts: Vec<(&str, &str)> = found
        .map(|(at, mark)| {
            let kept = if mark.contains(char::is_alphabetic) { 0 } else { mark.len() - 1 };
            (text[..at + kept].trim_end(), &text[at + mark.len()..])
        })
        .collect();
    cuts.sort_by_key(|(left, _)| left.len());
    cuts.into_iter().filter(|(left, right)| {
        let count = |mark| left.matches(mark).count();
        count('"') % 2 == 0 && count('(') == count(')') && !right.starts_with('(')
    })
}
