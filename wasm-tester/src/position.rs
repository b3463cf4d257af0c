//! Opening positions: varied, and leaning towards what the card cares about.

use std::cell::OnceCell;

use python_host::{Address, CardKind, Facts, HEROES, Host, Keyword, Move, SUBJECT, Setup};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg32;
use rules::{Core, Design, Term};
use simulator::catalogue;

use crate::clauses;
use crate::events::{AXE, SECRET, SPELL_DAMAGE};
use crate::subject::Subject;

pub const MAX_MINIONS: usize = 7;
pub const MAX_HAND: usize = 10;
pub const HERO_HEALTH: i64 = 30;

/// The minions of the owner and of the enemy, by battle: ordinary boards first, then the edges.
const BOARDS: [[usize; 2]; 16] = [
    [2, 3],
    [3, 2],
    [4, 4],
    [0, 0],
    [2, 1],
    [6, 7],
    [1, 0],
    [3, 5],
    [0, 2],
    [5, 3],
    [1, 1],
    [7, 2],
    [3, 0],
    [2, 4],
    [4, 6],
    [1, 3],
];

/// Filters that pick a kind of card, each with the word that such a card has.
const SOUGHT_WORDS: [(&str, &str); 11] = [
    ("with_battlecry", "Battlecry"),
    ("with_deathrattle", "Deathrattle"),
    ("with_combo", "Combo"),
    ("with_overload", "Overload"),
    ("with_spell_damage", "SpellDamage"),
    ("with_choose_one", "ChooseOne"),
    ("with_discover", "Discover"),
    ("Discovers", "Discover"),
    ("with_outcast", "Outcast"),
    ("with_inspire", "Inspire"),
    ("Discards", "Discard"),
];
/// How many of the pool's cards one interest brings into the battles.
const CARDS_AN_INTEREST: usize = 3;

/// The cards that battles are made of.
pub struct Stock {
    props: Vec<Facts>,
    /// Only today's battles use it.
    pool: OnceCell<Vec<Facts>>,
}

impl Stock {
    pub fn new(props: Vec<Facts>) -> Self {
        Self { props, pool: OnceCell::new() }
    }

    /// For each tribe, school, keyword or type that a design looks for, the pool's plainest cards.
    fn sought_by(&self, host: &Host, design: &Design) -> Vec<Facts> {
        let pool = self.pool.get_or_init(|| {
            let mut pool = host.pool();
            pool.sort_by_key(|card| card.design.as_ref().map(|design| design.terms().count()));
            pool
        });
        let lowered: Vec<Term> = design.abilities.iter().filter_map(|a| a.lowered().ok()).collect();
        let arguments = lowered.iter().flat_map(Term::descendants).flat_map(Term::bound);
        let is_sought =
            |kind| matches!(kind, rules::Kind::Filter | rules::Kind::Event | rules::Kind::School);
        let mut found: Vec<Facts> = Vec::new();
        for (_, filter) in arguments.filter(|(parameter, _)| is_sought(parameter.kind)) {
            let fits =
                |card: &&Facts| card.design.as_ref().is_some_and(|it| suits(it, filter, design));
            for card in pool.iter().filter(fits).take(CARDS_AN_INTEREST) {
                if !found.contains(card) && card.ref_name != design.name {
                    found.push(card.clone());
                }
            }
        }
        found
    }
}

/// Whether a card is of the kind that a filter or an event of the `seeker` is about.
pub fn suits(card: &Design, filter: &Term, seeker: &Design) -> bool {
    let has = |name| card.abilities.iter().any(|term| clauses::words(term).contains(&name));
    match (filter.core(), filter.word().map_or("", |word| word.name)) {
        (Some(Core::Tribe(tribe)), _) => card.tribes.contains(&tribe),
        (Some(Core::School(school)), _) => card.school == Some(school),
        (Some(Core::Class(class)), _) => card.classes.contains(&class),
        (Some(Core::Keyword(_)), name) => card.abilities.iter().any(|term| term.name() == name),
        (_, "location" | "UsesLocation") => card.card_type == rules::CardType::Location,
        (_, "with_school") => card.school.is_some(),
        (_, "SameKind") => {
            card.tribes.iter().any(|tribe| seeker.tribes.contains(tribe))
                || (card.school.is_some() && card.school == seeker.school)
        }
        (_, name) => SOUGHT_WORDS.iter().any(|&(filter, word)| filter == name && has(word)),
    }
}

/// The cards and numbers that are likely to make a card's conditions true, or only just false.
pub struct Interests {
    props: Vec<Facts>,
    minions: Vec<Facts>,
    /// Minions of the tribes, keywords and names that the card mentions.
    kin: Vec<Facts>,
    /// The pool's other cards that it looks for, such as spells of a school.
    wares: Vec<Facts>,
    numbers: Vec<i64>,
    hero: Option<&'static str>,
    is_spell: bool,
    weapons: bool,
    secrets: bool,
}

impl Interests {
    pub fn new(host: &Host, stock: &Stock, subject: &Subject) -> Self {
        let (props, design) = (&stock.props, subject.facts.design.as_deref());
        let outline = &subject.outline;
        let mentions = |words: &str| outline.mentions(words);
        let is_kin = |prop: &&Facts| {
            let has = |keyword| prop.keywords.contains(&keyword);
            (prop.tribe != "NONE" && mentions(&prop.tribe.to_lowercase()))
                || (prop.rarity == "LEGENDARY" && mentions("legendary"))
                || (prop.has_battlecry && mentions("hasbattlecry"))
                || (has(Keyword::Deathrattle)
                    && mentions("minionhasdeathrattle doubledeathrattle do"))
                || (has(Keyword::DivineShield) && mentions("hasdivineshield removedivineshields"))
                || (has(Keyword::Taunt) && mentions("hasstatus"))
                || (has(Keyword::Stealth) && outline.mentions("stealth"))
        };
        let minions: Vec<Facts> = props.iter().filter(|p| is_minion(p)).cloned().collect();
        let named = outline.sought.iter().take(8).filter_map(|name| host.card(name).ok());
        let sought = design.map(|design| stock.sought_by(host, design)).unwrap_or_default();
        let (from_pool, wares): (Vec<_>, Vec<_>) = sought.into_iter().partition(is_minion);
        let kin = minions.iter().filter(is_kin).cloned().chain(named.filter(is_minion));
        let kin = kin.chain(from_pool).collect();
        let numbers = outline.numbers.iter().copied();
        let class = card_api::constant("CHARACTER_CLASS", subject.facts.class);
        Self {
            props: props.to_vec(),
            minions,
            kin,
            wares,
            numbers: numbers.filter(|number| (0..=HERO_HEALTH).contains(number)).collect(),
            hero: match design {
                Some(design) => design.classes.first().map(|&class| catalogue::hero(class)),
                None => {
                    class.and_then(|class| HEROES.get(usize::try_from(class - 1).ok()?).copied())
                }
            },
            is_spell: matches!(subject.facts.kind, CardKind::Spell | CardKind::Secret),
            weapons: mentions("weapon weaponselector isweapon increaseweaponattack durability"),
            secrets: mentions("secret secrets hassecret issecret secretrevealed"),
        }
    }

    pub fn is_kin(&self, name: &str) -> bool {
        self.kin.iter().any(|kin| kin.ref_name == name)
    }

    /// Whether a card is one that battles deal out, and not one that an effect made.
    pub fn is_dealt(&self, name: &str) -> bool {
        self.is_kin(name) || self.props.iter().chain(&self.wares).any(|prop| prop.ref_name == name)
    }

    pub fn is_minion(&self, name: &str) -> bool {
        self.minions.iter().chain(&self.kin).any(|minion| minion.ref_name == name)
    }

    /// A card of a kind that the card cares about, for a hand or a deck.
    pub fn favourite(&self, rng: &mut Pcg32) -> &Facts {
        if !self.wares.is_empty() && (self.kin.is_empty() || rng.random_bool(0.5)) {
            return &self.wares[rng.random_range(0..self.wares.len())];
        }
        self.kin(rng)
    }

    /// A minion that the card mentions, or else one whose attack or cost is near its numbers.
    pub fn kin(&self, rng: &mut Pcg32) -> &Facts {
        if let Some(kin) = self.kin.choose(rng) {
            return kin;
        }
        let near = self.near_number(rng, 10);
        let fits = |m: &&Facts| near.is_none_or(|n| m.attack == Some(n) || m.cost == n);
        let fitting: Vec<&Facts> = self.minions.iter().filter(fits).collect();
        fitting.choose(rng).copied().unwrap_or(&self.minions[0])
    }

    /// One of the card's numbers or a neighbour, as thresholds are often one out.
    fn near_number(&self, rng: &mut Pcg32, most: i64) -> Option<i64> {
        let number = self.numbers.choose(rng)? + [-1, 0, 0, 1, 1].choose(rng)?;
        (0..=most).contains(&number).then_some(number)
    }

    /// A count up to `most`: near the card's numbers as often as `chance` says, else `usual`.
    fn count(&self, rng: &mut Pcg32, chance: f64, usual: i64, most: i64) -> i64 {
        let near = self.near_number(rng, most).filter(|_| rng.random_bool(chance));
        near.unwrap_or(usual)
    }

    fn board(&self, rng: &mut Pcg32, size: usize, with_kin: bool) -> Vec<&Facts> {
        let mut board: Vec<&Facts> = Vec::new();
        if with_kin {
            let most = if self.kin.is_empty() { 1 } else { 3 };
            board.extend((0..rng.random_range(1..=most)).map(|_| self.kin(rng)));
        }
        // A sturdy minion shows how much damage was dealt, where a small one only dies.
        let sturdy: Vec<&Facts> = self.minions.iter().filter(|m| m.health >= Some(7)).collect();
        let place = board.len().min(rng.random_range(0..=1));
        board.splice(place..place, sturdy.choose(rng).copied());
        let others = self.minions.sample(rng, MAX_MINIONS * 2);
        let others: Vec<&Facts> = others.filter(|minion| !board.contains(minion)).collect();
        board.extend(others);
        board.truncate(size);
        board.shuffle(rng);
        board
    }

    fn cards(&self, rng: &mut Pcg32, count: usize, with_kin: bool) -> Vec<String> {
        let mut cards: Vec<&Facts> = self.props.sample(rng, count).collect();
        if with_kin && count > 0 {
            cards[rng.random_range(0..count.min(4))] = self.favourite(rng);
        }
        names(&cards)
    }
}

/// How a battle starts: the moves lead to the owner's turn, with the card in hand.
pub struct Position {
    pub setup: Setup,
    pub owner: usize,
    pub moves: Vec<Move>,
}

impl Position {
    pub fn new(interests: &Interests, number: usize, rng: &mut Pcg32) -> Self {
        let owner = usize::from(number % 3 == 2);
        let mut heroes = [0, 1].map(|_| HEROES[rng.random_range(0..HEROES.len())].to_owned());
        if let Some(hero) = interests.hero.filter(|_| number.is_multiple_of(2)) {
            heroes[owner] = hero.to_owned();
        }
        let decks = [0, 1].map(|_| {
            let size = if number % 8 == 6 { rng.random_range(0..3) } else { 10 };
            let mut deck = interests.cards(rng, size, true);
            if interests.secrets && size > 2 {
                deck.insert(rng.random_range(0..size), SECRET.to_owned());
            }
            deck
        });
        let mut position = Self { setup: Setup { heroes, decks }, owner, moves: Vec::new() };
        // Side 1's first turn starts with a draw, which suits cards that act when drawn.
        if owner == 1 {
            position.setup.decks[1].insert(0, SUBJECT.to_owned());
        }
        let mut hits = Vec::new();
        for side in [owner, 1 - owner] {
            position.arrange(interests, side, number, rng, &mut hits);
        }
        position.moves.push(Move::Damage { hits });
        let copies = usize::from(owner == 0) + usize::from(number % 4 == 3);
        position.moves.extend((owner == 1).then_some(Move::End));
        position.moves.push(Move::Give { side: owner, cards: vec![SUBJECT.to_owned(); copies] });
        for side in [0, 1] {
            let usual = if rng.random_bool(0.4) { 10 } else { rng.random_range(1..10) };
            let max = interests.count(rng, 0.25, usual, 10);
            position.moves.push(Move::Mana { side, mana: max, max });
        }
        position
    }

    fn arrange(
        &mut self,
        interests: &Interests,
        side: usize,
        number: usize,
        rng: &mut Pcg32,
        hits: &mut Vec<(Address, i64)>,
    ) {
        let is_owner = side == self.owner;
        let with_kin = number % 5 != 4;
        let size = BOARDS[number % BOARDS.len()][usize::from(!is_owner)];
        let mut board = interests.board(rng, size, with_kin);
        // Spell damage would blur the first battle's numbers, which the model learns most from.
        board.retain(|minion| minion.spell_damage == 0 || number > 0);
        let has_scribe =
            if interests.is_spell { matches!(number % 7, 1 | 2 | 4 | 5) } else { number % 3 == 1 };
        let scribe = interests.minions.iter().find(|minion| minion.ref_name == SPELL_DAMAGE);
        if let (Some(last), Some(scribe), true) = (board.last_mut(), scribe, has_scribe) {
            *last = scribe;
        }
        for (index, minion) in board.iter().enumerate() {
            let health = minion.health.unwrap_or(1);
            if health > 1 && rng.random_bool(0.4) {
                hits.push((Address::Minion { side, index }, rng.random_range(1..health)));
            }
        }
        self.moves.push(Move::Summon { side, cards: names(&board) });

        let often = |interested| if interested { 0.65 } else { 0.25 };
        if rng.random_bool(often(interests.weapons)) {
            self.moves.push(Move::Equip { side, cards: vec![AXE.to_owned()] });
        }
        if rng.random_bool(often(interests.secrets)) {
            self.moves.push(Move::Secret { side, cards: vec![SECRET.to_owned()] });
        }

        let usual = match number % 8 {
            5 => 8,
            3 | 4 if is_owner => 0,
            _ => rng.random_range(0..5),
        };
        let hand = interests.count(rng, if usual == 0 { 0.0 } else { 0.3 }, usual, 8) as usize;
        self.moves.push(Move::Give { side, cards: interests.cards(rng, hand, with_kin) });

        let usual = if number % 8 == 7 { HERO_HEALTH } else { rng.random_range(11..25) };
        // A hero who is nearly dead would end the battle before it shows anything.
        let health = Some(interests.count(rng, 0.7, usual, HERO_HEALTH)).filter(|&h| h >= 9);
        let wound = HERO_HEALTH - health.unwrap_or(usual);
        hits.extend((wound > 0).then_some((Address::Hero { side }, wound)));
    }
}

fn is_minion(card: &Facts) -> bool {
    card.kind == CardKind::Minion
}

fn names(cards: &[&Facts]) -> Vec<String> {
    cards.iter().map(|card| card.ref_name.clone()).collect()
}
