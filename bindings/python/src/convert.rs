//! Strings, data and errors across the border.

use std::fmt::Display;
use std::ops::Deref;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;
use serde::de::DeserializeOwned;

pyo3::create_exception!(
    askmark,
    AskmarkError,
    PyValueError,
    "Input that askmark refuses. The message names the cause."
);

pub fn refusal(cause: impl Display) -> PyErr {
    AskmarkError::new_err(cause.to_string())
}

pub fn from_python<T: DeserializeOwned>(value: &Bound<PyAny>, name: &str) -> PyResult<T> {
    let bad = |cause: &dyn Display| refusal(format!("bad {name}: {cause}"));
    // Read directly, a `str` would pass for a list, and the picks "12" for 1 and 2.
    let json = pythonize::depythonize(value).map_err(|cause| bad(&cause))?;
    serde_json::from_value(json).map_err(|cause| bad(&cause))
}

/// A `str`. Each lone surrogate becomes one U+FFFD, which keeps every offset.
pub enum Text {
    Whole(PyBackedStr),
    Mended(String),
}

impl Text {
    pub fn into_string(self) -> String {
        self.deref().to_owned()
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let string = value.cast::<PyString>()?;
        string.extract().map(Self::Whole).or_else(|_| {
            let units: Vec<u8> = string.call_method1("encode", ("utf-32-le", "surrogatepass"))?.extract()?;
            let characters = units.as_chunks().0.iter().map(|&unit| char::from_u32(u32::from_le_bytes(unit)));
            Ok(Self::Mended(characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()))
        })
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Whole(text) => text,
            Self::Mended(text) => text,
        }
    }
}
