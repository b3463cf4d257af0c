//! Makes Python classes out of Rust functions.

use card_api::{Class, Parameter};
use rustc_hash::FxHashMap;
use rustpython_vm::builtins::{PyType, PyTypeRef};
use rustpython_vm::{AsObject, PyObject, PyObjectRef, VirtualMachine};
use simulator::{Fault, Id, Outcome};

use crate::arguments::{Call, method, raw_method};
use crate::world::{Cx, ToPython};

pub fn new_class(
    vm: &VirtualMachine,
    name: &str,
    bases: Vec<PyObjectRef>,
    members: Members,
) -> PyTypeRef {
    let namespace = vm.ctx.new_dict();
    let module = ("__module__", vm.ctx.new_str("hearthbreaker").into());
    for (name, member) in members.list.into_iter().chain([module]) {
        namespace.set_item(name, member, vm).expect("a str is a key");
    }
    let arguments = (vm.ctx.new_str(name), vm.ctx.new_tuple(bases), namespace);
    let class = vm.ctx.types.type_type.as_object().call(arguments, vm).ok();
    class.and_then(|class| class.downcast::<PyType>().ok()).expect("the API's classes are valid")
}

/// The API's classes, while they are being made.
pub struct Classes<'a> {
    pub vm: &'a VirtualMachine,
    pub made: FxHashMap<&'static str, PyTypeRef>,
}

impl Classes<'_> {
    /// `key` is the class's name, after a module if another class has that name too.
    pub fn add(&mut self, key: &'static str, bases: &[&str], fill: impl FnOnce(&mut Members)) {
        let mut members = Members::new(self.vm);
        fill(&mut members);
        let bases = bases.iter().map(|base| self.made[base].clone().into()).collect();
        let name = key.rsplit('.').next().unwrap_or(key);
        self.made.insert(key, new_class(self.vm, name, bases, members));
    }

    /// Makes a class of the table that adds nothing to its base.
    pub fn complete(&mut self, class: &'static Class) {
        if !self.made.contains_key(class.name) {
            if let Some(base) = class.base.and_then(card_api::class) {
                self.complete(base);
            }
            self.add(class.name, class.base.as_slice(), |_| {});
        }
    }
}

/// The members of one class.
pub struct Members<'a> {
    pub vm: &'a VirtualMachine,
    list: Vec<(&'static str, PyObjectRef)>,
}

impl<'a> Members<'a> {
    pub fn new(vm: &'a VirtualMachine) -> Self {
        Self { vm, list: Vec::new() }
    }

    pub fn add(&mut self, member: (&'static str, PyObjectRef)) {
        self.list.push(member);
    }

    pub fn method<T: ToPython>(
        &mut self,
        signature: &'static str,
        body: impl Fn(&Call) -> Outcome<T> + 'static,
    ) {
        self.add(method(self.vm, signature, body));
    }

    /// An `__init__` with the signature that the table gives `class`.
    pub fn constructor(&mut self, class: &'static str, body: impl Fn(&Call) -> Outcome + 'static) {
        let parameters: &[Parameter] = card_api::parameters(class).unwrap_or_default();
        let init = raw_method(self.vm, "__init__", move |cx, this, given| {
            body(&Call::bind(cx, class, parameters, this, given)?)?.to_python(cx)
        });
        self.add(("__init__", init));
    }

    pub fn property<T: ToPython>(
        &mut self,
        name: &'static str,
        get: impl Fn(&Cx, Id) -> Outcome<T> + 'static,
        set: impl Fn(&Cx, Id, &PyObject) -> Outcome + 'static,
    ) {
        let (_, get) = method(self.vm, name, move |call| get(call, call.me()?));
        let (_, set) =
            method(self.vm, "set value", move |call| set(call, call.me()?, call.arg("value")));
        let property = self.vm.ctx.types.property_type.as_object().call((get, set), self.vm).ok();
        self.add((name, property.expect("two functions make a property")));
    }

    pub fn read_only<T: ToPython>(
        &mut self,
        name: &'static str,
        get: impl Fn(&Cx, Id) -> Outcome<T> + 'static,
    ) {
        self.property(name, get, move |_, _, _| Err(unsupported(&format!("changing '{name}'"))));
    }

    /// Attributes that Hearthbreaker has and we lack. Setting one must not pass for a no-op.
    pub fn unsupported(&mut self, names: &'static str) {
        for name in names.split(' ') {
            self.read_only(name, move |_, _| Err::<(), _>(unsupported(&format!("'{name}'"))));
        }
    }
}

pub fn unsupported(what: &str) -> Fault {
    Fault::script("NotImplementedError", format!("the simulator does not support {what}"))
}
