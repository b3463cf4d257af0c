//! Plays one battle with a program: a position, the card, and several turns of events around it.

use python_host::{Address, CardKind, Host, Move, Raised, SideState, State};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg32;

use crate::dice::{Aim, stream};
use crate::events::{AXE, ENDINGS, EPISODES, Event, Mark, PRELUDES};
use crate::position::{Interests, MAX_HAND, MAX_MINIONS, Position};
use crate::record::{Occasion, PlayedMove, Record, Table};
use crate::subject::Subject;

/// Where the card itself is aimed, by battle.
const MARKS: [Mark; 8] = [
    Mark::Foe,
    Mark::Friend,
    Mark::FoeHero,
    Mark::Kin,
    Mark::Foe,
    Mark::Friend,
    Mark::OwnHero,
    Mark::Kin,
];
/// How many episodes a battle takes from each player's shuffled list.
const EPISODES_EACH: usize = 6;

/// Plays battle `number` of those that `seed` chooses.
pub fn direct(
    host: &Host,
    subject: &Subject,
    interests: &Interests,
    seed: u64,
    number: u32,
) -> Record {
    let mut rng = stream(seed, 1 + u64::from(number));
    let number = number as usize;
    let Position { setup, owner, moves } = Position::new(interests, number, &mut rng);
    let mut record =
        Record { setup, seed: rng.random(), owner, steps: Vec::new(), raised: None, fatal: None };
    let table = match Table::new(host, &subject.program, &record.setup, record.seed) {
        Ok(table) => table,
        Err(raised) => return Record { raised: Some(raised), ..record },
    };
    let mut dealer = stream(seed, 0);
    let episodes = [0, 1].map(|_| {
        let mut all = EPISODES.to_vec();
        all.shuffle(&mut dealer);
        all.into_iter().cycle().skip(number * EPISODES_EACH).take(EPISODES_EACH).collect()
    });
    let mut director = Director {
        table,
        subject,
        interests,
        owner,
        number,
        rng,
        episodes,
        steps: Vec::new(),
        empty: State::default(),
        played: false,
        aimed_at: None,
    };
    if let Err(Stop::Raised(raised)) = director.battle(moves) {
        record.raised = Some(raised);
    }
    Record { steps: director.steps, fatal: director.table.fatal, ..record }
}

enum Stop {
    GameOver,
    Raised(Raised),
}

type Flow = Result<(), Stop>;

struct Director<'a> {
    table: Table,
    subject: &'a Subject,
    interests: &'a Interests,
    owner: usize,
    number: usize,
    rng: Pcg32,
    /// What each side has still to do.
    episodes: [Vec<&'static [Event]>; 2],
    steps: Vec<PlayedMove>,
    empty: State,
    played: bool,
    /// The name of the minion that the card was cast on.
    aimed_at: Option<String>,
}

impl Director<'_> {
    fn battle(&mut self, opening: Vec<Move>) -> Flow {
        for action in opening {
            self.step(action, "setup", Aim::default())?;
        }
        self.run(PRELUDES[self.number % PRELUDES.len()])?;
        self.handle_subject()?;
        self.play_subject()?;
        self.play_subject()?;
        // Some battles leave the card alone, so that it lives to see its slower effects.
        let is_quiet = self.number.is_multiple_of(4);
        self.episodes(if is_quiet { 0 } else { 2 })?;
        self.strike()?;
        if self.number % 3 == 1 {
            self.run(&[Event::Attack(Mark::Friend, Mark::FoeHero)])?;
        }
        self.end_turn()?;

        if self.number % 2 == 1 {
            self.run(&[Event::Attack(Mark::Friend, Mark::FoeHero)])?;
        }
        self.episodes(if is_quiet { 0 } else { 3 })?;
        self.end_turn()?;

        self.play_subject()?;
        self.play_made()?;
        self.strike()?;
        self.episodes(if is_quiet { 5 } else { 3 })?;
        if self.number % 8 == 7 {
            self.run(&[Event::Cast("Recall Order", Mark::Focus)])?;
            self.play_subject()?;
        }
        self.end_turn()?;

        self.episodes(if is_quiet { 5 } else { 2 })?;
        if self.number % 4 == 2 && self.subject.facts.kind == CardKind::Secret {
            self.threaten_owner()?;
        }
        self.run(ENDINGS[self.number % ENDINGS.len()])?;
        self.episodes(1)?;
        self.end_turn()?;

        self.play_made()?;
        if self.subject.facts.kind == CardKind::Weapon {
            self.strike()?;
            self.run(&[Event::Cast(AXE, Mark::Friend)])?;
        }
        self.episodes(1)?;
        self.end_turn()
    }

    fn state(&self) -> &State {
        self.steps.last().map_or(&self.empty, |step| &step.seen.state)
    }

    fn active(&self) -> &SideState {
        &self.state().sides[self.state().turn]
    }

    /// How many of the card's minions and weapons are in play.
    fn bodies(&self, state: &State) -> usize {
        let minions = state.sides.iter().flat_map(|side| &side.minions).map(|minion| &minion.name);
        let weapon = state.sides[self.owner].weapon.iter().map(|weapon| &weapon.name);
        minions.chain(weapon).filter(|name| ***name == *self.subject.facts.ref_name).count()
    }

    fn minion_name(&self, address: Address) -> Option<&str> {
        let Address::Minion { side, index } = address else { return None };
        Some(&self.state().sides.get(side)?.minions.get(index)?.name)
    }

    fn step(&mut self, action: Move, what: &'static str, aim: Aim) -> Flow {
        let seen = self.table.step(&action, &aim).map_err(Stop::Raised)?;
        let name = Some(self.subject.facts.ref_name.as_str());
        let occasion = match action {
            Move::Play { index } if name == Some(&*self.active().hand[index].name) => {
                Occasion::Played
            }
            _ if !self.played => Occasion::InHand,
            Move::Use { location } if self.minion_name(location) == name => Occasion::Used,
            Move::Power if name == Some(&*self.active().power) => Occasion::Used,
            Move::Attack { attacker } if self.minion_name(attacker) == name => Occasion::Attacks,
            Move::End => Occasion::Other { by_owner: self.state().turn == self.owner, what },
            _ if self.bodies(&seen.state) < self.bodies(self.state()) => Occasion::Dies,
            Move::Damage { ref hits } => {
                let by_owner = hits.iter().all(|(victim, _)| side_of(*victim) == Some(self.owner));
                Occasion::Other { by_owner, what }
            }
            _ => Occasion::Other { by_owner: self.state().turn == self.owner, what },
        };
        if occasion == Occasion::Played {
            self.played = true;
            let target =
                self.table.target().filter(|_| self.subject.facts.kind != CardKind::Minion);
            self.aimed_at = target.and_then(|target| self.minion_name(target)).map(str::to_owned);
        }
        let is_over = seen.state.over;
        self.steps.push(PlayedMove { action, aim, occasion, seen });
        if is_over { Err(Stop::GameOver) } else { Ok(()) }
    }

    fn end_turn(&mut self) -> Flow {
        self.step(Move::End, "turn ends", Aim::default())
    }

    fn episodes(&mut self, count: usize) -> Flow {
        for _ in 0..count {
            let side = self.state().turn;
            let episode = self.episodes[side].pop().unwrap_or_default();
            self.run(episode)?;
        }
        Ok(())
    }

    fn run(&mut self, events: &[Event]) -> Flow {
        events.iter().try_for_each(|&event| match event {
            Event::Cast(card, mark) => self.cast(card, mark),
            Event::PlayKin => {
                let kin = self.interests.favourite(&mut self.rng);
                self.cast(&kin.ref_name, Mark::Foe)
            }
            Event::Attack(attacker, mark) => self.attack(attacker, mark),
            Event::Power(mark) => self.power(mark),
            Event::Perish(mark) => self.perish(mark),
        })
    }

    /// The characters that a mark stands for, in random order.
    fn marked(&mut self, mark: Mark) -> Vec<Address> {
        let (state, turn) = (self.state(), self.state().turn);
        let in_focus =
            |name: &str| !self.interests.is_dealt(name) || self.aimed_at.as_deref() == Some(name);
        let mut found = Vec::new();
        for (side, own) in state.sides.iter().enumerate() {
            let hero = if side == turn { Mark::OwnHero } else { Mark::FoeHero };
            found.extend((mark == hero).then_some(Address::Hero { side }));
            for (index, minion) in own.minions.iter().enumerate() {
                let fits = match mark {
                    Mark::Focus => in_focus(&minion.name),
                    Mark::Kin => self.interests.is_kin(&minion.name),
                    Mark::Friend => side == turn && !in_focus(&minion.name),
                    Mark::Foe => side != turn && !in_focus(&minion.name),
                    Mark::OwnHero | Mark::FoeHero => false,
                };
                found.extend((fits && !minion.location).then_some(Address::Minion { side, index }));
            }
        }
        found.shuffle(&mut self.rng);
        found
    }

    fn aim(&mut self, mark: Mark) -> Aim {
        Aim { targets: self.marked(mark), option: self.number / 2 + self.number / 8 }
    }

    fn afford(&mut self, cost: i64) -> Flow {
        if self.active().mana >= cost {
            return Ok(());
        }
        let (side, max) = (self.state().turn, self.active().max_mana);
        self.step(Move::Mana { side, mana: cost.max(max), max }, "mana refill", Aim::default())
    }

    /// Plays the last such card in hand, if the rules allow.
    fn play(&mut self, card: &str, aim: Aim) -> Flow {
        let find = |side: &SideState| side.hand.iter().rposition(|held| *held.name == *card);
        let Some(index) = find(self.active()) else { return Ok(()) };
        self.afford(self.active().hand[index].cost)?;
        let what = match card {
            AXE => "weapon is played",
            _ if self.interests.is_minion(card) => "minion is played",
            _ if self.interests.is_dealt(card) => "spell",
            _ => "new card is played",
        };
        match find(self.active()).filter(|&index| self.active().hand[index].playable) {
            Some(index) => self.step(Move::Play { index }, what, aim),
            None => Ok(()),
        }
    }

    fn play_subject(&mut self) -> Flow {
        let mut aim = self.aim(MARKS[self.number % MARKS.len()]);
        if self.number < 2 {
            // The healthiest target shows the most of the card's numbers.
            let health = |target: &Address| match *target {
                Address::Minion { side, index } => self.state().sides[side].minions[index].health,
                _ => 0,
            };
            aim.targets.sort_by_key(|target| std::cmp::Reverse(health(target)));
        }
        self.play(&self.subject.facts.ref_name, aim)
    }

    /// In some battles, forges or trades the card if it allows that.
    fn handle_subject(&mut self) -> Flow {
        let name = self.subject.facts.ref_name.as_str();
        let held = self.active().hand.iter().rposition(|held| *held.name == *name);
        let Some(index) = held.filter(|_| self.number % 4 == 3) else { return Ok(()) };
        let choices =
            [(Move::Forge { index }, "card is forged"), (Move::Trade { index }, "card is traded")];
        let legal = self.state().legal_moves();
        let Some((action, what)) = choices.into_iter().find(|(action, _)| legal.contains(action))
        else {
            return Ok(());
        };
        self.step(action, what, Aim::default())
    }

    /// Uses each open Location, and a hero power that the card may have given.
    fn use_fixtures(&mut self) -> Flow {
        let mark = MARKS[self.number % MARKS.len()];
        for index in (0..self.active().minions.len()).rev() {
            let action = Move::Use { location: Address::Minion { side: self.state().turn, index } };
            let is_location = self.active().minions.get(index).is_some_and(|it| it.location);
            if is_location && self.state().legal_moves().contains(&action) {
                let aim = self.aim(mark);
                self.step(action, "location is used", aim)?;
            }
        }
        let outline = &self.subject.outline;
        let gives_power = self.subject.facts.kind == CardKind::Power
            || (self.subject.is_declared()
                && outline.mentions("setpower hero_power usespower powerdamage"));
        if gives_power { self.power(mark) } else { Ok(()) }
    }

    /// Plays a card that some effect put in the hand.
    fn play_made(&mut self) -> Flow {
        let hand = self.active().hand.iter().map(|card| card.name.clone());
        let made: Vec<_> = hand.filter(|name| !self.interests.is_dealt(name)).collect();
        let Some(card) = made.choose(&mut self.rng) else { return Ok(()) };
        let aim = self.aim(Mark::Foe);
        self.play(card, aim)
    }

    fn cast(&mut self, card: &str, mark: Mark) -> Flow {
        let own = self.active();
        let has_room = own.minions.len() < MAX_MINIONS || !self.interests.is_minion(card);
        if has_room && own.hand.len() < MAX_HAND {
            let give = Move::Give { side: self.state().turn, cards: vec![card.to_owned()] };
            self.step(give, "hand grows", Aim::default())?;
        }
        let aim = self.aim(mark);
        self.play(card, aim)
    }

    fn attack(&mut self, attacker: Mark, mark: Mark) -> Flow {
        let legal = self.state().legal_moves();
        let mut attacks =
            self.marked(attacker).into_iter().map(|attacker| Move::Attack { attacker });
        let Some(attack) = attacks.find(|attack| legal.contains(attack)) else { return Ok(()) };
        let what = if attacker == Mark::OwnHero { "hero attacks" } else { "minion attacks" };
        let aim = self.aim(mark);
        self.step(attack, what, aim)
    }

    /// Attacks with whatever the card put in play, armed or strengthened.
    fn strike(&mut self) -> Flow {
        self.use_fixtures()?;
        for attacker in [Mark::Focus, Mark::OwnHero] {
            let mark = if self.rng.random_bool(0.5) { Mark::Foe } else { Mark::FoeHero };
            self.attack(attacker, mark)?;
        }
        Ok(())
    }

    fn power(&mut self, mark: Mark) -> Flow {
        self.afford(2)?;
        let aim = self.aim(mark);
        if self.active().can_power { self.step(Move::Power, "hero power", aim) } else { Ok(()) }
    }

    fn perish(&mut self, mark: Mark) -> Flow {
        let Some(&victim) = self.marked(mark).first() else { return Ok(()) };
        self.step(Move::Damage { hits: vec![(victim, 999)] }, "minion dies", Aim::default())
    }

    /// Leaves the owner on 1 Health, and strikes.
    fn threaten_owner(&mut self) -> Flow {
        let own = &self.state().sides[self.owner];
        let wound = own.health.saturating_add(own.armor) - 1;
        if wound > 0 {
            let hits = vec![(Address::Hero { side: self.owner }, wound)];
            self.step(Move::Damage { hits }, "hero is damaged", Aim::default())?;
        }
        self.cast("Meteor Shard", Mark::FoeHero)
    }
}

fn side_of(address: Address) -> Option<usize> {
    match address {
        Address::Hero { side } | Address::Minion { side, .. } => Some(side),
        Address::Elsewhere => None,
    }
}

/// How many battles a passing program has played.
pub const BATTLES: u32 = 16;
