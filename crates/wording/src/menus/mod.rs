//! Menus that change who, when and how much in a clause. The language's tables fill them.

mod offer;
mod when;
mod who;

use rules::{Design, Head, Parameter, Term};

pub use self::offer::Question;
use self::offer::{Offer, Site, spliced, topic};
use crate::terms::is_new;

/// A program with more terms has no menus, as each choice holds a copy of it.
const MOST_TERMS: usize = 200;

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
