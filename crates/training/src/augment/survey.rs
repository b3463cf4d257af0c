//! Takes the train split's declarative cards apart.

use card::{Card, Kind};
use grammar::{Form, Node};

use super::actions::{Action, Usage};
use super::numbers::marked;
use super::piece::Piece;
use super::split::Splitter;
use super::targets::{Aim, modifier, phrase_for};
use super::words::{
    DASH, OR, TARGET, first_word, opening, phrases, points_back, without, without_pronoun,
};
use super::{grants, triggers};
use crate::syntax::{argument, is_a, items, name, replace, set_argument};

/// The parts of one style of code: declarative tags, or a spell's statements.
#[derive(Default)]
pub(super) struct Parts {
    /// Clauses that are whole, such as "Draw a card".
    pub steps: Vec<Piece>,
    pub actions: Vec<Action>,
    pub grants: Vec<Piece>,
    /// What follows "if".
    pub conditions: Vec<Piece>,
    /// What narrows a target.
    pub modifiers: Vec<Piece>,
    pub usage: Usage,
}

#[derive(Default)]
pub(super) struct Survey {
    pub parts: Parts,
    pub triggers: Vec<Piece>,
    /// Whole effects of minions, and of weapons.
    pub abilities: [Vec<Piece>; 2],
    /// Steps that only a weapon can take.
    pub weapon_steps: Vec<Piece>,
    /// Such as "◇ have □".
    pub auras: Vec<Piece>,
    /// Texts with the one selector that they describe.
    pub selectors: Vec<(String, Node)>,
}

impl Survey {
    pub fn read(&mut self, card: &Card, whole: Piece, splitter: &Splitter) {
        for tag in whole.nodes().filter(|node| is_a(node, "ActionTag") && node.word != "Choice") {
            if let [actions, selector, ..] = tag.field(0) {
                self.parts.usage.note("", items(actions), &Aim::of(selector));
            }
        }
        let ability = splitter.peel(whole);
        if let Some((trigger, action)) = triggers::split(&ability) {
            self.read_triggered(card, trigger, action, splitter);
        }
        for option in choice_options(&ability, splitter).into_iter().flatten() {
            self.read_clause(card, option);
        }
        if let Some((_, text)) = ability.text.split_once(" while ") {
            let tags = ability.nodes().filter(|node| is_a(node, "Tag"));
            let test = tags.filter_map(|tag| argument(tag, "condition")).next();
            self.add_condition(card, text, test);
        }
        let mut ability = marked(ability, card);
        self.parts.modifiers.extend(modifier(&ability));
        self.parts.grants.extend(grants::from_tags(&mut ability).into_iter().flatten());
        self.read_aura(&ability);
        if ability.is_faithful() {
            self.abilities[usize::from(card.kind == Kind::Weapon)].push(ability);
        }
    }

    fn add_condition(&mut self, card: &Card, text: &str, test: Option<&Node>) {
        let piece = test.map(|test| marked(Piece::new(text, vec![test.clone()]), card));
        self.parts.conditions.extend(piece);
    }

    fn read_triggered(
        &mut self,
        card: &Card,
        trigger: Piece,
        mut action: Piece,
        splitter: &Splitter,
    ) {
        let test = action.code.first().and_then(|tag| argument(tag, "condition")).cloned();
        if test.is_some() && first_word(&action.text) == "if" {
            let Some((when, what)) = opening(&action.text) else { return };
            self.add_condition(card, &when["if ".len()..], test.as_ref());
            action.text = what.to_owned();
            set_argument(&mut action.code[0], "condition", None);
        } else if test.is_some() && !action.text.contains('%') {
            // The condition belongs to the trigger's words.
            return;
        }
        // "If you control a Secret at the end of your turn".
        if first_word(&trigger.text) == "if"
            && let Some((when, _)) = trigger.text["if ".len()..].split_once(" at ")
        {
            let test = triggers::event(&trigger).and_then(|event| argument(event, "condition"));
            self.add_condition(card, when, test);
        }
        self.triggers.push(marked(trigger, card));
        for clause in splitter.clauses(action) {
            self.read_clause(card, clause);
        }
    }

    fn read_clause(&mut self, card: &Card, clause: Piece) {
        let mut clause = marked(clause, card);
        // A closing "if" is tested by the event, which the clause has lost.
        if !clause.is_faithful() || clause.text.contains(" if ") {
            return;
        }
        self.parts.modifiers.extend(modifier(&clause));
        self.parts.grants.extend(grants::from_tags(&mut clause).into_iter().flatten());
        if let [tag] = &clause.code[..]
            && let [actions, selector] = tag.field(0)
        {
            let phrase = phrase_for(&clause.text, selector);
            let is_pronoun = ["SelfSelector", "TargetSelector"].contains(&selector.word.as_str())
                && phrases(&clause.text).is_empty();
            let frame = match &phrase {
                Some(phrase) => Some(without(&clause.text, phrase)),
                None => without_pronoun(&clause.text).filter(|_| is_pronoun),
            };
            if let Some(text) = frame {
                let (frame, aim) = (Piece::new(&text, items(actions).to_vec()), Aim::of(selector));
                self.selectors.push((clause.text.clone(), selector.clone()));
                self.parts.usage.note(&text, &[], &aim);
                let is_intricate = points_back(&text) && text.contains(" and ");
                self.parts.actions.push(Action { frame, aim, is_intricate });
                return;
            }
            if selector.word == "MinionSelector" && phrases(&clause.text).is_empty() {
                return;
            }
        }
        if points_back(&clause.text) || clause.mentions("TargetSelector") {
            return;
        }
        self.parts.steps.extend(single_stats(&clause).into_iter().flatten());
        match card.kind {
            Kind::Weapon if clause.mentions("SelfSelector") => {}
            Kind::Weapon if clause.mentions("WeaponSelector") => self.weapon_steps.push(clause),
            _ => self.parts.steps.push(clause),
        }
    }

    fn read_aura(&mut self, ability: &Piece) -> Option<()> {
        let [keyword] = &ability.code[..] else { return None };
        let [aura] = items(keyword.child(0).filter(|_| keyword.is(Form::Keyword, "auras"))?) else {
            return None;
        };
        let [_, selector] = aura.field(0) else { return None };
        let phrase = phrase_for(&ability.text, selector).filter(|phrase| phrase.span.start == 0)?;
        let mut frame = Piece { text: without(&ability.text, &phrase), ..ability.clone() };
        replace(&mut frame.code, selector, &name(TARGET));
        self.selectors.push((ability.text.clone(), selector.clone()));
        self.auras.push(frame);
        Some(())
    }
}

/// "Give your weapon +1/+1" with two actions makes two clauses, each named after its action's
/// last word: "Give your weapon +1 Attack".
fn single_stats(clause: &Piece) -> Option<Vec<Piece>> {
    let (front, pair) = clause.text.rsplit_once(' ')?;
    let ([tag], Some(stats)) = (&clause.code[..], pair.split_once('/')) else { return None };
    let [actions, selector] = tag.field(0) else { return None };
    let [first, second] = items(actions) else { return None };
    let single = |(amount, action): (&str, &Node)| {
        let stat = &action.word[action.word.rfind(char::is_uppercase)?..];
        let tag = Node::call(&tag.word, vec![action.clone(), selector.clone()]);
        Some(Piece::new(&format!("{front} {amount} {stat}"), vec![tag]))
    };
    [(stats.0, first), (stats.1, second)].into_iter().map(single).collect()
}

/// A minion's options that are whole clauses, with `ActionTag`s as their code.
fn choice_options(ability: &Piece, splitter: &Splitter) -> Option<Vec<Piece>> {
    let (first, second) = ability.text.split_once(DASH)?.1.split_once(OR)?;
    let choices = ability.nodes().filter(|node| node.is(Form::Call, "Choice"));
    let tag = |choice: &Node| Some(Node::call("ActionTag", choice.field(0).get(1..)?.into()));
    let mut tags: Vec<Node> = choices.filter_map(tag).collect();
    if splitter.cut(first, second, &tags)?.1 {
        tags.reverse();
    }
    let options =
        [first, second].into_iter().zip(tags).map(|(text, tag)| Piece::new(text, vec![tag]));
    let options: Vec<Piece> = options.collect();
    options.iter().all(|option| splitter.is_command(&option.text)).then_some(options)
}
