//! Reads the tables. They are part of the program, so a fault in one is a panic that any test meets.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::names::{Flags, Guard, Name, Names};
use crate::template::{Alternative, Parser, Piece};

const RULES: [&str; 17] = [
    include_str!("../tables/cards.txt"),
    include_str!("../tables/keywords.txt"),
    include_str!("../tables/abilities.txt"),
    include_str!("../tables/auras.txt"),
    include_str!("../tables/triggers.txt"),
    include_str!("../tables/spells.txt"),
    include_str!("../tables/secrets.txt"),
    include_str!("../tables/effects.txt"),
    include_str!("../tables/verbs.txt"),
    include_str!("../tables/buffs.txt"),
    include_str!("../tables/targets.txt"),
    include_str!("../tables/deeds.txt"),
    include_str!("../tables/supplies.txt"),
    include_str!("../tables/conditions.txt"),
    include_str!("../tables/amounts.txt"),
    include_str!("../tables/tokens.txt"),
    include_str!("../tables/names.txt"),
];
const PHRASES: &str = include_str!("../tables/phrases.txt");
const SYNONYMS: &str = include_str!("../tables/synonyms.txt");

pub(crate) static TABLES: LazyLock<Tables> = LazyLock::new(Tables::read);

#[derive(Default)]
pub(crate) struct Tables {
    pub names: Names,
    pub symbols: HashMap<Name, Symbol>,
    /// The facets that need no rule, by name.
    pub phrases: Vec<Option<Facet>>,
    /// By first word, longest first.
    pub synonyms: HashMap<&'static str, Vec<(&'static str, Vec<Alternative>)>>,
}

#[derive(Debug, Default)]
pub(crate) struct Symbol {
    /// Flags without a capital that are set within it end with it.
    pub is_scoped: bool,
    /// No rule of it is used twice on one card.
    pub is_distinct: bool,
    pub rules: Vec<Rule>,
}

#[derive(Debug, Default)]
pub(crate) struct Rule {
    pub weight: f64,
    pub guard: Guard,
    /// What the weight is multiplied by under a flag.
    pub leanings: Vec<(Flags, f64)>,
    pub change: Guard,
    /// Numbers that its text or code spells out, which no slot may then draw.
    pub constants: Vec<u32>,
    pub slots: Vec<Slot>,
    pub facets: Vec<Facet>,
    /// Code that it adds to a part of the card's class, such as `battlecry`.
    pub parts: Vec<Facet>,
}

#[derive(Debug)]
pub(crate) struct Slot {
    /// Its facets count as the rule's own.
    pub is_mixed_in: bool,
    pub filling: Filling,
}

#[derive(Debug)]
pub(crate) enum Filling {
    Number(RangeInclusive<u32>),
    Symbol { name: Name, is_fresh: bool, change: Guard },
}

/// One way to write a rule: its wording, or a piece of its code.
#[derive(Debug)]
pub(crate) struct Facet {
    pub name: Name,
    pub is_code: bool,
    pub alternatives: Vec<Alternative>,
}

fn lines(table: &'static str) -> Vec<&'static str> {
    table.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

impl Tables {
    fn read() -> Self {
        let mut tables = Self::default();
        for table in RULES {
            for symbol in lines(table).chunk_by(|_, next| !next.starts_with("== ")) {
                tables.add_symbol(symbol);
            }
        }
        let phrases = tables.facets(&lines(PHRASES), &[]);
        for line in lines(SYNONYMS) {
            tables.add_synonyms(line);
        }
        tables.phrases.resize_with(tables.names.spellings.len(), || None);
        for (_, phrase) in phrases {
            let index = usize::from(phrase.name);
            tables.phrases[index] = Some(phrase);
        }
        tables
    }

    fn add_synonyms(&mut self, line: &'static str) {
        let (phrase, rest) = line.split_once(": ").expect("a synonym's line has a colon");
        let mut parser = Parser { rest, is_code: false, slots: &[], names: &mut self.names };
        let entries = self.synonyms.entry(phrase.split(' ').next().unwrap_or(phrase)).or_default();
        entries.push((phrase, parser.alternatives()));
        entries.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
    }

    fn add_symbol(&mut self, lines: &[&'static str]) {
        let heading: Vec<&str> = lines[0].split_whitespace().skip(1).collect();
        let mut blocks = lines.chunk_by(|_, next| !next.starts_with("- "));
        let shared = &blocks.next().unwrap_or_default()[1..];
        let rules = match heading.contains(&"list") {
            true => shared.iter().flat_map(|line| line.split(", ")).map(|w| self.word(w)).collect(),
            false => blocks.map(|block| self.rule(block, shared)).collect(),
        };
        let (is_scoped, is_distinct) = (heading.contains(&"scoped"), heading.contains(&"distinct"));
        // A symbol that is too long for one table may go on in another.
        let symbol = self.symbols.entry(self.names.add(heading[0]));
        let symbol = symbol.or_insert(Symbol { is_scoped, is_distinct, rules: Vec::new() });
        symbol.rules.extend::<Vec<Rule>>(rules);
    }

    /// `Bear` or `Wolf/Wolves`.
    fn word(&mut self, entry: &'static str) -> Rule {
        let (one, many) = match entry.split_once('/') {
            Some((one, many)) => (one, vec![Piece::Proper(many)]),
            None => (entry, vec![Piece::Proper(entry), Piece::Literal("s")]),
        };
        let joined = one.split(' ').map(Piece::Literal).collect();
        let facets = [("say", vec![Piece::Proper(one)]), ("many", many), ("code", joined)];
        let facets = facets.map(|(name, template)| Facet {
            name: self.names.add(name),
            is_code: true,
            alternatives: vec![Alternative { template, ..Alternative::default() }],
        });
        Rule { weight: 1.0, facets: facets.into(), ..Rule::default() }
    }

    fn rule(&mut self, block: &[&'static str], shared: &[&'static str]) -> Rule {
        let mut words = block[0].split_whitespace().skip(1);
        let mut rule = Rule { weight: number(words.next().unwrap_or_default()), ..Rule::default() };
        let mut slots = Vec::new();
        for word in words {
            if let Some((name, filling)) = word.split_once(':') {
                slots.push(name.trim_start_matches('&'));
                let filling = self.filling(filling);
                rule.slots.push(Slot { is_mixed_in: name.starts_with('&'), filling });
            } else if let Some((flag, factor)) = word.split_once('*') {
                rule.leanings.push((self.names.flag(flag), number(factor)));
            } else if let Some(constant) = word.strip_prefix('#') {
                rule.constants.push(number(constant));
            } else if word.starts_with(['+', '-']) {
                self.change(&mut rule.change, word);
            } else {
                self.names.require(&mut rule.guard, word);
            }
        }
        let mut facets = self.facets(&block[1..], &slots);
        for (is_part, facet) in self.facets(shared, &slots) {
            if !facets.iter().any(|own| (own.0, own.1.name) == (is_part, facet.name)) {
                facets.push((is_part, facet));
            }
        }
        for (is_part, facet) in facets {
            if is_part { &mut rule.parts } else { &mut rule.facets }.push(facet);
        }
        rule
    }

    /// `2..5`, or a symbol with changes of flags: `target+harm-pick`.
    fn filling(&mut self, text: &'static str) -> Filling {
        if let Some((low, high)) = text.split_once("..") {
            return Filling::Number(number(low)..=number(high));
        }
        let (name, changes) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let mut change = Guard::default();
        self.change(&mut change, changes.trim_start_matches("-all"));
        Filling::Symbol {
            name: self.names.add(name),
            is_fresh: changes.starts_with("-all"),
            change,
        }
    }

    fn change(&mut self, change: &mut Guard, mut text: &'static str) {
        while let Some(start) = text.rfind(['+', '-']) {
            let flag = self.names.flag(&text[start + 1..]);
            *(if text[start..].starts_with('+') { &mut change.set } else { &mut change.clear }) |=
                flag;
            text = &text[..start];
        }
    }

    /// Each facet of these lines, and whether it is a part.
    fn facets(&mut self, lines: &[&'static str], slots: &[&'static str]) -> Vec<(bool, Facet)> {
        let mut facets: Vec<(bool, Facet)> = Vec::new();
        for block in lines.chunk_by(|_, next| next.starts_with("| ")) {
            let line = block[0];
            let at = line.find([':', '=']).unwrap_or_else(|| panic!("`{line}` is no facet"));
            let (head, is_code) = (line[..at].trim(), line[at..].starts_with('='));
            let rest = line[at + 1..].trim_start();
            let mut parser = Parser { rest, is_code, slots, names: &mut self.names };
            let mut alternatives = parser.alternatives();
            assert!(parser.rest.is_empty(), "`{line}` has a stray bracket");
            for more in &block[1..] {
                parser.rest = &more[2..];
                alternatives[0].template.push(Piece::Newline);
                alternatives[0].template.extend(parser.template());
            }
            let (is_part, name) = (head.starts_with('+'), head.trim_start_matches('+'));
            let name = self.names.add(name);
            match facets.iter_mut().find(|known| (known.0, known.1.name) == (is_part, name)) {
                Some((_, facet)) => facet.alternatives.extend(alternatives),
                None => facets.push((is_part, Facet { name, is_code, alternatives })),
            }
        }
        facets
    }
}

fn number<T: std::str::FromStr>(text: &str) -> T {
    text.parse().unwrap_or_else(|_| panic!("a table has `{text}` where a number belongs"))
}
