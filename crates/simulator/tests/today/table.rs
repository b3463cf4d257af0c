//! A game of today's rules, with cards written as `TYPE COST A/H [labels]: abilities`.

use std::{cell::RefCell, rc::Rc};

use rules::{CardType, Class, Design, Race, School};
use simulator::{
    CardSpec, Choices, Era, Game, Id, Move, NoScripts, Outcome, SeededDriver, Setup, SideState,
    catalogue,
};

pub const ME: usize = 0;
pub const FOE: usize = 1;

pub struct Table {
    pub game: Game,
    made: RefCell<usize>,
}

pub fn design(name: &str, card: &str) -> Design {
    let (head, abilities) = card.split_once(':').unwrap_or((card, ""));
    let mut design = Design::new(name, CardType::Minion);
    design.abilities = rules::parse(abilities).unwrap();
    for word in head.split_whitespace() {
        if let Some((attack, health)) = word.split_once('/') {
            (design.attack, design.health) = (attack.parse().unwrap(), health.parse().unwrap());
        }
        design.cost = word.parse().unwrap_or(design.cost);
        design.card_type = CardType::from_label(word).unwrap_or(design.card_type);
        design.tribes.extend(Race::from_label(word));
        design.school = design.school.or(School::from_label(word));
    }
    design.armor = if design.card_type == CardType::Hero { 5 } else { 0 };
    design
}

/// Today's outcome, and Hearthbreaker's.
pub fn in_both_eras<T>(play: impl Fn(Table) -> T) -> [T; 2] {
    [Era::Today, Era::Hearthbreaker].map(|era| play(Table::of(era, Class::Mage, 0)))
}

impl Table {
    pub fn new(friends: &[&str], enemies: &[&str]) -> Self {
        Self::of(Era::Today, Class::Mage, 0).with(friends, enemies)
    }

    pub fn of(era: Era, class: Class, seed: u64) -> Self {
        let game = Game::new(Rc::new(NoScripts), SeededDriver::shared(seed));
        game.set_era(era);
        let heroes = [class, Class::Warrior].map(|class| catalogue::hero(class).to_owned());
        game.start(&Setup { heroes, decks: [0, 1].map(|_| vec!["Dust Mote".to_owned(); 8]) })
            .unwrap();
        for side in [ME, FOE] {
            game.apply(&Move::Mana { side, mana: 10, max: 10 }).unwrap();
        }
        Self { game, made: RefCell::default() }
    }

    pub fn with(self, friends: &[&str], enemies: &[&str]) -> Self {
        for (player, cards) in Id::PLAYERS.into_iter().zip([friends, enemies]) {
            for (index, card) in cards.iter().enumerate() {
                let minion =
                    self.game.summon(self.card(card), player, index as i64).unwrap().unwrap();
                self.game[minion].exhausted.set(false);
            }
        }
        self.game.forget_history();
        self
    }

    fn card(&self, card: &str) -> Id {
        *self.made.borrow_mut() += 1;
        let design = design(&format!("Card {}", self.made.borrow()), card);
        self.game.new_card(CardSpec::declared(&design).unwrap()).unwrap()
    }

    /// Adds a card to the hand of whoever's turn it is, and gives its place.
    pub fn hold(&self, card: &str) -> usize {
        let (card, player) = (self.card(card), self.game.current_player());
        self.game.attach(card, player).unwrap();
        self.game.side(player).hand.push(card);
        self.game.observe().unwrap();
        self.game.side(player).hand.len() - 1
    }

    pub fn bury_in_deck(&self, card: &str) {
        self.game.put_in_deck(Id::PLAYERS[ME], self.card(card).into()).unwrap();
    }

    /// A played minion goes to the right end.
    pub fn attempt(&self, step: Move, target: &str) -> Outcome {
        let position = Some(self.game.side(self.game.current_player()).minions.len());
        self.game.perform(&step, &Choices { target: target.parse().ok(), option: None, position })
    }

    pub fn make(&self, step: Move, target: &str) -> &Self {
        self.attempt(step, target).unwrap();
        self
    }

    pub fn play(&self, card: &str) -> &Self {
        self.play_at(card, "")
    }

    pub fn play_at(&self, card: &str, target: &str) -> &Self {
        self.make(Move::Play { index: self.hold(card) }, target)
    }

    pub fn can_attack(&self, attacker: &str, target: &str) -> bool {
        let fork = Self {
            game: self.game.fork(SeededDriver::shared(0)).unwrap(),
            made: RefCell::default(),
        };
        fork.attempt(Move::Attack { attacker: attacker.parse().unwrap() }, target).is_ok()
    }

    pub fn attack(&self, attacker: &str, target: &str) -> &Self {
        self.make(Move::Attack { attacker: attacker.parse().unwrap() }, target)
    }

    pub fn hit(&self, target: &str, amount: i64) -> &Self {
        self.make(Move::Damage { hits: vec![(target.parse().unwrap(), amount)] }, "")
    }

    pub fn end(&self) -> &Self {
        self.make(Move::End, "")
    }

    pub fn side(&self, side: usize) -> SideState {
        self.game.observe().unwrap().sides[side].clone()
    }

    /// Such as `2/3 Taunt, 1/1`.
    pub fn row(&self, side: usize) -> String {
        let shown = |minion: &simulator::MinionState| {
            let keywords = minion.keywords.iter().filter(|keyword| keyword.is_written());
            keywords
                .fold(format!("{}/{}", minion.attack, minion.health), |all, k| format!("{all} {k}"))
        };
        self.side(side).minions.iter().map(shown).collect::<Vec<_>>().join(", ")
    }

    pub fn costs(&self) -> Vec<i64> {
        self.side(ME).hand.iter().map(|card| card.cost).collect()
    }
}
