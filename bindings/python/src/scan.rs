//! `scan`, as a lazy iterator.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use askmark::ParseOptions;
use askmark::transcript::{self, ScanOptions};
use pyo3::exceptions::{PyFileNotFoundError, PyUserWarning};
use pyo3::prelude::*;

use crate::convert::refusal;
use crate::objects::Row;

/// The rows of some transcripts, read as they are needed.
#[pyclass(frozen, module = "askmark")]
pub struct Scan {
    rows: Mutex<transcript::Scan>,
    strict: bool,
}

/// Scans files and folders. What cannot be read is a warning, or with `strict` an error.
#[pyfunction]
#[pyo3(signature = (*paths, field = None, keep_other = false, strict = false, threads = 0))]
pub fn scan(
    paths: Vec<PathBuf>,
    field: Option<String>,
    keep_other: bool,
    strict: bool,
    threads: usize,
) -> PyResult<Scan> {
    let is_missing = paths.iter().any(|path| !path.exists());
    let options = ScanOptions { parse: ParseOptions { keep_other }, field, threads, progress: None };
    let error = |cause: askmark::Error| {
        if is_missing { PyFileNotFoundError::new_err(cause.to_string()) } else { refusal(cause) }
    };
    Ok(Scan { rows: Mutex::new(transcript::scan(paths, options).map_err(error)?), strict })
}

#[pymethods]
impl Scan {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Row>> {
        loop {
            match py.detach(|| self.rows().next()).transpose() {
                Ok(row) => return Ok(row.map(Row)),
                Err(problem) if self.strict => return Err(refusal(problem)),
                Err(problem) => {
                    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(problem.to_string())?, 1)?
                }
            }
        }
    }

    /// The counts of what has been read so far.
    #[getter]
    fn totals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &py.detach(|| self.rows().totals().clone()))?)
    }
}

impl Scan {
    fn rows(&self) -> MutexGuard<'_, transcript::Scan> {
        self.rows.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
