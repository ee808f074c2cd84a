//! The results as Python objects. Each holds the Rust value, and converts a field when it is asked for.

use askmark::transcript::{self, Asked};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pythonize::pythonize;

use crate::convert::{Text, from_python};

/// Declares a class. `fields` are converted as in JSON, and `computed` are given as expressions.
macro_rules! object {
    (
        $(#[$doc:meta])* $name:ident($inner:ty) as $this:ident,
        fields { $($field:ident = $value:expr),* }
        computed { $($computed:ident: $kind:ty = $expression:expr),* }
        $($method:tt)*
    ) => {
        $(#[$doc])*
        #[pyclass(frozen, eq, module = "askmark")]
        #[derive(PartialEq)]
        pub struct $name(pub $inner);

        #[pymethods]
        impl $name {
            $(#[getter]
            fn $field<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                let $this = &self.0;
                Ok(pythonize(py, &$value)?)
            })*

            $(#[getter]
            fn $computed(&self) -> $kind {
                let $this = &self.0;
                $expression
            })*

            /// The same as in JSON, where empty fields are left out.
            fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                Ok(pythonize(py, &self.0)?)
            }

            fn __repr__(this: &Bound<Self>) -> PyResult<String> {
                repr(this, stringify!($name))
            }

            $($method)*
        }
    };
}

object! {
    /// The questions of one message.
    Parsed(askmark::Parsed) as it,
    fields {}
    computed {
        questions: Vec<Question> = it.questions.iter().map(|found| Question(found.clone().into())).collect(),
        control: Option<(usize, usize)> = it.control.as_ref().map(|range| (range.start, range.end))
    }
}

object! {
    /// One question. One from a question tool has no pattern and no span.
    Question(Asked) as it,
    fields {
        id = it.question.id, header = it.question.header, number = it.question.number, prompt = it.question.prompt,
        plain_prompt = it.question.plain_prompt(), details = it.question.details, kind = it.question.kind,
        multi = it.question.multi, custom_key = it.question.custom_key, pattern = it.pattern
    }
    computed {
        options: Vec<QuestionOption> = it.question.options.iter().cloned().map(QuestionOption).collect(),
        hidden: Vec<QuestionOption> = it.question.hidden.iter().cloned().map(QuestionOption).collect(),
        span: Option<(usize, usize)> = it.span.map(Into::into)
    }
}

object! {
    /// One option of a question.
    QuestionOption(askmark::QuestionOption) as it,
    fields {
        key = it.key, marker = it.marker, label = it.label, plain_label = it.plain_label(), description = it.description,
        details = it.details, value = it.value, preview = it.preview, recommended = it.recommended
    }
    computed {}
}

object! {
    /// A person's answer to one question: the keys picked, and the text typed.
    Answer(askmark::Answer) as it,
    fields { picks = it.picks, custom = it.custom }
    computed {}

    #[new]
    #[pyo3(signature = (picks = None, custom = None))]
    fn new(picks: Option<Vec<String>>, custom: Option<Text>) -> Self {
        Self(askmark::Answer { picks: picks.unwrap_or_default(), custom: custom.map(Text::into_string) })
    }
}

object! {
    /// The answers in a typed reply.
    Reading(askmark::Reading) as it,
    fields { unassigned = it.unassigned, needs_text = it.needs_text }
    computed { answers: Vec<Answer> = it.answers.iter().cloned().map(Answer).collect() }
}

object! {
    /// One broken rule. `str` gives it as one line.
    Finding(askmark::check::Finding) as it,
    fields {
        question = it.question, part = it.part, rule = it.rule, severity = it.severity, value = it.value,
        limit = it.limit, remedy = it.remedy
    }
    computed {}

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

object! {
    /// A message that asks, and what came of it.
    Row(transcript::Row) as it,
    fields {
        id = it.id, file = it.file, format = it.format, conversation = it.conversation, time = it.time, tool = it.tool,
        state = it.state, reply = it.reply, unassigned = it.unassigned, duplicate = it.duplicate
    }
    computed {
        questions: Vec<Question> = it.questions.iter().cloned().map(Question).collect(),
        answers: Vec<Answer> = it.answers.iter().cloned().map(Answer).collect()
    }
}

impl Question {
    /// Questions given as these objects, or in their dict form.
    pub fn all_given(values: &[Bound<PyAny>]) -> PyResult<Vec<askmark::Question>> {
        let given = |value: &Bound<PyAny>| match value.cast::<Self>() {
            Ok(object) => Ok(object.get().0.question.clone()),
            Err(_) => from_python(value, "question"),
        };
        values.iter().map(given).collect()
    }
}

impl Answer {
    pub fn given(value: &Bound<PyAny>) -> PyResult<askmark::Answer> {
        match value.cast::<Self>() {
            Ok(object) => Ok(object.get().0.clone()),
            Err(_) => from_python(value, "answer"),
        }
    }
}

/// The class's name, and the fields that its dict form has.
fn repr(object: &Bound<PyAny>, name: &str) -> PyResult<String> {
    let names: Vec<String> =
        object.py().get_type::<PyTuple>().call1((object.call_method0("to_dict")?,))?.extract()?;
    let field = |name: &String| Ok(format!("{name}={}", object.getattr(name)?.repr()?));
    Ok(format!("{name}({})", names.iter().map(field).collect::<PyResult<Vec<_>>>()?.join(", ")))
}
