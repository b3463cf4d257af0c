//! Exceptions, on their way between Python and the simulator.

use rustpython_vm::builtins::{PyBaseExceptionRef, PyCode, PyType};
use rustpython_vm::compiler::core::SourceLocation;
use rustpython_vm::{AsObject, Py, PyObject, PyResult};
use simulator::{Fault, Origin, Outcome};

use crate::compile::Role;
use crate::raised::python_name;
use crate::world::Cx;

/// Where an instruction was written, if that is in the tested program.
fn origin(code: &Py<PyCode>, instruction: usize) -> Option<Origin> {
    let point = |at: &SourceLocation| (at.line.get() as u32, at.character_offset.get() as u32);
    let (start, end) = code.locations.get(instruction)?;
    (code.source_path().as_str() == Role::Tested.module())
        .then(|| Origin { start: point(start), end: point(end) })
}

impl Cx<'_> {
    /// The call in the tested program that is running now, if one is.
    pub fn here(&self) -> Option<Origin> {
        let frame = self.world.program.as_ref().and_then(|_| self.vm.current_frame())?;
        // The frame object's own counter stays where it was when the object was first asked for.
        let offset = frame.as_object().get_attr("f_lasti", self.vm).ok()?;
        let offset = self.number(&offset).ok()?;
        origin(frame.iframe().code(), usize::try_from(offset).ok()? / 2)
    }

    /// The last statement of one of the tested program's functions.
    pub fn end_of(&self, function: &PyObject) -> Option<Origin> {
        let code = function.get_attr("__code__", self.vm).ok()?.downcast::<PyCode>().ok()?;
        origin(&code, code.locations.len().checked_sub(1)?)
    }

    /// Turns an exception into a fault that blames the tested program's innermost frame.
    pub fn catch<T>(&self, result: PyResult<T>) -> Outcome<T> {
        result.map_err(|exception| {
            let thrown = self.world.thrown.take().filter(|(own, _)| own.is(&exception));
            let fault = thrown.map(|(_, fault)| fault).unwrap_or_else(|| {
                let message = exception.as_object().str(self.vm).map(|text| text.to_string());
                Fault::script(&exception.class().name(), message.unwrap_or_default())
            });
            let entries = std::iter::successors(exception.traceback(), |at| at.next.lock().clone());
            let origins =
                entries.filter_map(|at| origin(&at.frame.f_code(), at.lasti as usize / 2));
            fault.at(origins.last())
        })
    }

    /// Turns a fault into an exception, and remembers it in case it comes back.
    pub fn throw(&self, fault: Fault) -> PyBaseExceptionRef {
        let builtin =
            self.vm.builtins.dict().get_item_opt(python_name(&fault.kind), self.vm).ok().flatten();
        let class = builtin
            .and_then(|class| class.downcast::<PyType>().ok())
            .filter(|class| PLAIN_EXCEPTIONS.contains(&&*class.name()))
            .unwrap_or_else(|| self.vm.ctx.exceptions.exception_type.to_owned());
        let exception = self
            .vm
            .invoke_exception(&class, vec![self.text(&fault.message)])
            .unwrap_or_else(|error| error);
        self.world.thrown.replace(Some((exception.clone(), fault)));
        exception
    }
}

/// The exceptions that programs may name. Each is made from a message alone.
pub const PLAIN_EXCEPTIONS: [&str; 13] = [
    "Exception",
    "GameException",
    "ArithmeticError",
    "AssertionError",
    "AttributeError",
    "IndexError",
    "KeyError",
    "LookupError",
    "NotImplementedError",
    "RuntimeError",
    "TypeError",
    "ValueError",
    "ZeroDivisionError",
];
