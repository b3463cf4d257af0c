//! Learns what the words of a target's phrase mean, and makes new phrases of them.

use std::collections::{BTreeMap, BTreeSet};

use grammar::{Form, Node};

use super::dice::{Dice, Pool};
use super::piece::Piece;
use super::words::{Phrase, TARGET, agree, is_tribe, phrases, takes_sides, words};
use crate::syntax::{argument, is_a, mentions};

/// Whom a phrase points at: the classes of its selector and of that selector's arguments.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Aim {
    pub selector: String,
    pub players: String,
    pub picker: String,
}

impl Aim {
    pub fn of(selector: &Node) -> Self {
        let class = |keyword, default: &str| {
            argument(selector, keyword).map_or(default, |value| &value.word).to_owned()
        };
        Self {
            selector: selector.word.clone(),
            players: class("players", "FriendlyPlayer"),
            picker: class("picker", "AllPicker"),
        }
    }

    pub fn is_chosen(&self) -> bool {
        self.picker == "UserPicker"
    }

    pub fn has_heroes(&self) -> bool {
        ["HeroSelector", "CharacterSelector"].contains(&self.selector.as_str())
    }

    pub fn has_minions(&self) -> bool {
        self.selector != "HeroSelector"
    }

    pub fn selector(&self, condition: Option<Node>) -> Node {
        let unless = |keyword, class: &str, default| {
            (class != default).then(|| Node::keyword(keyword, Node::call(class, Vec::new())))
        };
        let arguments = [
            condition.map(|condition| Node::keyword("condition", condition)),
            unless("players", &self.players, "FriendlyPlayer"),
            unless("picker", &self.picker, "AllPicker"),
        ];
        Node::call(&self.selector, arguments.into_iter().flatten().collect())
    }
}

pub(super) struct Target {
    pub text: String,
    pub aim: Aim,
    pub is_plural: bool,
    /// The code of its modifier.
    pub test: Option<Node>,
}

impl Target {
    pub fn pronoun(&self) -> &'static str {
        if self.is_plural { "them" } else { "it" }
    }
}

/// A decision list: the first of these words that a phrase has decides.
struct Rules(Vec<(String, String)>);

impl Rules {
    /// Takes the word that best predicts the meaning, sets its phrases aside, and goes on.
    /// A word that is left over decides only where no other does.
    fn learn(all: Vec<(&[String], &str)>) -> Self {
        let mut rules: Vec<(String, String)> = Vec::new();
        let mut examples = all.clone();
        loop {
            if examples.is_empty() {
                examples.clone_from(&all);
            }
            let mut hits = BTreeMap::<(&String, &str), u32>::new();
            for (words, meaning) in &examples {
                for word in
                    words.iter().filter(|word| rules.iter().all(|(known, _)| known != *word))
                {
                    *hits.entry((word, meaning)).or_default() += 1;
                }
            }
            let purity = |((word, _), hits): &((&String, &str), u32)| {
                let seen = examples.iter().filter(|(words, _)| words.contains(word)).count();
                f64::from(*hits) / (seen as f64 + 0.5)
            };
            let best = hits.into_iter().max_by(|a, b| purity(a).total_cmp(&purity(b)));
            let Some(((word, meaning), _)) = best else { return Self(rules) };
            rules.push((word.clone(), meaning.to_owned()));
            examples.retain(|(words, _)| !words.contains(word));
        }
    }

    fn apply(&self, words: &[String]) -> Option<String> {
        self.0.iter().find(|(word, _)| words.contains(word)).map(|(_, meaning)| meaning.clone())
    }
}

/// A determiner with its adjectives.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Scope {
    words: Vec<String>,
    is_plural: bool,
}

pub(super) struct Targets {
    selectors: Rules,
    players: Rules,
    pickers: Rules,
    scopes: Pool<Scope>,
    /// Phrases that do not come apart, such as "your hero", with their selectors.
    fixed: Pool<Piece>,
}

/// The selector's own condition, if it narrows the choice.
pub(super) fn narrowing(selector: &Node) -> Option<&Node> {
    argument(selector, "condition").filter(|condition| condition.form == Form::Call)
}

/// The phrase in `text` that stands for `selector`.
pub(super) fn phrase_for(text: &str, selector: &Node) -> Option<Phrase> {
    let phrase = phrases(text).into_iter().next()?;
    let names_class = match phrase.scope[0].as_str() {
        "this" => selector.word == "SelfSelector",
        _ => selector.word.to_lowercase().starts_with(phrase.noun),
    };
    let picks_one = argument(selector, "picker").is_none_or(|picker| picker.field(0).is_empty());
    let is_narrowed = phrase.modifier.is_some() || phrase.scope[0] == "adjacent";
    (names_class && picks_one && is_narrowed == narrowing(selector).is_some()).then_some(phrase)
}

impl Targets {
    /// `examples` are texts with one selector each.
    pub fn learn(examples: &[(String, Node)]) -> Self {
        let (mut open, mut fixed) = (Vec::new(), Vec::new());
        for (text, selector) in examples {
            let Some(phrase) = phrase_for(text, selector) else { continue };
            let aim = Aim::of(selector);
            if aim.selector == "SelfSelector" || !aim.has_minions() || phrase.scope[0] == "adjacent"
            {
                let text = text[phrase.span.clone()].to_lowercase();
                fixed.push(Piece::new(&text, vec![selector.clone()]));
            } else {
                open.push((vec![phrase.noun.to_owned()], phrase, aim));
            }
        }
        let by_scope = |meaning: fn(&Aim) -> &str| {
            Rules::learn(open.iter().map(|(_, p, aim)| (&p.scope[..], meaning(aim))).collect())
        };
        let by_noun = open.iter().map(|(noun, _, aim)| (&noun[..], aim.selector.as_str()));
        let players = by_scope(|aim| &aim.players);
        let seen =
            open.iter().map(|(_, p, _)| Scope { words: p.scope.clone(), is_plural: p.is_plural });
        Self {
            selectors: Rules::learn(by_noun.collect()),
            pickers: by_scope(|aim| &aim.picker),
            scopes: widen(seen.collect()),
            fixed: Pool::new(fixed),
            players,
        }
    }

    pub fn aim(&self, phrase: &Phrase, text: &str) -> Option<Aim> {
        let text = text[phrase.span.clone()].to_lowercase();
        match self.fixed.members().iter().find(|fixed| fixed.text == text) {
            Some(fixed) => fixed.code.first().filter(|s| narrowing(s).is_none()).map(Aim::of),
            None => self.open_aim(&phrase.scope, phrase.noun),
        }
    }

    fn open_aim(&self, scope: &[String], noun: &str) -> Option<Aim> {
        // "Another" says no more than "a" about whose it is or who picks it.
        let scope: &Vec<String> = &scope.iter().map(|word| word.replace("another", "a")).collect();
        Some(Aim {
            selector: self.selectors.apply(&[noun.to_owned()])?,
            players: self.players.apply(scope)?,
            picker: self.pickers.apply(scope)?,
        })
    }

    /// A target, perhaps narrowed by one of `modifiers`.
    pub fn draw(&self, modifiers: &Pool<Piece>, dice: &mut Dice) -> Option<Target> {
        if dice.chance(0.18) {
            let Piece { text, code, .. } = self.fixed.pick(dice)?;
            let (aim, test) = (Aim::of(code.first()?), narrowing(code.first()?).cloned());
            return Some(Target { is_plural: text.ends_with('s'), text: text.clone(), aim, test });
        }
        let Scope { words, is_plural } = self.scopes.pick(dice)?;
        let noun = if dice.chance(0.2) { "character" } else { "minion" };
        let aim = self.open_aim(words, noun)?;
        // A hero is only ever narrowed by its wounds.
        let modifier = match dice.chance(0.35) {
            true if aim.has_heroes() => dice.draw_if(modifiers, suits_heroes),
            true => dice.draw(modifiers),
            false => None,
        };
        let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
        let ends_with_side = words.len() > 1 && words.last().is_some_and(|word| takes_sides(word));
        let head = match (noun, words.last()) {
            ("character", Some(&"enemy")) if dice.chance(0.7) => words.pop()?,
            _ => noun,
        };
        let pattern = modifier.as_ref().map_or(TARGET, |modifier| &modifier.text);
        let mut head = inflect(pattern, head, *is_plural);
        // Both "a damaged enemy minion" and "an enemy damaged minion" occur.
        if ends_with_side
            && head.ends_with(if *is_plural { "s" } else { noun })
            && let Some(before) = pattern.strip_suffix(TARGET).filter(|_| words.len() > 1)
            && dice.chance(0.8)
        {
            head = format!("{before}{} {}", words.pop()?, &head[before.len()..]);
        }
        let text = agree(&format!("{} {head}", words.join(" ")));
        Some(Target {
            text,
            aim,
            is_plural: *is_plural,
            test: modifier.and_then(|mut m| m.code.pop()),
        })
    }
}

fn suits_heroes(modifier: &Piece) -> bool {
    modifier.mentions("IsDamaged") || modifier.mentions("calculate_max_health")
}

/// A modifier around its noun. A tribe has none.
pub(super) fn inflect(modifier: &str, noun: &str, is_plural: bool) -> String {
    let plural = |word: &str| match word.strip_suffix('y') {
        _ if !is_plural => word.to_owned(),
        Some(stem) => format!("{stem}ies"),
        None => format!("{word}s"),
    };
    if modifier.contains(TARGET) {
        modifier.replace(TARGET, &plural(noun))
    } else {
        plural(modifier)
    }
}

/// The scopes that were seen, and more rarely those that lack an adjective or name the other side.
fn widen(seen: Vec<Scope>) -> Pool<Scope> {
    let adjectives: BTreeSet<&String> = seen.iter().flat_map(|scope| &scope.words[1..]).collect();

    let sides: Vec<&String> = adjectives.into_iter().filter(|word| takes_sides(word)).collect();
    let mut groups = BTreeMap::<Scope, Vec<Scope>>::new();
    for scope in &seen {
        groups.entry(scope.clone()).or_default().push(scope.clone());
    }
    for _ in 0..2 {
        for scope in groups.keys().cloned().collect::<Vec<_>>() {
            for at in 1..scope.words.len() {
                let others = sides.iter().filter(|_| sides.contains(&&scope.words[at]));
                for other in others.map(|side| Some((*side).clone())).chain([None]) {
                    let mut new = scope.clone();
                    new.words.splice(at..=at, other);
                    groups.entry(new.clone()).or_insert_with(|| vec![new]);
                }
            }
        }
    }
    Pool::of_groups(groups.into_values(), 0.6)
}

/// The modifier of a piece that has just one, with the one condition that can be its meaning.
pub(super) fn modifier(piece: &Piece) -> Option<Piece> {
    let minions = phrases(&piece.text).into_iter().filter(|phrase| phrase.noun == "minion");
    let mut found = minions.filter_map(|phrase| phrase.modifier);
    let holds = |node: &&Node| node.word == "MinionSelector" || is_a(node, "Event");
    let mut conditions: Vec<&Node> = piece.nodes().filter(holds).filter_map(narrowing).collect();
    let queries = piece.nodes().filter_map(|node| argument(node, "conditions"));
    conditions.extend(queries.flat_map(|list| list.field(0)).filter(|c| c.word != "IsMinion"));
    conditions.dedup();
    let ([condition], Some(text), None) = (&conditions[..], found.next(), found.next()) else {
        return None;
    };
    let code = vec![(*condition).clone()];
    let is_about_others = condition.descendants().any(|node| is_a(node, "Selector"));
    let names_tribe = words(&text).iter().any(|word| is_tribe(word));
    (!is_about_others && names_tribe == mentions(&code, "IsType")).then(|| Piece::new(&text, code))
}
