//! Card behaviour as data: when (events), whom (selectors), if (conditions) and what (actions).
//!
//! A `BadArgument` stands where a program put the wrong kind of thing. It raises its fault only when it
//! is used, which may be never. Equality is by structure: that is how a buff or an aura is found
//! when it has to be removed.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use crate::{Fault, Id, Origin, Signal};

/// A part that equality ignores.
#[derive(Clone, Debug, Default)]
pub struct NotCompared<T>(pub T);

impl<T> PartialEq for NotCompared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pub type BadArgument = NotCompared<Rc<Fault>>;

impl BadArgument {
    pub fn new(fault: Fault) -> Self {
        Self(Rc::new(fault))
    }

    pub fn raise<T>(&self) -> Result<T, Fault> {
        Err(Fault::clone(&self.0))
    }
}

/// Whose a buff, aura or effect is now, and where it was written.
#[derive(Clone, Debug, Default)]
pub struct Holder {
    pub owner: Cell<Option<Id>>,
    pub origin: Option<Origin>,
}

impl NotCompared<Holder> {
    pub fn written_at(origin: Option<Origin>) -> Self {
        Self(Holder { owner: Cell::new(None), origin })
    }
}

/// Players, as seen from the source's player.
#[derive(Clone, Debug, PartialEq)]
pub enum Players {
    Friendly,
    Enemy,
    Both,
    Side(usize),
    Current,
    Other,
    BadArgument(BadArgument),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picker {
    All,
    User,
    Random(i64),
    BadArgument(BadArgument),
}

pub type Filter = Option<Rc<Condition>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zone {
    Minions,
    Characters,
    Heroes,
    Weapons,
    Hand,
    LastDrawn,
    DeadMinions,
    Players,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    Among {
        zone: Zone,
        players: Players,
        filter: Filter,
        picker: Picker,
    },
    Source,
    /// What the event or the spell is about.
    Target(Filter),
    /// Minions by their order of arrival.
    Born(Vec<i64>),
    BadArgument(BadArgument),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    Count(Selector),
    Attribute(Rc<str>, Selector),
    /// How far the amount falls short of the number.
    Shortfall(i64, Amount),
    Random(i64, i64),
    EventValue,
    BadArgument(BadArgument),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Fixed(i64),
    /// A function's result, times a number.
    Computed(Rc<Function>, i64),
}

/// A test of a source and, usually, of a subject: the first of an event's arguments.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Not(Rc<Condition>),
    All(Vec<Rc<Condition>>),
    /// Tests the event's second argument instead.
    OfSecond(Rc<Condition>),
    Every(Selector, Rc<Condition>),
    Matches(Selector),
    Exceeds(Amount, i64),
    OneIn(i64),
    HasSecret,
    MinionCount(i64),
    EnemyMinionsOver(i64),
    InGraveyard(Rc<str>),
    IsSource,
    IsNotSource,
    IsNotSourceCard,
    IsNotCurrentTarget,
    IsMinion,
    IsSpell,
    IsSecret,
    IsWeapon,
    IsHero,
    IsDamaged,
    OwnersTurn,
    HasOverload,
    HasBattlecry,
    HasDeathrattle,
    HasField(Rc<str>),
    Named(Rc<str>),
    Costs(Amount),
    Class(Amount),
    Rarity(i64),
    Tribe {
        tribe: i64,
        include_source: bool,
    },
    Attack {
        test: AttackTest,
        limit: i64,
        include_source: bool,
    },
    NextToSource,
    NextToCurrentTarget,
    BadArgument(BadArgument),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttackTest {
    AtMost,
    Over,
    PrintedEquals,
}

/// What a buff or an aura does for as long as it lasts.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    AddAttack(Amount),
    SetAttack(Amount),
    DoubleAttack,
    AttackIsHealth,
    AddHealth(Amount),
    MinimumHealth(i64),
    AddCost {
        amount: Amount,
        minimum: i64,
    },
    Charge,
    AttacksPerTurn(i64),
    MayAttack(bool),
    /// Raises one of the holder's [`crate::FIELDS`] by one.
    Counter(&'static str),
    /// Multiplies one of the holder's [`crate::FIELDS`].
    Factor(&'static str, i64),
    SpellDamage(i64),
    Elusive,
    /// When it ends, the minion changes sides.
    Borrowed,
    /// An action in a status's place. It acts when it starts, and fails when it ends.
    Acting(Rc<Action>, BadArgument),
    BadArgument(BadArgument),
}

impl Status {
    pub const TAUNT: Self = Self::Counter("taunt");
    pub const STEALTH: Self = Self::Counter("stealth");
    pub const DIVINE_SHIELD: Self = Self::Counter("divine_shield");
    pub const FROZEN: Self = Self::Counter("frozen");
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub name: Signal,
    /// Whose event it is; `None` is the holder's own.
    pub players: Option<Players>,
    pub filter: Filter,
    /// It passes only when its subject is a spell.
    pub spells_only: bool,
}

impl Event {
    pub fn of(players: Players, name: Signal) -> Self {
        Self { players: Some(players), ..Self::own(name) }
    }

    pub fn own(name: Signal) -> Self {
        Self { name, players: None, filter: None, spells_only: false }
    }

    fn renewed(&self) -> Rc<Self> {
        Rc::new(self.clone())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Buff {
    /// A computed change of health becomes fixed when it is first applied.
    pub status: RefCell<Status>,
    pub filter: Filter,
    pub until: Option<Rc<Event>>,
    pub holder: NotCompared<Holder>,
}

impl Buff {
    pub fn new(status: Status) -> Self {
        Self { status: status.into(), filter: None, until: None, holder: NotCompared::default() }
    }

    pub fn until(status: Status, event: Event) -> Self {
        Self { until: Some(event.into()), ..Self::new(status) }
    }

    pub(crate) fn is(&self, status: &Status) -> bool {
        *self.status.borrow() == *status
    }

    /// An independent copy that belongs to nobody.
    pub fn renewed(&self) -> Rc<Self> {
        let until = self.until.as_deref().map(Event::renewed);
        Rc::new(Self {
            until,
            holder: NotCompared::written_at(self.holder.0.origin),
            ..self.clone()
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Aura {
    pub status: RefCell<Status>,
    pub selector: Selector,
    pub filter: Filter,
    pub until: Option<Rc<Event>>,
    /// It ends with its player's turn.
    pub expires: bool,
    pub holder: NotCompared<Holder>,
}

impl Aura {
    pub fn new(status: Status, selector: Selector) -> Self {
        let (status, holder) = (status.into(), NotCompared::default());
        Self { status, selector, filter: None, until: None, expires: false, holder }
    }

    /// An independent copy that belongs to nobody.
    pub fn renewed(&self) -> Rc<Self> {
        let until = self.until.as_deref().map(Event::renewed);
        Rc::new(Self {
            until,
            holder: NotCompared::written_at(self.holder.0.origin),
            ..self.clone()
        })
    }
}

/// Runs its tags when its event fires, until one of them finds no target.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub event: Rc<Event>,
    pub tags: RefCell<Vec<Rc<ActionTag>>>,
    pub holder: NotCompared<Holder>,
}

impl Effect {
    pub fn new(event: Event, tags: Vec<Rc<ActionTag>>) -> Self {
        Self { event: event.into(), tags: tags.into(), holder: NotCompared::default() }
    }

    /// An independent copy that belongs to nobody.
    pub fn renewed(&self) -> Rc<Self> {
        let holder = NotCompared::written_at(self.holder.0.origin);
        Rc::new(Self { event: self.event.renewed(), tags: self.tags.clone(), holder })
    }
}

/// Does its actions to each selected target.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionTag {
    pub actions: Vec<Action>,
    pub selector: Selector,
    pub filter: Filter,
    /// A deathrattle takes no target, and resolves deaths when it is done.
    pub is_deathrattle: bool,
    pub origin: NotCompared<Option<Origin>>,
}

impl ActionTag {
    pub fn new(actions: Vec<Action>, selector: Selector) -> Self {
        Self { actions, selector, filter: None, is_deathrattle: false, origin: NotCompared(None) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Damage(Amount),
    /// Damage that Spell Damage raises.
    SpellDamage(i64),
    Heal(Amount),
    SetHealth(Amount),
    Armor(Amount),
    Kill,
    Silence,
    Bounce,
    Remove,
    Steal,
    /// The actor becomes a copy of the target.
    Mimic,
    Duplicate(Selector),
    Redirect(Selector),
    StripShield,
    SwapStats {
        source: Rc<str>,
        target: Rc<str>,
        with_actor: bool,
    },
    Give(Vec<Rc<Buff>>, Picker),
    GiveAuras(Vec<Rc<Aura>>),
    /// A bad argument that fails in another way on a player, who does not check what it is given.
    GiveWrongAura(BadArgument),
    GiveEffects(Vec<Rc<Effect>>),
    Transform(Rc<Query>),
    BecomeHero(Rc<Query>),
    Summon(Rc<Query>, Amount),
    Resurrect,
    SwapWithHand(Filter),
    Draw(Amount),
    Discard(Rc<Query>, Amount),
    AddCard {
        card: Rc<Query>,
        count: i64,
        to_deck: bool,
    },
    PutSecret(Rc<Query>),
    /// The actor, a secret, is spent.
    Reveal,
    GainMana,
    AddCrystals {
        count: i64,
        empty: bool,
    },
    DestroyCrystal,
    Equip(Rc<Query>),
    DestroyWeapon,
    AddDurability,
    LoseDurability,
    AddWeaponAttack(Amount),
    Joust {
        win: Rc<Action>,
        lose: Option<Rc<Action>>,
    },
    BadArgument(BadArgument),
}

/// Where a query looks for its card.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Named(Rc<str>),
    /// Those of these cards that exist.
    AnyNamed(&'static [&'static str]),
    Collection,
    Hand {
        own: bool,
    },
    Deck {
        own: bool,
    },
    Secrets {
        own: bool,
    },
    List(NotCompared<Vec<Id>>),
    LastPlayed,
    LastDrawn,
    /// The card of the first selected minion.
    CardOf(Selector),
    Nowhere,
    BadArgument(BadArgument),
}

/// Finds a card, and takes it from where it was unless it makes a copy.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub source: Source,
    pub filters: Vec<Rc<Condition>>,
    pub copy: bool,
}

impl Query {
    pub fn of(source: Source) -> Rc<Self> {
        Rc::new(Self { source, filters: Vec::new(), copy: false })
    }

    pub fn named(name: &str) -> Rc<Self> {
        Self::of(Source::Named(name.into()))
    }
}
