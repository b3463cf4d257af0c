//! Running programs, and finding card classes: the tested program's, the library's, the built-in.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rules::Head;
use rustc_hash::FxHashMap;
use rustpython_vm::AsObject;
use rustpython_vm::builtins::{PyDictRef, PyType, PyTypeRef};
use rustpython_vm::scope::Scope;
use simulator::catalogue::{self, Entry};
use simulator::{CardKind, CardSpec, Cause, Fault, Id, Outcome, SeededDriver};

use crate::api;
use crate::classes::{Members, new_class};
use crate::compile::{Compiled, Role, compile};
use crate::runtime::{Library, LibraryProgram, base_class};
use crate::scripts::new_game;
use crate::world::{Cx, Meaning, World, with_cx};

impl Library {
    /// Of two programs with one class name, the first is kept.
    pub fn new(sources: &[String]) -> Self {
        let (mut programs, mut by_class) = (Vec::new(), FxHashMap::default());
        for source in sources {
            let header = source.lines().find_map(|line| line.strip_prefix("class "));
            let Some(name) = header.and_then(|header| header.split(['(', ':']).next()) else {
                continue;
            };
            by_class.entry(name.trim().to_owned()).or_insert_with(|| {
                let (class, sample) = Default::default();
                programs.push(LibraryProgram { source: source.clone(), class, sample });
                programs.len() - 1
            });
        }
        Self { programs, by_class, by_ref_name: RefCell::default(), collection: OnceCell::new() }
    }

    fn program(&self, class_name: &str) -> Option<&LibraryProgram> {
        self.by_class.get(class_name).map(|&index| &self.programs[index])
    }

    pub fn source(&self, class_name: &str) -> Option<&str> {
        self.program(class_name).map(|program| program.source.as_str())
    }
}

impl Cx<'_> {
    /// Runs the tested program, if there is one, and makes one of its cards.
    pub fn load_subject(&self) -> Outcome {
        let Some(program) = &self.world.program else { return Ok(()) };
        if program.is_declaration {
            return self.load_declaration(program);
        }
        // Making a class costs as much as a fifth of a battle.
        let reusable = program.reusable.borrow().clone();
        let class = match reusable {
            Some(class) => class,
            None => {
                let globals = self.vm.ctx.new_dict();
                self.offer_cards(program, &globals)?;
                let class = self.run(program, &globals)?;
                program.reusable.replace(program.is_stateless.then(|| class.clone()));
                class
            }
        };
        self.construct(self.world.subject.get_or_init(|| class)).map(drop)
    }

    fn load_declaration(&self, program: &Compiled) -> Outcome {
        let declared = match program.declared.get() {
            Some(declared) => declared.clone(),
            None => Rc::new(self.declare(program)?),
        };
        let is_data =
            || !declared.design.terms().any(|term| matches!(term.head, Head::Function(_)));
        if program.declared.get().is_none() && is_data() {
            program.declared.get_or_init(|| declared.clone());
        }
        self.world.declared.get_or_init(|| declared);
        Ok(())
    }

    /// Defines those cards that a program mentions. Tags win over cards of the same name.
    fn offer_cards(&self, program: &Compiled, globals: &PyDictRef) -> Outcome {
        for name in program.names.iter().filter(|name| card_api::class(name).is_none()) {
            let is_own = || program.classes.iter().any(|(own, _)| own == name);
            if let Some(class) = self.card_class(name).filter(|_| !is_own()) {
                self.catch(globals.set_item(name.as_str(), class.into(), self.vm))?;
            }
        }
        Ok(())
    }

    /// Runs a program and returns its card: the first card class that no other mentions.
    pub fn run(&self, program: &Compiled, globals: &PyDictRef) -> Outcome<PyTypeRef> {
        let vm = self.vm;
        self.catch(globals.set_item("__name__", self.text(program.role.module()), vm))?;
        self.catch(
            vm.run_code_obj(program.code.clone(), Scope::with_builtins(None, globals.clone(), vm)),
        )?;
        let card = self.runtime.class("Card");
        let cards = program.classes.iter().filter_map(|(name, mentions)| {
            let class = globals.get_item_opt(name.as_str(), vm).ok()??.downcast::<PyType>().ok()?;
            class.fast_issubclass(&card).then_some((name, mentions, class))
        });
        let cards: Vec<_> = cards.collect();
        let unmentioned =
            cards.iter().find(|(name, ..)| !cards.iter().any(|other| other.1.contains(*name)));
        let no_card = || Fault::script("LookupError", "the program defines no card");
        let (name, _, class) = unmentioned.or(cards.last()).ok_or_else(no_card)?;
        if card_api::class(name).is_some_and(|tag| tag.module.starts_with("tags")) {
            self.catch(globals.del_item(name.as_str(), vm))?;
        }
        Ok(class.clone())
    }

    /// Calls a card class.
    pub fn construct(&self, class: &PyTypeRef) -> Outcome<Id> {
        let card = self.game.nested(|| self.call(class.as_object(), ()))?;
        self.id(&card).ok_or_else(|| {
            let message = format!("{}.__init__() does not call super().__init__()", class.name());
            Fault::new(Cause::Lacking, message)
        })
    }

    /// Runs `work` in a battle of its own, so that what it costs and leaves behind is not ours.
    fn in_spare_battle<T>(&self, work: impl FnOnce(&Cx) -> Outcome<T>) -> Option<T> {
        let limit = self.vm.recursion_limit.get();
        self.vm.recursion_limit.set(limit * 2);
        let result = World::new(self.runtime, None, new_game(SeededDriver::shared(0)))
            .enter(|_| with_cx(work));
        self.vm.recursion_limit.set(limit);
        result.ok()
    }

    fn library_class(&self, program: &LibraryProgram) -> Option<PyTypeRef> {
        if let Some(class) = program.class.get() {
            return class.clone();
        }
        let globals = self.vm.ctx.new_dict();
        let compiled = compile(&program.source, Role::Library, self.vm).ok();
        let class = compiled
            .as_ref()
            .and_then(|compiled| self.in_spare_battle(|cx| cx.run(compiled, &globals)));
        let class = program.class.get_or_init(|| class).clone();
        // Cards come second, as two programs may mention each other.
        self.offer_cards(&compiled?, &globals).ok().and(class)
    }

    fn sample(&self, program: &LibraryProgram) -> Option<Rc<CardSpec>> {
        if program.sample.get().is_none() {
            let class = self.library_class(program);
            let sample = class
                .and_then(|class| self.in_spare_battle(|cx| cx.game.spec(cx.construct(&class)?)));
            program.sample.get_or_init(|| sample);
        }
        program.sample.get()?.clone()
    }

    /// The library's class of this name, or else the built-in one.
    fn card_class(&self, key: &str) -> Option<PyTypeRef> {
        let builtin =
            || catalogue::entries().iter().find(|entry| entry.key == key && !entry.is_prop());
        let from_library =
            self.runtime.library.program(key).and_then(|program| self.library_class(program));
        from_library.or_else(|| Some(self.builtin_class(builtin()?)))
    }

    /// A card by its module under `hearthbreaker.cards`. A package offers its collectible cards.
    pub fn card_in_module(&self, module: &str, name: &str) -> Option<PyTypeRef> {
        if card_api::cards().any(|card| card == (module, name)) {
            let twin = format!("{name}@{}", module.strip_prefix("minions.").unwrap_or_default());
            return self.card_class(&twin).or_else(|| self.card_class(name));
        }
        let spec = self.sample(self.runtime.library.program(name)?)?;
        let package = match spec.kind {
            CardKind::Minion => "minions",
            CardKind::Weapon => "weapons",
            _ => "spells",
        };
        let class =
            card_api::constant_name("CHARACTER_CLASS", spec.class).filter(|_| spec.class != 0);
        let home = format!("{package}.{}", class.unwrap_or("neutral").to_lowercase());
        let found = spec.collectible && ["", package, &home].contains(&module);
        self.card_class(name).filter(|_| found)
    }

    /// The library's class with this reference name. Only programs that quote it are loaded.
    pub fn library_class_named(&self, ref_name: &str) -> Option<PyTypeRef> {
        let library = &self.runtime.library;
        if library.programs.is_empty() {
            return None;
        }
        if let Some(known) = library.by_ref_name.borrow().get(ref_name) {
            return known.clone();
        }
        // A quotation mark in the name may be escaped in the source.
        let unescaped = ref_name.split(['\'', '"']).next().unwrap_or_default();
        let mut candidates =
            library.programs.iter().filter(|program| program.source.contains(unescaped));
        let program = candidates
            .find(|program| self.sample(program).is_some_and(|spec| *spec.ref_name == *ref_name));
        let class = program.and_then(|program| self.library_class(program));
        library.by_ref_name.borrow_mut().insert(ref_name.to_owned(), class.clone());
        class
    }

    pub fn collection(&self) -> Rc<[Rc<CardSpec>]> {
        let library = &self.runtime.library;
        let samples =
            || library.programs.iter().filter_map(|program| self.sample(program)).collect();
        library.collection.get_or_init(|| catalogue::collection(samples())).clone()
    }

    pub fn builtin_class(&self, entry: &'static Entry) -> PyTypeRef {
        let make = || {
            let mut members = Members::new(self.vm);
            members.method("__init__", move |call| {
                let card = call.game.new_card(api::with_hooks(call, entry.spec())?)?;
                call.define(call.this, Meaning::Entity(card));
                Ok(())
            });
            let base = self.runtime.class(base_class(entry.kind));
            new_class(self.vm, &entry.type_name(), vec![base.into()], members)
        };
        self.runtime.builtin_classes.borrow_mut().entry(entry.ref_name).or_insert_with(make).clone()
    }
}
