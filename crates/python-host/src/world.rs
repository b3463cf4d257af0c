//! One battle's game, and the Python objects that stand for its parts.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use rustpython_vm::builtins::{PyBaseExceptionRef, PyInt, PyStr, PyTypeRef};
use rustpython_vm::function::IntoFuncArgs;
use rustpython_vm::vm::thread::with_current_vm;
use rustpython_vm::{AsObject, PyObject, PyObjectRef, VirtualMachine};
use simulator::{
    CardSpec, Era, Fault, Game, Handle, Id, Kind, List, Number, Outcome, Signal, Value,
};

use crate::compile::{Compiled, Declaration};
use crate::program::Program;
use crate::runtime::{Runtime, base_class};
use crate::tags::node::Tag;

thread_local! {
    /// The battle that Python code is running for.
    static CURRENT: RefCell<Option<Rc<World>>> = const { RefCell::new(None) };
}

/// What a Python object stands for.
#[derive(Clone)]
pub enum Meaning {
    Entity(Id),
    Tag(Rc<Tag>),
    View(Rc<dyn View>),
    Word(&'static rules::Word),
    Term(Rc<rules::Term>),
}

pub struct World {
    pub game: Game,
    pub runtime: Rc<Runtime>,
    pub program: Option<Rc<Compiled>>,
    /// The class of the card under test.
    pub subject: OnceCell<PyTypeRef>,
    /// Or the card under test, if it is in the card language.
    pub declared: OnceCell<Rc<Declaration>>,
    /// The tested program's card classes by reference name, once it has made one of each.
    pub own_cards: RefCell<FxHashMap<Rc<str>, PyTypeRef>>,
    /// The cards made for this battle, by name; see [`super::Extra`].
    pub extras: RefCell<FxHashMap<Rc<str>, Dealt>>,
    pub spare_parts: OnceCell<List<Id>>,
    /// The last fault that went into Python as an exception.
    pub thrown: RefCell<Option<(PyBaseExceptionRef, Fault)>>,
    /// By address. Each object is kept alive, so that its address stays its own.
    meanings: RefCell<FxHashMap<usize, (PyObjectRef, Meaning)>>,
    objects: RefCell<FxHashMap<Id, PyObjectRef>>,
    handles: List<PyObjectRef>,
}

impl World {
    pub fn new(runtime: &Rc<Runtime>, program: Option<&Program>, game: Game) -> Rc<Self> {
        game.set_era(program.map_or(Era::Hearthbreaker, Program::era));
        Rc::new(Self {
            game,
            runtime: runtime.clone(),
            program: program.map(|program| program.compiled.clone()),
            declared: OnceCell::new(),
            subject: OnceCell::new(),
            own_cards: RefCell::default(),
            extras: RefCell::default(),
            spare_parts: OnceCell::new(),
            thrown: RefCell::default(),
            meanings: RefCell::default(),
            objects: RefCell::default(),
            handles: List::default(),
        })
    }

    /// Makes this the current battle while `work` runs.
    pub fn enter<T>(self: &Rc<Self>, work: impl FnOnce(&Game) -> T) -> T {
        let outer = CURRENT.replace(Some(self.clone()));
        let result = work(&self.game);
        CURRENT.set(outer);
        result
    }

    pub fn source(&self) -> Option<&str> {
        self.program.as_ref().map(|program| program.source.as_str())
    }

    pub fn subject_name(&self) -> String {
        let declared = || Some(self.declared.get()?.class_name.clone());
        self.subject
            .get()
            .map(|class| class.name().to_string())
            .or_else(declared)
            .unwrap_or_default()
    }
}

/// The current battle, and the interpreter.
pub struct Cx<'a> {
    pub world: &'a World,
    pub game: &'a Game,
    pub runtime: &'a Rc<Runtime>,
    pub vm: &'a VirtualMachine,
}

/// Runs `work` for the current battle, if there is one.
pub fn try_with_cx<T>(vm: &VirtualMachine, work: impl FnOnce(&Cx) -> T) -> Option<T> {
    let world = CURRENT.with_borrow(Clone::clone)?;
    Some(work(&Cx { world: &world, game: &world.game, runtime: &world.runtime, vm }))
}

pub fn with_cx<T>(work: impl FnOnce(&Cx) -> Outcome<T>) -> Outcome<T> {
    with_current_vm(|vm| try_with_cx(vm, work))
        .unwrap_or_else(|| Err(Fault::illegal("no battle is being played")))
}

pub fn type_name(object: &PyObject) -> String {
    object.class().name().to_string()
}

pub fn wrong_type(wanted: &str, found: &PyObject) -> Fault {
    Fault::wrong_type(format!("expected {wanted}, not {}", type_name(found)))
}

impl Cx<'_> {
    pub fn meaning(&self, object: &PyObject) -> Option<Meaning> {
        self.world.meanings.borrow().get(&object.get_id()).map(|(_, meaning)| meaning.clone())
    }

    pub fn define(&self, object: &PyObject, meaning: Meaning) {
        if let Meaning::Entity(id) = meaning {
            self.world.objects.borrow_mut().insert(id, object.to_owned());
        }
        self.world.meanings.borrow_mut().insert(object.get_id(), (object.to_owned(), meaning));
    }

    /// An instance whose `__init__` has not run.
    pub fn instance(&self, class: PyTypeRef, meaning: Meaning) -> PyObjectRef {
        let object = self.vm.ctx.new_base_object(class, Some(self.vm.ctx.new_dict()));
        self.define(&object, meaning);
        object
    }

    /// The one object that stands for an entity.
    pub fn object(&self, id: Id) -> Outcome<PyObjectRef> {
        if let Some(object) = self.world.objects.borrow().get(&id) {
            return Ok(object.clone());
        }
        let named = |name| self.runtime.class(name);
        let class = match self.game[id].kind {
            Kind::Game => named("Game"),
            Kind::Player => named("engine.Player"),
            Kind::Deck => named("Deck"),
            Kind::Agent => named("Agent"),
            Kind::Minion => named("Minion"),
            Kind::Hero => named("Hero"),
            Kind::Weapon => named("Weapon"),
            Kind::Power => named(self.game[id].power.get().map_or("Power", |power| power.name)),
            Kind::Card => match &*self.game.spec(id)? {
                CardSpec { entry: Some(entry), .. } => self.builtin_class(entry),
                CardSpec { design: Some(_), kind, .. } => named(base_class(*kind)),
                _ => named("Card"),
            },
        };
        Ok(self.instance(class, Meaning::Entity(id)))
    }

    pub fn id(&self, object: &PyObject) -> Option<Id> {
        match self.meaning(object)? {
            Meaning::Entity(id) => Some(id),
            _ => None,
        }
    }

    pub fn entity(&self, object: &PyObject, kinds: &[Kind]) -> Outcome<Id> {
        self.id(object).filter(|&id| kinds.contains(&self.game[id].kind)).ok_or_else(|| {
            let names: Vec<_> = kinds.iter().map(|kind| format!("{kind:?}")).collect();
            wrong_type(&format!("a {}", names.join(" or ")), object)
        })
    }

    pub fn optional(&self, object: &PyObject, kinds: &[Kind]) -> Outcome<Option<Id>> {
        (!self.vm.is_none(object)).then(|| self.entity(object, kinds)).transpose()
    }

    /// The value of an object that the engine understands, and `None` for any other.
    pub fn peek(&self, object: &PyObject) -> Value {
        let number = || self.number(object).map_or(Value::None, Value::Number);
        match self.id(object) {
            Some(id) => id.into(),
            None if object.downcast_ref::<PyInt>().is_some() => number(),
            None => Value::None,
        }
    }

    pub fn value(&self, object: &PyObject) -> Value {
        match self.peek(object) {
            Value::None if !self.vm.is_none(object) => Value::Opaque(self.keep(object.to_owned())),
            value => value,
        }
    }

    pub fn keep(&self, object: PyObjectRef) -> Handle {
        self.world.handles.push(object);
        Handle(self.world.handles.len() - 1)
    }

    /// Equal callbacks share a handle, as two lookups of one bound method are different objects.
    pub fn callback(&self, function: &PyObject) -> Outcome<Handle> {
        self.game.spend(self.world.handles.len() as i64 / 8)?;
        for (index, known) in self.world.handles.live().enumerate() {
            if known.class().is(function.class())
                && self.catch(self.vm.bool_eq(&known, function))?
            {
                return Ok(Handle(index));
            }
        }
        Ok(self.keep(function.to_owned()))
    }

    pub fn kept(&self, handle: Handle) -> PyObjectRef {
        self.world.handles.get(handle.0).unwrap_or_else(|| self.vm.ctx.none())
    }

    pub fn number(&self, object: &PyObject) -> Outcome<i64> {
        let number = object.downcast_ref::<PyInt>().ok_or_else(|| wrong_type("an int", object))?;
        let number = i64::try_from(number.as_bigint()).ok().filter(|n| *n == Number::bound(*n));
        number.ok_or_else(|| Fault::script("OverflowError", "that number is too large for a game"))
    }

    pub fn string(&self, object: &PyObject) -> Outcome<Rc<str>> {
        let text = object.downcast_ref::<PyStr>().ok_or_else(|| wrong_type("a str", object))?;
        Ok(text.to_string().into())
    }

    /// Any object may name an event. One that is not a str matches only itself.
    pub fn event_name(&self, object: &PyObject) -> Signal {
        self.string(object).map(|name| Signal::named(&name)).unwrap_or_else(|_| {
            self.keep(object.to_owned());
            Signal::Custom(format!("<{}>", object.get_id()).into())
        })
    }

    pub fn text(&self, text: &str) -> PyObjectRef {
        self.vm.ctx.new_str(text).into()
    }

    pub fn truthy(&self, object: &PyObject) -> Outcome<bool> {
        self.catch(object.to_owned().try_to_bool(self.vm))
    }

    pub fn items(&self, iterable: &PyObject) -> Outcome<Vec<PyObjectRef>> {
        let items = match self.view(iterable)? {
            Some(view) => view.read(self)?,
            None => self.catch(self.vm.extract_elements_with(iterable, Ok))?,
        };
        self.game.spend(items.len() as i64)?;
        Ok(items)
    }

    pub fn entities(&self, iterable: &PyObject, kinds: &[Kind]) -> Outcome<Vec<Id>> {
        self.items(iterable)?.iter().map(|item| self.entity(item, kinds)).collect()
    }

    pub fn call(&self, function: &PyObject, arguments: impl IntoFuncArgs) -> Outcome<PyObjectRef> {
        self.catch(function.call(arguments, self.vm))
    }

    pub fn attribute(&self, object: &PyObject, name: &'static str) -> Outcome<PyObjectRef> {
        self.catch(object.get_attr(name, self.vm))
    }

    pub fn objects(&self, values: &[Value]) -> Outcome<Vec<PyObjectRef>> {
        values.iter().map(|value| value.to_python(self)).collect()
    }
}

/// What the API's functions may return.
pub trait ToPython {
    fn to_python(self, cx: &Cx) -> Outcome<PyObjectRef>;
}

macro_rules! to_python {
    ($($type:ty => |$value:pat_param, $cx:pat_param| $body:expr;)+) => {
        $(impl ToPython for $type {
            fn to_python(self, $cx: &Cx) -> Outcome<PyObjectRef> {
                let $value = self;
                $body
            }
        })+
    };
}

to_python! {
    () => |(), cx| Ok(cx.vm.ctx.none());
    bool => |flag, cx| Ok(cx.vm.ctx.new_bool(flag).into());
    i64 => |number, cx| Ok(cx.vm.ctx.new_int(number).into());
    Rc<str> => |text, cx| Ok(cx.text(&text));
    PyObjectRef => |object, _| Ok(object);
    Id => |id, cx| cx.object(id);
    Value => |value, cx| match value {
        Value::None => ().to_python(cx),
        Value::Number(number) => number.to_python(cx),
        Value::Entity(id) => cx.object(id),
        Value::Opaque(handle) => Ok(cx.kept(handle)),
    };
}

impl<T: ToPython> ToPython for Option<T> {
    fn to_python(self, cx: &Cx) -> Outcome<PyObjectRef> {
        self.map_or_else(|| ().to_python(cx), |value| value.to_python(cx))
    }
}

impl<T: ToPython> ToPython for Vec<T> {
    fn to_python(self, cx: &Cx) -> Outcome<PyObjectRef> {
        let items = self.into_iter().map(|item| item.to_python(cx)).collect::<Outcome<_>>()?;
        Ok(cx.vm.ctx.new_list(items).into())
    }
}

pub trait View {
    fn count(&self) -> usize;
    fn item(&self, cx: &Cx, index: usize) -> Outcome<PyObjectRef>;
    fn read(&self, cx: &Cx) -> Outcome<Vec<PyObjectRef>>;
    fn write(&self, cx: &Cx, items: &PyObject) -> Outcome;
}

/// What makes a card of some name.
#[derive(Clone)]
pub enum Dealt {
    Class(PyTypeRef),
    Spec(Rc<CardSpec>),
}
