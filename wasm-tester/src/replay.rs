//! Tells a failed battle as its owner saw it. Nothing here runs for a test that passes.

use std::rc::Rc;

use card::MAX_NAME_CHARS;
use card::example::{self, Decisions, Held, Piece, Place, Side, Sort, Zone};
use python_host::{Address, HandCard, Host, Move, SUBJECT, Setup, SideState, State};
use report::Failure;
use report::replay::{self, Opening, Origin, Replay, Start, VERSION};
use simulator::{CardSpec, catalogue};

use crate::difference::keyword_name;
use crate::failure;
use crate::record::{Choices, Record, Seen, Table};
use crate::subject::Subject;

pub struct ReplayWriter<'a> {
    pub owner: usize,
    pub tested: &'a Subject,
    /// The cards that were seen in a hand. Built-in ones may be left out.
    pub held: &'a [Rc<CardSpec>],
}

/// The failure of a battle that the program cut short.
pub fn unless_raised(
    host: &Host,
    tested: &Subject,
    index: usize,
    record: &Record,
) -> Result<(), Box<Failure>> {
    let Some(raised) = &record.raised else { return Ok(()) };
    let (saw, fatal) = (record.steps.iter().map(|step| &step.seen), record.fatal.as_ref());
    let battle = of_battle(host, tested, (index, record), saw, fatal, None);
    Err(Box::new(failure::raised(raised, tested.outline.source()).in_battle(battle)))
}

/// The steps of a recorded battle as the tested program `saw` them, and then one that raised.
pub fn of_battle<'a>(
    host: &Host,
    tested: &Subject,
    (index, record): (usize, &Record),
    saw: impl IntoIterator<Item = &'a Seen>,
    fatal: Option<&(Move, Choices)>,
    expected: Option<&State>,
) -> Replay {
    let replay_writer = ReplayWriter { owner: record.owner, tested, held: &[] };
    let table = Table::new(host, &tested.program, &record.setup, record.seed);
    let opening = table.and_then(|mut table| table.look()).ok();
    let done = record.steps.iter().zip(saw);
    let done = done.map(|(step, seen)| (&step.action, &seen.choices, Some(&seen.state)));
    let mut before = opening.as_ref();
    let mut steps = Vec::new();
    for (action, choices, state) in done.chain(fatal.map(|(action, made)| (action, made, None))) {
        let action = replay_writer.action(action, choices, before.unwrap_or(&State::default()));
        steps.push(replay::Step { action, state: state.map(|state| replay_writer.state(state)) });
        before = state;
    }
    replay_writer.replay(
        Origin::Battle(index + 1),
        &record.setup,
        opening.as_ref(),
        steps,
        expected,
    )
}

impl ReplayWriter<'_> {
    pub fn replay(
        &self,
        origin: Origin,
        setup: &Setup,
        opening: Option<&State>,
        steps: Vec<replay::Step>,
        expected: Option<&State>,
    ) -> Replay {
        let named = |name: &String| label(if name == SUBJECT { self.card() } else { name });
        let [friendly, enemy] = [self.owner, 1 - self.owner].map(|side| Start {
            hero: setup.heroes[side].clone(),
            deck: setup.decks[side].iter().map(named).collect(),
        });
        let [state, expected] = [opening, expected].map(|state| Some(self.state(state?)));
        let opening = Opening {
            card: label(self.card()),
            printed: self.tested.printed(),
            friendly,
            enemy,
            state,
        };
        Replay { version: VERSION, origin, opening, steps, expected }
    }

    pub fn state(&self, state: &State) -> replay::State {
        let [friendly, enemy] = [self.owner, 1 - self.owner].map(|side| {
            let side = &state.sides[side];
            player(side, side.hand.iter().map(|card| self.hand_card(card)).collect())
        });
        replay::State { turn: self.side(state.turn), over: state.over, friendly, enemy }
    }

    /// The reference name of the card under test.
    fn card(&self) -> &str {
        &self.tested.facts.ref_name
    }

    fn hand_card(&self, card: &HandCard) -> replay::HandCard {
        let labels = |spec: &CardSpec| match &spec.design {
            Some(declared) => (declared.design.tribes.clone(), declared.design.school),
            None => {
                let tribe = card_api::constant_name("MINION_TYPE", spec.tribe);
                (tribe.and_then(card::Race::from_label).into_iter().collect(), None)
            }
        };
        let (races, school) = match self.held.iter().find(|spec| spec.ref_name == card.name) {
            Some(spec) => labels(spec),
            None if *card.name == *self.card() => {
                let own = self.tested.facts.printed();
                (own.tribes, own.school)
            }
            None => (catalogue::declared(&card.name))
                .or_else(|| Some(catalogue::find(&card.name)?.spec()))
                .map(|spec| labels(&spec))
                .unwrap_or_default(),
        };
        let (name, cost, playable) = (label(&card.name), card.cost, card.playable);
        replay::HandCard { name, cost, playable, races, school }
    }

    fn side(&self, side: usize) -> Side {
        if side == self.owner { Side::Friendly } else { Side::Enemy }
    }

    fn place(&self, address: Address) -> Place {
        match address {
            Address::Hero { side } => Place::Hero(self.side(side)),
            Address::Minion { side, index } => Place::Minion(self.side(side), index + 1),
            Address::Elsewhere => Place::This,
        }
    }

    fn piece(&self, name: &str) -> Piece {
        let is_this = name == SUBJECT || name == self.card();
        if is_this { Sort::This } else { Sort::Named(label(name)) }.into()
    }

    fn action(&self, action: &Move, choices: &Choices, before: &State) -> example::Move {
        // A battlecry is aimed once its minion has landed, but is told as the board was before.
        let target = |&address| match (address, choices.position) {
            (Address::Minion { side, index }, Some(at)) if side == before.turn && index >= at => {
                if index == at {
                    Place::This
                } else {
                    Place::Minion(self.side(side), index)
                }
            }
            _ => self.place(address),
        };
        let decisions = Decisions {
            targets: choices.targets.iter().map(target).collect(),
            option: choices.option.map(|index| index + 1),
            position: choices.position.map(|index| index + 1),
        };
        let add = |side: usize, cards: &[String], zone| {
            let cards = cards.iter().map(|name| self.piece(name)).collect();
            example::Move::Add { cards, side: self.side(side), zone }
        };
        let count = |number: i64| u32::try_from(number).unwrap_or_default();
        match *action {
            Move::Play { index } => match before.sides[before.turn].hand.get(index) {
                Some(held) => example::Move::Play { card: self.piece(&held.name), decisions },
                None => example::Move::PlayHeld { number: index + 1, decisions },
            },
            Move::Attack { attacker } => {
                example::Move::Attack { attacker: self.place(attacker), decisions }
            }
            Move::Power => example::Move::Power { decisions },
            Move::Use { location } => {
                example::Move::Use { location: self.place(location), decisions }
            }
            Move::Trade { index } => example::Move::Trade { card: Held::Card(index + 1) },
            Move::Forge { index } => example::Move::Forge { card: Held::Card(index + 1) },
            Move::End => example::Move::EndTurn,
            Move::Give { side, ref cards } => add(side, cards, Zone::Hand),
            Move::Summon { side, ref cards } => add(side, cards, Zone::Minions),
            Move::Equip { side, ref cards } => add(side, cards, Zone::Weapon),
            Move::Secret { side, ref cards } => add(side, cards, Zone::Secrets),
            Move::Damage { ref hits } => {
                let hits = hits.iter().map(|&(victim, amount)| (count(amount), self.place(victim)));
                example::Move::Damage { hits: hits.collect() }
            }
            Move::Mana { side, mana, max } => {
                example::Move::Mana { side: self.side(side), mana: count(mana), max: count(max) }
            }
            Move::Draw { side, count } => {
                example::Move::Draw { side: self.side(side), count: count as u32 }
            }
        }
    }
}

/// A program names its own cards, and each name is repeated in every state.
fn label(name: &str) -> String {
    name.chars().take(MAX_NAME_CHARS).collect()
}

fn player(side: &SideState, hand: Vec<replay::HandCard>) -> replay::Player {
    let minions = side.minions.iter().map(|minion| replay::Minion {
        name: label(&minion.name),
        attack: minion.attack,
        health: minion.health,
        max_health: minion.max_health,
        keywords: minion.keywords.iter().map(|&keyword| keyword_name(keyword)).collect(),
        race: minion.tribes.first().copied(),
        other_races: minion.tribes.iter().skip(1).copied().collect(),
        location: minion.location,
    });
    replay::Player {
        health: side.health,
        max_health: side.max_health,
        armor: side.armor,
        attack: side.attack,
        frozen: side.frozen,
        immune: side.immune,
        can_attack: side.can_attack,
        power: label(&side.power),
        can_power: side.can_power,
        mana: side.mana,
        max_mana: side.max_mana,
        overload: side.overload,
        locked: side.locked,
        spell_damage: side.spell_damage,
        deck: side.deck,
        fatigue: side.fatigue,
        corpses: side.corpses,
        quests: side.quests.iter().map(|name| label(name)).collect(),
        secrets: side.secrets.iter().map(|name| label(name)).collect(),
        weapon: side.weapon.as_ref().map(|weapon| replay::Weapon {
            name: label(&weapon.name),
            attack: weapon.attack,
            durability: weapon.durability,
        }),
        hand,
        minions: minions.collect(),
    }
}
