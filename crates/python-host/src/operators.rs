//! Guards for the three operators that can make something huge in a single step.

use rustpython_vm::builtins::{PyBytes, PyInt, PyList, PyStr, PyTuple};
use rustpython_vm::{PyObject, PyObjectRef};
use simulator::{Cause, Fault, Outcome};

use crate::arguments::Call;
use crate::world::Cx;

const MAX_BITS: u64 = 4096;
const MAX_ITEMS: u64 = 100_000;
/// How many items one step of the move's budget makes or walks.
const ITEMS_PER_STEP: u64 = 8;

/// Stands for `left * right`, `left ** right` or `left << right`.
pub fn operate(call: &Call) -> Outcome<PyObjectRef> {
    let (left, right) = (call.arg("left"), operand(call)?);
    call.catch(match &*call.str("operator")? {
        "*" => call.vm._mul(left, &right),
        "**" => call.vm._pow(left, &right, &call.vm.ctx.none()),
        _ => call.vm._lshift(left, &right),
    })
}

/// Stands for the right side of `left *= right` and the like.
pub fn operand(call: &Call) -> Outcome<PyObjectRef> {
    let (left, right) = (call.arg("left"), call.arg("right"));
    let bits = match (&*call.str("operator")?, bits(left), bits(right).zip(count(right))) {
        ("*", Some(left), Some((right, _))) => left + right,
        ("*", ..) => {
            let repeated = length(left).zip(count(right)).or(length(right).zip(count(left)));
            call.afford(repeated.map_or(0, |(length, times)| length.saturating_mul(times)))?;
            0
        }
        // The powers of 0, 1 and -1 stay small.
        ("**", Some(base @ 2..), Some((_, exponent))) => (base - 1).saturating_mul(exponent),
        ("<<", Some(left @ 1..), Some((_, shift))) => left.saturating_add(shift),
        _ => 0,
    };
    if bits > MAX_BITS {
        return Err(Fault::script("OverflowError", "that number is too large for a game"));
    }
    Ok(right.to_owned())
}

impl Cx<'_> {
    fn afford(&self, items: u64) -> Outcome {
        if items > MAX_ITEMS {
            let message = format!("a list or a string cannot be repeated past {MAX_ITEMS} items");
            return Err(Fault::new(Cause::TooMany, message));
        }
        self.spend_on_items(items)
    }

    /// Pays for what a builtin can walk without counting steps.
    pub fn spend_on_items(&self, items: u64) -> Outcome {
        self.game.spend((items / ITEMS_PER_STEP) as i64)
    }
}

fn bits(object: &PyObject) -> Option<u64> {
    object.downcast_ref::<PyInt>().map(|number| number.as_bigint().bits())
}

/// An int as a number of times, which is 0 for a negative one.
fn count(object: &PyObject) -> Option<u64> {
    let number = object.downcast_ref::<PyInt>()?.as_bigint();
    Some(u64::try_from(number).unwrap_or(if *number < 0.into() { 0 } else { u64::MAX }))
}

fn length(object: &PyObject) -> Option<u64> {
    let length = (object.downcast_ref::<PyList>().map(|list| list.borrow_vec().len()))
        .or_else(|| object.downcast_ref::<PyTuple>().map(|tuple| tuple.as_slice().len()))
        .or_else(|| object.downcast_ref::<PyStr>().map(|text| text.as_bytes().len()))
        .or_else(|| object.downcast_ref::<PyBytes>().map(|bytes| bytes.as_bytes().len()));
    length.map(|length| length as u64)
}
