//! What the scenes should show. Each goal is a rival: the program with one part taken out or forced.
//! A scene shows that part if the rival would end it otherwise.

use card::Keyword;
use card::example::{Piece, Sort, traits};
use python_host::CardKind;
use rules::{Ability, Action, Core, Design, Kind, Race, Term};

use crate::examples::plain;
use crate::subject::Subject;

/// In the order in which they get scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// An action is done, or an ability has its effect.
    Acts,
    /// A condition is missed.
    Missed,
    /// An amount comes to more than nothing.
    Counts,
    /// A keyword that the board shows makes a difference.
    Keyword,
}

pub struct Goal {
    pub purpose: Purpose,
    /// Which of the program's abilities it is about.
    pub ability: usize,
    /// What the rival has in that one's place.
    stand_in: Option<Term>,
    /// The option of a Choose One under which it lies.
    pub option: Option<usize>,
}

impl Goal {
    pub fn removing(ability: usize) -> Self {
        Self { purpose: Purpose::Acts, ability, stand_in: None, option: None }
    }

    /// The keyword that the card would show and the rival not, which is no sign of its acting.
    pub fn mark(&self, ability: &Term) -> Option<Keyword> {
        let is_halved = self.stand_in.as_ref().is_some_and(|it| it.name() != ability.name());
        let is_both = ability.name() == "BattlecryAndDeathrattle";
        keyword(ability).or((is_both && is_halved).then_some(Keyword::Deathrattle))
    }

    /// The rival's program.
    pub fn source(&self, design: &Design) -> String {
        let mut rival = design.clone();
        rival.abilities.splice(self.ability..=self.ability, self.stand_in.clone());
        rival.source("Rival")
    }
}

pub fn goals(design: &Design) -> Vec<Goal> {
    let mut goals = Vec::new();
    for (index, ability) in design.abilities.iter().enumerate() {
        let mut own = ability.lowered().map(|core| rewritten(&core, index)).unwrap_or_default();
        let is_unknown = ability.descendants().any(|term| term.name() == "Unknown");
        if own.iter().all(|goal| goal.purpose != Purpose::Acts) && !is_unknown {
            let is_shown = keyword(ability).is_some_and(Keyword::is_shown);
            let purpose = if is_shown { Purpose::Keyword } else { Purpose::Acts };
            own.push(Goal { purpose, ..Goal::removing(index) });
        }
        // Its Battlecry half is shown by the others.
        if ability.name() == "BattlecryAndDeathrattle" {
            let stand_in = Term::named("Battlecry", ability.arguments().to_vec()).ok();
            own.push(Goal { stand_in, ..Goal::removing(index) });
        }
        goals.extend(own);
    }
    goals.sort_by_key(|goal| goal.purpose);
    goals
}

pub fn keyword(ability: &Term) -> Option<Keyword> {
    match ability.core() {
        Some(Core::Keyword(keyword)) => Some(keyword),
        _ => None,
    }
}

/// Whether an ability does its work some time after the card is played, however it got there.
pub fn is_lasting(ability: &Term) -> bool {
    use Keyword as K;
    match ability.core() {
        Some(Core::Ability(Ability::Once | Ability::While)) => {
            let mut inner = ability.arguments().iter();
            inner.any(|it| keyword(it).is_none() && is_lasting(it))
        }
        Some(Core::Ability(ability)) => matches!(
            ability,
            Ability::Deathrattle | Ability::Whenever | Ability::After | Ability::PowerDamage
        ),
        Some(Core::Keyword(keyword)) => !matches!(
            keyword,
            K::Charge
                | K::Rush
                | K::Magnetic
                | K::Echo
                | K::Tradeable
                | K::Temporary
                | K::Miniaturize
                | K::Gigantify
                | K::SummonedWhenDrawn
                | K::CostsHealth
                | K::CostsArmor
                | K::CostsCorpses
                | K::AttackEqualsHealth
        ),
        _ => false,
    }
}

/// The goals within a term. Each one's stand-in is the whole of that term.
fn rewritten(term: &Term, ability: usize) -> Vec<Goal> {
    let Some(word) = term.word() else { return Vec::new() };
    let goal =
        |purpose, stand_in| Goal { purpose, ability, stand_in: Some(stand_in), option: None };
    // It shows only where what it replaces would have ended otherwise.
    if term.core() == Some(Core::Action(Action::Instead)) {
        return idle(term).map(|idle| goal(Purpose::Acts, idle)).into_iter().collect();
    }
    let is_at_random = term.core() == Some(Core::Action(Action::OneOf));
    let holds_actions =
        word.parameters.iter().any(|it| matches!(it.kind, Kind::Action | Kind::Option));
    let mut goals = Vec::new();
    if word.kind == Kind::Action && (is_at_random || !holds_actions) {
        let is_idle = matches!(term.core(), Some(Core::Action(Action::Pick | Action::Unknown)));
        goals.extend(idle(term).filter(|_| !is_idle).map(|idle| goal(Purpose::Acts, idle)));
    }
    for (index, (parameter, argument)) in term.bound().enumerate() {
        let inner = match parameter.kind {
            Kind::Condition => {
                let always = Term::named("AtLeast", vec![1.into(), 0.into()]);
                always.into_iter().map(|always| goal(Purpose::Missed, always)).collect()
            }
            Kind::Amount if argument.word().is_some() => vec![goal(Purpose::Counts, 0.into())],
            // A Quest that is one short.
            Kind::Amount if parameter.name == "goal" => {
                let fewer = argument.number().filter(|&times| times > 1).map(|times| times - 1);
                fewer.map(|fewer| goal(Purpose::Missed, fewer.into())).into_iter().collect()
            }
            Kind::Option if is_at_random => Vec::new(),
            Kind::Action | Kind::Option | Kind::Else | Kind::Ability => {
                rewritten(argument, ability)
            }
            Kind::Boon if argument.fits(Kind::Ability) => Vec::new(),
            Kind::Boon => rewritten(argument, ability),
            _ => Vec::new(),
        };
        for found in inner {
            let mut arguments = term.arguments().to_vec();
            arguments.splice(index..=index, found.stand_in);
            let option = (parameter.kind == Kind::Option).then_some(index + 1).or(found.option);
            let whole = Term::call(word, arguments).ok();
            goals.extend(whole.map(|whole| Goal { option, ..goal(found.purpose, whole) }));
        }
    }
    goals
}

/// An action that does nothing, but asks for the same target.
fn idle(action: &Term) -> Option<Term> {
    let chosen = action.descendants().find(|term| term.name() == "Chosen").cloned();
    let target = chosen.or_else(|| Term::named("this", Vec::new()).ok())?;
    Term::named("Pick", vec![target]).ok()
}

/// A card with the tested one's stats and keywords, and no text. It is the only rival of a program
/// that cannot be taken apart.
pub fn twin(tested: &Subject) -> String {
    let facts = &tested.facts;
    if let Some(design) = &facts.design {
        let is_shown = |term: &&Term| keyword(term).is_some_and(|it| facts.keywords.contains(&it));
        let mut abilities: Vec<Term> = design.abilities.iter().filter(is_shown).cloned().collect();
        let idle = [
            (facts.kind == CardKind::Secret, plain::IDLE_SECRET),
            (facts.keywords.contains(&Keyword::Deathrattle), plain::IDLE_DEATHRATTLE),
        ];
        for (_, source) in idle.into_iter().filter(|(has, _)| *has) {
            abilities.extend(rules::parse(source).unwrap_or_default());
        }
        return Design { abilities, ..Design::clone(design) }.source("Twin");
    }
    let number = |value: i64| value.clamp(0, card::MAX_NUMBER.into()) as u32;
    let mut piece = Piece::from(match facts.kind {
        CardKind::Minion => Sort::Any,
        CardKind::Weapon => Sort::Weapon,
        CardKind::Secret => Sort::Secret,
        _ => Sort::Spell,
    });
    piece.cost = Some(number(facts.cost));
    piece.stats = facts.attack.map(number).zip(facts.health.or(facts.durability).map(number));
    piece.race = Race::from_label(facts.tribe);
    let traits =
        traits().filter(|has| facts.keywords.contains(has) && *has != Keyword::MegaWindfury);
    piece.traits = traits.map(|keyword| (keyword, true)).collect();
    plain::source(&piece, "twin").unwrap_or_default()
}
