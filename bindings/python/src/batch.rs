//! Many messages at once, with the results as Arrow.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, BooleanArray, Int64Array, ListArray, StringArray, StructArray};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::{DataType, Field};
use askmark::{Found, ParseOptions, Parsed, QuestionOption};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3_arrow::PyArray;
use pyo3_arrow::input::AnyArray;
use rayon::prelude::*;

use crate::convert::{Text, refusal};

/// Parses a list of strings or an Arrow string array, without the GIL, into an Arrow array. Nulls stay null.
#[pyfunction]
#[pyo3(signature = (messages, *, keep_other = false, threads = 0))]
pub fn parse_batch<'py>(
    messages: Bound<'py, PyAny>,
    keep_other: bool,
    threads: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let (chunks, listed);
    let pyarrow = messages.py().import("pyarrow")?;
    let is_stream = messages.hasattr("__arrow_c_stream__")?;
    let texts = if is_stream || messages.hasattr("__arrow_c_array__")? {
        // Polars exports a column of nulls in a form that only pyarrow reads.
        let reader = if is_stream { "chunked_array" } else { "array" };
        chunks = pyarrow.call_method1(reader, (&messages,))?.extract::<AnyArray>()?.into_chunked_array()?;
        chunks.chunks().iter().map(strings).collect::<PyResult<Vec<_>>>()?.concat()
    } else {
        listed = messages.extract::<Vec<Option<Text>>>()?;
        listed.iter().map(Option::as_deref).collect()
    };
    let parse = |(row, text): (usize, &Option<&str>)| {
        let parsed = text.map(|text| crate::parse_text(text, ParseOptions { keep_other }));
        parsed.transpose().map_err(|cause| refusal(format!("row {row}: {cause}")))
    };
    let array = messages.py().detach(|| {
        let results: PyResult<Vec<_>> = match threads {
            1 => texts.iter().enumerate().map(parse).collect(),
            // A pool of its own also works in a forked worker, where a shared one would have no threads.
            _ => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(refusal)?;
                pool.install(|| texts.par_iter().enumerate().map(parse).collect())
            }
        };
        results.map(|results| parsed(&results))
    })?;
    let array = Bound::new(messages.py(), PyArray::from_array_ref(array))?;
    pyarrow.call_method1("array", (array,))
}

fn strings(array: &ArrayRef) -> PyResult<Vec<Option<&str>>> {
    match array.data_type() {
        DataType::Utf8 => Ok(array.as_string::<i32>().iter().collect()),
        DataType::LargeUtf8 => Ok(array.as_string::<i64>().iter().collect()),
        DataType::Utf8View => Ok(array.as_string_view().iter().collect()),
        _ if array.logical_null_count() == array.len() => Ok(vec![None; array.len()]),
        DataType::Dictionary(..) => {
            let array = array.as_any_dictionary();
            let (values, keys) = (strings(array.values())?, array.normalized_keys());
            Ok(keys
                .iter()
                .enumerate()
                .map(|(row, &key)| values[key].filter(|_| array.is_valid(row)))
                .collect())
        }
        other => Err(PyTypeError::new_err(format!("the Arrow array holds {other}, and not strings"))),
    }
}

fn parsed(results: &[Option<Parsed>]) -> ArrayRef {
    let found = || results.iter().map(|parsed| parsed.as_ref().map(|parsed| &parsed.questions[..]));
    let columns = [
        ("questions", list(found(), questions)),
        ("control", ranges(results.iter().map(|parsed| parsed.as_ref()?.control.as_ref()))),
    ];
    structure(columns, Some(results.iter().map(Option::is_some).collect()))
}

fn questions(found: &[&Found]) -> ArrayRef {
    let questions = || found.iter().map(|found| &found.question);
    let columns = [
        (
            "number",
            Arc::new(Int64Array::from_iter(questions().map(|question| question.number.map(i64::from))))
                as ArrayRef,
        ),
        ("prompt", text(questions().map(|question| Some(&*question.prompt)))),
        ("details", text(questions().map(|question| question.details.as_deref()))),
        ("kind", text(questions().map(|question| Some(question.kind.name())))),
        ("multi", flags(questions().map(|question| question.multi))),
        ("options", list(questions().map(|question| Some(&question.options[..])), options)),
        ("hidden", list(questions().map(|question| Some(&question.hidden[..])), options)),
        ("custom_key", text(questions().map(|question| question.custom_key.as_deref()))),
        ("pattern", text(found.iter().map(|found| Some(found.pattern.name())))),
        ("span", ranges(found.iter().map(|found| Some(&found.span)))),
    ];
    structure(columns, None)
}

fn options(options: &[&QuestionOption]) -> ArrayRef {
    let column =
        |field: fn(&QuestionOption) -> Option<&str>| text(options.iter().map(|option| field(option)));
    let columns = [
        ("key", column(|option| Some(&*option.key).filter(|key| !key.is_empty()))),
        ("marker", column(|option| option.marker.as_deref())),
        ("label", column(|option| Some(&option.label))),
        ("description", column(|option| option.description.as_deref())),
        ("details", column(|option| option.details.as_deref())),
        ("recommended", flags(options.iter().map(|option| option.recommended))),
    ];
    structure(columns, None)
}

fn text<'a>(values: impl Iterator<Item = Option<&'a str>>) -> ArrayRef {
    Arc::new(StringArray::from_iter(values))
}

fn flags(values: impl Iterator<Item = bool>) -> ArrayRef {
    Arc::new(BooleanArray::from_iter(values.map(Some)))
}

fn ranges<'a>(ranges: impl Iterator<Item = Option<&'a Range<usize>>>) -> ArrayRef {
    let pairs: Vec<_> =
        ranges.map(|range| range.map(|range| [range.start as i64, range.end as i64])).collect();
    list(pairs.iter().map(|pair| pair.as_ref().map(|pair| &pair[..])), |ends| {
        Arc::new(Int64Array::from_iter_values(ends.iter().map(|&&end| end)))
    })
}

fn list<'a, T: 'a>(rows: impl Iterator<Item = Option<&'a [T]>>, items: fn(&[&T]) -> ArrayRef) -> ArrayRef {
    let rows: Vec<_> = rows.collect();
    let values = items(&rows.iter().flatten().flat_map(|row| *row).collect::<Vec<_>>());
    let offsets = OffsetBuffer::from_lengths(rows.iter().map(|row| row.map_or(0, <[T]>::len)));
    let field = Field::new_list_field(values.data_type().clone(), true);
    Arc::new(ListArray::new(field.into(), offsets, values, Some(rows.iter().map(Option::is_some).collect())))
}

fn structure<const N: usize>(columns: [(&str, ArrayRef); N], nulls: Option<NullBuffer>) -> ArrayRef {
    let fields =
        columns.iter().map(|(name, column)| Field::new(*name, column.data_type().clone(), true)).collect();
    Arc::new(StructArray::new(fields, columns.map(|(_, column)| column).into(), nulls))
}
