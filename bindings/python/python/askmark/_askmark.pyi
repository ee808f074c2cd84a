from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Final, Literal, Protocol, TypeAlias, final

_Pattern: TypeAlias = Literal["canonical", "ask_first", "options_first", "table", "inline", "no_options"]
_Limits: TypeAlias = Literal["chat", "abcd"] | Mapping[str, Any] | None
_Questions: TypeAlias = Sequence[Question | Mapping[str, Any]]

class _ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: Any = None) -> Any: ...

class _ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...

__all__ = [
    "Answer",
    "AskmarkError",
    "Finding",
    "Parsed",
    "Question",
    "QuestionOption",
    "Reading",
    "Row",
    "Scan",
    "_run",
    "check",
    "format_reply",
    "hint",
    "might_ask",
    "parse",
    "parse_batch",
    "read_answers",
    "scan",
]

class AskmarkError(ValueError): ...

@final
class QuestionOption:
    key: Final[str]
    marker: Final[str | None]
    label: Final[str]
    plain_label: Final[str]
    description: Final[str | None]
    details: Final[str | None]
    value: Final[str | None]
    preview: Final[str | None]
    recommended: Final[bool]
    def to_dict(self) -> dict[str, Any]: ...

@final
class Question:
    id: Final[str | None]
    header: Final[str | None]
    number: Final[int | None]
    prompt: Final[str]
    plain_prompt: Final[str]
    details: Final[str | None]
    kind: Final[Literal["choice", "yes_no", "open"]]
    multi: Final[bool]
    options: Final[list[QuestionOption]]
    hidden: Final[list[QuestionOption]]
    custom_key: Final[str | None]
    pattern: Final[_Pattern | None]
    span: Final[tuple[int, int] | None]
    def to_dict(self) -> dict[str, Any]: ...

@final
class Parsed:
    questions: Final[list[Question]]
    control: Final[tuple[int, int] | None]
    def to_dict(self) -> dict[str, Any]: ...

@final
class Answer:
    picks: Final[list[str]]
    custom: Final[str | None]
    def __new__(cls, picks: Sequence[str] | None = None, custom: str | None = None) -> Answer: ...
    def to_dict(self) -> dict[str, Any]: ...

@final
class Reading:
    answers: Final[list[Answer]]
    unassigned: Final[str | None]
    needs_text: Final[list[int]]
    def to_dict(self) -> dict[str, Any]: ...

@final
class Finding:
    question: Final[int]
    part: Final[str]
    rule: Final[str]
    severity: Final[Literal["error", "warning"]]
    value: Final[str]
    limit: Final[str]
    remedy: Final[str]
    def to_dict(self) -> dict[str, Any]: ...

@final
class Row:
    id: Final[Any]
    file: Final[str]
    format: Final[str]
    conversation: Final[str | None]
    time: Final[str | None]
    tool: Final[str | None]
    questions: Final[list[Question]]
    state: Final[Literal["waiting", "answered", "superseded"]]
    reply: Final[str | None]
    answers: Final[list[Answer]]
    unassigned: Final[str | None]
    duplicate: Final[bool]
    def to_dict(self) -> dict[str, Any]: ...

@final
class Scan:
    @property
    def totals(self) -> dict[str, int]: ...
    def __iter__(self) -> Scan: ...
    def __next__(self) -> Row: ...

def parse(markdown: str, *, keep_other: bool = False) -> Parsed: ...
def might_ask(markdown: str) -> bool: ...
def parse_batch(
    messages: Sequence[str | None] | _ArrowArray | _ArrowStream, *, keep_other: bool = False, threads: int = 0
) -> Any: ...
def format_reply(
    questions: _Questions,
    answers: Sequence[Answer | Mapping[str, Any] | None],
    *,
    paraphrased: bool = False,
    paragraph: str | None = None,
    unassigned: str | None = None,
) -> str: ...
def read_answers(
    questions: _Questions, text: str, *, saw: Literal["markers", "keys"] = "markers"
) -> Reading: ...
def check(question: str | Mapping[str, Any], limits: _Limits = None) -> list[Finding]: ...
def hint(limits: _Limits = None) -> str: ...
def scan(
    *paths: str | PathLike[str],
    field: str | None = None,
    keep_other: bool = False,
    strict: bool = False,
    threads: int = 0,
) -> Scan: ...
def _run(args: Sequence[str]) -> int: ...
