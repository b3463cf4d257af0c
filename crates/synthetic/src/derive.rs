//! Draws a meaning: a tree of the tables' rules.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

use crate::names::{Flags, Name};
use crate::tables::{Filling, Rule, TABLES};

/// The size of a board and of a hand, which programs spell out.
const LIMITS: [u32; 2] = [7, 10];

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub rule: &'static Rule,
    /// As they stood once its slots were filled.
    pub flags: Flags,
    /// It is an effect of its own, such as a granted deathrattle, so no alias reaches into it.
    pub is_fresh: bool,
    pub slots: Vec<Value>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(u32),
    Node(Node),
}

#[derive(Clone, Default)]
struct State {
    flags: Flags,
    /// Kept distinct, so that each number in the program has one source in the text.
    drawn: Vec<u32>,
    constants: Vec<u32>,
    used: Vec<&'static Rule>,
}

pub(crate) fn card(rng: &mut Pcg32) -> Node {
    let root = TABLES.names.get("card").and_then(|card| State::default().symbol(card, rng));
    root.expect("the tables always allow a card with no text")
}

impl State {
    /// Tries rules in a weighted order until all of one's slots can be filled.
    fn symbol(&mut self, name: Name, rng: &mut Pcg32) -> Option<Node> {
        let spelling = TABLES.names.spellings[usize::from(name)];
        let symbol = TABLES.symbols.get(&name).unwrap_or_else(|| panic!("no table has {spelling}"));
        let mut weights: Vec<f64> = symbol.rules.iter().map(|rule| self.weight(rule)).collect();
        loop {
            let index = pick(&weights, rng)?;
            let rule = &symbol.rules[index];
            let mut next = self.clone();
            next.used.extend(symbol.is_distinct.then_some(rule));
            if let Some(node) = next.rule(rule, rng) {
                if symbol.is_scoped {
                    next.restore(!TABLES.names.lasting, self.flags);
                }
                *self = next;
                return Some(node);
            }
            weights[index] = 0.0;
        }
    }

    fn weight(&self, rule: &Rule) -> f64 {
        let is_used = self.used.iter().any(|used| std::ptr::eq(*used, rule));
        let clashes = rule.constants.iter().any(|constant| self.drawn.contains(constant));
        if is_used || clashes || !rule.guard.admits(self.flags) {
            return 0.0;
        }
        let leanings = rule.leanings.iter().filter(|(flag, _)| self.flags & flag != 0);
        rule.weight * leanings.map(|(_, factor)| factor).product::<f64>()
    }

    fn rule(&mut self, rule: &'static Rule, rng: &mut Pcg32) -> Option<Node> {
        self.flags = rule.change.apply(self.flags);
        self.constants.extend(&rule.constants);
        let slots = rule.slots.iter().map(|slot| self.fill(&slot.filling, rng));
        let mut slots: Vec<Value> = slots.collect::<Option<_>>()?;
        share(rule, &mut slots, self.flags);
        Some(Node { rule, flags: self.flags, is_fresh: false, slots })
    }

    fn fill(&mut self, filling: &Filling, rng: &mut Pcg32) -> Option<Value> {
        match *filling {
            Filling::Number(ref range) => self.number(range.clone(), rng).map(Value::Number),
            Filling::Symbol { name, is_fresh, change } => {
                let before = self.flags;
                let dropped = if is_fresh { !TABLES.names.lasting } else { 0 };
                self.flags = change.apply(before & !dropped);
                let node = self.symbol(name, rng)?;
                self.restore(dropped | change.set | change.clear, before);
                Some(Value::Node(Node { is_fresh, ..node }))
            }
        }
    }

    fn restore(&mut self, which: Flags, before: Flags) {
        self.flags = self.flags & !which | before & which;
    }

    /// An unused number of the range, or else the next above it.
    fn number(&mut self, range: RangeInclusive<u32>, rng: &mut Pcg32) -> Option<u32> {
        let is_free =
            |n: &u32| ![&LIMITS[..], &self.drawn, &self.constants].iter().any(|v| v.contains(n));
        let end = *range.end();
        let number = range.filter(is_free).choose(rng).or_else(|| (end..).find(is_free))?;
        self.drawn.push(number);
        Some(number)
    }
}

/// A slot that is mixed in speaks for the whole rule, so it sees the flags of the slots after it.
fn share(rule: &Rule, values: &mut [Value], flags: Flags) {
    for (slot, value) in rule.slots.iter().zip(values) {
        if let (true, Value::Node(node)) = (slot.is_mixed_in, value) {
            node.flags |= flags;
            share(node.rule, &mut node.slots, flags);
        }
    }
}

fn pick(weights: &[f64], rng: &mut Pcg32) -> Option<usize> {
    let mut left = rng.random::<f64>() * weights.iter().sum::<f64>();
    weights.iter().position(|&weight| {
        left -= weight;
        weight > 0.0 && left <= 0.0
    })
}
