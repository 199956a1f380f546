//! A Python function as an operation of the numbers engine.

use std::sync::Arc;

use puzzles::numbers::{AnyOperator, Binary, Number, Operands, Reject, Unary};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyTuple};

use crate::convert::{to_number, value_error};
use crate::job::{Channel, take};

/// The attributes of a `puzzles.Operation`.
#[derive(Debug, FromPyObject)]
struct Operation {
    name: String,
    arity: usize,
    function: Py<PyAny>,
    inverse: Option<Py<PyAny>>,
    left_inverse: Option<Py<PyAny>>,
    right_inverse: Option<Py<PyAny>>,
    commutative: bool,
    cost: Option<u8>,
}

/// Takes the keyword `functions` out of `keywords`. An exception of one goes to `channel`.
pub fn take_operations(
    keywords: &Bound<PyDict>,
    channel: &Arc<Channel>,
) -> PyResult<Vec<AnyOperator>> {
    let given = take(keywords, "functions")?
        .map(|it| it.extract::<Vec<Operation>>())
        .transpose()?;
    given
        .into_iter()
        .flatten()
        .map(|it| it.into_operator(channel))
        .collect()
}

impl Operation {
    fn into_operator(self, channel: &Arc<Channel>) -> PyResult<AnyOperator> {
        let callback = |function| Callback {
            function,
            channel: Arc::clone(channel),
        };
        let apply = callback(self.function);
        match self.arity {
            1 => {
                let mut unary = Unary::function(&self.name, move |a| apply.call([a], result));
                if let Some(inverse) = self.inverse.map(callback) {
                    unary = unary.inverse(move |value| inverse.call([value], operands));
                }
                Ok(self.cost.into_iter().fold(unary, Unary::with_cost).into())
            }
            2 => {
                let mut binary =
                    Binary::function(&self.name, move |a, b| apply.call([a, b], result));
                let inverse = |function| {
                    let inverse = callback(function);
                    move |value: &Number, other: &Number| inverse.call([value, other], operands)
                };
                if self.commutative {
                    binary = binary.commutative();
                }
                binary = self
                    .inverse
                    .map(inverse)
                    .into_iter()
                    .fold(binary, Binary::inverse);
                binary = self
                    .left_inverse
                    .map(inverse)
                    .into_iter()
                    .fold(binary, Binary::left_inverse);
                binary = self
                    .right_inverse
                    .map(inverse)
                    .into_iter()
                    .fold(binary, Binary::right_inverse);
                Ok(self.cost.into_iter().fold(binary, Binary::with_cost).into())
            }
            _ => Err(value_error(format!(
                "{} must take one operand or two",
                self.name
            ))),
        }
    }
}

struct Callback {
    function: Py<PyAny>,
    channel: Arc<Channel>,
}

impl Callback {
    /// Calls the function with `Fraction`s. Python has no exact roots, so those are skipped.
    fn call<const N: usize, T>(
        &self,
        numbers: [&Number; N],
        read: fn(&Bound<PyAny>) -> PyResult<Result<T, Reject>>,
    ) -> Result<T, Reject> {
        let fractions = numbers
            .map(Number::to_rational)
            .into_iter()
            .collect::<Option<Vec<_>>>();
        let fractions = fractions.filter(|_| !self.channel.has_failed());
        let fractions = fractions.ok_or(Reject::Unrepresentable)?;
        let called = Python::try_attach(|py| {
            let returned =
                PyTuple::new(py, fractions).and_then(|it| self.function.bind(py).call1(it));
            returned
                .and_then(|it| read(&it))
                .map_err(|error| self.channel.fail(error))
        });
        called
            .and_then(Result::ok)
            .unwrap_or(Err(Reject::Unrepresentable))
    }
}

/// `None` means that there is no such value.
fn result(returned: &Bound<PyAny>) -> PyResult<Result<Number, Reject>> {
    if returned.is_none() {
        Ok(Err(Reject::Undefined))
    } else if returned.is_instance_of::<PyFloat>() {
        Err(PyTypeError::new_err(
            "an operation returned a float, which is not exact; return an int or a Fraction",
        ))
    } else {
        match returned.extract::<puzzles::BigRational>() {
            Ok(fraction) => Ok(Number::try_from(fraction).map_err(|_| Reject::TooLarge)),
            Err(_) => to_number(returned).map(Ok),
        }
    }
}

/// An inverse returns a number, a list or tuple of them, `None` for none, or `...` for any.
fn operands(returned: &Bound<PyAny>) -> PyResult<Result<Operands, Reject>> {
    if returned.is(returned.py().Ellipsis()) {
        Ok(Ok(Operands::Any))
    } else if returned.is_instance_of::<PyList>() || returned.is_instance_of::<PyTuple>() {
        let listed = returned.try_iter()?.map(|item| result(&item?));
        let listed = listed.filter(|item| !matches!(item, Ok(Err(Reject::Undefined))));
        Ok(listed
            .collect::<PyResult<Result<_, _>>>()?
            .map(Operands::Many))
    } else {
        Ok(result(returned)?.map(Operands::One))
    }
}
