//! How a spell gets at its targets: by `target_func`, a loop, a random choice or a hero's name.

use std::collections::BTreeMap;

use grammar::{Form, Node};

use super::piece::Piece;
use super::targets::{Aim, Target};
use super::words::TARGET;
use crate::syntax::{branch, conjunction, conjuncts, mentions, method, name, path, replace, walk};

/// A spell's clause, taken apart.
pub(super) struct Cut {
    /// The code around the action, with `◇(victim)` wherever the action is done.
    pub reach: Piece,
    /// The statements on `◇`.
    pub action: Piece,
    /// What narrows the victims, as a test of `◇`.
    pub test: Option<Node>,
    /// A `filter_func` whose own test is `◇`.
    pub filter: Option<Node>,
}

fn done_to(victim: Node) -> Node {
    Node::call(TARGET, vec![victim])
}

/// The object that a statement calls a method of or assigns to, then that object's owner, and so on.
pub(super) fn receivers(statement: &Node) -> impl Iterator<Item = &Node> {
    let first =
        statement.child(0).filter(|_| matches!(statement.form, Form::Method | Form::Assign));
    std::iter::successors(first, |node| node.child(0).filter(|_| node.form == Form::Attribute))
}

/// Cuts a clause whose target the player chooses.
pub(super) fn cut_chosen(clause: &Piece) -> Option<Cut> {
    let mut action = clause.clone();
    replace(&mut action.code, &path("self.target"), &name(TARGET));
    let mut take = |word| action.header.extract_if(.., |node| node.word == word).next();
    let (finder, mut filter) = (take("target_func"), take("filter_func"));
    let mut test = None;
    if let Some(keyword) = &mut filter {
        let body = keyword.fields.first_mut()?.first_mut()?.fields.get_mut(1)?;
        let mut tests = conjuncts(body.first()?);
        test = Some(std::mem::replace(tests.first_mut()?, name(TARGET)));
        replace(test.as_mut_slice(), &name("target"), &name(TARGET));
        *body = vec![conjunction(tests)?];
    }
    let reach = Piece {
        header: Vec::from_iter(finder),
        ..Piece::new("", vec![done_to(path("self.target"))])
    };
    Some(Cut { reach, action, test, filter })
}

/// Cuts a clause that finds its own targets, if it does the same to them all.
pub(super) fn cut_found(clause: &Piece) -> Option<Cut> {
    let mut cutter = Cutter::default();
    let code = cutter.hollow(&clause.code);
    cutter.actions.dedup();
    let [action] = &cutter.actions[..] else { return None };
    let reach = Piece { code, needs: clause.needs.clone(), ..Piece::default() };
    Some(Cut {
        reach,
        action: Piece::new(&clause.text, action.clone()),
        test: cutter.test,
        filter: None,
    })
}

#[derive(Default)]
struct Cutter {
    victims: Vec<Node>,
    actions: Vec<Vec<Node>>,
    test: Option<Node>,
}

impl Cutter {
    fn hollow(&mut self, block: &[Node]) -> Vec<Node> {
        let mut kept = Vec::new();
        for statement in block {
            let is_victim = |node: &&Node| node.word == "hero" || self.victims.contains(node);
            let mut copy = [statement.clone()];
            let Some(victim) = receivers(statement).find(is_victim) else {
                let [mut copy] = copy;
                self.enter(&mut copy);
                kept.push(copy);
                continue;
            };
            replace(&mut copy, victim, &name(TARGET));
            if kept.last() != Some(&done_to(victim.clone())) {
                kept.push(done_to(victim.clone()));
                self.actions.push(Vec::new());
            }
            if let Some(action) = self.actions.last_mut() {
                action.extend(copy);
            }
        }
        kept
    }

    fn enter(&mut self, statement: &mut Node) {
        match (statement.form, &mut statement.fields[..]) {
            (Form::Assign, [targets, value]) if mentions(value, "random_choice") => {
                self.victims.extend_from_slice(targets);
            }
            (Form::If, [_, then, _]) => *then = self.hollow(then),
            (Form::For, [each, over, body]) => {
                self.victims.extend_from_slice(each);
                // Some actions change the list.
                if over.iter().all(|list| list.word == "minions" && list.form == Form::Attribute) {
                    *over = vec![method(name("copy"), "copy", over.clone())];
                }
                if let ([victim], [only]) = (&each[..], &body[..])
                    && only.form == Form::If
                {
                    self.test = only.child(0).cloned();
                    replace(self.test.as_mut_slice(), victim, &name(TARGET));
                    *body = only.field(1).to_vec();
                }
                *body = self.hollow(body);
            }
            _ => {}
        }
    }
}

/// The usual way to reach each aim.
pub(super) struct Reaches {
    ways: BTreeMap<Aim, Piece>,
    filter: Option<Node>,
}

impl Reaches {
    pub fn learn<'a>(cuts: impl Iterator<Item = (&'a Aim, &'a Cut)> + Clone) -> Self {
        let mut seen = BTreeMap::<&Aim, Vec<&Piece>>::new();
        for (aim, Cut { reach, test, .. }) in cuts.clone() {
            let is_sound = if aim.is_chosen() {
                !reach.header.is_empty()
            } else {
                reach.mentions("hero") == aim.has_heroes()
                    && reach.mentions("random_choice") == (aim.picker == "RandomPicker")
                    && !reach.mentions("range")
            };
            if is_sound && test.is_none() {
                seen.entry(aim).or_default().push(reach);
            }
        }
        // A way that is common wins, and among the rare ones the shortest.
        let usual = |(aim, ways): (&Aim, Vec<&Piece>)| {
            let rank = |way: &&&Piece| {
                let uses = ways.iter().filter(|other| other == way).count();
                (std::cmp::Reverse(uses / 3), way.nodes().count() + walk(&way.needs).count())
            };
            Some((aim.clone(), (*ways.iter().min_by_key(rank)?).clone()))
        };
        let filters = cuts.filter_map(|(_, cut)| cut.filter.clone());
        Self {
            ways: seen.into_iter().filter_map(usual).collect(),
            filter: filters.max_by_key(|filter| filter.descendants().count()),
        }
    }

    pub fn is_usual(&self, aim: &Aim, cut: &Cut) -> bool {
        self.ways.get(aim).is_some_and(|way| way.code == cut.reach.code)
    }

    pub fn can_reach(&self, target: &Target) -> bool {
        self.ways.contains_key(&target.aim)
            && (target.test.is_none() || target.aim.picker != "RandomPicker")
    }

    /// The clause that does an action to a target.
    pub fn join(&self, target: &Target, mut action: Piece) -> Option<Piece> {
        let mut clause = self.ways.get(&target.aim)?.clone();
        let mut code = std::mem::take(&mut action.code);
        match &target.test {
            Some(test) if target.aim.is_chosen() => {
                let (mut test, mut filter) = ([test.clone()], [self.filter.clone()?]);
                replace(&mut test, &name(TARGET), &name("target"));
                replace(&mut filter, &name(TARGET), &test[0]);
                clause.header.extend(filter);
            }
            Some(test) => code = vec![branch(test.clone(), code, Vec::new())],
            None => {}
        }
        expand(&mut clause.code, &code);
        clause.then("", action)
    }
}

fn expand(block: &mut Vec<Node>, action: &[Node]) {
    for mut statement in std::mem::take(block) {
        if let Some(victim) = statement.child(0).filter(|_| statement.is(Form::Call, TARGET)) {
            let mut done = action.to_vec();
            replace(&mut done, &name(TARGET), victim);
            block.append(&mut done);
        } else {
            if matches!(statement.form, Form::For | Form::If) {
                statement.fields.iter_mut().for_each(|inner| expand(inner, action));
            }
            block.push(statement);
        }
    }
}
