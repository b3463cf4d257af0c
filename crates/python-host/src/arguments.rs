//! Functions written in Rust, and the binding of their arguments as Python would do it.

use std::ops::Deref;
use std::rc::Rc;

use card_api::Parameter;
use rustpython_vm::function::FuncArgs;
use rustpython_vm::{AsObject, PyObject, PyObjectRef, PyResult, VirtualMachine};
use simulator::{Cause, Fault, Id, Kind, Outcome, Value};

use crate::world::{Cx, ToPython, try_with_cx, type_name};

/// One call, with its arguments by name.
pub struct Call<'a> {
    cx: &'a Cx<'a>,
    /// `None`, for a plain function.
    pub this: &'a PyObject,
    parameters: &'a [Parameter],
    values: Vec<Option<PyObjectRef>>,
}

impl<'a> Deref for Call<'a> {
    type Target = Cx<'a>;

    fn deref(&self) -> &Cx<'a> {
        self.cx
    }
}

impl<'a> Call<'a> {
    pub fn bind(
        cx: &'a Cx<'a>,
        callee: &str,
        parameters: &'a [Parameter],
        this: &'a PyObject,
        given: FuncArgs,
    ) -> Outcome<Self> {
        let refuse = |problem: String| Err(Fault::wrong_type(format!("{callee}() {problem}")));
        let positional = parameters.iter().filter(|parameter| !parameter.keyword_only).count();
        if given.args.len() > positional {
            let count = given.args.len();
            return refuse(format!(
                "takes {positional} positional arguments but {count} were given"
            ));
        }
        let mut values: Vec<_> = given.args.into_iter().map(Some).collect();
        values.resize(parameters.len(), None);
        for (keyword, value) in given.kwargs {
            let keyword = keyword.to_string();
            match parameters.iter().position(|parameter| parameter.name == keyword) {
                None => return refuse(format!("got an unexpected keyword argument '{keyword}'")),
                Some(index) if values[index].is_some() => {
                    return refuse(format!("got multiple values for argument '{keyword}'"));
                }
                Some(index) => values[index] = Some(value),
            }
        }
        match parameters
            .iter()
            .zip(&values)
            .find(|(wanted, value)| wanted.required && value.is_none())
        {
            Some((missing, _)) => refuse(format!("missing required argument '{}'", missing.name)),
            None => Ok(Self { cx, this, parameters, values }),
        }
    }

    pub fn given(&self, name: &str) -> Option<&PyObject> {
        self.values[self.parameters.iter().position(|parameter| parameter.name == name)?].as_deref()
    }

    pub fn all_given(&self) -> impl Iterator<Item = &PyObject> {
        self.values.iter().filter_map(Option::as_deref)
    }

    /// An argument, or Python's `None`.
    pub fn arg(&self, name: &str) -> &PyObject {
        self.given(name).unwrap_or(self.vm.ctx.none.as_object())
    }

    /// An argument, unless it is missing or counts as false.
    pub fn present(&self, name: &str) -> Outcome<Option<&PyObject>> {
        match self.given(name) {
            Some(value) if self.truthy(value)? => Ok(Some(value)),
            _ => Ok(None),
        }
    }

    pub fn flag(&self, name: &str, default: bool) -> Outcome<bool> {
        self.given(name).map_or(Ok(default), |value| self.truthy(value))
    }

    pub fn int(&self, name: &str) -> Outcome<i64> {
        self.number(self.arg(name))
    }

    pub fn int_or(&self, name: &str, default: i64) -> Outcome<i64> {
        self.given(name).map_or(Ok(default), |value| self.number(value))
    }

    pub fn str(&self, name: &str) -> Outcome<Rc<str>> {
        self.string(self.arg(name))
    }

    pub fn any(&self, name: &str) -> Value {
        self.value(self.arg(name))
    }

    pub fn of(&self, name: &str, kinds: &[Kind]) -> Outcome<Id> {
        self.entity(self.arg(name), kinds)
    }

    pub fn player(&self, name: &str) -> Outcome<Id> {
        self.of(name, Kind::PLAYER)
    }

    /// The entity that a method was called on.
    pub fn me(&self) -> Outcome<Id> {
        self.id(self.this).ok_or_else(|| {
            let name = type_name(self.this);
            Fault::new(Cause::Lacking, format!("'{name}' object has not called super().__init__()"))
        })
    }
}

type Body = dyn Fn(&Cx, FuncArgs) -> Outcome<PyObjectRef>;

fn native(body: Box<Body>) -> impl Fn(FuncArgs, &VirtualMachine) -> PyResult {
    move |arguments, vm| {
        let run = |cx: &Cx| {
            let result = cx.game.spend(1).and_then(|()| body(cx, arguments));
            result.map_err(|fault| cx.throw(fault))
        };
        try_with_cx(vm, run)
            .unwrap_or_else(|| Err(vm.new_runtime_error("no battle is being played")))
    }
}

/// A function that takes its arguments as they come.
pub fn raw_function(
    vm: &VirtualMachine,
    name: &'static str,
    body: impl Fn(&Cx, FuncArgs) -> Outcome<PyObjectRef> + 'static,
) -> PyObjectRef {
    vm.new_function(name, native(Box::new(body))).into()
}

/// A method that takes its arguments as they come.
pub fn raw_method(
    vm: &VirtualMachine,
    name: &'static str,
    body: impl Fn(&Cx, &PyObject, FuncArgs) -> Outcome<PyObjectRef> + 'static,
) -> PyObjectRef {
    let with_self = move |cx: &Cx, mut arguments: FuncArgs| {
        if arguments.args.is_empty() {
            return Err(Fault::wrong_type(format!("{name}() missing required argument 'self'")));
        }
        let this = arguments.args.remove(0);
        body(cx, &this, arguments)
    };
    vm.new_method(name, vm.ctx.types.object_type, native(Box::new(with_self))).into()
}

/// `signature` is the name, then the parameters in the notation of [`Parameter::parse_all`].
fn split(signature: &'static str) -> (&'static str, Vec<Parameter>) {
    let (name, parameters) = signature.split_once(' ').unwrap_or((signature, ""));
    (name, Parameter::parse_all(parameters))
}

pub fn function<T: ToPython>(
    vm: &VirtualMachine,
    signature: &'static str,
    body: impl Fn(&Call) -> Outcome<T> + 'static,
) -> (&'static str, PyObjectRef) {
    let (name, parameters) = split(signature);
    let function = raw_function(vm, name, move |cx, given| {
        body(&Call::bind(cx, name, &parameters, &cx.vm.ctx.none(), given)?)?.to_python(cx)
    });
    (name, function)
}

pub fn method<T: ToPython>(
    vm: &VirtualMachine,
    signature: &'static str,
    body: impl Fn(&Call) -> Outcome<T> + 'static,
) -> (&'static str, PyObjectRef) {
    let (name, parameters) = split(signature);
    let method = raw_method(vm, name, move |cx, this, given| {
        body(&Call::bind(cx, name, &parameters, this, given)?)?.to_python(cx)
    });
    (name, method)
}
