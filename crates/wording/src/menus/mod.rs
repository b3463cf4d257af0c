//! Menus that change who, when and how much in a clause. The language's tables fill them.

mod when;
mod who;

use std::fmt;

use rules::{CardType, Design, Head, Parameter, Term};

use crate::choose::is_new;
use crate::speaker::Speaker;

/// A program with more terms has no menus, as each choice holds a copy of it.
const MOST_TERMS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    Who,
    When,
    HowMuch,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Who => "Who",
            Self::When => "When",
            Self::HowMuch => "How much",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    /// Which of the design's abilities it changes.
    pub clause: usize,
    pub question: Question,
    /// The question, and what tells it from the clause's others: "How much (Attack)".
    pub title: String,
    pub choices: Vec<Choice>,
    /// The choice that leaves the program as it is.
    pub current: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    /// All of the card's, once this is chosen.
    pub abilities: Vec<Term>,
}

/// A term of a clause, and what its surroundings allow.
#[derive(Clone, Copy)]
struct Site<'a> {
    term: &'a Term,
    card_type: CardType,
    is_clause: bool,
    /// It is done as the card is played, so the player can aim it.
    is_aimed: bool,
}

/// Terms that could stand in a site's place, each with its label. The site's own is among them.
struct Offer {
    question: Question,
    /// What it is about.
    topic: String,
    terms: Vec<(String, Term)>,
}

/// Every clause's menus, in the clauses' order. Python cannot be printed back, so it has none.
pub fn menus(design: &Design) -> Vec<Menu> {
    let is_python = |term: &Term| matches!(term.head, Head::Function(_));
    if design.terms().any(is_python) || design.terms().nth(MOST_TERMS).is_some() {
        return Vec::new();
    }
    (0..design.abilities.len()).flat_map(|clause| of_clause(design, clause)).collect()
}

fn of_clause(design: &Design, clause: usize) -> Vec<Menu> {
    let term = &design.abilities[clause];
    let site = Site { term, card_type: design.card_type, is_clause: true, is_aimed: true };
    let mut offers = offers(site);
    offers.retain(|offer| offer.terms.len() > 1);
    offers.sort_by_key(|offer| offer.question);
    let menu = |(place, offer): (usize, &Offer)| {
        let is_twin =
            |other: &&Offer| other.question == offer.question && other.topic == offer.topic;
        let is_alone = offers.iter().filter(|other| other.question == offer.question).count() == 1;
        let (question, topic) = (offer.question, &offer.topic);
        let title = match offers[..place].iter().filter(is_twin).count() {
            _ if is_alone => question.to_string(),
            0 => format!("{question} ({topic})"),
            before => format!("{question} ({topic} {})", before + 1),
        };
        let choice = |(label, other): &(String, Term)| {
            let mut abilities = design.abilities.clone();
            abilities[clause] = other.clone();
            Choice { label: label.clone(), abilities }
        };
        let current =
            offer.terms.iter().position(|(_, other)| other.to_string() == term.to_string())?;
        let mut choices: Vec<_> = offer.terms.iter().map(choice).collect();
        choices[current].abilities.clone_from(&design.abilities);
        Some(Menu { clause, question, title, choices, current })
    };
    offers.iter().enumerate().filter_map(menu).collect()
}

/// The offers for a term and for all beneath it, each as a change of this term.
fn offers(site: Site) -> Vec<Offer> {
    let mut found = Vec::new();
    found.extend(when::offers(site));
    found.extend(who::offers(site));
    found.extend(how_much(site));
    let is_aimed = site.is_aimed && when::is_on_play(site.term);
    for (place, term) in site.term.arguments().iter().enumerate() {
        for mut offer in offers(Site { term, is_aimed, is_clause: false, ..site }) {
            let put_back =
                |(label, term)| Some((label, spliced(site.term, place..place + 1, Some(term))?));
            offer.terms = offer.terms.into_iter().filter_map(put_back).collect();
            found.push(offer);
        }
    }
    found
}

impl Offer {
    /// `own` comes first unless it is among `others`. Of those that read alike, one stays.
    fn new(
        question: Question,
        topic: &str,
        own: (String, Term),
        others: impl IntoIterator<Item = (String, Term)>,
    ) -> Self {
        let mut terms: Vec<(String, Term)> = Vec::new();
        for (label, term) in others {
            if !terms.iter().any(|(other, _)| *other == label) {
                terms.push((label, term));
            }
        }
        match terms.iter().position(|(label, _)| *label == own.0) {
            Some(place) => terms[place] = own,
            None => terms.insert(0, own),
        }
        Self { question, topic: topic.to_owned(), terms }
    }
}

impl Site<'_> {
    /// A term in the read-back's words.
    fn label(self, term: &Term) -> String {
        let mut speaker = Speaker::new(self.card_type);
        speaker.term(term);
        speaker.put(" ");
        speaker.draft.contract();
        speaker.draft.finish(false)
    }

    fn parameters(self) -> impl Iterator<Item = &'static Parameter> {
        self.term.word().into_iter().flat_map(|word| &word.parameters)
    }

    /// The term with another argument, or none, for a parameter that takes one.
    fn with(self, parameter: &Parameter, argument: Option<Term>) -> Option<Term> {
        let before = self.parameters().take_while(|other| other.name != parameter.name);
        let start: usize = before.map(|other| self.term.all(other.name).len()).sum();
        let wanted = argument.is_some();
        let term =
            spliced(self.term, start..start + self.term.all(parameter.name).len(), argument)?;
        // Arguments go by kind, so it may have gone to another parameter.
        (term.get(parameter.name).is_some() == wanted).then_some(term)
    }
}

fn spliced(term: &Term, places: std::ops::Range<usize>, argument: Option<Term>) -> Option<Term> {
    let mut arguments = term.arguments().to_vec();
    arguments.splice(places, argument);
    Term::call(term.word()?, arguments).ok()
}

/// A menu for each number that is written, and for an action's count that is left at one.
fn how_much(site: Site) -> Vec<Offer> {
    let offer = |parameter: &'static Parameter| {
        let is_count = parameter.name == "count" && site.term.get("cards").is_some_and(is_new);
        let own = match site.term.all(parameter.name) {
            [] if is_count => 1,
            [amount] => amount.number()?,
            _ => return None,
        };
        let mut numbers: Vec<i64> = match parameter.name {
            "percent" => vec![10, 20, 25, 33, 50, 75, 90],
            "attack" | "cost" | "bound" => (0..=10).collect(),
            "count" | "turns" | "times" => (1..=7).collect(),
            _ => (1..=10).chain([12, 15, 20]).collect(),
        };
        numbers.push(own);
        numbers.sort_unstable();
        let with =
            |number: i64| Some((number.to_string(), site.with(parameter, Some(number.into()))?));
        let topic = match parameter.name {
            "attack" => "Attack".to_owned(),
            "health" => "Health".to_owned(),
            "cost" => "Cost".to_owned(),
            "amount" | "count" => topic(site.term),
            "bound" => "condition".to_owned(),
            name => name.to_owned(),
        };
        let own = (own.to_string(), site.term.clone());
        Some(Offer::new(Question::HowMuch, &topic, own, numbers.into_iter().filter_map(with)))
    };
    site.parameters().filter_map(offer).collect()
}

/// A word's name as plain words: `TakeControl` is "take control".
fn topic(term: &Term) -> String {
    let spaced = |letter: char| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
    };
    term.name().chars().flat_map(spaced).collect::<String>().trim().to_owned()
}

/// Terms as a list of arguments is written. Only for our own constants.
fn terms(source: &str) -> Vec<Term> {
    let holder = rules::parse(&format!("Draw(1, {source})")).unwrap_or_default();
    holder.first().map(|holder| holder.all("filters").to_vec()).unwrap_or_default()
}
