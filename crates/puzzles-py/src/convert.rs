//! Python's values to and from the library's numbers and JSON.

use std::fmt::{self, Display};

use puzzles::command::options_from_json;
use puzzles::numbers::Number;
use puzzles::{BigInt, BigRational};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyRange, PyRangeMethods, PyString, PyType};
use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// Lists may nest this deep in an option, so that one that holds itself is refused.
const MAX_DEPTH: usize = 4;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The options of a command from its keywords. One that is `None` is left out, and the
/// underscore that ends `from_` and `with_` is dropped.
pub fn options<Options: DeserializeOwned>(keywords: &Bound<PyDict>) -> PyResult<Options> {
    let mut fields = Map::new();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let name = name.extract::<String>()?;
        fields.insert(name.trim_end_matches('_').into(), to_json(&value, 0)?);
    }
    options_from_json(&fields).map_err(value_error)
}

/// What JSON cannot hold exactly becomes the text that the command line takes for it.
fn to_json(value: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    Ok(if let Ok(text) = value.cast::<PyString>() {
        text.to_cow()?.into()
    } else if let Ok(flag) = value.cast::<PyBool>() {
        flag.is_true().into()
    } else if let Ok(float) = value.cast::<PyFloat>() {
        serde_json::Number::from_f64(float.value())
            .ok_or_else(|| value_error("a float must be finite"))?
            .into()
    } else if let Ok(range) = value.cast::<PyRange>() {
        if range.step()? != 1 {
            return Err(value_error("a range must have a step of 1"));
        }
        format!("{}..{}", range.start()?, range.stop()?.saturating_sub(1)).into()
    } else if let Ok(small) = value.extract::<i64>() {
        small.into()
    } else if let Ok(small) = value.extract::<u64>() {
        small.into()
    } else if let Ok(fraction) = value.extract::<BigRational>() {
        fraction.to_string().into()
    } else if let Some(items) = value.try_iter().ok().filter(|_| depth < MAX_DEPTH) {
        let items = items.map(|item| to_json(&item?, depth + 1));
        Value::Array(items.collect::<PyResult<_>>()?)
    } else {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "an option cannot be a {kind}"
        )));
    })
}

/// An `int`, a `Fraction` or text such as `"1/3"`. A float stands for the decimal that it prints as.
pub fn to_number(value: &Bound<PyAny>) -> PyResult<Number> {
    if let Ok(small) = value.extract::<i64>() {
        Ok(small.into())
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_cow()?.parse().map_err(value_error)
    } else if let Ok(float) = value.cast::<PyFloat>() {
        float.value().to_string().parse().map_err(value_error)
    } else {
        let fraction = value
            .extract::<BigRational>()
            .map_err(|_| PyTypeError::new_err("a number is an int, a Fraction or text"))?;
        Number::try_from(fraction).map_err(value_error)
    }
}

/// Reads JSON into Python's values. Objects become `Record`s, and the strings in the fields named
/// `exact` become `int`s and `Fraction`s. A root stays text.
#[derive(Clone, Copy)]
pub struct FromJson<'py> {
    py: Python<'py>,
    exact: &'static [&'static str],
    is_in_exact_field: bool,
}

impl<'py> FromJson<'py> {
    pub fn new(py: Python<'py>, exact: &'static [&'static str]) -> Self {
        Self {
            py,
            exact,
            is_in_exact_field: false,
        }
    }

    /// Each of the documents that follow one another in `json`.
    pub fn documents(self, json: &[u8]) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut reader = serde_json::Deserializer::from_slice(json);
        let mut documents = Vec::new();
        while reader.end().is_err() {
            documents.push(self.deserialize(&mut reader).map_err(value_error)?);
        }
        Ok(documents)
    }

    fn object<E: de::Error>(self, value: impl IntoPyObject<'py>) -> Result<Bound<'py, PyAny>, E> {
        value.into_bound_py_any(self.py).map_err(E::custom)
    }

    fn record(self) -> PyResult<Bound<'py, PyDict>> {
        static RECORD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let record = RECORD.import(self.py, "puzzles._results", "Record")?;
        Ok(record.call0()?.cast_into()?)
    }
}

impl<'de, 'py> DeserializeSeed<'de> for FromJson<'py> {
    type Value = Bound<'py, PyAny>;

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<Self::Value, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de, 'py> Visitor<'de> for FromJson<'py> {
    type Value = Bound<'py, PyAny>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        self.object(self.py.None())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        self.object(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        self.object(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        self.object(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        self.object(value)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        if !self.is_in_exact_field {
            self.object(text)
        } else if let Ok(small) = text.parse::<i64>() {
            self.object(small)
        } else if let Ok(large) = text.parse::<BigInt>() {
            self.object(large)
        } else if let Some(fraction) = text.parse().ok().as_ref().and_then(Number::to_rational) {
            self.object(fraction)
        } else {
            self.object(text)
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let list = PyList::empty(self.py);
        while let Some(item) = items.next_element_seed(self)? {
            list.append(item).map_err(de::Error::custom)?;
        }
        Ok(list.into_any())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let record = self.record().map_err(de::Error::custom)?;
        while let Some(name) = fields.next_key::<String>()? {
            let reader = match name.as_str() {
                // The user's own fields come back as they were given.
                "record" => Self::new(self.py, &[]),
                name => Self {
                    is_in_exact_field: self.exact.contains(&name),
                    ..self
                },
            };
            let (name, value) = (
                PyString::intern(self.py, &name),
                fields.next_value_seed(reader)?,
            );
            record.set_item(name, value).map_err(de::Error::custom)?;
        }
        Ok(record.into_any())
    }
}
