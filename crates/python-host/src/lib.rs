//! Runs card programs on RustPython, against the simulator.
//!
//! A [`Host`] is slow to make and quick to use, so keep one for each thread. Load a [`Program`],
//! read its [`Facts`], and play [`Battle`]s with it. Any number of battles may be alive at once.

mod api;
mod arguments;
mod builtins;
mod classes;
mod compile;
mod errors;
mod facts;
mod language;
mod library;
mod modules;
mod operators;
mod program;
mod raised;
mod runtime;
mod scripts;
mod stage;
mod startup;
mod tags;
mod views;
mod world;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustpython_vm::{Interpreter, Settings};
use simulator::{Game, Outcome};

use self::runtime::Runtime;
use self::scripts::new_game;
use self::world::World;

pub use simulator::catalogue::{HEROES, PROPS};
pub use simulator::{
    Address, Candidate, Driver, Era, HandCard, Keyword, MinionState, Move, SUBJECT, SeededDriver,
    Setup, SharedDriver, SideState, State, WeaponState,
};

pub use self::facts::{CardKind, Facts};
pub use self::program::{Program, era_of};
pub use self::raised::Raised;
pub use self::stage::Extra;

/// By itself, RustPython collects only its youngest objects. A program's classes are cycles that
/// outlive that, so they stay until a full collection.
const LOADS_PER_COLLECTION: u32 = 32;
const OLDEST_GENERATION: usize = 2;

pub struct Host {
    loads: Cell<u32>,
    /// The library program loaded last, as recordings give several games of each in a row.
    recent: RefCell<Option<Program>>,
    machine: Rc<Machine>,
}

struct Machine {
    runtime: Rc<Runtime>,
    interpreter: Interpreter,
}

/// One game. After an `Err` its state is unspecified: stop playing it.
pub struct Battle {
    world: Rc<World>,
    machine: Rc<Machine>,
}

impl Host {
    /// `library` holds the benchmark's programs, or nothing. They are compiled on first use. With
    /// a library, random cards come from it; without one, from the built-in collection.
    pub fn new(library: &[String]) -> Self {
        let mut settings = Settings::default();
        settings.hash_seed = Some(0);
        settings.install_signal_handlers = false;
        let interpreter = Interpreter::without_stdlib(settings);
        let runtime = interpreter.enter(|vm| Runtime::new(library, vm));
        let machine = Rc::new(Machine { runtime, interpreter });
        Self { loads: Cell::default(), recent: RefCell::default(), machine }
    }

    /// Compiles and runs a program, and constructs its card: the first card class that no other
    /// class of the program mentions.
    pub fn load(&self, source: &str) -> Result<Program, Raised> {
        self.collect_when_due();
        let compiled = self
            .machine
            .interpreter
            .enter(|vm| compile::compile(source, compile::Role::Tested, vm))?;
        let program = Program { compiled: Rc::new(compiled), era: era_of(source) };
        self.empty_battle(Some(&program))?;
        Ok(program)
    }

    /// Loads a program of the library, by its class name, as if it were under test.
    pub fn load_from_library(&self, class_name: &str) -> Result<Program, Raised> {
        let unknown = || format!("the benchmark has no program {class_name}");
        let source = self.machine.runtime.library.source(class_name);
        let source = source.ok_or_else(|| Raised::nowhere("LookupError", unknown()))?;
        let recent = self.recent.take().filter(|program| program.compiled.source == source);
        let program = recent.map_or_else(|| self.load(source), Ok)?;
        self.recent.replace(Some(program.clone()));
        Ok(program)
    }

    /// Compiles the whole library now, so that no later test pays for it.
    pub fn warm_up(&self) -> Result<(), Raised> {
        self.empty_battle(None)?.run(|_| world::with_cx(|cx| Ok(cx.collection()))).map(drop)
    }

    /// What the program says of its card. This calls `create_minion` or `create_weapon`.
    pub fn facts(&self, program: &Program) -> Result<Facts, Raised> {
        let battle = self.empty_battle(Some(program))?;
        battle.run(|game| Facts::read(game, SUBJECT, &battle.world.subject_name()))
    }

    /// The facts of a built-in or library card, by its reference name.
    pub fn card(&self, name: &str) -> Result<Facts, Raised> {
        self.empty_battle(None)?.run(|game| Facts::read(game, name, ""))
    }

    /// The facts of the cards that today's random effects draw on.
    pub fn pool(&self) -> Vec<Facts> {
        let pool = simulator::catalogue::pool();
        pool.iter().filter_map(|spec| self.card(&spec.ref_name).ok()).collect()
    }

    /// Starts a game in which [`SUBJECT`] names the program's card.
    pub fn battle(
        &self,
        program: Option<&Program>,
        setup: &Setup,
        driver: SharedDriver,
    ) -> Result<Battle, Raised> {
        let world = World::new(&self.machine.runtime, program, new_game(driver));
        let battle = Battle { world, machine: self.machine.clone() };
        battle.run(|game| {
            world::with_cx(|cx| cx.load_subject())?;
            game.start(setup)
        })?;
        Ok(battle)
    }

    fn collect_when_due(&self) {
        self.loads.set((self.loads.get() + 1) % LOADS_PER_COLLECTION);
        if self.loads.get() == 0 {
            self.machine.interpreter.enter(|vm| vm.state.gc.collect(OLDEST_GENERATION));
        }
    }

    fn empty_battle(&self, program: Option<&Program>) -> Result<Battle, Raised> {
        let heroes = [HEROES[0], HEROES[1]].map(String::from);
        let setup = Setup { heroes, decks: Default::default() };
        self.battle(program, &setup, SeededDriver::shared(0))
    }
}

impl Battle {
    pub fn apply(&mut self, step: &Move) -> Result<(), Raised> {
        self.run(|game| game.apply(step))
    }

    /// Asks the driver for nothing. It runs each hand card's `can_use`, so it can raise.
    pub fn observe(&mut self) -> Result<State, Raised> {
        self.run(Game::observe)
    }

    /// Whether the last observation showed something that depends on a roll, such as a random cost.
    pub fn looked_at_random(&self) -> bool {
        self.world.game.looked_at_random.get()
    }

    /// The `Play`, `Attack`, `Power` and `End` moves open to the active side; none once it is over.
    pub fn legal_moves(&mut self) -> Result<Vec<Move>, Raised> {
        Ok(self.observe()?.legal_moves())
    }

    fn run<T>(&self, work: impl FnOnce(&Game) -> Outcome<T>) -> Result<T, Raised> {
        let outcome = self.machine.interpreter.enter(|_| self.world.enter(work));
        outcome.map_err(|fault| Raised::new(&fault, self.world.source()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GUST: &str = "class Gust(SpellCard):
    def __init__(self):
        super().__init__('Gust', 1, CHARACTER_CLASS.MAGE, CARD_RARITY.COMMON)
";

    #[test]
    fn programs_leave_no_objects_behind() {
        let host = Host::new(&[]);
        let objects_after_more_programs = || {
            for _ in 0..LOADS_PER_COLLECTION {
                let _program = host.load(GUST).unwrap();
                // As a test's battles would bring about.
                host.machine.interpreter.enter(|vm| vm.state.gc.collect(0));
            }
            host.machine.interpreter.enter(|vm| vm.state.gc.get_objects(None).len())
        };
        let settled = objects_after_more_programs();
        assert_eq!(objects_after_more_programs(), settled);
    }
}
