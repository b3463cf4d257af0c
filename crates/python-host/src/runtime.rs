//! What all battles share: the API's classes, the builtins, the modules and the library.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use card_api::Class;
use rules::CardType;
use rustc_hash::FxHashMap;
use rustpython_vm::builtins::PyTypeRef;
use rustpython_vm::{AsObject, PyObject, PyObjectRef};
use simulator::{CardKind, CardSpec, Reach};

pub struct Runtime {
    pub classes: FxHashMap<&'static str, PyTypeRef>,
    pub language: Language,
    pub library: Library,
    pub modules: Modules,
    /// The classes of built-in cards by reference name, made when they are first needed.
    pub builtin_classes: RefCell<FxHashMap<&'static str, PyTypeRef>>,
    /// Library programs keep this object, so it stands for the list of whichever battle is current.
    pub spare_part_list: PyObjectRef,
}

impl Runtime {
    /// One of the classes that [`Runtime::new`] makes.
    pub fn class(&self, name: &str) -> PyTypeRef {
        self.classes[name].clone()
    }

    /// The table's entry for the very class of `object`. Subclasses have none.
    pub fn api_class(&self, object: &PyObject) -> Option<&'static Class> {
        card_api::class(&object.class().name())
            .filter(|class| self.classes[class.name].is(object.class()))
    }
}

/// The language's classes.
pub struct Language {
    pub word: PyTypeRef,
    pub term: PyTypeRef,
    pub bases: Vec<(CardType, PyTypeRef)>,
}

/// The benchmark's programs. Each is compiled and run once, when something first names it.
pub struct Library {
    pub programs: Vec<LibraryProgram>,
    pub by_class: FxHashMap<String, usize>,
    pub by_ref_name: RefCell<FxHashMap<String, Option<PyTypeRef>>>,
    pub collection: OnceCell<Rc<[Rc<CardSpec>]>>,
}

pub struct LibraryProgram {
    pub source: String,
    /// `None` if it does not load. The library then goes without it.
    pub class: OnceCell<Option<PyTypeRef>>,
    pub sample: OnceCell<Option<Rc<CardSpec>>>,
}

pub struct Modules {
    /// By path, made when they are first needed.
    pub made: RefCell<HashMap<String, PyObjectRef>>,
    /// By module and name.
    pub functions: HashMap<(&'static str, &'static str), PyObjectRef>,
    pub finders: Vec<(PyObjectRef, Reach)>,
    /// The filter of a spell that gives none.
    pub default_filter: PyObjectRef,
}

pub fn base_class(kind: CardKind) -> &'static str {
    match kind {
        CardKind::Minion => "MinionCard",
        CardKind::Spell => "SpellCard",
        CardKind::Secret => "SecretCard",
        CardKind::Weapon => "WeaponCard",
        CardKind::Hero => "HeroCard",
        CardKind::Choice => "ChoiceCard",
        CardKind::Plain | CardKind::Location | CardKind::Power => "Card",
    }
}
