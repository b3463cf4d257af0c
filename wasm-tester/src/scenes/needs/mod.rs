//! What a program's own conditions, events and filters need of a board and its moves.

mod values;

use card::example::Side::{self, Enemy, Friendly};
use card::example::{Piece, Sort, Stat, Zone};
use card::{Keyword, Race};
use rules::{Ability, Action, Condition, Core, Design, Event, Term};

use super::cues::{self, CueWriter, Need, after, play_with};
use super::pieces::{
    Character, SOME, Want, body, costing, having, home, number, plain, weapon, with_word,
};
use super::plan::Intent::{self, Attack, EndTurn, Kill, Play, Power};
use super::plan::Item::{self, After, Before, Put, Set};
use crate::subject::Subject;

/// More repeats than this would not fit a scene.
const MOST_REPEATS: u32 = 12;

/// Of one ability, in core words.
pub fn of_ability(ability: &Term, design: &Design) -> Vec<Need> {
    let mut reader = Reader { design, needs: Vec::new() };
    reader.visit(ability, Context { count: 1, ..Context::default() });
    reader.needs
}

/// Of a whole program. Of one in Hearthbreaker's API, only the tribes that it names are known.
pub fn of_program(subject: &Subject) -> Vec<Need> {
    if let Some(design) = &subject.facts.design {
        let lowered = design.abilities.iter().filter_map(|ability| ability.lowered().ok());
        return lowered.flat_map(|ability| of_ability(&ability, design)).collect();
    }
    let is_named = |tribe: &&Race| subject.outline.mentions(&tribe.label().to_lowercase());
    let kin = |&tribe: &Race| {
        let piece = Piece { race: Some(tribe), ..plain() };
        let mut items = everywhere(&piece);
        items.push(After(Play(Friendly, piece, None)));
        vec![items]
    };
    Race::ALL.iter().filter(is_named).map(kin).collect()
}

fn everywhere(piece: &Piece) -> Vec<Item> {
    let zones = [home(piece), Zone::Hand, Zone::Deck];
    let on = |side| zones.map(|zone| Put(side, zone, piece.clone()));
    [on(Friendly), on(Enemy)].concat()
}

/// Where a term stands.
#[derive(Clone, Copy, Default)]
struct Context {
    /// What it waits for must happen before the card is played.
    is_held: bool,
    is_secret: bool,
    /// It belongs to a token or is given to another card, which is then `this`.
    is_given: bool,
    /// What an amount here should come to.
    count: u32,
    is_compared: bool,
}

struct Reader<'a> {
    design: &'a Design,
    needs: Vec<Need>,
}

impl Reader<'_> {
    fn need(&mut self, need: Need) {
        if !need.is_empty() && !self.needs.contains(&need) {
            self.needs.push(need);
        }
    }

    fn one(&mut self, items: impl IntoIterator<Item = Item>) {
        self.need(vec![items.into_iter().collect()]);
    }

    fn number(&self, term: &Term, parameter: &str) -> u32 {
        term.get(parameter).map_or(SOME, |amount| number(amount, self.design))
    }

    fn visit(&mut self, term: &Term, context: Context) {
        let mut inner = Context { count: SOME, is_compared: false, ..context };
        match term.core() {
            Some(Core::Ability(ability)) => {
                inner.is_held |= matches!(ability, Ability::InHand | Ability::InDeck);
                inner.is_secret |= ability == Ability::Secret;
                self.ability(ability, term, context);
            }
            Some(Core::Keyword(keyword)) => {
                let cues = bearers(context).into_iter();
                self.need(cues.flat_map(|bearer| cues::of_keyword(keyword, &bearer)).collect());
            }
            Some(Core::Action(action)) => self.action(action, term),
            Some(Core::Amount(amount)) => {
                inner = context;
                self.amount(amount, term, context);
            }
            Some(Core::Condition(condition)) => {
                if term.get("bound").is_some() {
                    let is_strict = condition == Condition::MoreThan;
                    inner.count = self.number(term, "bound") + u32::from(is_strict);
                    inner.is_compared = true;
                }
                self.condition(condition, term);
            }
            Some(Core::Selection(selection)) => self.selection(selection, term),
            // Their filters say what the event is about, and are read with it.
            Some(Core::Event(_)) => return,
            _ => {}
        }
        for (parameter, argument) in term.bound() {
            if parameter.kind == rules::Kind::Filter && argument.fits(rules::Kind::Keyword) {
                continue;
            }
            let is_given = matches!(parameter.kind, rules::Kind::Boon | rules::Kind::Trait);
            let is_own = ["Has", "Enrage"].contains(&term.name())
                || term.get("targets").is_some_and(|targets| targets.name() == "this");
            self.visit(
                argument,
                Context { is_given: inner.is_given || (is_given && !is_own), ..inner },
            );
        }
    }

    /// An event so many times over, as intents after the card is played.
    fn cues(&self, event: &Term, more: &[Term], times: u32, context: Context) -> Need {
        let has_amount = matches!(
            event.core(),
            Some(Core::Event(Event::Damaged | Event::Deals | Event::Healed | Event::SpendsMana))
        );
        let prompt = |bearer, amount| CueWriter { design: self.design, bearer, amount };
        let of = |amount: Option<u32>| {
            let cues = |bearer| prompt(bearer, amount).of_event(event, more);
            bearers(context).into_iter().flat_map(cues).collect::<Need>()
        };
        let repeated = |cue: Vec<Item>| {
            let count = cue.len() * times.clamp(1, MOST_REPEATS) as usize;
            cue.into_iter()
                .map(|item| if times > 2 { free(item) } else { item })
                .cycle()
                .take(count)
                .collect()
        };
        let at_once = if has_amount && times > 1 { of(Some(times)) } else { Vec::new() };
        at_once.into_iter().chain(of(None).into_iter().map(repeated)).collect()
    }

    /// The same, before the card is played.
    fn history(&mut self, term: &Term, more: &[Term], times: u32) {
        let Some(event) = term.get("event") else { return };
        let cues = self.cues(event, more, times, Context::default());
        let turns = usize::from(term.get("time").is_some_and(|time| time.name() == "last_turn"));
        let past = |cue: &Vec<Item>| {
            let wait = vec![After(EndTurn); 2 * turns];
            cue.iter().cloned().chain(wait).map(earlier).collect()
        };
        // A trigger's condition may as well be met once the card is in play.
        self.need(cues.iter().map(past).chain(cues.iter().cloned()).collect());
    }

    fn ability(&mut self, ability: Ability, term: &Term, context: Context) {
        match (ability, term.get("event")) {
            (_, Some(event)) => {
                let times = term.get("goal").map_or(1, |goal| number(goal, self.design));
                let is_early = context.is_held || ability == Ability::Upgrade;
                let timed = |cue: Vec<Item>| {
                    let wait = context.is_secret.then_some(After(EndTurn));
                    let items = wait.into_iter().chain(cue);
                    items.map(|item| if is_early { earlier(item) } else { item }).collect()
                };
                self.need(self.cues(event, &[], times, context).into_iter().map(timed).collect());
            }
            (Ability::Deathrattle | Ability::BattlecryAndDeathrattle, _) => {
                let deaths = bearers(context).into_iter().map(|bearer| after([Kill(bearer)]));
                let breaks = after([Play(Friendly, weapon(), None)]);
                self.need(deaths.chain([breaks]).collect());
            }
            (Ability::SpellDamage, _) => {
                let school = Want::new(term.all("school"), self.design).piece.school;
                let spell = Piece { school, ..Sort::DamageSpell(1).into() };
                self.one(after([Play(Friendly, spell, None)]));
            }
            (Ability::PowerDamage, _) => self.one(after([Power(Friendly, None)])),
            (Ability::InDeck, _) => self.need(vec![Vec::new(), vec![Item::InDeck]]),
            _ => {}
        }
    }

    fn action(&mut self, action: Action, term: &Term) {
        let cost = number(&self.design.cost.into(), self.design);
        let on_both = |item: &dyn Fn(Side) -> Item| [item(Friendly), item(Enemy)];
        match action {
            Action::Draw | Action::DrawUntil => {
                let want = Want::new(term.all("filters"), self.design);
                if !want.is_plain() {
                    self.one(on_both(&|side| Put(side, Zone::Deck, want.piece.clone())));
                }
            }
            Action::Discover => self.supply(term.arguments(), 1),
            Action::Dredge => self.one([
                Item::ShortDeck,
                Put(Friendly, Zone::Deck, costing(5, body(5, 5))),
                Put(Friendly, Zone::Deck, plain()),
                After(Intent::Draw(Friendly)),
            ]),
            Action::GainMana | Action::GainCrystals | Action::EmptyCrystals => {
                self.one(on_both(&|side| Set(side, Stat::MaxMana, cost.clamp(4, 9))));
            }
            Action::SetCrystals => self.one(on_both(&|side| Set(side, Stat::MaxMana, cost.max(4)))),
            Action::RefreshMana => {
                self.one([Set(Friendly, Stat::MaxMana, 10), Set(Friendly, Stat::Mana, cost)]);
            }
            Action::UnlockMana => self.overload(),
            Action::LoseArmor => self.one(on_both(&|side| Set(side, Stat::Armor, 6))),
            Action::GainCorpses | Action::SpendCorpses | Action::SpendCorpsesUpTo => {
                self.one([Set(Friendly, Stat::Corpses, self.number(term, "amount"))]);
            }
            Action::RefreshPower => {
                self.one([Before(Power(Friendly, None)), After(Power(Friendly, None))]);
            }
            Action::SetPower => self.one(after([Power(Friendly, None), Power(Enemy, None)])),
            Action::Silence => {
                let marked = having(Keyword::DivineShield, plain());
                self.need(aimed_at(&marked, &[Enemy, Friendly]));
            }
            Action::TriggerDeathrattle => {
                let dying = with_word("Deathrattle");
                self.need(dying.map(|it| aimed_at(&it, &[Friendly])).unwrap_or_default());
            }
            Action::RepeatBattlecry => self.one(play_with("Battlecry").map(Before)),
            Action::AttackAgain => {
                let strike = |who: Character| after(vec![Attack(who, Character::Hero(Enemy)); 2]);
                let strikers =
                    [Character::This, Character::First(Friendly), Character::Hero(Friendly)];
                self.need(strikers.map(strike).into());
            }
            Action::InTurns => {
                self.one(after(vec![EndTurn; 2 * self.number(term, "turns").min(5) as usize]));
            }
            Action::AtTurnEnd | Action::ExtraTurn => self.one(after([EndTurn])),
            Action::Heal | Action::FullHeal
                if term.get("targets").is_some_and(|targets| targets.name() == "this") =>
            {
                self.needs.insert(0, vec![after([Intent::Hurt(Character::This, 1)])]);
            }
            _ => {}
        }
    }

    fn overload(&mut self) {
        let cast: Vec<Item> = play_with("Overload").into_iter().map(Before).collect();
        self.need(vec![cast.clone(), [cast, vec![Before(EndTurn); 2]].concat()]);
    }
}

/// Who may have an ability.
fn bearers(context: Context) -> Vec<Character> {
    match context.is_given {
        true => {
            vec![
                Character::Aimed,
                Character::Last(Friendly),
                Character::First(Friendly),
                Character::Hero(Friendly),
            ]
        }
        false => vec![Character::This],
    }
}

fn aimed_at(piece: &Piece, sides: &[Side]) -> Need {
    sides.iter().map(|&side| vec![Item::Aim(Character::Like(side, piece.clone()))]).collect()
}

fn earlier(item: Item) -> Item {
    match item {
        After(intent) => Before(intent),
        item => item,
    }
}

/// Many cards can be played in one turn only if they cost nothing.
fn free(item: Item) -> Item {
    match item {
        After(Play(side, piece, at)) if piece.cost == plain().cost => {
            After(Play(side, Piece { cost: None, ..piece }, at))
        }
        item => item,
    }
}
