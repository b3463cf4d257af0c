//! The clauses, heads and actions of the corpus in their own words, and new cards made of them.

use std::collections::{BTreeMap, HashSet};

use card::Kind as CardType;
use evaluation::real::wording;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rules::{Kind, Term};

use super::Pair;
use super::cutting::{Cutter, Head, Piece};
use super::pair::{all, capitalised, has, places};

const TRIES: usize = 30;
const LONGEST_TEXT: usize = 190;
/// An action's words stand alone if so many others start with the same word...
const LEAST_STARTS: usize = 3;
/// ...and it is none of these.
const GOING_ON: &str = "and then also or otherwise do instead repeat a an the to 0 your";
/// These mean something only in their own card.
const BOUND: &str = "subject other_party target Counter Prevent Redirect Again Instead";
const CAPITAL_VERBS: [&str; 6] = ["Discover", "Freeze", "Silence", "Dredge", "Adapt", "Recruit"];

/// Actions, in words that can stand after any head.
pub(super) struct Body {
    pub piece: Piece,
    /// The type of its card, if it speaks of `this`.
    only: Option<CardType>,
    /// Whether it needs something before it to be `it`.
    follows: bool,
    /// Whether the player aims it, if its words mean something else where that differs.
    aimed: Option<bool>,
}

#[derive(Default)]
struct OfType {
    keywords: Vec<Piece>,
    /// Whole cards, and clauses that can stand first.
    clauses: Vec<Piece>,
    heads: Vec<Head>,
}

#[derive(Default)]
pub(super) struct Parts {
    by_type: BTreeMap<CardType, OfType>,
    pub bodies: Vec<Body>,
    conditions: Vec<Head>,
    /// Each card's type, to draw from.
    types: Vec<CardType>,
}

impl Parts {
    pub fn new(pairs: &[&Pair]) -> Self {
        let (cutter, mut parts) = (Cutter::new(pairs), Self::default());
        let is_nameless = |pair: &&&Pair| places(&pair.card.text, &pair.card.name).next().is_none();
        for pair in pairs.iter().filter(|pair| !pair.abilities.is_empty()).filter(is_nameless) {
            parts.add(pair, &cutter);
        }

        let mut seen = HashSet::new();
        parts.bodies.retain(|body| seen.insert((wording(&body.piece.text), body.only, body.aimed)));
        let mut starts = BTreeMap::<String, usize>::new();
        parts.bodies.iter().for_each(|b| *starts.entry(first_word(&b.piece)).or_default() += 1);
        parts.bodies.retain(|body| {
            let word = first_word(&body.piece);
            starts[&word] >= LEAST_STARTS && GOING_ON.split(' ').all(|other| other != word)
        });
        // A head that is common stays commoner, but by its square root.
        let thinned = |heads: &mut Vec<Head>| {
            let mut counts = BTreeMap::<String, usize>::new();
            heads.retain(|head| {
                let count = counts.entry(wording(&head.text)).or_default();
                *count += 1;
                count.isqrt().pow(2) == *count
            });
        };
        parts.by_type.values_mut().for_each(|of_type| thinned(&mut of_type.heads));
        thinned(&mut parts.conditions);
        parts
    }

    fn add(&mut self, pair: &Pair, cutter: &Cutter) {
        let kind = pair.card.kind;
        self.types.push(kind);
        let clauses = cutter.clauses(pair);
        let (mut effects, of_type) = (Vec::new(), self.by_type.entry(kind).or_default());
        if clauses.len() > 1 {
            of_type
                .clauses
                .push(Piece { text: pair.card.text.clone(), terms: pair.abilities.clone() });
        }
        for (index, clause) in clauses.into_iter().enumerate() {
            let is_dependent = index > 0 && has(&clause.terms, "Instead it Again that_much");
            if is_keyword(&clause.terms) {
                of_type.keywords.push(clause);
                continue;
            } else if clause.terms.iter().all(is_plain_action) {
                effects.push(clause.clone());
            } else if let Some((head, body)) = cutter.behead(&clause) {
                of_type.heads.push(head);
                effects.push(body);
            }
            let is_own = !has(&clause.terms, "Instead") && !is_plain_action(&clause.terms[0]);
            if !is_dependent || (is_own && clause.terms[0].fits(Kind::Ability)) {
                of_type.clauses.push(clause);
            }
        }
        for effect in effects {
            self.add_effect(effect, kind, cutter);
        }
    }

    /// Keeps some actions whole, and then each of their parts.
    fn add_effect(&mut self, effect: Piece, kind: CardType, cutter: &Cutter) {
        self.bodies.extend(body(&effect, kind));
        let pieces = cutter.split(effect.clone(), &[". ", "! ", ".\" ", ", then ", " and "]);
        if pieces.len() > 1 {
            // "Silence and destroy a minion" has no first half.
            let is_whole = |p: &Piece| p.text.contains(' ') || p.terms[0].arguments().is_empty();
            pieces.into_iter().filter(is_whole).for_each(|p| self.add_effect(p, kind, cutter));
        } else if let Some((head, body)) =
            cutter.behead(&effect).filter(|(h, _)| h.word.name == "If")
        {
            let is_bound = has(&head.arguments, BOUND) || has(&head.arguments, "that_much excess");
            self.conditions.extend((!is_bound).then_some(head));
            self.add_effect(body, kind, cutter);
        }
    }

    /// A card's type, text and abilities. `None` if the parts that were drawn do not go together.
    pub fn draw(&self, rng: &mut Pcg32) -> Option<(CardType, Piece)> {
        let kind = *self.types.choose(rng)?;
        let of_type = self.by_type.get(&kind)?;
        let is_used = matches!(kind, CardType::Spell | CardType::Location | CardType::HeroPower);
        let headed = |rng: &mut Pcg32| {
            let head = of_type.heads.choose(rng)?;
            let aims = head.word.name == "Battlecry" || head.word.kind == Kind::Action;
            let has_it = head.arguments.iter().any(|argument| argument.fits(Kind::Event))
                && !has(&head.arguments, "this my_hero UsesPower GainsArmor Casts");
            let effect = self.effect(kind, aims, has_it, rng)?;
            joined_to(head, effect)
        };
        let mut clauses = vec![match rng.random_range(0..10) {
            0..2 => of_type.clauses.choose(rng)?.clone(),
            2..9 if is_used => self.effect(kind, true, false, rng)?,
            _ => headed(rng)?,
        }];
        if rng.random_bool(0.3) && !has(&clauses[0].terms, "Secret Quest ChooseOne") {
            let is_headed = rng.random_bool(0.5);
            let next = if is_headed { headed(rng)? } else { of_type.clauses.choose(rng)?.clone() };
            // A plain sentence would be read as a part of the clause before it.
            let is_apart = !is_plain_action(&next.terms[0]) && !has(&next.terms, "Secret Quest");
            let is_new = clauses[0].terms.iter().all(|term| term.name() != next.terms[0].name());
            clauses.extend((is_apart && is_new).then_some(next));
        }
        while clauses.len() < 4 && rng.random_bool(if is_used { 0.1 } else { 0.3 }) {
            let Some(keyword) = of_type.keywords.choose(rng) else { break };
            if clauses.iter().all(|clause| !has(&clause.terms, keyword.terms[0].name())) {
                let is_last = has(&keyword.terms, "Overload") || rng.random_bool(0.1);
                clauses.insert(if is_last { clauses.len() } else { 0 }, keyword.clone());
            }
        }

        let stop = *["", "", "", ".", ","].choose(rng)?;
        let mut card = Piece { text: String::new(), terms: Vec::new() };
        for (index, clause) in clauses.iter().enumerate() {
            let text = capitalised(unstopped(&clause.text));
            card.text += &match is_keyword(&clause.terms) {
                true if index + 1 == clauses.len() => text,
                true => format!("{text}{stop} "),
                false => stopped(&text) + " ",
            };
            card.terms.extend(clause.terms.iter().cloned());
        }
        let count = |name| all(&card.terms).filter(|term| term.name() == name).count();
        let is_sound =
            count("Chosen") < 2 && count("Unknown") < 2 && card.text.len() < LONGEST_TEXT;
        is_sound.then_some((kind, card))
    }

    /// One body or two, perhaps with a condition.
    fn effect(&self, kind: CardType, aims: bool, has_it: bool, rng: &mut Pcg32) -> Option<Piece> {
        let body = |has_it: bool, rng: &mut Pcg32| {
            let follows = has_it && rng.random_bool(0.45);
            let fits = |body: &&Body| {
                body.follows == follows
                    && body.only.is_none_or(|only| only == kind)
                    && body.aimed.is_none_or(|aimed| aimed == aims)
            };
            let found = (0..2 * TRIES).find_map(|_| self.bodies.choose(rng).filter(fits));
            found.map(|body| body.piece.clone())
        };
        let conditional = |effect: Piece, has_it: bool, rng: &mut Pcg32| {
            let fits = |head: &&Head| {
                (has_it || !has(&head.arguments, "it"))
                    && (kind == CardType::Minion || !has(&head.arguments, "this"))
            };
            let is_plain = !has(&effect.terms, "If Unknown") && !effect.text.contains(". ");
            match self.conditions.choose(rng).filter(fits).filter(|_| is_plain) {
                Some(head) => joined_to(head, effect),
                None => Some(effect),
            }
        };

        let mut effect = body(has_it, rng)?;
        if rng.random_bool(0.4) && !has(&effect.terms, "If ChooseOne") {
            let touches = "Chosen Random Summon Draw Discover Get";
            let has_it = has(&effect.terms[effect.terms.len() - 1..], touches);
            let mut next = body(has_it, rng)?;
            if rng.random_bool(0.3) {
                next = conditional(next, has_it, rng)?;
            }
            let is_sentence = matches!(first_word(&next).as_str(), "if" | "it" | "they" | "its")
                || !unstopped(&effect.text).ends_with(char::is_alphanumeric)
                || rng.random_bool(0.55);
            let (first, second) = (unstopped(&effect.text), &next.text);
            effect.text = match is_sentence {
                true => format!("{} {}", stopped(first), capitalised(second)),
                false if rng.random_bool(0.8) => format!("{first} and {}", lowered(second)),
                false => format!("{first}, then {}", lowered(second)),
            };
            effect.terms.extend(next.terms);
        }
        if rng.random_bool(0.15) { conditional(effect, has_it, rng) } else { Some(effect) }
    }
}

/// The piece as a body, unless it means something only in its own card.
fn body(piece: &Piece, kind: CardType) -> Option<Body> {
    let says = |words: &str| words.split(' ').any(|w| places(&piece.text, w).next().is_some());
    let (terms, first) = (&piece.terms, &piece.terms[..1]);
    let follows = has(first, "it");
    let hides_pronoun = !follows
        && says("it its them they that those one")
        && !has(first, "Chosen All Random Token New");
    if has(terms, BOUND)
        || has(first, "that_much excess")
        || hides_pronoun
        || says("instead also too")
    {
        return None;
    }
    let is_unaimed = has(terms, "Random") && !says("random") && !has(terms, "in_hand in_deck Died");
    Some(Body {
        piece: Piece { text: unstopped(&piece.text).to_owned(), terms: terms.clone() },
        only: has(terms, "this other").then_some(kind),
        follows,
        aimed: if has(terms, "Chosen") { Some(true) } else { is_unaimed.then_some(false) },
    })
}

fn joined_to(head: &Head, effect: Piece) -> Option<Piece> {
    let term = Term::call(head.word, [head.arguments.clone(), effect.terms].concat()).ok()?;
    let term = if head.is_secret { Term::named("Secret", vec![term]).ok()? } else { term };
    let case = if head.text.ends_with(':') { capitalised } else { lowered };
    Some(Piece { text: format!("{} {}", head.text, case(&effect.text)), terms: vec![term] })
}

fn is_keyword(terms: &[Term]) -> bool {
    let [term] = terms else { return false };
    term.word().is_some_and(|word| {
        matches!(word.name, "Overload" | "SpellDamage")
            || (word.kind == Kind::Keyword && word.english.split(' ').count() < 3)
    })
}

/// Whether it is an action that no keyword leads.
fn is_plain_action(term: &Term) -> bool {
    term.word().is_some_and(|word| word.kind == Kind::Action && !word.english.contains(": {do}"))
}

fn first_word(piece: &Piece) -> String {
    wording(&piece.text).split(' ').next().unwrap_or_default().to_owned()
}

fn unstopped(text: &str) -> &str {
    text.trim_end_matches(['.', ',', ' '])
}

fn stopped(text: &str) -> String {
    let is_stopped = [".\"", ".)", "!", "!)"].iter().any(|end| text.ends_with(end));
    format!("{text}{}", if is_stopped { "" } else { "." })
}

fn lowered(text: &str) -> String {
    if CAPITAL_VERBS.iter().any(|verb| text.starts_with(verb)) {
        return text.to_owned();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
